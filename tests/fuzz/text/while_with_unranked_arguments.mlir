func.func @main(%go: tensor<i1>) {
  %last = "tosa.while_loop"(%go) ({
  ^bb0(%a: tensor<*xi1>):
    tosa.yield %a : tensor<*xi1>
  }, {
  ^bb0(%b: tensor<i1>):
    tosa.yield %b : tensor<i1>
  }) : (tensor<i1>) -> tensor<i1>
  return
}
