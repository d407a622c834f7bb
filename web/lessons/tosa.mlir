func.func @main(%x: tensor<2x6xf32>) -> tensor<4x3xf32> {
  %a = tosa.const_shape {values = dense<[2, 1]> : tensor<2xindex>}
      : () -> !tosa.shape<2>
  %b = tosa.const_shape {values = dense<[2, 3]> : tensor<2xindex>}
      : () -> !tosa.shape<2>
  %shape = tosa.mul_shape %a, %b
      : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
  %y = tosa.reshape %x, %shape
      : (tensor<2x6xf32>, !tosa.shape<2>) -> tensor<4x3xf32>
  return %y : tensor<4x3xf32>
}
