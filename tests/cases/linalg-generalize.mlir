// flags: --linalg-generalize-named-ops
func.func @named(%a: tensor<2x3xi8>, %b: tensor<4x3xf32>, %c: tensor<2x4xf32>, %v: tensor<2xf32>, %t: memref<2x3x4xf32>, %u: memref<3x4x2xf32>)
    -> (tensor<2xf32>, tensor<2x4xf32>) {
  %0 = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>]
      {cast = #linalg.type_fn<cast_unsigned>, tag} ins(%a, %b : tensor<2x3xi8>, tensor<4x3xf32>) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  %1 = linalg.reduce { arith.maximumf } ins(%0 : tensor<2x4xf32>) outs(%v : tensor<2xf32>) dimensions = [1]
  %2 = linalg.broadcast ins(%1 : tensor<2xf32>) outs(%c : tensor<2x4xf32>) dimensions = [1]
  %3 = linalg.map { arith.subf } ins(%0, %2 : tensor<2x4xf32>, tensor<2x4xf32>) outs(%c : tensor<2x4xf32>)
  %4 = linalg.reciprocal ins(%3 : tensor<2x4xf32>) outs(%c : tensor<2x4xf32>) -> tensor<2x4xf32>
  linalg.transpose ins(%t : memref<2x3x4xf32>) outs(%u : memref<3x4x2xf32>) permutation = [1, 2, 0]
  return %1, %4 : tensor<2xf32>, tensor<2x4xf32>
}
