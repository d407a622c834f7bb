// flags: --canonicalize --split-input-file
memref.global "private" constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
func.func @loads(%i: index, %m: memref<8xf32>, %tag: memref<1xi32>) -> (i32, i32, index, vector<4xf32>) {
  %c1 = arith.constant 1 : index
  %c0 = arith.constant 0 : index
  %g = memref.get_global @table : memref<2x2xi32>
  %0 = affine.load %g[%c1, 0] : memref<2x2xi32>
  %1 = affine.load %g[%i, 0] : memref<2x2xi32>
  %2 = affine.apply affine_map<()[s0, s1] -> (s0 floordiv s1)>()[%c1, %c0]
  %any = memref.cast %m : memref<8xf32> to memref<?xf32>
  %j = affine.apply affine_map<(d0) -> (d0 * 2)>(%i)
  affine.prefetch %any[%j + 1], write, locality<1>, instr : memref<?xf32>
  affine.dma_start %any[%j], %any[%c1], %tag[%c0], %i : memref<?xf32>, memref<?xf32>, memref<1xi32>
  %3 = affine.vector_load %any[%j] : memref<?xf32>, vector<4xf32>
  return %0, %1, %2, %3 : i32, i32, index, vector<4xf32>
}
// -----
func.func @conditions(%a: f32, %b: f32, %m: memref<f32>) -> (f32, f32) {
  %c1 = arith.constant 1 : index
  %0 = affine.if affine_set<(d0) : (d0 - 1 == 0)>(%c1) -> f32 {
    affine.yield %a : f32
  } else {
    affine.yield %b : f32
  }
  %1 = affine.if affine_set<(d0) : (d0 == 0)>(%c1) -> f32 {
    affine.yield %a : f32
  } else {
    affine.yield %b : f32
  }
  affine.if affine_set<(d0) : (d0 >= 0)>(%c1) {
    affine.store %a, %m[] : memref<f32>
  } else {
  }
  return %0, %1 : f32, f32
}
// -----
func.func @empty_loops(%a: f32, %b: f32, %n: index) -> (f32, f32, f32, f32) {
  %0:2 = affine.for %i = 0 to 1 iter_args(%x = %a, %y = %b) -> (f32, f32) {
    affine.yield %y, %x : f32, f32
  }
  %1:2 = affine.for %i = 0 to 3 iter_args(%x = %a, %y = %b) -> (f32, f32) {
    affine.yield %y, %x : f32, f32
  }
  %2 = affine.for %i = 0 to %n iter_args(%x = %a) -> f32 {
    affine.yield %b : f32
  }
  %3 = affine.for %i = 0 to %n iter_args(%x = %a) -> f32 {
    affine.yield %x : f32
  }
  return %0#0, %1#0, %2, %3 : f32, f32, f32, f32
}
// -----
func.func @tiles(%m: memref<?xf32>, %s: f32) {
  affine.for %i = 0 to 64 step 16 {
    affine.for %j = affine_map<(d0) -> (d0)>(%i) to min affine_map<(d0) -> (d0 + 16, 64)>(%i) {
      affine.for %k = 0 to 16 {
        affine.store %s, %m[(%i + %k) floordiv 32 + %k mod 16 + %j] : memref<?xf32>
      }
    }
  }
  return
}
// -----
func.func @digits(%a: index, %b: index, %c: index, %n: index) -> (index, index, index, index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %0 = affine.linearize_index disjoint [%a, %b, %c] by (2, 3, 32) : index
  %1:4 = affine.delinearize_index %0 into (6, 4, 8) : index, index, index, index
  %2:3 = affine.delinearize_index %0 into (2, 3, 32) : index, index, index
  %3 = affine.linearize_index [%c0, %a, %b] by (%n, 4, 5) : index
  %4:4 = affine.delinearize_index %a into (2, %n, 4, 5) : index, index, index, index
  %5 = affine.linearize_index [%b, %4#1, %4#2, %c] by (7, %n, 4, 9) : index
  %6 = affine.linearize_index disjoint [%a, %b] by (1, 1) : index
  %7 = affine.linearize_index disjoint [%a, %b] by (%n) : index
  %8:2 = affine.delinearize_index %7 into (%n) : index, index
  return %1#1, %1#2, %1#3, %2#1, %3, %5, %6, %8#0 : index, index, index, index, index, index, index, index
}
// -----
func.func @sizes(%a: index, %b: index) -> (index, index, index) {
  %0 = affine.min affine_map<(d0)[s0] -> (16, s0 - d0, 16)>(%a)[%b]
  %1 = affine.min affine_map<(d0, d1) -> (d1 + 4, d0)>(%0, %a)
  %2 = affine.max affine_map<(d0) -> (d0 floordiv 2)>(%1)
  %3 = affine.apply affine_map<()[s0, s1] -> ((s0 * s1 + s1 * 3) floordiv s1 + (s0 - s0 mod s1) mod s1)>()[%a, %b]
  return %1, %2, %3 : index, index, index
}
