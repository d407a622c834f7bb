func.func @main(%x: tensor<f32>) {
  affine.for %i = -9223372036854775808 to 0 {
  }
  %y = "stablehlo.reduce_precision"(%x) <{exponent_bits = 2147483647 : i32, mantissa_bits = 2147483647 : i32}> : (tensor<f32>) -> tensor<f32>
  return
}
