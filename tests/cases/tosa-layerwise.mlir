// flags: --tosa-layerwise-constant-fold
func.func @transposes() -> (tensor<3x2xi32>, tensor<3x2xi8>, tensor<2x3xi8>) {
  %v1 = "tosa.const"() <{values = dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi8>}> : () -> tensor<2x3xi8>
  %v2 = "tosa.const"() <{values = dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %v3 = tosa.transpose %v2 {perms = array<i32: 1, 0>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %v4 = tosa.transpose %v1 {perms = array<i32: 1, 0>} : (tensor<2x3xi8>) -> tensor<3x2xi8>
  return %v3, %v4, %v1 : tensor<3x2xi32>, tensor<3x2xi8>, tensor<2x3xi8>
}

func.func @reciprocals() -> (tensor<4xf32>) {
  %v1 = "tosa.const"() <{values = dense<[3.0, -0.0, 0.5, 0x7F800000]> : tensor<4xf32>}> : () -> tensor<4xf32>
  %v2 = tosa.reciprocal %v1 : (tensor<4xf32>) -> tensor<4xf32>
  return %v2 : tensor<4xf32>
}

func.func @reductions() -> (tensor<1x3xi32>, tensor<2x1xi16>, tensor<2x1xi8>, tensor<1x3xi64>, tensor<2x1xi1>, tensor<1x2xi32>, tensor<1xi32>, tensor<1xf32>) {
  %v1 = "tosa.const"() <{values = dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %v2 = tosa.reduce_sum %v1 {axis = 0 : i32} : (tensor<2x3xi32>) -> tensor<1x3xi32>
  %v3 = "tosa.const"() <{values = dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi16>}> : () -> tensor<2x3xi16>
  %v4 = tosa.reduce_product %v3 {axis = 1 : i32} : (tensor<2x3xi16>) -> tensor<2x1xi16>
  %v5 = "tosa.const"() <{values = dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi8>}> : () -> tensor<2x3xi8>
  %v6 = tosa.reduce_max %v5 {axis = 1 : i32} : (tensor<2x3xi8>) -> tensor<2x1xi8>
  %v7 = "tosa.const"() <{values = dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi64>}> : () -> tensor<2x3xi64>
  %v8 = tosa.reduce_min %v7 {axis = 0 : i32} : (tensor<2x3xi64>) -> tensor<1x3xi64>
  %v9 = "tosa.const"() <{values = dense<[[true, false], [false, false]]> : tensor<2x2xi1>}> : () -> tensor<2x2xi1>
  %v10 = tosa.reduce_any %v9 {axis = 1 : i32} : (tensor<2x2xi1>) -> tensor<2x1xi1>
  %v11 = "tosa.const"() <{values = dense<3> : tensor<11x2xi32>}> : () -> tensor<11x2xi32>
  %v12 = tosa.reduce_sum %v11 {axis = 0 : i32} : (tensor<11x2xi32>) -> tensor<1x2xi32>
  %v13 = "tosa.const"() <{values = dense<3> : tensor<5xi32>}> : () -> tensor<5xi32>
  %v14 = tosa.reduce_product %v13 {axis = 0 : i32} : (tensor<5xi32>) -> tensor<1xi32>
  %v15 = "tosa.const"() <{values = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %v16 = tosa.reduce_sum %v15 {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  return %v2, %v4, %v6, %v8, %v10, %v12, %v14, %v16 : tensor<1x3xi32>, tensor<2x1xi16>, tensor<2x1xi8>, tensor<1x3xi64>, tensor<2x1xi1>, tensor<1x2xi32>, tensor<1xi32>, tensor<1xf32>
}

func.func @shared() -> (tensor<1x3xi32>, tensor<1x3xi32>) {
  %v1 = "tosa.const"() <{values = dense<[[1, -2, 3], [4, 5, -6]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
  %v2 = tosa.reduce_sum %v1 {axis = 0 : i32} : (tensor<2x3xi32>) -> tensor<1x3xi32>
  %v3 = tosa.reduce_max %v1 {axis = 0 : i32} : (tensor<2x3xi32>) -> tensor<1x3xi32>
  return %v2, %v3 : tensor<1x3xi32>, tensor<1x3xi32>
}
