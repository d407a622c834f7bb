#map = affine_map<(d0)[s0] -> (d0 * 2 + s0 floordiv 3)>
#map1 = affine_map<(d0) -> (d0, 4)>
#map2 = affine_map<()[s0] -> (s0 mod 2, -s0)>
#map3 = affine_map<()[s0] -> (s0, 1)>
#set = affine_set<(d0) : (d0 >= 0)>
#set1 = affine_set<(d0)[s0] : (d0 >= 0, s0 - 3 == 0)>
module {
  func.func @indices(%arg0: index, %arg1: index) {
    %0 = affine.apply #map(%arg0)[%arg1]
    %1 = affine.min #map1(%arg0) {note}
    %2 = affine.max #map2()[%arg1]
    %3 = affine.linearize_index disjoint [%arg0, %0] by (2, %arg1) : index
    %4 = affine.linearize_index [%arg0, %0] by (4) : index
    %5:3 = affine.delinearize_index %arg0 into (%arg1, 8) : index, index, index
    return
  }
  func.func @memory(%arg0: memref<8x8xf32>, %arg1: memref<8x8xf32, 1>, %arg2: memref<1xi32>, %arg3: index, %arg4: index) {
    %0 = affine.load %arg0[%arg3 + 1, symbol(%arg4)] : memref<8x8xf32>
    affine.store %0, %arg0[0, %arg3 ceildiv 2] {note} : memref<8x8xf32>
    %1 = affine.vector_load %arg0[%arg3, 0] : memref<8x8xf32>, vector<4xf32>
    affine.vector_store %1, %arg0[%arg3, 4] : memref<8x8xf32>, vector<4xf32>
    affine.prefetch %arg0[%arg3, %arg3], read, locality<3>, data : memref<8x8xf32>
    affine.dma_start %arg0[%arg3, %arg3 + 1], %arg1[%arg3, 0], %arg2[0], %arg4, %arg3, %arg3 : memref<8x8xf32>, memref<8x8xf32, 1>, memref<1xi32>
    affine.dma_wait %arg2[0], %arg4 : memref<1xi32>
    return
  }
  func.func @control(%arg0: index, %arg1: index, %arg2: f32, %arg3: i32) {
    affine.for %arg4 = max #map3()[%arg0] to %arg1 step 2 {
    } {note}
    %0 = affine.for %arg4 = -1 to 4 iter_args(%arg5 = %arg2) -> (f32) {
      affine.yield %arg5 : f32
    }
    %1:2 = affine.parallel (%arg4, %arg5) = (max(0, %arg0), 1) to (min(%arg0, symbol(%arg1)), 7) step (2, 1) reduce ("maximumf", "andi") -> (f32, i32) {
      affine.yield %arg2, %arg3 : f32, i32
    }
    affine.parallel (%arg4) = (0) to (4) {
    }
    affine.if #set(%arg0) {
    }
    %2 = affine.if #set1(%arg0)[%arg1] -> f32 {
      affine.yield %arg2 : f32
    } else {
      affine.yield %0 : f32
    }
    return
  }
}

