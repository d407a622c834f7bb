// flags: --convert-elementwise-to-linalg
func.func @tensors(%a: tensor<?x3xf32>, %b: tensor<i8>, %flag: i1, %v: vector<2xf32>)
    -> (tensor<?x3xi1>, tensor<?x3xf32>, tensor<i8>, tensor<i1>, vector<2xf32>) {
  %0 = math.exp %a fastmath<nnan> : tensor<?x3xf32>
  %1 = arith.cmpf olt, %a, %0 {tag} : tensor<?x3xf32>
  %2 = arith.select %flag, %a, %0 : tensor<?x3xf32>
  %3:2 = arith.addui_extended %b, %b : tensor<i8>, tensor<i1>
  %4 = arith.negf %v : vector<2xf32>
  return %1, %2, %3#0, %3#1, %4 : tensor<?x3xi1>, tensor<?x3xf32>, tensor<i8>, tensor<i1>, vector<2xf32>
}
func.func @folds_once() -> tensor<2xi32> {
  %0 = arith.constant dense<[1, 2]> : tensor<2xi32>
  %1 = arith.addi %0, %0 : tensor<2xi32>
  %2 = arith.muli %0, %1 : tensor<2xi32>
  return %2 : tensor<2xi32>
}
