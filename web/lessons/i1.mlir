func.func @main(%a: tensor<4xi1>, %b: tensor<4xi1>)
    -> (tensor<4xi1>, tensor<4xi1>) {
  %both = stablehlo.and %a, %b : tensor<4xi1>
  %flipped = stablehlo.not %both : tensor<4xi1>
  return %both, %flipped : tensor<4xi1>, tensor<4xi1>
}
