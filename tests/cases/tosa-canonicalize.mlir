// flags: --canonicalize
func.func @identities(%a0: tensor<4xi32>, %a1: tensor<4xf32>) -> (tensor<4xi32>, tensor<4xf32>, tensor<4xf32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xf32>, tensor<4xi32>, tensor<4xi1>, tensor<4xi1>) {
  %v1 = "tosa.const"() <{values = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v2 = tosa.add %a0, %v1 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %v3 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %v4 = tosa.add %v3, %a1 : (tensor<1xf32>, tensor<4xf32>) -> tensor<4xf32>
  %v5 = "tosa.const"() <{values = dense<0.0> : tensor<4xf32>}> : () -> tensor<4xf32>
  %v6 = tosa.sub %a1, %v5 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %v7 = "tosa.const"() <{values = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v8 = tosa.sub %v7, %a0 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %v9 = "tosa.const"() <{values = dense<1> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v10 = tosa.intdiv %a0, %v9 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %v11 = "tosa.const"() <{values = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v12 = tosa.intdiv %v11, %a0 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %v13 = "tosa.const"() <{values = dense<4> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v14 = "tosa.const"() <{values = dense<2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v15 = tosa.mul %a0, %v13, %v14 : (tensor<4xi32>, tensor<4xi32>, tensor<1xi8>) -> tensor<4xi32>
  %v16 = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %v17 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v18 = tosa.mul %v16, %a1, %v17 : (tensor<1xf32>, tensor<4xf32>, tensor<1xi8>) -> tensor<4xf32>
  %v19 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %v20 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v21 = tosa.mul %a0, %v19, %v20 : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi32>
  %v22 = tosa.equal %a0, %a0 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi1>
  %v23 = tosa.equal %a1, %a1 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %v2, %v4, %v6, %v8, %v10, %v12, %v15, %v18, %v21, %v22, %v23 : tensor<4xi32>, tensor<4xf32>, tensor<4xf32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xf32>, tensor<4xi32>, tensor<4xi1>, tensor<4xi1>
}

func.func @splats() -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xf32>, tensor<4xf32>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>) {
  %v1 = "tosa.const"() <{values = dense<-7> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v2 = "tosa.const"() <{values = dense<2> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v3 = tosa.add %v1, %v2 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %v4 = "tosa.const"() <{values = dense<-7> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v5 = "tosa.const"() <{values = dense<2> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v6 = tosa.sub %v4, %v5 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %v7 = "tosa.const"() <{values = dense<-7> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v8 = "tosa.const"() <{values = dense<2> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v9 = tosa.intdiv %v7, %v8 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %v10 = "tosa.const"() <{values = dense<-7> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v11 = "tosa.const"() <{values = dense<3> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v12 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v13 = tosa.mul %v10, %v11, %v12 : (tensor<4xi32>, tensor<4xi32>, tensor<1xi8>) -> tensor<4xi32>
  %v14 = "tosa.const"() <{values = dense<-10> : tensor<4xi8>}> : () -> tensor<4xi8>
  %v15 = "tosa.const"() <{values = dense<-3> : tensor<4xi8>}> : () -> tensor<4xi8>
  %v16 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v17 = tosa.mul %v14, %v15, %v16 : (tensor<4xi8>, tensor<4xi8>, tensor<1xi8>) -> tensor<4xi32>
  %v18 = "tosa.const"() <{values = dense<1.5> : tensor<4xf32>}> : () -> tensor<4xf32>
  %v19 = "tosa.const"() <{values = dense<3.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %v20 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v21 = tosa.mul %v18, %v19, %v20 : (tensor<4xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<4xf32>
  %v22 = "tosa.const"() <{values = dense<3.0> : tensor<4xf32>}> : () -> tensor<4xf32>
  %v23 = tosa.reciprocal %v22 : (tensor<4xf32>) -> tensor<4xf32>
  %v24 = "tosa.const"() <{values = dense<1.0> : tensor<4xf32>}> : () -> tensor<4xf32>
  %v25 = "tosa.const"() <{values = dense<2.0> : tensor<4xf32>}> : () -> tensor<4xf32>
  %v26 = tosa.equal %v24, %v25 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %v27 = "tosa.const"() <{values = dense<1.0> : tensor<4xf32>}> : () -> tensor<4xf32>
  %v28 = "tosa.const"() <{values = dense<2.0> : tensor<4xf32>}> : () -> tensor<4xf32>
  %v29 = tosa.greater %v27, %v28 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  %v30 = "tosa.const"() <{values = dense<1.0> : tensor<4xf32>}> : () -> tensor<4xf32>
  %v31 = "tosa.const"() <{values = dense<2.0> : tensor<4xf32>}> : () -> tensor<4xf32>
  %v32 = tosa.greater_equal %v30, %v31 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xi1>
  return %v3, %v6, %v9, %v13, %v17, %v21, %v23, %v26, %v29, %v32 : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xi32>, tensor<4xf32>, tensor<4xf32>, tensor<4xi1>, tensor<4xi1>, tensor<4xi1>
}

func.func @unfolded() -> (tensor<4xi32>, tensor<4xi32>, tensor<4xf32>, tensor<4xi32>) {
  %v1 = "tosa.const"() <{values = dense<[1, 2, 3, 4]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v2 = "tosa.const"() <{values = dense<2> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v3 = tosa.add %v1, %v2 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %v4 = "tosa.const"() <{values = dense<1> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v5 = "tosa.const"() <{values = dense<0> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v6 = tosa.intdiv %v4, %v5 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %v7 = "tosa.const"() <{values = dense<1.0> : tensor<4xf32>}> : () -> tensor<4xf32>
  %v8 = tosa.exp %v7 : (tensor<4xf32>) -> tensor<4xf32>
  %v9 = "tosa.const"() <{values = dense<5> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v10 = "tosa.const"() <{values = dense<6> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v11 = tosa.maximum %v9, %v10 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  return %v3, %v6, %v8, %v11 : tensor<4xi32>, tensor<4xi32>, tensor<4xf32>, tensor<4xi32>
}

func.func @overflow() -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) {
  %v1 = "tosa.const"() <{values = dense<2147483647> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v2 = "tosa.const"() <{values = dense<2> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v3 = tosa.add %v1, %v2 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %v4 = "tosa.const"() <{values = dense<-2147483647> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v5 = "tosa.const"() <{values = dense<5> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v6 = tosa.sub %v4, %v5 : (tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>
  %v7 = "tosa.const"() <{values = dense<2147483647> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v8 = "tosa.const"() <{values = dense<7> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v9 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v10 = tosa.mul %v7, %v8, %v9 : (tensor<4xi32>, tensor<4xi32>, tensor<1xi8>) -> tensor<4xi32>
  return %v3, %v6, %v10 : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>
}

func.func @casts(%a0: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xi32>, tensor<4xi8>, tensor<4xi8>, tensor<4xf32>, tensor<4xbf16>, tensor<4xi32>, tensor<4xf32>) {
  %v1 = tosa.cast %a0 : (tensor<4xf32>) -> tensor<4xf32>
  %v2 = "tosa.const"() <{values = dense<2.5> : tensor<4xf32>}> : () -> tensor<4xf32>
  %v3 = tosa.cast %v2 : (tensor<4xf32>) -> tensor<4xi32>
  %v4 = "tosa.const"() <{values = dense<300.0> : tensor<4xf32>}> : () -> tensor<4xf32>
  %v5 = tosa.cast %v4 : (tensor<4xf32>) -> tensor<4xi8>
  %v6 = "tosa.const"() <{values = dense<300> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v7 = tosa.cast %v6 : (tensor<4xi32>) -> tensor<4xi8>
  %v8 = "tosa.const"() <{values = dense<-3> : tensor<4xi8>}> : () -> tensor<4xi8>
  %v9 = tosa.cast %v8 : (tensor<4xi8>) -> tensor<4xf32>
  %v10 = "tosa.const"() <{values = dense<0.1> : tensor<4xf32>}> : () -> tensor<4xf32>
  %v11 = tosa.cast %v10 : (tensor<4xf32>) -> tensor<4xbf16>
  %v12 = "tosa.const"() <{values = dense<200> : tensor<4xui8>}> : () -> tensor<4xui8>
  %v13 = tosa.cast %v12 : (tensor<4xui8>) -> tensor<4xi32>
  %v14 = tosa.cast %a0 : (tensor<4xf32>) -> tensor<4xf64>
  %v15 = tosa.cast %v14 : (tensor<4xf64>) -> tensor<4xf32>
  return %v1, %v3, %v5, %v7, %v9, %v11, %v13, %v15 : tensor<4xf32>, tensor<4xi32>, tensor<4xi8>, tensor<4xi8>, tensor<4xf32>, tensor<4xbf16>, tensor<4xi32>, tensor<4xf32>
}

func.func @twice(%a0: tensor<4xf32>, %a1: tensor<4xi1>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %v1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %v2 = tosa.abs %a0 : (tensor<4xf32>) -> tensor<4xf32>
  %v3 = tosa.abs %v2 : (tensor<4xf32>) -> tensor<4xf32>
  %v4 = tosa.negate %a0, %v1, %v1 : (tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4xf32>
  %v5 = tosa.negate %v4, %v1, %v1 : (tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<4xf32>
  %v6 = tosa.log %a0 : (tensor<4xf32>) -> tensor<4xf32>
  %v7 = tosa.exp %v6 : (tensor<4xf32>) -> tensor<4xf32>
  %v8 = tosa.logical_not %a1 : (tensor<4xi1>) -> tensor<4xi1>
  %v9 = tosa.select %v8, %a0, %v1 : (tensor<4xi1>, tensor<4xf32>, tensor<1xf32>) -> tensor<4xf32>
  %v10 = tosa.select %a1, %a0, %a0 : (tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %v11 = "tosa.const"() <{values = dense<false> : tensor<4xi1>}> : () -> tensor<4xi1>
  %v12 = tosa.select %v11, %v1, %a0 : (tensor<4xi1>, tensor<1xf32>, tensor<4xf32>) -> tensor<4xf32>
  %v13 = "tosa.const"() <{values = dense<true> : tensor<4xi1>}> : () -> tensor<4xi1>
  %v14 = tosa.select %v13, %v1, %a0 : (tensor<4xi1>, tensor<1xf32>, tensor<4xf32>) -> tensor<4xf32>
  %v15 = tosa.identity %a0 : (tensor<4xf32>) -> tensor<4xf32>
  return %v3, %v5, %v7, %v9, %v10, %v12, %v14, %v15 : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

func.func @select_dynamic(%a0: tensor<?xf32>, %a1: tensor<?xf32>, %a2: tensor<?xi1>) -> (tensor<?xf32>, tensor<?xf32>) {
  %v1 = tosa.select %a2, %a0, %a0 : (tensor<?xi1>, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %v2 = "tosa.const"() <{values = dense<true> : tensor<1xi1>}> : () -> tensor<1xi1>
  %v3 = tosa.select %v2, %a0, %a1 : (tensor<1xi1>, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %v1, %v3 : tensor<?xf32>, tensor<?xf32>
}

func.func @unit_axes(%a0: tensor<1x4xf32>, %a1: tensor<?x1xf32>) -> (tensor<1x4xf32>, tensor<?x1xf32>, tensor<1x4xf32>, tensor<4xi32>, tensor<1x4xf32>, tensor<1x4xf32>, tensor<1x4xf32>, tensor<1x4xf32>, tensor<?x4xf32>, tensor<2x4xf32>) {
  %v1 = tosa.reduce_sum %a0 {axis = 0 : i32} : (tensor<1x4xf32>) -> tensor<1x4xf32>
  %v2 = tosa.reduce_max %a1 {axis = 1 : i32} : (tensor<?x1xf32>) -> tensor<?x1xf32>
  %v3 = tosa.reverse %a0 {axis = 0 : i32} : (tensor<1x4xf32>) -> tensor<1x4xf32>
  %v4 = tosa.argmax %a0 {axis = 0 : i32} : (tensor<1x4xf32>) -> tensor<4xi32>
  %v5 = "tosa.const"() <{values = dense<2.0> : tensor<1x4xf32>}> : () -> tensor<1x4xf32>
  %v6 = tosa.reverse %v5 {axis = 1 : i32} : (tensor<1x4xf32>) -> tensor<1x4xf32>
  %v7 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v8 = tosa.tile %a0, %v7 : (tensor<1x4xf32>, !tosa.shape<2>) -> tensor<1x4xf32>
  %v9 = tosa.const_shape {values = dense<[0, 0, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %v10 = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %v11 = tosa.pad %a0, %v9, %v10 : (tensor<1x4xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<1x4xf32>
  %v12 = tosa.concat %a0 {axis = 0 : i32} : (tensor<1x4xf32>) -> tensor<1x4xf32>
  %v13 = tosa.concat %a0 {axis = 0 : i32} : (tensor<1x4xf32>) -> tensor<?x4xf32>
  %v14 = "tosa.const"() <{values = dense<2.0> : tensor<1x4xf32>}> : () -> tensor<1x4xf32>
  %v15 = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v16 = tosa.tile %v14, %v15 : (tensor<1x4xf32>, !tosa.shape<2>) -> tensor<2x4xf32>
  return %v1, %v2, %v3, %v4, %v6, %v8, %v11, %v12, %v13, %v16 : tensor<1x4xf32>, tensor<?x1xf32>, tensor<1x4xf32>, tensor<4xi32>, tensor<1x4xf32>, tensor<1x4xf32>, tensor<1x4xf32>, tensor<1x4xf32>, tensor<?x4xf32>, tensor<2x4xf32>
}

func.func @reshapes(%a0: tensor<1x4xf32>, %a1: tensor<?x4xf32>, %a2: tensor<?x?xf32>) -> (tensor<2x2xf32>, tensor<?x4xf32>, tensor<?x?xf32>, tensor<2x2xi32>, tensor<4x1xi32>) {
  %v1 = tosa.const_shape {values = dense<[4]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %v2 = tosa.reshape %a0, %v1 : (tensor<1x4xf32>, !tosa.shape<1>) -> tensor<4xf32>
  %v3 = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v4 = tosa.reshape %v2, %v3 : (tensor<4xf32>, !tosa.shape<2>) -> tensor<2x2xf32>
  %v5 = tosa.const_shape {values = dense<[-1, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v6 = tosa.reshape %a1, %v5 : (tensor<?x4xf32>, !tosa.shape<2>) -> tensor<?x4xf32>
  %v7 = tosa.const_shape {values = dense<[-1, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v8 = tosa.reshape %a2, %v7 : (tensor<?x?xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  %v9 = "tosa.const"() <{values = dense<[1, 2, 3, 4]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v10 = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v11 = tosa.reshape %v9, %v10 : (tensor<4xi32>, !tosa.shape<2>) -> tensor<2x2xi32>
  %v12 = "tosa.const"() <{values = dense<5> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v13 = tosa.const_shape {values = dense<[4, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v14 = tosa.reshape %v12, %v13 : (tensor<4xi32>, !tosa.shape<2>) -> tensor<4x1xi32>
  return %v4, %v6, %v8, %v11, %v14 : tensor<2x2xf32>, tensor<?x4xf32>, tensor<?x?xf32>, tensor<2x2xi32>, tensor<4x1xi32>
}

func.func @transposes(%a0: tensor<2x3x4xf32>, %a1: tensor<2x1x?xf32>) -> (tensor<3x2x4xf32>, tensor<2x3x4xf32>, tensor<1x2x?xf32>, tensor<3x2xf32>) {
  %v1 = tosa.transpose %a0 {perms = array<i32: 1, 2, 0>} : (tensor<2x3x4xf32>) -> tensor<3x4x2xf32>
  %v2 = tosa.transpose %v1 {perms = array<i32: 0, 2, 1>} : (tensor<3x4x2xf32>) -> tensor<3x2x4xf32>
  %v3 = tosa.transpose %a0 {perms = array<i32: 0, 1, 2>} : (tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  %v4 = tosa.transpose %a1 {perms = array<i32: 1, 0, 2>} : (tensor<2x1x?xf32>) -> tensor<1x2x?xf32>
  %v5 = "tosa.const"() <{values = dense<1.0> : tensor<2x3xf32>}> : () -> tensor<2x3xf32>
  %v6 = tosa.transpose %v5 {perms = array<i32: 1, 0>} : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return %v2, %v3, %v4, %v6 : tensor<3x2x4xf32>, tensor<2x3x4xf32>, tensor<1x2x?xf32>, tensor<3x2xf32>
}

func.func @clamps(%a0: tensor<4xf32>, %a1: tensor<4xi8>, %a2: tensor<4xui8>) -> (tensor<4xf32>, tensor<4xi8>, tensor<4xui8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xf32>, tensor<4xf32>) {
  %v1 = tosa.clamp %a0 {min_val = 0xFF800000 : f32, max_val = 0x7F800000 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  %v2 = tosa.clamp %a1 {min_val = -128 : i8, max_val = 127 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  %v3 = tosa.clamp %a2 {min_val = 0 : ui8, max_val = 255 : ui8} : (tensor<4xui8>) -> tensor<4xui8>
  %v4 = tosa.clamp %a1 {min_val = -5 : i8, max_val = 9 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  %v5 = tosa.clamp %v4 {min_val = 0 : i8, max_val = 20 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  %v6 = tosa.clamp %a1 {min_val = -5 : i8, max_val = 1 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  %v7 = tosa.clamp %v6 {min_val = 2 : i8, max_val = 20 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  %v8 = tosa.clamp %a1 {min_val = -5 : i8, max_val = 2 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  %v9 = tosa.clamp %v8 {min_val = 2 : i8, max_val = 20 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  %v10 = tosa.clamp %a0 {min_val = 0.0 : f32, max_val = 6.0 : f32, nan_mode = IGNORE} : (tensor<4xf32>) -> tensor<4xf32>
  %v11 = tosa.clamp %v10 {min_val = -1.0 : f32, max_val = 1.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  %v12 = tosa.clamp %a0 {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  %v13 = tosa.clamp %v12 {min_val = -1.0 : f32, max_val = 1.0 : f32, nan_mode = IGNORE} : (tensor<4xf32>) -> tensor<4xf32>
  return %v1, %v2, %v3, %v5, %v7, %v9, %v11, %v13 : tensor<4xf32>, tensor<4xi8>, tensor<4xui8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xf32>, tensor<4xf32>
}

func.func @slices(%a0: tensor<2x4xf32>, %a1: tensor<?x4xf32>) -> (tensor<2x4xf32>, tensor<?x4xf32>, tensor<1x2xf32>, tensor<1xi32>, tensor<2xi32>) {
  %v1 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v2 = tosa.const_shape {values = dense<[2, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v3 = tosa.slice %a0, %v1, %v2 : (tensor<2x4xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x4xf32>
  %v4 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v5 = tosa.const_shape {values = dense<[-1, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v6 = tosa.slice %a1, %v4, %v5 : (tensor<?x4xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x4xf32>
  %v7 = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v8 = tosa.const_shape {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v9 = tosa.slice %a0, %v7, %v8 : (tensor<2x4xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2xf32>
  %v10 = "tosa.const"() <{values = dense<[1, 2, 3, 4]> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v11 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %v12 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %v13 = tosa.slice %v10, %v11, %v12 : (tensor<4xi32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<1xi32>
  %v14 = "tosa.const"() <{values = dense<9> : tensor<4xi32>}> : () -> tensor<4xi32>
  %v15 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %v16 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %v17 = tosa.slice %v14, %v15, %v16 : (tensor<4xi32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xi32>
  return %v3, %v6, %v9, %v13, %v17 : tensor<2x4xf32>, tensor<?x4xf32>, tensor<1x2xf32>, tensor<1xi32>, tensor<2xi32>
}

func.func @concats(%a0: tensor<2x4xf32>, %a1: tensor<3x4xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>, tensor<7x4xf32>, tensor<5x8xf32>) {
  %v1 = tosa.concat %a0, %a1 {axis = 0 : i32} : (tensor<2x4xf32>, tensor<3x4xf32>) -> tensor<5x4xf32>
  %v2 = tosa.const_shape {values = dense<[3, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v3 = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v4 = tosa.slice %v1, %v2, %v3 : (tensor<5x4xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x2xf32>
  %v5 = tosa.const_shape {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v6 = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v7 = tosa.slice %v1, %v5, %v6 : (tensor<5x4xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x2xf32>
  %v8 = tosa.concat %v1, %a0 {axis = 0 : i32} : (tensor<5x4xf32>, tensor<2x4xf32>) -> tensor<7x4xf32>
  %v9 = tosa.concat %v1, %v1 {axis = 1 : i32} : (tensor<5x4xf32>, tensor<5x4xf32>) -> tensor<5x8xf32>
  return %v4, %v7, %v8, %v9 : tensor<2x2xf32>, tensor<2x2xf32>, tensor<7x4xf32>, tensor<5x8xf32>
}

func.func @slice_of_pad(%a0: tensor<?x4x4xf32>) -> (tensor<?x4x4xf32>) {
  %v1 = tosa.const_shape {values = dense<[0, 0, 2, 2, 1, 3]> : tensor<6xindex>} : () -> !tosa.shape<6>
  %v2 = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %v3 = tosa.pad %a0, %v1, %v2 : (tensor<?x4x4xf32>, !tosa.shape<6>, tensor<1xf32>) -> tensor<?x8x8xf32>
  %v4 = tosa.const_shape {values = dense<[0, 1, 3]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %v5 = tosa.const_shape {values = dense<[-1, 4, 4]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %v6 = tosa.slice %v3, %v4, %v5 : (tensor<?x8x8xf32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<?x4x4xf32>
  return %v6 : tensor<?x4x4xf32>
}

func.func @windows(%a0: tensor<1x4x4x2xf32>, %a1: tensor<2x2x2x2xf32>, %a2: tensor<1x4x4x2xi8>, %a3: tensor<2x1x1x3xf32>) -> (tensor<1x5x4x2xf32>, tensor<1x5x4x4xf32>, tensor<1x5x4x2xf32>, tensor<1x5x4x2xi8>, tensor<2x1x1x3xf32>, tensor<1x4x4x2xf32>) {
  %v1 = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %v2 = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %v3 = tosa.pad %a0, %v2, %v1 : (tensor<1x4x4x2xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x5x5x2xf32>
  %v4 = tosa.conv2d %v3, %a1, %v1, %v1, %v1 {stride = array<i64: 1, 1>, pad = array<i64: 0, 1, 0, 0>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x5x5x2xf32>, tensor<2x2x2x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x5x4x2xf32>
  %v5 = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %v6 = tosa.pad %a0, %v5, %v1 : (tensor<1x4x4x2xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x5x5x2xf32>
  %v7 = tosa.depthwise_conv2d %v6, %a1, %v1, %v1, %v1 {stride = array<i64: 1, 1>, pad = array<i64: 0, 1, 0, 0>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x5x5x2xf32>, tensor<2x2x2x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x5x4x4xf32>
  %v8 = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %v9 = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %v10 = tosa.pad %a0, %v9, %v8 : (tensor<1x4x4x2xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x5x5x2xf32>
  %v11 = tosa.conv2d %v10, %a1, %v1, %v1, %v1 {stride = array<i64: 1, 1>, pad = array<i64: 0, 1, 0, 0>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x5x5x2xf32>, tensor<2x2x2x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x5x4x2xf32>
  %v12 = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %v13 = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 1, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %v14 = tosa.pad %a2, %v13, %v12 : (tensor<1x4x4x2xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x5x5x2xi8>
  %v15 = tosa.max_pool2d %v14 {stride = array<i64: 1, 1>, pad = array<i64: 0, 1, 0, 0>, kernel = array<i64: 2, 2>} : (tensor<1x5x5x2xi8>) -> tensor<1x5x4x2xi8>
  %v16 = tosa.max_pool2d %a3 {stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, kernel = array<i64: 1, 1>} : (tensor<2x1x1x3xf32>) -> tensor<2x1x1x3xf32>
  %v17 = tosa.const_shape {values = dense<[2, 2, 3, 3]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %v18 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v19 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v20 = tosa.resize %a0, %v17, %v18, %v19 {mode = NEAREST_NEIGHBOR} : (tensor<1x4x4x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x4x2xf32>
  return %v4, %v7, %v11, %v15, %v16, %v20 : tensor<1x5x4x2xf32>, tensor<1x5x4x4xf32>, tensor<1x5x4x2xf32>, tensor<1x5x4x2xi8>, tensor<2x1x1x3xf32>, tensor<1x4x4x2xf32>
}
