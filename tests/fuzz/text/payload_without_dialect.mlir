func.func @main(%row: memref<2xf32>) {
  linalg.map ins(%row : memref<2xf32>) outs(%row : memref<2xf32>) (%in: f32, %out: f32) {
    %changed = "no dialect"(%in) : (f32) -> f32
    linalg.yield %changed : f32
  }
  return
}
