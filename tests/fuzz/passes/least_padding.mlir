func.func @main(%x: tensor<4xf32>, %zero: tensor<f32>) -> tensor<2xf32> {
  %sums = "stablehlo.reduce_window"(%x, %zero) <{padding = dense<-9223372036854775808> : tensor<1x2xi64>, window_dimensions = array<i64: 2>, window_strides = array<i64: 9223372036854775807>}> ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    stablehlo.return %a : tensor<f32>
  }) : (tensor<4xf32>, tensor<f32>) -> tensor<2xf32>
  return %sums : tensor<2xf32>
}
