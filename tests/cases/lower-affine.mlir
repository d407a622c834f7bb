// flags: --lower-affine
func.func @tiles(%a: memref<?x8xf32>, %b: memref<8xf32, 1>, %tag: memref<1xi32>, %n: index, %zero: f32) -> f32 {
  %total = affine.for %i = 0 to 64 step 16 iter_args(%sum = %zero) -> f32 {
    affine.dma_start %a[%i, 0], %b[0], %tag[0], %n, %n, %n : memref<?x8xf32>, memref<8xf32, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %n : memref<1xi32>
    affine.for %j = affine_map<(d0) -> (d0)>(%i) to min affine_map<(d0) -> (d0 + 16, 64)>(%i) {
      affine.prefetch %a[%j ceildiv 2, 0], read, locality<3>, data : memref<?x8xf32>
      %row = affine.linearize_index disjoint [%j, %i, %n] by (%n, 4) : index
      %v = affine.vector_load %a[%row, %j mod 2] : memref<?x8xf32>, vector<4xf32>
      affine.vector_store %v, %b[4] : memref<8xf32, 1>, vector<4xf32>
    }
    %part = affine.parallel (%j) = (max(0, %i)) to (symbol(%n)) step (2) reduce ("maximumf") -> f32 {
      %v = affine.if affine_set<(d0)[s0] : (d0 >= 0, d0 floordiv 2 - s0 == 0)>(%j)[%n] -> f32 {
        affine.yield %sum : f32
      } else {
        %at:2 = affine.delinearize_index %j into (8) : index, index
        %v = affine.load %a[0, %at#1] : memref<?x8xf32>
        affine.yield %v : f32
      }
      affine.yield %v : f32
    }
    affine.yield %part : f32
  }
  return %total : f32
}

// Each op folds against the ops that first defined its operands.
func.func @folds() -> index {
  %0 = affine.min affine_map<() -> (1, 2)>()
  %1 = affine.max affine_map<(d0) -> (1, d0 * 2)>(%0)
  return %1 : index
}
