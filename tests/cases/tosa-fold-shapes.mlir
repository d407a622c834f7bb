// flags: --tosa-fold-shapes
func.func @partly_known(%a0: tensor<?x5xf32>) -> (tensor<?x?xf32>) {
  %v1 = tosa.dim %a0 {axis = 0 : i32} : (tensor<?x5xf32>) -> !tosa.shape<1>
  %v2 = tosa.dim %a0 {axis = 1 : i32} : (tensor<?x5xf32>) -> !tosa.shape<1>
  %v3 = tosa.concat_shape %v1, %v2 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %v4 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  %v5 = tosa.slice_shape %v3, %v4, %v4 : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
  %v6 = tosa.const_shape {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %v7 = tosa.log2_ceil_shape %v5 : (!tosa.shape<1>) -> !tosa.shape<1>
  %v8 = tosa.concat_shape %v6, %v7 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %v9 = tosa.tile %a0, %v8 : (tensor<?x5xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return %v9 : tensor<?x?xf32>
}

func.func @through_a_dynamic_type(%a0: tensor<2x3xf32>) -> (tensor<?xf32>) {
  %v1 = tosa.const_shape {values = dense<[-1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %v2 = tosa.reshape %a0, %v1 : (tensor<2x3xf32>, !tosa.shape<1>) -> tensor<?xf32>
  %v3 = tosa.dim %v2 {axis = 0 : i32} : (tensor<?xf32>) -> !tosa.shape<1>
  %v4 = tosa.const_shape {values = dense<[4]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %v5 = tosa.div_ceil_shape %v3, %v4 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %v6 = tosa.tile %v2, %v5 : (tensor<?xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return %v6 : tensor<?xf32>
}

func.func @unknown(%a0: tensor<?xf32>) -> (tensor<?xf32>) {
  %v1 = tosa.dim %a0 {axis = 0 : i32} : (tensor<?xf32>) -> !tosa.shape<1>
  %v2 = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %v3 = tosa.exp2_shape %v2 : (!tosa.shape<1>) -> !tosa.shape<1>
  %v4 = tosa.mul_shape %v1, %v3 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %v5 = tosa.tile %a0, %v4 : (tensor<?xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return %v5 : tensor<?xf32>
}

func.func @undefined(%a0: tensor<4xf32>) -> (tensor<?xf32>) {
  %v1 = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %v2 = tosa.const_shape {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %v3 = tosa.div_floor_shape %v1, %v2 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %v4 = tosa.tile %a0, %v3 : (tensor<4xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return %v4 : tensor<?xf32>
}

func.func @contradiction(%a0: tensor<4xf32>) -> (tensor<?xf32>) {
  %v1 = tosa.const_shape {values = dense<[3]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %v2 = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %v3 = tosa.add_shape %v1, %v2 : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %v4 = tosa.reshape %a0, %v3 : (tensor<4xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return %v4 : tensor<?xf32>
}

func.func @rank_zero(%a0: tensor<1xf32>) -> (tensor<f32>) {
  %v1 = tosa.const_shape {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
  %v2 = tosa.add_shape %v1, %v1 : (!tosa.shape<0>, !tosa.shape<0>) -> !tosa.shape<0>
  %v3 = tosa.reshape %a0, %v2 : (tensor<1xf32>, !tosa.shape<0>) -> tensor<f32>
  return %v3 : tensor<f32>
}
