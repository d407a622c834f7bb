// flags: --lower-affine --split-input-file --verify-diagnostics
func.func @negative_modulus(%i: index) -> index {
  // expected-error @below {{divides by a constant that is not positive}}
  %0 = affine.apply affine_map<(d0) -> (d0 mod -2)>(%i)
  return %0 : index
}
// -----
func.func @strided(%m: memref<8xf32, strided<[2]>>) -> vector<4xf32> {
  // expected-error @below {{its last stride is not 1}}
  %0 = affine.vector_load %m[0] : memref<8xf32, strided<[2]>>, vector<4xf32>
  return %0 : vector<4xf32>
}
// -----
func.func @no_step() {
  // expected-error @below {{positive steps}}
  affine.parallel (%i) = (0) to (4) step (0) {}
  return
}
// -----
func.func @assigning(%f: f32) -> f32 {
  // expected-error @below {{arith has no op for reduction #0}}
  %0 = affine.parallel (%i) = (0) to (4) reduce ("assign") -> f32 {
    affine.yield %f : f32
  }
  return %0 : f32
}
