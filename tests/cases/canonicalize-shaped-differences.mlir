// flags: --canonicalize
// Inputs on which mlir-opt 22 changes the meaning or loses information.

// The last dimension is the one that goes, so the result is 1 x n.
func.func @dropped_dimension(%t: tensor<4x4x4xf32>, %n: index) -> tensor<?x?xf32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.extract_slice %t[0, 0, 0] [%c1, %n, 1] [1, 1, 1] : tensor<4x4x4xf32> to tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
// The element is what the buffer held before the store.
func.func @generate_reads_memory(%m: memref<4xf32>, %i: index, %x: f32) -> f32 {
  %t = tensor.generate {
  ^bb0(%j: index):
    %old = memref.load %m[%j] : memref<4xf32>
    tensor.yield %old : f32
  } : tensor<4xf32>
  memref.store %x, %m[%i] : memref<4xf32>
  %0 = tensor.extract %t[%i] : tensor<4xf32>
  return %0 : f32
}
func.func @memory_space() -> tensor<?xf32> {
  %c4 = arith.constant 4 : index
  %0 = bufferization.alloc_tensor(%c4) {memory_space = 1 : i64} : tensor<?xf32>
  return %0 : tensor<?xf32>
}
// The view gets the stride 1, whatever its source's is.
func.func @new_stride(%m: memref<4xf32, strided<[?]>>) -> memref<4xf32, strided<[?]>> {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<4xf32, strided<[?]>> to memref<4xf32, strided<[?]>>
  return %0 : memref<4xf32, strided<[?]>>
}
