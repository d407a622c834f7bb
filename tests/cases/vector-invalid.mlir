// flags: --split-input-file --verify-diagnostics
func.func @f(%f: f32, %v: vector<4xf32>, %w: vector<2x4xf32>) {
  // expected-error @below {{expected an indexing map for each vector operand}}
  %0 = vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>], iterator_types = ["parallel", "reduction"]} %w, %v, %f : vector<2x4xf32>, vector<4xf32> into f32
  return
}
// -----
func.func @f(%v: vector<4xf32>, %w: vector<2x4xf32>) {
  // expected-error @below {{lhs and rhs disagree on the size of dimension d0}}
  %0 = vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (j)>], iterator_types = ["reduction", "parallel"]} %w, %v, %v : vector<2x4xf32>, vector<4xf32> into vector<4xf32>
  return
}
// -----
func.func @f(%v: vector<4xf32>, %w: vector<2x4xf32>) {
  // expected-error @below {{expected at least one contracting dimension pair}}
  %0 = vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "parallel"]} %w, %v, %v : vector<2x4xf32>, vector<4xf32> into vector<4xf32>
  return
}
// -----
func.func @f(%v: vector<4xf32>, %w: vector<2x4xf32>) {
  // expected-error @below {{invalid accumulator/result vector shape}}
  %0 = vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} %w, %v, %v : vector<2x4xf32>, vector<4xf32> into vector<4xf32>
  return
}
// -----
func.func @f(%f: f32, %v: vector<4xf32>, %w: vector<2x4xf32>) {
  // expected-error @below {{invalid accumulator/result vector shape}}
  %0 = vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]} %w, %v, %f : vector<2x4xf32>, vector<4xf32> into f32
  return
}
// -----
func.func @f(%v: vector<4xf32>, %w: vector<2x4xf32>) {
  // expected-error @below {{attribute 'iterator_types' failed to satisfy constraint: array<#vector.iterator_type>}}
  %0 = vector.contract {indexing_maps = [affine_map<(i, j) -> (i, i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "sideways"]} %w, %v, %v : vector<2x4xf32>, vector<4xf32> into vector<4xf32>
  return
}
// -----
func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{cannot combine 'f32' with #vector.kind<xor>}}
  %0 = vector.reduction <xor>, %v : vector<4xf32> into f32
  return
}
// -----
func.func @f(%w: vector<2x4xf32>) {
  // expected-error @below {{operand #0 must be vector&rank0to1, but got 'vector<2x4xf32>'}}
  %0 = vector.reduction <add>, %w : vector<2x4xf32> into f32
  return
}
// -----
func.func @f(%v: vector<4xf32>, %w: vector<2x4xf32>) {
  // expected-error @below {{expected result type to be 'vector<2xf32>'}}
  %0 = vector.multi_reduction <add>, %w, %v [1] : vector<2x4xf32> to vector<4xf32>
  return
}
// -----
func.func @f(%v: vector<4xf32>, %s: vector<[4]xf32>) {
  // expected-error @below {{expected either both or only #2 operand dim to be scalable}}
  %0 = vector.outerproduct %s, %v : vector<[4]xf32>, vector<4xf32>
  return
}
// -----
func.func @f(%v: vector<4xf32>, %w: vector<2x4xf32>) {
  // expected-error @below {{expected 1-d vector for operand #2}}
  %0 = vector.outerproduct %v, %w : vector<4xf32>, vector<2x4xf32>
  return
}
// -----
func.func @f(%n: i32, %v: vector<4xf32>) {
  // expected-error @below {{requires the same element type for all operands and results}}
  %0 = vector.outerproduct %v, %n : vector<4xf32>, i32
  return
}
// -----
func.func @f(%v: vector<4xf32>, %w: vector<2x4xf32>) {
  // expected-error @below {{incompatible input/initial value shapes}}
  %0:2 = vector.scan <add>, %w, %v {inclusive = true, reduction_dim = 1} : vector<2x4xf32>, vector<4xf32>
  return
}
// -----
func.func @f(%w: vector<2x4xf32>) {
  // expected-error @below {{cannot broadcast 'vector<2x4xf32>' to 'vector<4xf32>'}}
  %0 = vector.broadcast %w : vector<2x4xf32> to vector<4xf32>
  return
}
// -----
func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{cannot broadcast 'vector<4xf32>' to 'vector<[4]xf32>'}}
  %0 = vector.broadcast %v : vector<4xf32> to vector<[4]xf32>
  return
}
// -----
func.func @f(%t: tensor<8x8xf32>) {
  // expected-error @below {{cannot broadcast 'tensor<8x8xf32>' to 'vector<4xf32>'}}
  %0 = vector.broadcast %t : tensor<8x8xf32> to vector<4xf32>
  return
}
// -----
func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{mask index #1 out of range}}
  %0 = vector.shuffle %v, %v [8] : vector<4xf32>, vector<4xf32>
  return
}
// -----
func.func @f(%v: vector<4xf32>, %w: vector<2x4xf32>) {
  // expected-error @below {{operands may differ only in their first dimension}}
  %0 = vector.shuffle %v, %w [0] : vector<4xf32>, vector<2x4xf32>
  return
}
// -----
func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{invalid mask length}}
  %0 = vector.shuffle %v, %v [] : vector<4xf32>, vector<4xf32>
  return
}
// -----
func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{requires 'vector<4xf32>' to be 'vector<4xf32>' with its last dimension doubled}}
  %0 = vector.interleave %v, %v : vector<4xf32> -> vector<4xf32>
  return
}
// -----
func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{requires 'vector<4xf32>' to be 'vector<4xf32>' with its last dimension doubled}}
  %0:2 = vector.deinterleave %v : vector<4xf32> -> vector<4xf32>
  return
}
// -----
func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{expected position #1 to be within the vector's dimension, or poison (-1)}}
  %0 = vector.extract %v[4] : f32 from vector<4xf32>
  return
}
// -----
func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{expected position attribute of rank no greater than vector rank}}
  %0 = vector.extract %v[0, 0] : f32 from vector<4xf32>
  return
}
// -----
func.func @f(%w: vector<2x4xf32>) {
  // expected-error @below {{expected result type to be 'vector<4xf32>'}}
  %0 = vector.extract %w[0] : f32 from vector<2x4xf32>
  return
}
// -----
func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{expected a scalar instead of a 0-d vector}}
  %0 = vector.extract %v[0] : vector<f32> from vector<4xf32>
  return
}
// -----
func.func @f(%f: f32, %w: vector<2x4xf32>) {
  // expected-error @below {{expected position attribute rank + source rank to match dest vector rank}}
  %0 = vector.insert %f, %w[0] : f32 into vector<2x4xf32>
  return
}
// -----
func.func @f(%v: vector<4xf32>, %z: vector<f32>) {
  // expected-error @below {{expected a scalar instead of a 0-d vector}}
  %0 = vector.insert %z, %v[0] : vector<f32> into vector<4xf32>
  return
}
// -----
func.func @f(%f: f32) {
  // expected-error @below {{requires a value for each element of 'vector<4xf32>'}}
  %0 = vector.from_elements %f : vector<4xf32>
  return
}
// -----
func.func @f(%s: vector<[4]xf32>) {
  // expected-error @below {{requires a position that is a multiple of the length of 'vector<4xf32>'}}
  %0 = vector.scalable.extract %s[3] : vector<4xf32> from vector<[4]xf32>
  return
}
// -----
func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{expected the slice to lie within dimension 0}}
  %0 = vector.extract_strided_slice %v {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}
// -----
func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{expected result type to be 'vector<0xf32>'}}
  %0 = vector.extract_strided_slice %v {offsets = [0], sizes = [0], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}
// -----
func.func @f(%s: vector<[4]xf32>) {
  // expected-error @below {{expected scalable dimension 0 to be taken whole}}
  %0 = vector.extract_strided_slice %s {offsets = [0], sizes = [2], strides = [1]} : vector<[4]xf32> to vector<[2]xf32>
  return
}
// -----
func.func @f(%v: vector<4xf32>, %w: vector<2x4xf32>) {
  // expected-error @below {{expected the slice to lie within dimension 0}}
  %0 = vector.insert_strided_slice %v, %w {offsets = [2, 0], strides = [1]} : vector<4xf32> into vector<2x4xf32>
  return
}
// -----
func.func @f(%v: vector<4xf32>, %w: vector<2x4xf32>) {
  // expected-error @below {{expected strides to be 1}}
  %0 = vector.insert_strided_slice %v, %w {offsets = [0, 0], strides = [2]} : vector<4xf32> into vector<2x4xf32>
  return
}
// -----
func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{has different numbers of elements or of scalable dimensions at source and result}}
  %0 = vector.shape_cast %v : vector<4xf32> to vector<2x4xf32>
  return
}
// -----
func.func @f(%s: vector<[4]xf32>) {
  // expected-error @below {{has different numbers of elements or of scalable dimensions at source and result}}
  %0 = vector.shape_cast %s : vector<[4]xf32> to vector<4xf32>
  return
}
// -----
func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{source/result bitwidth of the minor 1-D vectors must be equal}}
  %0 = vector.bitcast %v : vector<4xf32> to vector<4xi8>
  return
}
// -----
func.func @f(%w: vector<2x4xf32>) {
  // expected-error @below {{expected a permutation of 2 dimensions}}
  %0 = vector.transpose %w, [0, 0] : vector<2x4xf32> to vector<2x4xf32>
  return
}
// -----
func.func @f(%w: vector<2x4xf32>) {
  // expected-error @below {{expected result type to be 'vector<4x2xf32>'}}
  %0 = vector.transpose %w, [1, 0] : vector<2x4xf32> to vector<2x4xf32>
  return
}
// -----
func.func @f(%m: memref<8x8xf32>, %i: index, %f: f32) {
  // expected-error @below {{incorrect number of indices for 'memref<8x8xf32>': expected 2, but got 1}}
  %0 = vector.transfer_read %m[%i], %f : memref<8x8xf32>, vector<4xf32>
  return
}
// -----
func.func @f(%m: memref<8x8xf32>, %i: index, %f: f32) {
  // expected-error @below {{expected a custom permutation_map when rank(source) != rank(destination)}}
  %0 = vector.transfer_read %m[%i, %i], %f : memref<8x8xf32>, vector<2x2x2xf32>
  return
}
// -----
func.func @f(%m: memref<8x8xf32>, %i: index, %f: f32) {
  // expected-error @below {{requires a permutation_map of different dimensions and zeros}}
  %0 = vector.transfer_read %m[%i, %i], %f {permutation_map = affine_map<(i, j) -> (i + j)>} : memref<8x8xf32>, vector<4xf32>
  return
}
// -----
func.func @f(%m: memref<8x8xf32>, %i: index, %f: f32) {
  // expected-error @below {{expects the in_bounds attr of same rank as permutation_map results}}
  %0 = vector.transfer_read %m[%i, %i], %f {in_bounds = [true, true]} : memref<8x8xf32>, vector<4xf32>
  return
}
// -----
func.func @f(%m: memref<8x8xf32>, %i: index, %f: f32) {
  // expected-error @below {{requires the bitwidth of the minor 1-D vector to be a multiple of that of the source's elements}}
  %0 = vector.transfer_read %m[%i, %i], %f : memref<8x8xf32>, vector<3xi8>
  return
}
// -----
func.func @f(%m: memref<8x8xf32>, %i: index, %v: vector<4xf32>) {
  // expected-error @below {{requires a permutation_map of different dimensions}}
  vector.transfer_write %v, %m[%i, %i] {permutation_map = affine_map<(i, j) -> (0)>} : vector<4xf32>, memref<8x8xf32>
  return
}
// -----
func.func @f(%i: index, %b: memref<8xf32, strided<[2]>>) {
  // expected-error @below {{requires a memref with at least the vector's rank, whose last stride is 1}}
  %0 = vector.load %b[%i] : memref<8xf32, strided<[2]>>, vector<4xf32>
  return
}
// -----
func.func @f(%m: memref<8x8xf32>, %i: index) {
  // expected-error @below {{base and vector element types should match}}
  %0 = vector.load %m[%i, %i] : memref<8x8xf32>, vector<4xi32>
  return
}
// -----
func.func @f(%m: memref<8x8xf32>, %i: index) {
  // expected-error @below {{attribute 'alignment' failed to satisfy constraint: i64&power_of_two}}
  %0 = vector.load %m[%i, %i] {alignment = 3} : memref<8x8xf32>, vector<4xf32>
  return
}
// -----
func.func @f(%m: memref<8x8xf32>, %i: index) {
  // expected-error @below {{requires a memref with at least the vector's rank, whose last stride is 1}}
  %0 = vector.load %m[%i, %i] : memref<8x8xf32>, vector<2x2x2xf32>
  return
}
// -----
func.func @f(%m: memref<8x8xf32>, %i: index, %v: vector<4xf32>) {
  // expected-error @below {{incorrect number of indices for 'memref<8x8xf32>': expected 2, but got 1}}
  vector.store %v, %m[%i] : memref<8x8xf32>, vector<4xf32>
  return
}
// -----
func.func @f(%m: memref<8x8xf32>, %i: index, %w: vector<2x4xf32>, %k: vector<4xi1>) {
  // expected-error @below {{expected all its vectors to have one shape}}
  vector.maskedstore %m[%i, %i], %k, %w : memref<8x8xf32>, vector<4xi1>, vector<2x4xf32>
  return
}
// -----
func.func @f(%m: memref<8x8xf32>, %i: index, %v: vector<4xf32>, %k: vector<4xi1>) {
  // expected-error @below {{incorrect number of indices for 'memref<8x8xf32>': expected 2, but got 1}}
  %0 = vector.expandload %m[%i], %k, %v : memref<8x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}
// -----
func.func @f(%m: memref<8x8xf32>, %i: index, %w: vector<2x4xf32>, %k: vector<4xi1>) {
  // expected-error @below {{expected all its vectors to have one shape}}
  %0 = vector.gather %m[%i, %i] [%k], %k, %w : memref<8x8xf32>, vector<4xi1>, vector<4xi1>, vector<2x4xf32> into vector<2x4xf32>
  return
}
// -----
func.func @f(%m: memref<8x8xf32>) {
  // expected-error @below {{expects the same scalars, in the same shape, in its operand and result}}
  %0 = vector.type_cast %m : memref<8x8xf32> to memref<vector<8xf32>>
  return
}
// -----
func.func @f() {
  // expected-error @below {{has a size out of bounds of vector result dimension size}}
  %0 = vector.constant_mask [5] : vector<4xi1>
  return
}
// -----
func.func @f() {
  // expected-error @below {{expected all mask dim sizes to be zeros if one is}}
  %0 = vector.constant_mask [0, 1] : vector<2x2xi1>
  return
}
// -----
func.func @f() {
  // expected-error @below {{only supports 'none set' or 'all set' scalable dimensions}}
  %0 = vector.constant_mask [2] : vector<[4]xi1>
  return
}
// -----
func.func @f(%i: index) {
  // expected-error @below {{must specify 1 bounds}}
  %0 = vector.create_mask %i, %i : vector<4xi1>
  return
}
// -----
func.func @f(%v: vector<4xf32>, %k: vector<4xi1>) {
  // expected-error @below {{expects a maskable op within the mask region}}
  %0 = vector.mask %k { arith.addf %v, %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}
// -----
func.func @f(%v: vector<4xf32>, %w: vector<2x4xf32>, %k: vector<4xi1>) {
  // expected-error @below {{expects a 'vector<2x4xi1>' mask for the maskable operation}}
  %0 = vector.mask %k { vector.multi_reduction <add>, %w, %v [0] : vector<2x4xf32> to vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}
// -----
func.func @f(%f: f32) {
  // expected-error @below {{takes no source or punctuation when it prints a string}}
  vector.print %f : f32 str "text"
  return
}
// -----
func.func @f(%f: f32, %v: vector<4xf32>, %k: vector<4xi1>) {
  // expected-error @below {{takes a passthru only for a transfer_read}}
  %0 = vector.mask %k, %f { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return
}
