func.func @main(%x: f32, %part: tensor<1xf32>, %whole: tensor<6xf32>) -> tensor<6xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%whole : tensor<6xf32>) -> tensor<6xf32>
  %padded = tensor.pad %part low[1] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<1xf32> to tensor<2xf32>
  %result = tensor.insert_slice %padded into %filled[0] [2] [-1] : tensor<2xf32> into tensor<6xf32>
  return %result : tensor<6xf32>
}
