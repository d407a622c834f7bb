// flags: --canonicalize
// Where mlir-opt 22 changes what the program computes.
func.func @bool_casts() -> (tensor<2xf32>, tensor<2xi1>, tensor<2xi1>) {
  %v1 = "tosa.const"() <{values = dense<true> : tensor<2xi1>}> : () -> tensor<2xi1>
  %v2 = tosa.cast %v1 : (tensor<2xi1>) -> tensor<2xf32>
  %v3 = "tosa.const"() <{values = dense<0.25> : tensor<2xf32>}> : () -> tensor<2xf32>
  %v4 = tosa.cast %v3 : (tensor<2xf32>) -> tensor<2xi1>
  %v5 = "tosa.const"() <{values = dense<6> : tensor<2xi16>}> : () -> tensor<2xi16>
  %v6 = tosa.cast %v5 : (tensor<2xi16>) -> tensor<2xi1>
  return %v2, %v4, %v6 : tensor<2xf32>, tensor<2xi1>, tensor<2xi1>
}

func.func @widening_product() -> (tensor<4xi32>) {
  %v1 = "tosa.const"() <{values = dense<-100> : tensor<4xi8>}> : () -> tensor<4xi8>
  %v2 = "tosa.const"() <{values = dense<3> : tensor<4xi8>}> : () -> tensor<4xi8>
  %v3 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v4 = tosa.mul %v1, %v2, %v3 : (tensor<4xi8>, tensor<4xi8>, tensor<1xi8>) -> tensor<4xi32>
  return %v4 : tensor<4xi32>
}

func.func @zeros_that_broadcast(%a0: tensor<?xi32>) -> (tensor<?xi32>) {
  %v1 = "tosa.const"() <{values = dense<0> : tensor<5xi32>}> : () -> tensor<5xi32>
  %v2 = tosa.add %a0, %v1 : (tensor<?xi32>, tensor<5xi32>) -> tensor<?xi32>
  return %v2 : tensor<?xi32>
}

func.func @dynamic_result() -> (tensor<?xi32>) {
  %v1 = "tosa.const"() <{values = dense<45> : tensor<3xi32>}> : () -> tensor<3xi32>
  %v2 = "tosa.const"() <{values = dense<7> : tensor<3xi32>}> : () -> tensor<3xi32>
  %v3 = tosa.intdiv %v1, %v2 : (tensor<3xi32>, tensor<3xi32>) -> tensor<?xi32>
  return %v3 : tensor<?xi32>
}

func.func @infinity_times_zero(%a0: tensor<4xf32>) -> (tensor<4xf32>) {
  %v1 = "tosa.const"() <{values = dense<0.0> : tensor<4xf32>}> : () -> tensor<4xf32>
  %v2 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v3 = tosa.mul %a0, %v1, %v2 : (tensor<4xf32>, tensor<4xf32>, tensor<1xi8>) -> tensor<4xf32>
  return %v3 : tensor<4xf32>
}

func.func @saturating_negation(%a0: tensor<4xi8>) -> (tensor<4xi8>) {
  %v1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v2 = tosa.negate %a0, %v1, %v1 : (tensor<4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  %v3 = tosa.negate %v2, %v1, %v1 : (tensor<4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  return %v3 : tensor<4xi8>
}

func.func @clamp_that_removes_nan(%a0: tensor<4xf32>) -> (tensor<4xf32>) {
  %v1 = tosa.clamp %a0 {min_val = 0xFF800000 : f32, max_val = 0x7F800000 : f32, nan_mode = IGNORE} : (tensor<4xf32>) -> tensor<4xf32>
  return %v1 : tensor<4xf32>
}

func.func @padding_above_minus_infinity(%a0: tensor<1x1x1x1xf32>) -> (tensor<1x1x1x1xf32>) {
  %v1 = tosa.const_shape {values = dense<[0, 0, 1, 0, 1, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %v2 = "tosa.const"() <{values = dense<-3.40282347E+38> : tensor<1xf32>}> : () -> tensor<1xf32>
  %v3 = tosa.pad %a0, %v1, %v2 : (tensor<1x1x1x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  %v4 = tosa.max_pool2d %v3 {stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, kernel = array<i64: 2, 2>} : (tensor<1x2x2x1xf32>) -> tensor<1x1x1x1xf32>
  return %v4 : tensor<1x1x1x1xf32>
}

func.func @scaled_resize(%a0: tensor<1x2x2x1xi32>) -> (tensor<1x2x2x1xi32>) {
  %v1 = tosa.const_shape {values = dense<[2, 2, 2, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %v2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v3 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v4 = tosa.resize %a0, %v1, %v2, %v3 {mode = BILINEAR} : (tensor<1x2x2x1xi32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x2x1xi32>
  return %v4 : tensor<1x2x2x1xi32>
}

func.func @infinite_neighbour(%a0: tensor<1x2x2x1xf32>) -> (tensor<1x2x2x1xf32>) {
  %v1 = tosa.const_shape {values = dense<[1, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %v2 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v3 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v4 = tosa.resize %a0, %v1, %v2, %v3 {mode = BILINEAR} : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2x2x1xf32>
  return %v4 : tensor<1x2x2x1xf32>
}

func.func @slice_to_the_end(%a0: tensor<4xf32>) -> (tensor<?xf32>) {
  %v1 = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v2 = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %v3 = tosa.pad %a0, %v1, %v2 : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<8xf32>
  %v4 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %v5 = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %v6 = tosa.slice %v3, %v4, %v5 : (tensor<8xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<?xf32>
  return %v6 : tensor<?xf32>
}

func.func @rounding_round_trip(%x: f32) -> f32 {
  %0 = quant.qcast %x : f32 to !quant.uniform<i8:f32, 0.5>
  %1 = quant.dcast %0 : !quant.uniform<i8:f32, 0.5> to f32
  return %1 : f32
}
