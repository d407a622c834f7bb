// flags: --canonicalize --split-input-file
// mlir-opt changes the meaning of each of these.
func.func @two_quotients_of_one_pair(%n: index, %m: memref<?xf32>, %s: f32) {
  affine.for %i = 0 to %n {
    affine.store %s, %m[(%i ceildiv symbol(%n)) * 8 + %i floordiv symbol(%n) + %i mod 2] : memref<?xf32>
  }
  return
}
// -----
func.func @remainder_of_counter(%n: index, %m: memref<?xf32>, %s: f32) {
  affine.for %i = 1 to %n {
    affine.store %s, %m[((%i mod 2) ceildiv 3) mod 16] : memref<?xf32>
  }
  return
}
