// flags: --split-input-file --verify-diagnostics
func.func @f(%t: tensor<4x4xf32>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds}}
  %r = tensor.extract_slice %t[4, 0] [0, 4] [1, 1] : tensor<4x4xf32> to tensor<0x4xf32>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds}}
  %r = tensor.extract_slice %t[5, 0] [0, 4] [1, 1] : tensor<4x4xf32> to tensor<0x4xf32>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds}}
  %r = tensor.extract_slice %t[0, 0] [0, 4] [-9, 1] : tensor<4x4xf32> to tensor<0x4xf32>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>) {
  %r = tensor.extract_slice %t[0, 0] [2, 4] [-1, 1] : tensor<4x4xf32> to tensor<2x4xf32>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>) {
  %r = tensor.extract_slice %t[0, 0] [2, 4] [0, 1] : tensor<4x4xf32> to tensor<2x4xf32>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>) {
  %r = tensor.extract_slice %t[0, 0] [2, 4] [1, 1] : tensor<4x4xf32> to tensor<2x4xf32, "e">
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>) {
  // expected-error @below {{expected the shape of}}
  %r = tensor.extract_slice %t[0, 0] [2, 4] [1, 1] : tensor<4x4xf32> to tensor<?x4xf32>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>) {
  // expected-error @below {{expected offsets to be non-negative, but got -1}}
  %r = tensor.extract_slice %t[-1, 0] [2, 4] [1, 1] : tensor<4x4xf32> to tensor<2x4xf32>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>, %d: tensor<?x?xf32>, %n: index) {
  // expected-error @below {{expected the shape of}}
  %r = tensor.insert_slice %t into %d[0, 0] [%n, 4] [1, 1] : tensor<4x4xf32> into tensor<?x?xf32>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>) {
  %r = tensor.collapse_shape %t [] : tensor<4x4xf32> into tensor<f32>
  return
}
// -----
func.func @f(%d: tensor<?x?xf32>) {
  %r = tensor.collapse_shape %d [] : tensor<?x?xf32> into tensor<f32>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>) {
  %r = tensor.collapse_shape %t [[0], [1]] : tensor<4x4xf32> into tensor<4x4xf32>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>) {
  // expected-error @below {{expected the collapsed type to have the shape and element of}}
  %r = tensor.collapse_shape %t [[0, 1]] : tensor<4x4xf32> into tensor<?xf32>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>) {
  // expected-error @below {{expected reassociation group #1 to be valid and contiguous}}
  %r = tensor.collapse_shape %t [[0, 1], []] : tensor<4x4xf32> into tensor<16x1xf32>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>) {
  %r = tensor.expand_shape %t [[0], [1, 2]] output_shape [4, 3, 2] : tensor<4x4xf32> into tensor<4x2x2xf32>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>, %n: index) {
  %r = tensor.expand_shape %t [[0], [1, 2]] output_shape [4, %n, 2] : tensor<4x4xf32> into tensor<4x2x2xf32>
  return
}
// -----
func.func @f(%d: tensor<?x?xf32>) {
  %r = tensor.expand_shape %d [[0], [1, 2]] output_shape [4, 2, 2] : tensor<?x?xf32> into tensor<?x?x2xf32>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>, %n: index) {
  // expected-error @below {{expected the collapsed type to have the shape and element of}}
  %r = tensor.expand_shape %t [[0], [1, 2]] output_shape [4, %n, 2] : tensor<4x4xf32> into tensor<4x?x2xf32>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>) {
  %r = tensor.cast %t : tensor<4x4xf32> to tensor<4x4xf32, "e">
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>) {
  // expected-error @below {{concatenation dim must be less than the tensor rank}}
  %r = tensor.concat dim(2) %t : (tensor<4x4xf32>) -> tensor<4x4xf32>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>, %d: tensor<?x?xf32>) {
  // expected-error @below {{result type}}
  %r = tensor.concat dim(0) %t, %d : (tensor<4x4xf32>, tensor<?x?xf32>) -> tensor<9x5xf32>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>) {
  %r = tensor.concat dim(0) %t, %t : (tensor<4x4xf32>, tensor<4x4xf32>) -> tensor<?x?xf32>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>, %x: f32) {
  // expected-error @below {{specified type}}
  %r = tensor.pad %t low[1, 1] high[0, 0] { ^bb0(%i: index, %j: index): tensor.yield %x : f32 } : tensor<4x4xf32> to tensor<?x5xf32>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>, %x: f32) {
  %r = tensor.pad %t low[-1, 1] high[0, 0] { ^bb0(%i: index, %j: index): tensor.yield %x : f32 } : tensor<4x4xf32> to tensor<3x5xf32>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>, %n: index) {
  %r = tensor.pad %t low[0, 1] high[0, 0] { ^bb0(%i: index, %j: index): tensor.yield %n : index } : tensor<4x4xf32> to tensor<4x5xindex>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>, %x: f32) {
  // expected-error @below {{expected the block to have 2 index arguments}}
  %r = tensor.pad %t low[0, 1] high[0, 0] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<4x4xf32> to tensor<4x5xf32>
  return
}
// -----
func.func @f(%n: index) {
  // expected-error @below {{body must end with a}}
  %r = tensor.generate { ^bb0(%i: index): tensor.yield %n : index } : tensor<4xf32>
  return
}
// -----
func.func @f() {
  // expected-error @below {{incorrect number of dynamic sizes, has 0, expected 1}}
  %r = tensor.empty() : tensor<?xf32>
  return
}
// -----
func.func @f(%n: index, %x: f32) {
  // expected-error @below {{incorrect number of dynamic sizes, has 1, expected 0}}
  %r = tensor.splat %x[%n] : tensor<4xf32>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>, %n: index) {
  // expected-error @below {{incorrect number of indices for}}
  %r = tensor.extract %t[%n] : tensor<4x4xf32>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>) {
  // expected-error @below {{operand type}}
  %r = tensor.bitcast %t : tensor<4x4xf32> to tensor<4x4xi16>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>, %at: tensor<3x2xi32>) {
  // expected-error @below {{dimensions must be strictly increasing, from 0 to below the rank}}
  %r = tensor.gather %t[%at] gather_dims([1, 0]) : (tensor<4x4xf32>, tensor<3x2xi32>) -> tensor<3xf32>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>, %at: tensor<3x2xi32>) {
  // expected-error @below {{type mismatch: expected}}
  %r = tensor.gather %t[%at] gather_dims([0, 1]) : (tensor<4x4xf32>, tensor<3x2xi32>) -> tensor<3x1xf32>
  return
}
// -----
func.func @f() {
  // expected-error @below {{symbol operand count does not equal memref symbol count: expected 1, got 0}}
  %r = memref.alloc() : memref<4xf32, strided<[1], offset: ?>>
  return
}
// -----
func.func @f() {
  // expected-error @below {{attribute}}
  %r = memref.alloc() {alignment = 3} : memref<4xf32>
  return
}
// -----
func.func @f() {
  // expected-error @below {{attribute}}
  %r = memref.alloc() {alignment = 0} : memref<4xf32>
  return
}
// -----
func.func @f(%n: index) {
  %r = memref.alloc()[%n] : memref<4xf32, affine_map<(i)[s] -> (i + s)>>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{operand type}}
  %r = memref.cast %m : memref<4x4xf32> to memref<4x4xf32, strided<[8, 1]>>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>) {
  %r = memref.cast %m : memref<4x4xf32> to memref<4x4xf32, affine_map<(i, j) -> (i * 4 + j)>>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{operand type}}
  %r = memref.cast %m : memref<4x4xf32> to memref<4x4xf32, affine_map<(i, j) -> (j, i)>>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{operand type}}
  %r = memref.cast %m : memref<4x4xf32> to memref<4x4xf32, 1>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{expected result type}}
  %r = memref.subview %m[1, 0] [2, 4] [1, 1] : memref<4x4xf32> to memref<2x4xf32, strided<[4, 1], offset: ?>>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>) {
  %r = memref.subview %m[1, 0] [2, 4] [1, 1] : memref<4x4xf32> to memref<2x4xf32, affine_map<(i, j) -> (i * 4 + j + 4)>>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>) {
  %r = memref.subview %m[0, 0] [2, 4] [1, 1] : memref<4x4xf32> to memref<2x4xf32>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{expected result type}}
  %r = memref.subview %m[0, 0] [1, 1] [1, 1] : memref<4x4xf32> to memref<1xf32, strided<[2]>>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{expected result type}}
  %r = memref.subview %m[0, 0] [1, 2] [1, 1] : memref<4x4xf32> to memref<1x2xf32>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds}}
  %r = memref.subview %m[3, 0] [2, 4] [1, 1] : memref<4x4xf32> to memref<2x4xf32, strided<[4, 1], offset: 12>>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{slice along dimension 0 runs out-of-bounds}}
  %r = memref.subview %m[4, 0] [0, 4] [1, 1] : memref<4x4xf32> to memref<0x4xf32, strided<[4, 1], offset: 16>>
  return
}
// -----
func.func @f(%z: memref<4x0xf32>) {
  // expected-error @below {{slice along dimension 1 runs out-of-bounds}}
  %r = memref.subview %z[0, 0] [2, 0] [1, 1] : memref<4x0xf32> to memref<2x0xf32, strided<[?, 1]>>
  return
}
// -----
func.func @f(%z: memref<4x0xf32>) {
  // expected-error @below {{slice along dimension 1 runs out-of-bounds}}
  %r = memref.subview %z[0, 0] [2, 0] [1, 1] : memref<4x0xf32> to memref<2x0xf32, strided<[0, 1]>>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>) {
  %r = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<4x4xf32> to memref<?xf32>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>, %n: index) {
  // expected-error @below {{result type has size 4 at #0, which the op does not give}}
  %r = memref.reinterpret_cast %m to offset: [0], sizes: [%n], strides: [1] : memref<4x4xf32> to memref<4xf32>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>, %n: index) {
  // expected-error @below {{result type has offset 0 at #0, which the op does not give}}
  %r = memref.reinterpret_cast %m to offset: [%n], sizes: [4], strides: [1] : memref<4x4xf32> to memref<4xf32>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>, %n: index) {
  // expected-error @below {{result type has stride 1 at #0, which the op does not give}}
  %r = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [%n] : memref<4x4xf32> to memref<4xf32>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{expected offsets to be non-negative, but got -1}}
  %r = memref.reinterpret_cast %m to offset: [-1], sizes: [4], strides: [1] : memref<4x4xf32> to memref<4xf32, strided<[1], offset: -1>>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{different element types specified for source and result}}
  %r = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<4x4xf32> to memref<4xi32>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>, %n: index) {
  // expected-error @below {{result type has size 2 at #1, which the op does not give}}
  %r = memref.expand_shape %m [[0], [1, 2]] output_shape [4, %n, 2] : memref<4x4xf32> into memref<4x2x2xf32>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{expected result type}}
  %r = memref.expand_shape %m [[0], [1, 2]] output_shape [4, 2, 2] : memref<4x4xf32> into memref<4x2x2xf32, strided<[4, 2, 1]>>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{rank 0 memrefs can only be extended/collapsed with/from ones}}
  %r = memref.collapse_shape %m [] : memref<4x4xf32> into memref<f32>
  return
}
// -----
func.func @f(%s: memref<4x4xf32, strided<[8, 1]>>) {
  // expected-error @below {{cannot collapse non-contiguous dims}}
  %r = memref.collapse_shape %s [[0, 1]] : memref<4x4xf32, strided<[8, 1]>> into memref<16xf32, strided<[1]>>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{expected result type}}
  %r = memref.transpose %m (i, j) -> (j, i) : memref<4x4xf32> to memref<4x4xf32>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>) {
  %r = memref.transpose %m (i, j) -> (j, i) : memref<4x4xf32> to memref<4x4xf32, affine_map<(i, j) -> (j * 4 + i)>>
  return
}
// -----
func.func @f(%u: memref<1x4xf32>) {
  // expected-error @below {{expected result type}}
  %r = memref.transpose %u (i, j) -> (j, i) : memref<1x4xf32> to memref<4x1xf32>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{attribute}}
  %r = memref.assume_alignment %m, 6 : memref<4x4xf32>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>, %n: index, %x: f32) {
  // expected-error @below {{with kind}}
  %r = memref.atomic_rmw addi %x, %m[%n, %n] : (f32, memref<4x4xf32>) -> f32
  return
}
// -----
func.func @f(%m: memref<4x4xf32>, %n: index) {
  // expected-error @below {{has side effects, which the body of}}
  %r = memref.generic_atomic_rmw %m[%n, %n] : memref<4x4xf32> { ^bb0(%o: f32): memref.store %o, %m[%n, %n] : memref<4x4xf32> memref.atomic_yield %o : f32 }
  return
}
// -----
func.func @f(%m: memref<4x4xf32>, %n: index) {
  // expected-error @below {{attribute}}
  memref.prefetch %m[%n, %n], read, locality<4>, data : memref<4x4xf32>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>, %u: memref<1x4xf32>) {
  // expected-error @below {{requires the same shape for all operands and results}}
  memref.copy %m, %u : memref<4x4xf32> to memref<1x4xf32>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>, %n: index) {
  // expected-error @below {{incorrect number of indices for}}
  %r = memref.load %m[%n] : memref<4x4xf32>
  return
}
// -----
func.func @f() {
  // expected-error @below {{'memref.get_global' op 'f' does not reference a valid global memref}}
  %r = memref.get_global @f : memref<4xf32>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>) {
  // expected-error @below {{has the wrong number of results or of their types}}
  %r:3 = memref.extract_strided_metadata %m : memref<4x4xf32> -> memref<f32>, index, index
  return
}
// -----
func.func @f(%n: index) {
  // expected-error @below {{type mismatch at #0 between returned values (}}
  %r = memref.alloca_scope -> f32 { memref.alloca_scope.return %n : index }
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>) {
  // expected-error @below {{requires the tensor and the buffer to have the same shape and element type}}
  %r = bufferization.to_buffer %t : tensor<4x4xf32> to memref<4x4xi32>
  return
}
// -----
func.func @f(%m: memref<4x4xf32>) {
  %r = bufferization.clone %m : memref<4x4xf32> to memref<2xi8>
  return
}
// -----
func.func @f(%d: tensor<?x?xf32>, %n: index) {
  // expected-error @below {{dynamic sizes not needed when copying a tensor}}
  %r = bufferization.alloc_tensor(%n) copy(%d) : tensor<?x?xf32>
  return
}
// -----
func.func @f() {
  %r = bufferization.alloc_tensor() : tensor<*xf32>
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>, %m: memref<4x4xf32>) {
  // expected-error @below {{'bufferization.materialize_in_destination' op 'writable' must be specified if and only if the destination is of memref type}}
  bufferization.materialize_in_destination %t in %m : (tensor<4x4xf32>, memref<4x4xf32>) -> ()
  return
}
// -----
func.func @f(%t: tensor<4x4xf32>, %d: tensor<?x?xf32>) {
  // expected-error @below {{has a result, of the destination}}
  %r = bufferization.materialize_in_destination %t in %d : (tensor<4x4xf32>, tensor<?x?xf32>) -> tensor<4x4xf32>
  return
}
