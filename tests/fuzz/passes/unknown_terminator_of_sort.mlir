func.func @main(%keys: tensor<3xi1>) -> tensor<3xi1> {
  %sorted = "stablehlo.sort"(%keys) ({
  ^bb0(%a: tensor<i1>, %b: tensor<i1>):
    "t.end"(%b) : (tensor<i1>) -> ()
  }) : (tensor<3xi1>) -> tensor<3xi1>
  return %sorted : tensor<3xi1>
}
