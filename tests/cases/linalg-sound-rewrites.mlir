// flags: --canonicalize
// mlir-opt 22 changes the meaning of each of these, or makes invalid IR of it.
func.func @diagonal_copy(%a: tensor<2x2xf32>, %b: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<2x2xf32>) outs(%b : tensor<2x2xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
func.func @unknown_padding(%x: f32, %p: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %ones = arith.constant dense<1.0> : tensor<3xf32>
  %0 = linalg.pack %ones padding_value(%x : f32) inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<3xf32> -> tensor<2x2xf32>
  return %0 : tensor<2x2xf32>
}
func.func @unsigned_copy(%a: tensor<2xi8>, %b: tensor<2xi32>, %x: i32) -> tensor<2xi32> {
  %0 = linalg.fill ins(%x : i32) outs(%b : tensor<2xi32>) -> tensor<2xi32>
  %1 = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%a : tensor<2xi8>) outs(%0 : tensor<2xi32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}
func.func @strided_insert(%x: f32, %a: tensor<2xf32>, %into: tensor<8xf32>) -> tensor<8xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%into : tensor<8xf32>) -> tensor<8xf32>
  %1 = tensor.pad %a low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<3xf32>
  %2 = tensor.insert_slice %1 into %0[0] [3] [2] : tensor<3xf32> into tensor<8xf32>
  return %2 : tensor<8xf32>
}
func.func @converting_copy(%a: tensor<2xi8>, %b: tensor<2xi32>, %x: i8) -> tensor<2xi32> {
  %0 = linalg.fill ins(%x : i8) outs(%a : tensor<2xi8>) -> tensor<2xi8>
  %1 = linalg.copy ins(%0 : tensor<2xi8>) outs(%b : tensor<2xi32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}
func.func @contradictory_sizes(%a: tensor<2xf32>, %b: tensor<3xf32>) -> tensor<3xf32> {
  %0 = tensor.cast %a : tensor<2xf32> to tensor<?xf32>
  %1 = linalg.negf ins(%0 : tensor<?xf32>) outs(%b : tensor<3xf32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}
