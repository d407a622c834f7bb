// flags: --canonicalize
func.func @allocations(%n: index, %x: f32, %m: memref<4xf32>) -> (memref<?x?xf32>, f32, index, index) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = memref.alloc(%c3, %n) {alignment = 16, note} : memref<?x?xf32>
  %unread = memref.alloc() : memref<4xf32>
  memref.store %x, %unread[%n] : memref<4xf32>
  memref.dealloc %unread : memref<4xf32>
  %stack = memref.alloca(%c3)[%n] : memref<?xf32, strided<[1], offset: ?>>
  %1 = memref.load %stack[%n] : memref<?xf32, strided<[1], offset: ?>>
  %2 = memref.dim %0, %c1 : memref<?x?xf32>
  %3 = memref.rank %0 : memref<?x?xf32>
  %grown = memref.realloc %m : memref<4xf32> to memref<8xf32>
  memref.dealloc %grown : memref<8xf32>
  return %0, %1, %2, %3 : memref<?x?xf32>, f32, index, index
}
func.func @accesses(%m: memref<4xf32>, %d: memref<?xf32>, %e: memref<0xf32>, %u: memref<*xf32>, %n: index, %x: f32) {
  %loose = memref.cast %m : memref<4xf32> to memref<?xf32>
  %tight = memref.cast %d : memref<?xf32> to memref<4xf32>
  %ranked = memref.cast %u : memref<*xf32> to memref<4xf32>
  %0 = memref.load %tight[%n] : memref<4xf32>
  memref.store %0, %loose[%n] : memref<?xf32>
  memref.store %0, %ranked[%n] : memref<4xf32>
  %1 = memref.atomic_rmw addf %x, %loose[%n] : (f32, memref<?xf32>) -> f32
  memref.prefetch %loose[%n], read, locality<2>, data : memref<?xf32>
  memref.copy %loose, %tight : memref<?xf32> to memref<4xf32>
  memref.copy %m, %m : memref<4xf32> to memref<4xf32>
  memref.copy %e, %d : memref<0xf32> to memref<?xf32>
  memref.dealloc %loose : memref<?xf32>
  return
}
func.func @scopes(%n: index, %flag: i1) {
  %0 = memref.alloca_scope -> index {
    %square = arith.muli %n, %n : index
    memref.alloca_scope.return %square : index
  }
  memref.alloca_scope {
    "use.all"(%0) : (index) -> ()
  }
  scf.if %flag {
    memref.alloca_scope {
      %size = arith.muli %n, %n : index
      %a = memref.alloca(%n) : memref<?xi8>
      %b = memref.alloca(%size) : memref<?xi8>
      "use.all"(%a, %b) : (memref<?xi8>, memref<?xi8>) -> ()
    }
  }
  return
}
func.func @last_scope() {
  memref.alloca_scope {
    %a = memref.alloca() : memref<i8>
    "use.all"(%a) : (memref<i8>) -> ()
  }
  return
}
func.func @subviews(%m: memref<8x8xf32>, %n: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = memref.subview %m[%c1, %c2] [%c2, %n] [%c1, %c2] : memref<8x8xf32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  %loose = memref.cast %m : memref<8x8xf32> to memref<?x?xf32>
  %1 = memref.subview %loose[%n, 0] [1, %n] [1, 1] : memref<?x?xf32> to memref<?xf32, strided<[1], offset: ?>>
  %2 = memref.subview %m[0, 0] [8, 8] [1, 1] : memref<8x8xf32> to memref<8x8xf32, strided<[8, 1]>>
  %3 = memref.subview %m[0, 0] [8, 8] [1, 1] : memref<8x8xf32> to memref<8x8xf32>
  %4 = memref.subview %1[0] [%n] [1] : memref<?xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1], offset: ?>>
  %5 = memref.subview %m[%c2, 0] [1, %c1] [1, 1] : memref<8x8xf32> to memref<?xf32, strided<[1], offset: ?>>
  %6 = memref.subview %m[%c2, 0] [1, 1] [1, 1] : memref<8x8xf32> to memref<1xf32, strided<[8], offset: ?>>
  "use.all"(%0, %1, %2, %3) : (memref<?x?xf32, strided<[?, ?], offset: ?>>, memref<?xf32, strided<[1], offset: ?>>, memref<8x8xf32, strided<[8, 1]>>, memref<8x8xf32>) -> ()
  "use.all"(%4, %5, %6) : (memref<?xf32, strided<[1], offset: ?>>, memref<?xf32, strided<[1], offset: ?>>, memref<1xf32, strided<[8], offset: ?>>) -> ()
  %7 = memref.dim %1, %c0 : memref<?xf32, strided<[1], offset: ?>>
  %8 = memref.dim %loose, %c1 : memref<?x?xf32>
  return %7, %8 : index, index
}
func.func @metadata(%m: memref<4x?xf32>, %s: memref<2x3xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %loose = memref.cast %m : memref<4x?xf32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %loose : memref<?x?xf32, strided<[?, ?], offset: ?>> -> memref<f32>, index, index, index, index, index
  "use.all"(%offset, %sizes#0, %sizes#1, %strides#0, %strides#1) : (index, index, index, index, index) -> ()
  %0 = memref.reinterpret_cast %base to offset: [%offset], sizes: [%sizes#0, %sizes#1], strides: [%strides#0, %strides#1] : memref<f32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  %1 = memref.reinterpret_cast %base to offset: [%c2], sizes: [%n], strides: [%c2] : memref<f32> to memref<?xf32, strided<[?], offset: ?>>
  %2 = memref.reinterpret_cast %1 to offset: [0], sizes: [%n], strides: [1] : memref<?xf32, strided<[?], offset: ?>> to memref<?xf32>
  %3 = memref.reinterpret_cast %s to offset: [0], sizes: [2, 3], strides: [3, 1] : memref<2x3xf32> to memref<2x3xf32>
  %corner = memref.subview %s[0, 0] [1, 2] [1, 1] : memref<2x3xf32> to memref<1x2xf32, strided<[3, 1]>>
  %4 = memref.reinterpret_cast %corner to offset: [%c0], sizes: [%c2], strides: [1] : memref<1x2xf32, strided<[3, 1]>> to memref<?xf32, strided<[1], offset: ?>>
  "use.all"(%0, %1, %2, %3, %4) : (memref<?x?xf32, strided<[?, ?], offset: ?>>, memref<?xf32, strided<[?], offset: ?>>, memref<?xf32>, memref<2x3xf32>, memref<?xf32, strided<[1], offset: ?>>) -> ()
  return
}
func.func @views(%m: memref<2x3x4xf32>, %bytes: memref<8xi8>, %shape: memref<2xi32>, %n: index) -> index {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %t = memref.transpose %m (i, j, k) -> (j, k, i) : memref<2x3x4xf32> to memref<3x4x2xf32, strided<[4, 1, 12]>>
  %0 = memref.transpose %t (i, j, k) -> (j, i, k) : memref<3x4x2xf32, strided<[4, 1, 12]>> to memref<4x3x2xf32, strided<[1, 4, 12]>>
  %1 = memref.transpose %t (i, j, k) -> (k, i, j) : memref<3x4x2xf32, strided<[4, 1, 12]>> to memref<2x3x4xf32>
  %heap = memref.alloc() : memref<64xi8>
  %cast = memref.cast %heap : memref<64xi8> to memref<?xi8>
  %2 = memref.view %cast[%n][%c2, %n] : memref<?xi8> to memref<?x?xf32>
  %3 = memref.view %bytes[%c0][] : memref<8xi8> to memref<8xi8>
  %far = memref.memory_space_cast %bytes : memref<8xi8> to memref<8xi8, 1>
  %4 = memref.memory_space_cast %far : memref<8xi8, 1> to memref<8xi8>
  %aligned = memref.assume_alignment %bytes, 8 : memref<8xi8>
  %5 = memref.assume_alignment %aligned, 8 : memref<8xi8>
  "use.all"(%0, %1, %2, %3, %4, %5) : (memref<4x3x2xf32, strided<[1, 4, 12]>>, memref<2x3x4xf32>, memref<?x?xf32>, memref<8xi8>, memref<8xi8>, memref<8xi8>) -> ()
  %loose = memref.cast %m : memref<2x3x4xf32> to memref<?x?x?xf32>
  %6 = memref.collapse_shape %loose [[0, 1], [2]] : memref<?x?x?xf32> into memref<?x?xf32>
  %7 = memref.expand_shape %loose [[0], [1], [2, 3]] output_shape [%c2, %c3, %c2, 2] : memref<?x?x?xf32> into memref<?x?x?x2xf32>
  %8 = memref.expand_shape %loose [[0], [1], [2, 3]] output_shape [%n, %c3, %c4, 1] : memref<?x?x?xf32> into memref<?x?x?x1xf32>
  %reshaped = memref.reshape %m(%shape) : (memref<2x3x4xf32>, memref<2xi32>) -> memref<?x?xf32>
  "use.all"(%6, %7, %8) : (memref<?x?xf32>, memref<?x?x?x2xf32>, memref<?x?x?x1xf32>) -> ()
  %9 = memref.dim %reshaped, %n : memref<?x?xf32>
  return %9 : index
}
func.func @conversions(%t: tensor<4xf32>, %m: memref<?xf32, strided<[1], offset: ?>>, %k: memref<?xf32>, %n: index) -> (index, index, f32, index) {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %buffer = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %0 = bufferization.to_tensor %buffer : memref<4xf32> to tensor<4xf32>
  %loose = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %1 = bufferization.to_buffer %loose read_only : tensor<?xf32> to memref<?xf32, 1>
  %tensor = bufferization.to_tensor %m : memref<?xf32, strided<[1], offset: ?>> to tensor<?xf32>
  %2 = bufferization.to_buffer %tensor : tensor<?xf32> to memref<?xf32>
  %plain = bufferization.to_tensor %k : memref<?xf32> to tensor<?xf32>
  %3 = bufferization.to_buffer %plain : tensor<?xf32> to memref<?xf32, strided<[?], offset: ?>>
  %4 = bufferization.to_buffer %plain : tensor<?xf32> to memref<?xf32, 2>
  %5 = bufferization.alloc_tensor(%c5, %n) : tensor<?x?xf32>
  %6 = bufferization.materialize_in_destination %plain in %loose : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  "use.all"(%0, %1, %2, %3, %4, %5, %6) : (tensor<4xf32>, memref<?xf32, 1>, memref<?xf32>, memref<?xf32, strided<[?], offset: ?>>, memref<?xf32, 2>, tensor<?x?xf32>, tensor<?xf32>) -> ()
  %7 = tensor.dim %tensor, %c0 : tensor<?xf32>
  %8 = memref.dim %buffer, %n : memref<4xf32>
  %9 = memref.load %buffer[%n] : memref<4xf32>
  %copy = bufferization.alloc_tensor() copy(%plain) : tensor<?xf32>
  %10 = tensor.dim %copy, %c0 : tensor<?xf32>
  return %7, %8, %9, %10 : index, index, f32, index
}
func.func @clones(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<4xf32>) -> (memref<?xf32>, memref<4xf32>) {
  %0 = bufferization.clone %a : memref<4xf32> to memref<?xf32>
  memref.dealloc %a : memref<4xf32>
  %1 = bufferization.clone %b : memref<4xf32> to memref<4xf32>
  "use.all"(%1) : (memref<4xf32>) -> ()
  memref.dealloc %1 : memref<4xf32>
  %unused = bufferization.clone %b : memref<4xf32> to memref<4xf32>
  %2 = bufferization.clone %c : memref<4xf32> to memref<4xf32>
  memref.dealloc %b : memref<4xf32>
  memref.dealloc %c : memref<4xf32>
  return %0, %2 : memref<?xf32>, memref<4xf32>
}
func.func @deallocs(%a: memref<4xf32>, %b: memref<4xf32>, %p: i1, %q: i1) -> (i1, i1, i1, i1) {
  %false = arith.constant false
  %0:3 = bufferization.dealloc (%a, %b, %a : memref<4xf32>, memref<4xf32>, memref<4xf32>) if (%p, %p, %q) retain (%b, %a, %b : memref<4xf32>, memref<4xf32>, memref<4xf32>)
  %1 = bufferization.dealloc (%a : memref<4xf32>) if (%false) retain (%b : memref<4xf32>)
  %unused = memref.alloc() : memref<4xf32>
  %used = memref.alloc() : memref<4xf32>
  "use.all"(%used) : (memref<4xf32>) -> ()
  %base, %offset, %size, %stride = memref.extract_strided_metadata %used : memref<4xf32> -> memref<f32>, index, index, index
  bufferization.dealloc (%unused, %base : memref<4xf32>, memref<f32>) if (%p, %q)
  return %0#0, %0#1, %0#2, %1 : i1, i1, i1, i1
}
