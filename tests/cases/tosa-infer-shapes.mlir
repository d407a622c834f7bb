// flags: --tosa-infer-shapes
func.func @chain(%x: tensor<2x?x3xf32>, %y: tensor<1x?x1xf32>) -> (tensor<*xf32>, index) {
  %0 = tosa.add %x, %y : (tensor<2x?x3xf32>, tensor<1x?x1xf32>) -> tensor<*xf32>
  %1 = tosa.transpose %0 {perms = array<i32: 2, 0, 1>} : (tensor<*xf32>) -> tensor<?x?x5xf32>
  %2 = tosa.reduce_sum %1 {axis = 1 : i32} : (tensor<?x?x5xf32>) -> tensor<*xf32>
  %3 = tensor.rank %2 : tensor<*xf32>
  return %2, %3 : tensor<*xf32>, index
}

func.func @branches(%c: tensor<i1>, %x: tensor<2x3xf32>, %y: tensor<2x4xf32>) -> tensor<*xf32> {
  %0 = tosa.abs %x : (tensor<2x3xf32>) -> tensor<*xf32>
  %1 = tosa.cond_if %c (%a = %0, %b = %y) : tensor<i1> (tensor<*xf32>, tensor<2x4xf32>) -> tensor<*xf32> {
  ^bb0(%a: tensor<*xf32>, %b: tensor<*xf32>):
    %2 = tosa.exp %a : (tensor<*xf32>) -> tensor<*xf32>
    tosa.yield %2 : tensor<*xf32>
  } else {
  ^bb0(%a: tensor<*xf32>, %b: tensor<*xf32>):
    tosa.yield %b : tensor<*xf32>
  }
  return %1 : tensor<*xf32>
}

func.func @growing_loop(%n: tensor<i32>, %x: tensor<1x3xf32>) -> (tensor<*xi32>, tensor<*xf32>) {
  %0:2 = "tosa.while_loop"(%n, %x) ({
  ^bb0(%i: tensor<*xi32>, %a: tensor<*xf32>):
    %1 = tosa.greater %n, %i : (tensor<i32>, tensor<*xi32>) -> tensor<*xi1>
    tosa.yield %1 : tensor<*xi1>
  }, {
  ^bb0(%i: tensor<*xi32>, %a: tensor<*xf32>):
    %1 = tosa.add %i, %n : (tensor<*xi32>, tensor<i32>) -> tensor<*xi32>
    %2 = tosa.concat %a, %a {axis = 0 : i32} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
    tosa.yield %1, %2 : tensor<*xi32>, tensor<*xf32>
  }) : (tensor<i32>, tensor<1x3xf32>) -> (tensor<*xi32>, tensor<*xf32>)
  return %0#0, %0#1 : tensor<*xi32>, tensor<*xf32>
}
