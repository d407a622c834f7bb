module {
  memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 16 : i64}
  memref.global @scratch : memref<4xf32> = uninitialized
  memref.global "private" @outside : memref<f32, 1>
  func.func @allocate(%arg0: index) {
    %alloc = memref.alloc(%arg0) {alignment = 64 : i64} : memref<?xf32>
    %alloca = memref.alloca()[%arg0] : memref<4xf32, strided<[1], offset: ?>>
    %0 = memref.realloc %alloc(%arg0) : memref<?xf32> to memref<?xf32>
    %1 = memref.realloc %0 : memref<?xf32> to memref<8xf32>
    memref.dealloc %1 : memref<8xf32>
    %2 = memref.alloca_scope  -> (index) {
      memref.alloca_scope.return %arg0 : index
    }
    memref.alloca_scope  {
    } {note}
    %3 = memref.get_global @table : memref<2xi32>
    return
  }
  func.func @access(%arg0: memref<4x?xf32>, %arg1: memref<1xi32>, %arg2: index, %arg3: f32) {
    %0 = memref.load %arg0[%arg2, %arg2] {nontemporal = true} : memref<4x?xf32>
    memref.store %arg3, %arg0[%arg2, %arg2] {alignment = 4 : i64} : memref<4x?xf32>
    memref.copy %arg0, %arg0 : memref<4x?xf32> to memref<4x?xf32>
    %1 = memref.atomic_rmw maxnumf %arg3, %arg0[%arg2, %arg2] : (f32, memref<4x?xf32>) -> f32
    %2 = memref.generic_atomic_rmw %arg0[%arg2, %arg2] : memref<4x?xf32> {
    ^bb0(%arg4: f32):
      memref.atomic_yield %arg4 : f32
    } {note}
    memref.prefetch %arg0[%arg2, %arg2], write, locality<1>, data : memref<4x?xf32>
    memref.prefetch %arg0[%arg2, %arg2], read, locality<3>, instr : memref<4x?xf32>
    memref.dma_start %arg0[%arg2, %arg2], %arg0[%arg2, %arg2], %arg2, %arg1[%arg2] : memref<4x?xf32>, memref<4x?xf32>, memref<1xi32>
    memref.dma_start %arg0[%arg2, %arg2], %arg0[%arg2, %arg2], %arg2, %arg1[%arg2], %arg2, %arg2 : memref<4x?xf32>, memref<4x?xf32>, memref<1xi32>
    memref.dma_wait %arg1[%arg2], %arg2 : memref<1xi32>
    return
  }
  func.func @describe(%arg0: memref<4x?xf32>, %arg1: memref<i8>, %arg2: index) {
    %dim = memref.dim %arg0, %arg2 : memref<4x?xf32>
    %0 = memref.rank %arg0 : memref<4x?xf32>
    %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<4x?xf32> -> memref<f32>, index, index, index, index, index
    %base_buffer_0, %offset_1 = memref.extract_strided_metadata %arg1 : memref<i8> -> memref<i8>, index
    %intptr = memref.extract_aligned_pointer_as_index %arg0 : memref<4x?xf32> -> index
    %assume_align = memref.assume_alignment %arg0, 16 : memref<4x?xf32>
    %1:2 = memref.distinct_objects %arg0, %arg1 : memref<4x?xf32>, memref<i8>
    return
  }
  func.func @views(%arg0: memref<4x6xf32>, %arg1: memref<?xi8>, %arg2: memref<1xindex>, %arg3: index) {
    %cast = memref.cast %arg0 : memref<4x6xf32> to memref<*xf32>
    %memspacecast = memref.memory_space_cast %arg0 : memref<4x6xf32> to memref<4x6xf32, 3>
    %subview = memref.subview %arg0[1, %arg3] [1, 3] [1, 2] : memref<4x6xf32> to memref<3xf32, strided<[2], offset: ?>>
    %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [2], sizes: [%arg3], strides: [3] : memref<4x6xf32> to memref<?xf32, strided<[3], offset: 2>>
    %view = memref.view %arg1[%arg3][%arg3] : memref<?xi8> to memref<?x2xf64>
    %reshape = memref.reshape %arg0(%arg2) : (memref<4x6xf32>, memref<1xindex>) -> memref<24xf32>
    %expand_shape = memref.expand_shape %reinterpret_cast [[0, 1]] output_shape [%arg3, 2] : memref<?xf32, strided<[3], offset: 2>> into memref<?x2xf32, strided<[6, 3], offset: 2>>
    %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<4x6xf32> into memref<24xf32>
    %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<4x6xf32> to memref<6x4xf32, strided<[1, 6]>>
    return
  }
}

