// flags: --tosa-infer-shapes
// mlir-opt 22 takes one output channel from a bias that broadcasts.
func.func @one_bias(%x: tensor<1x4x4x2xf32>, %w: tensor<?x1x1x2xf32>, %z: tensor<1xf32>) -> tensor<*xf32> {
  %0 = tosa.conv2d %x, %w, %z, %z, %z {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x4x4x2xf32>, tensor<?x1x1x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// It gives the result the body's shape, though the loop may not run.
func.func @no_trips(%go: tensor<i1>, %x: tensor<?xf32>, %y: tensor<5xf32>) -> tensor<?xf32> {
  %0 = tosa.while_loop (%a = %x) : (tensor<?xf32>) -> tensor<?xf32> {
    tosa.yield %go : tensor<i1>
  } do {
  ^bb0(%a: tensor<?xf32>):
    tosa.yield %y : tensor<5xf32>
  }
  return %0 : tensor<?xf32>
}

// It refines one operand of an op whose types must be equal.
func.func @other_dialect(%x: tensor<4xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %0 = tosa.abs %x : (tensor<4xf32>) -> tensor<?xf32>
  %1 = arith.addf %0, %y : tensor<?xf32>
  return %1 : tensor<?xf32>
}
