func.func @main(%rows: memref<2xvector<2xf32>>) {
  "linalg.negf"(%rows, %rows) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%in: vector<2xf32>, %out: vector<2xf32>):
    %negated = arith.negf %in : vector<2xf32>
    linalg.yield %negated : vector<2xf32>
  }) : (memref<2xvector<2xf32>>, memref<2xvector<2xf32>>) -> ()
  return
}
