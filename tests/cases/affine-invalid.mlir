// flags: --split-input-file --verify-diagnostics
func.func @f(%m: memref<8x8xf32>) {
  affine.for %j = 0 to 8 {
    %any = "test.index"() : () -> index
    // expected-error @below {{operand cannot be used as a dimension id}}
    %0 = affine.load %m[%any, 0] : memref<8x8xf32>
  }
  return
}
// -----
func.func @f(%m: memref<8x8xf32>) {
  affine.for %j = 0 to 8 {
    %any = "test.index"() : () -> index
    // expected-error @below {{operand cannot be used as a symbol}}
    %0 = affine.load %m[symbol(%j), 0] : memref<8x8xf32>
  }
  return
}
// -----
func.func @f() {
  affine.for %j = 0 to 8 {
    %any = "test.index"() : () -> index
    // expected-error @below {{dimensional operand cannot be used as a symbol}}
    %0 = affine.apply affine_map<()[s0] -> (s0)>()[%j]
  }
  return
}
// -----
func.func @f() {
  affine.for %j = 0 to 8 {
    %any = "test.index"() : () -> index
    // expected-error @below {{operand cannot be used as a symbol}}
    affine.for %x = 0 to %j {}
  }
  return
}
// -----
func.func @f() {
  affine.for %j = 0 to 8 {
    %any = "test.index"() : () -> index
    // expected-error @below {{operand cannot be used as a dimension id}}
    affine.if affine_set<(d0) : (d0 >= 0)>(%any) {}
  }
  return
}
// -----
func.func @f(%m: memref<8x8xf32>) {
  affine.for %j = 0 to 8 {
    %any = "test.index"() : () -> index
    // expected-error @below {{operand cannot be used as a dimension id}}
    affine.prefetch %m[%any, 0], read, locality<1>, data : memref<8x8xf32>
  }
  return
}
// -----
func.func @f() {
  affine.for %j = 0 to 8 {
    %any = "test.index"() : () -> index
    // expected-error @below {{operand cannot be used as a symbol}}
    affine.parallel (%x) = (0) to (symbol(%j)) {}
  }
  return
}
// -----
func.func @f(%m: memref<8x8xf32>, %i: index) {
  affine.for %j = 0 to 8 {
    %any = "test.index"() : () -> index
    // expected-error @below {{operand cannot be used as a dimension id}}
    affine.dma_wait %m[%any, 0], %i : memref<8x8xf32>
  }
  return
}
// -----
func.func @f(%m: memref<8x8xf32>, %i: index) {
  affine.for %j = 0 to 8 {
    %any = "test.index"() : () -> index
    %sum = arith.addi %j, %i : index
    // expected-error @below {{operand cannot be used as a dimension id}}
    %0 = affine.load %m[%sum, 0] : memref<8x8xf32>
  }
  return
}
// -----
func.func @f(%m: memref<8x8xf32>, %i: index) {
  affine.for %j = 0 to 8 {
    %any = "test.index"() : () -> index
    %d = arith.divsi %i, %i : index
    // expected-error @below {{operand cannot be used as a dimension id}}
    %0 = affine.load %m[%d, 0] : memref<8x8xf32>
  }
  return
}
// -----
func.func @f(%m: memref<8x8xf32>) {
  // expected-error @below {{affine map num results must equal memref rank}}
  %0 = affine.load %m[0] : memref<8x8xf32>
  return
}
// -----
func.func @f(%m: memref<8x8xf32>) {
  // expected-error @below {{requires memref and vector types of the same elemental type}}
  %0 = affine.vector_load %m[0, 0] : memref<8x8xf32>, vector<4xi32>
  return
}
// -----
func.func @f(%m: memref<8x8xf32>) {
  // expected-error @below {{localityHint}}
  affine.prefetch %m[0, 0], read, locality<4>, data : memref<8x8xf32>
  return
}
// -----
func.func @f(%m: memref<8x8xf32>) {
  // expected-error @below {{expected 'read' or 'write'}}
  affine.prefetch %m[0, 0], soon, locality<1>, data : memref<8x8xf32>
  return
}
// -----
func.func @f(%i: index) {
  // expected-error @below {{mapping must produce one value}}
  %0 = affine.apply affine_map<(d0) -> (d0, d0)>(%i)
  return
}
// -----
func.func @f(%i: index) {
  // expected-error @below {{expected 1 dimension and 0 symbol operands}}
  %0 = affine.apply affine_map<(d0) -> (d0)>()[%i]
  return
}
// -----
func.func @f() {
  // expected-error @below {{has 0 operands for a map or set of 1 dimensions and symbols}}
  %0 = affine.min affine_map<(d0) -> (d0)>()
  return
}
// -----
func.func @f() {
  // expected-error @below {{expects a map with at least one result}}
  %0 = affine.max affine_map<() -> ()>()
  return
}
// -----
func.func @f() {
  // expected-error @below {{loop bound affine map with multiple results requires 'max' prefix}}
  affine.for %j = affine_map<() -> (0, 1)>() to 4 {}
  return
}
// -----
func.func @f() {
  // expected-error @below {{expected step to be a positive integer}}
  affine.for %j = 0 to 4 step -1 {}
  return
}
// -----
func.func @f() {
  // expected-error @below {{expects a map with at least one result}}
  affine.for %j = affine_map<() -> ()>() to 4 {}
  return
}
// -----
func.func @f(%f: f32, %n: i32) {
  %0 = affine.for %j = 0 to 4 iter_args(%x = %f) -> f32 {
    // expected-error @below {{type mismatch at #0 between operands ('i32') and results of its parent ('f32')}}
    affine.yield %n : i32
  }
  return
}
// -----
func.func @f(%f: f32) {
  // expected-error @below {{must have an else region if it has results}}
  %0 = affine.if affine_set<() : (0 == 0)>() -> f32 {
    affine.yield %f : f32
  }
  return
}
// -----
func.func @f() {
  // expected-error @below {{expects a lower bound, an upper bound and a step for each of its 2 arguments}}
  affine.parallel (%x, %y) = (0) to (4) {}
  return
}
// -----
func.func @f(%i: index) {
  // expected-error @below {{steps must be constant integers}}
  affine.parallel (%x) = (0) to (4) step (%i) {}
  return
}
// -----
func.func @f(%f: f32) {
  // expected-error @below {{result type cannot match reduction attribute}}
  %0 = affine.parallel (%x) = (0) to (4) reduce ("addi") -> f32 {
    affine.yield %f : f32
  }
  return
}
// -----
func.func @f(%f: f32) {
  // expected-error @below {{invalid reduction value: "sum"}}
  %0 = affine.parallel (%x) = (0) to (4) reduce ("sum") -> f32 {
    affine.yield %f : f32
  }
  return
}
// -----
func.func @f(%i: index) {
  // expected-error @below {{should have an index for each basis element and up to one extra index}}
  %0:3 = affine.delinearize_index %i into (2) : index, index, index
  return
}
// -----
func.func @f(%i: index) {
  // expected-error @below {{no basis element may be statically non-positive}}
  %0:2 = affine.delinearize_index %i into (0) : index, index
  return
}
// -----
func.func @f(%i: index) {
  // expected-error @below {{should have an index for each basis element and up to one extra index}}
  %0 = affine.linearize_index [%i] by (2, 3) : index
  return
}
// -----
func.func @f(%m: memref<8x8xf32>, %i: index) {
  // expected-error @below {{incorrect number of operands}}
  affine.dma_start %m[0, 0], %m[0, 0], %m[0, 0], %i, %i : memref<8x8xf32>, memref<8x8xf32>, memref<8x8xf32>
  return
}
// -----
func.func @f() {
  // expected-error @below {{expected step to be a positive integer}}
  affine.for %j = 0 to 4 step 0 {}
  return
}
