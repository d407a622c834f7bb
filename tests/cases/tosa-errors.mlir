// flags: --split-input-file --verify-diagnostics
func.func @f(%a0: tensor<2xf32>, %a1: tensor<3xf32>) -> (tensor<3xf32>) {
  // expected-error @below {{broadcast size}}
  %v1 = tosa.add %a0, %a1 : (tensor<2xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %v1 : tensor<3xf32>
}

// -----

func.func @f(%a0: tensor<0xf32>) -> (tensor<0xf32>) {
  // expected-error @below {{must be}}
  %v1 = tosa.abs %a0 : (tensor<0xf32>) -> tensor<0xf32>
  return %v1 : tensor<0xf32>
}

// -----

func.func @f(%a0: tensor<2xf32>, %a1: !tosa.shape<1>) -> (tensor<?xf32>) {
  // expected-error @below {{not compile time resolvable}}
  %v1 = tosa.tile %a0, %a1 : (tensor<2xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return %v1 : tensor<?xf32>
}

// -----

func.func @f(%a0: tensor<1x4x4x1xf32>, %a1: tensor<1x1x1x1xf32>, %a2: tensor<1xf32>) -> (tensor<1x2x2x1xf32>) {
  // expected-error @below {{wholly divisible}}
  %v1 = tosa.conv2d %a0, %a1, %a2, %a2, %a2 {dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>, acc_type = f32} : (tensor<1x4x4x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  return %v1 : tensor<1x2x2x1xf32>
}

// -----

func.func @f(%a0: tensor<1x3x3x1xf32>, %a1: tensor<1x1x1x1xf32>, %a2: tensor<1xf32>) -> (tensor<1x2x2x1xf32>) {
  // expected-error @below {{cannot accumulate}}
  %v1 = tosa.conv2d %a0, %a1, %a2, %a2, %a2 {dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>, acc_type = f16} : (tensor<1x3x3x1xf32>, tensor<1x1x1x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  return %v1 : tensor<1x2x2x1xf32>
}

// -----

func.func @f(%a0: tensor<2xi16>) -> (tensor<2xi16>) {
  %v1 = "tosa.const"() <{values = dense<1> : tensor<1xi16>}> : () -> tensor<1xi16>
  // expected-error @below {{zero point must be zero}}
  %v2 = tosa.negate %a0, %v1, %v1 : (tensor<2xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<2xi16>
  return %v2 : tensor<2xi16>
}

// -----

func.func @f(%a0: tensor<2x3xf32>) -> (tensor<?xf32>) {
  %v1 = tosa.const_shape {values = dense<[7]> : tensor<1xindex>} : () -> !tosa.shape<1>
  // expected-error @below {{cannot reshape 6 elements}}
  %v2 = tosa.reshape %a0, %v1 : (tensor<2x3xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return %v2 : tensor<?xf32>
}

// -----

func.func @f(%a0: tensor<2x3xf32>) -> (tensor<?x?xf32>) {
  %v1 = tosa.const_shape {values = dense<[4611686018427387904, 4611686018427387904]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @below {{cannot reshape 6 elements}}
  %v2 = tosa.reshape %a0, %v1 : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return %v2 : tensor<?x?xf32>
}

// -----

func.func @f(%a0: tensor<2x3xf32>) -> (tensor<*xf32>) {
  // expected-error @below {{valid permutation}}
  %v1 = tosa.transpose %a0 {perms = array<i32: 0, 0>} : (tensor<2x3xf32>) -> tensor<*xf32>
  return %v1 : tensor<*xf32>
}

// -----

func.func @f(%a0: tensor<2x3xf32>) -> (tensor<*xf32>) {
  // expected-error @below {{outside the rank}}
  %v1 = tosa.reduce_sum %a0 {axis = 2 : i32} : (tensor<2x3xf32>) -> tensor<*xf32>
  return %v1 : tensor<*xf32>
}

// -----

func.func @f(%a0: tensor<2xi8>) -> (tensor<2xi8>) {
  // expected-error @below {{min_val <= max_val}}
  %v1 = tosa.clamp %a0 {min_val = 1 : i8, max_val = -1 : i8} : (tensor<2xi8>) -> tensor<2xi8>
  return %v1 : tensor<2xi8>
}

// -----

func.func @f(%a0: tensor<1x4x6xf32>) -> (tensor<1x4x6xf32>) {
  // expected-error @below {{powers of two}}
  %0:2 = tosa.rfft2d %a0 : (tensor<1x4x6xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return %a0 : tensor<1x4x6xf32>
}

// -----

func.func @f() -> (!tosa.shape<1>) {
  %v1 = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v2 = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
  %v3 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error @below {{at most the rank 2}}
  %v4 = tosa.slice_shape %v1, %v2, %v3 : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  return %v4 : !tosa.shape<1>
}

// -----

func.func @f(%a0: tensor<2xf32>) -> (tensor<2xf32>) {
  // expected-error @below {{has not been declared}}
  tosa.variable_write @v, %a0 : tensor<2xf32>
  return %a0 : tensor<2xf32>
}

// -----

func.func @f(%a0: tensor<i1>) -> (tensor<i1>) {
  // expected-error @below {{same number of values}}
  %0 = tosa.cond_if %a0 : tensor<i1> -> tensor<i1> { "tosa.yield"() : () -> () } else { tosa.yield %a0 : tensor<i1> }
  return %a0 : tensor<i1>
}

// -----

func.func @f(%a0: tensor<3xf32>) -> (tensor<3xf32>) {
  // expected-error @below {{number of scales}}
  %0 = quant.qcast %a0 : tensor<3xf32> to tensor<3x!quant.uniform<i8:f32:0, {1.0, 2.0}>>
  return %a0 : tensor<3xf32>
}

// -----

// expected-error @below {{storage min}}
func.func private @f(!quant.uniform<i8<0:300>:f32, 1.0>)

// -----

// expected-error @below {{out of expressed type range}}
func.func private @f(!quant.uniform<i8:f16, 1.0e6>)

// -----

// expected-error @below {{rectangular}}
func.func private @f(!quant.uniform<i8:f32:{0:1}, {{1.0}, {1.0, 2.0}}>)
