// flags: --convert-linalg-to-loops
func.func @matmul(%a: memref<?x8xf32>, %b: memref<8x?xf32>, %c: memref<?x?xf32>, %x: f32) {
  linalg.fill ins(%x : f32) outs(%c : memref<?x?xf32>)
  linalg.matmul ins(%a, %b : memref<?x8xf32>, memref<8x?xf32>) outs(%c : memref<?x?xf32>)
  return
}
func.func @window(%a: memref<1x9x2xi8>, %w: memref<3xi8>, %c: memref<1x3x2xi32>) {
  linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}
      ins(%a, %w : memref<1x9x2xi8>, memref<3xi8>) outs(%c : memref<1x3x2xi32>)
  return
}
func.func @positions(%a: memref<?x1x4xindex>, %b: memref<?x4xindex>, %c: memref<?xindex>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i floordiv 2, 0, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i + j)>],
                  iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<?x1x4xindex>) outs(%b, %c : memref<?x4xindex>, memref<?xindex>) {
  ^bb0(%x: index, %y: index, %z: index):
    %j = linalg.index 1 : index
    %s = arith.addi %z, %j : index
    linalg.yield %x, %s : index, index
  }
  return
}
func.func @no_loops(%a: memref<f32>, %b: memref<f32>, %t: tensor<?xf32>) -> (tensor<?xf32>, index) {
  linalg.copy ins(%a : memref<f32>) outs(%b : memref<f32>)
  %0 = linalg.exp ins(%t : tensor<?xf32>) outs(%t : tensor<?xf32>) -> tensor<?xf32>
  %c0 = arith.constant 0 : index
  %1 = tensor.dim %0, %c0 : tensor<?xf32>
  return %0, %1 : tensor<?xf32>, index
}
