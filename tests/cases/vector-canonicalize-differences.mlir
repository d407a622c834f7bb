// flags: --canonicalize --split-input-file
// mlir-opt changes the meaning of each of these.
func.func @nothing_reduced(%v: vector<4xi32>, %acc: vector<4xi32>) -> vector<4xi32> {
  %0 = vector.multi_reduction <add>, %v, %acc [] : vector<4xi32> to vector<4xi32>
  return %0 : vector<4xi32>
}
// -----
func.func @masked_off_keeps_accumulator(%v: vector<4x1xi32>, %acc: vector<4xi32>, %k: vector<4x1xi1>) -> vector<4xi32> {
  %0 = vector.mask %k { vector.multi_reduction <add>, %v, %acc [1] : vector<4x1xi32> to vector<4xi32> } : vector<4x1xi1> -> vector<4xi32>
  return %0 : vector<4xi32>
}
// -----
func.func @masked_off_gives_identity(%v: vector<1xi32>, %k: vector<1xi1>) -> i32 {
  %0 = vector.mask %k { vector.reduction <add>, %v : vector<1xi32> into i32 } : vector<1xi1> -> i32
  return %0 : i32
}
// -----
func.func @slice_starts_before_insert(%a: vector<4xi32>, %b: vector<2xi32>, %c: vector<8xi32>) -> vector<3xi32> {
  %0 = vector.insert_strided_slice %a, %c {offsets = [0], strides = [1]} : vector<4xi32> into vector<8xi32>
  %1 = vector.insert_strided_slice %b, %0 {offsets = [2], strides = [1]} : vector<2xi32> into vector<8xi32>
  %2 = vector.extract_strided_slice %1 {offsets = [0], sizes = [3], strides = [1]} : vector<8xi32> to vector<3xi32>
  return %2 : vector<3xi32>
}
// -----
func.func @reshaped_broadcast(%v: vector<2x1xi32>) -> vector<2x2x2xi32> {
  %0 = vector.broadcast %v : vector<2x1xi32> to vector<2x4xi32>
  %1 = vector.shape_cast %0 : vector<2x4xi32> to vector<2x2x2xi32>
  return %1 : vector<2x2x2xi32>
}
// -----
#dot = {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<maxsi>}
func.func @add_to_maximum(%a: vector<3xi32>, %c: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %0 = vector.contract #dot %a, %a, %zero : vector<3xi32>, vector<3xi32> into i32
  %1 = arith.addi %0, %c : i32
  return %1 : i32
}
// -----
func.func @masked_copy(%a: tensor<4xi32>, %b: tensor<4xi32>, %k: vector<4xi1>, %s: i32) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %a[%c0], %s {in_bounds = [true]} : tensor<4xi32>, vector<4xi32>
  %1 = vector.transfer_write %0, %b[%c0], %k {in_bounds = [true]} : vector<4xi32>, tensor<4xi32>
  return %1 : tensor<4xi32>
}
// -----
func.func @masked_read_after_write(%v: vector<4xi32>, %t: tensor<4xi32>, %k: vector<4xi1>, %s: i32) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %t[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<4xi32>
  %1 = vector.mask %k { vector.transfer_read %0[%c0], %s {in_bounds = [true]} : tensor<4xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %1 : vector<4xi32>
}
// -----
func.func @column_writes_overlap(%v: vector<4xi32>, %w: vector<4xi32>, %t: tensor<8x8xi32>, %s: i32) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = vector.transfer_write %v, %t[%c0, %c0] {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>} : vector<4xi32>, tensor<8x8xi32>
  %1 = vector.transfer_write %w, %0[%c1, %c0] {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>} : vector<4xi32>, tensor<8x8xi32>
  %2 = vector.transfer_read %1[%c0, %c0], %s {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>} : tensor<8x8xi32>, vector<4xi32>
  return %2 : vector<4xi32>
}
// -----
func.func @scalable_may_overrun(%m: memref<4xf32>, %s: f32) -> vector<[4]xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %m[%c0], %s : memref<4xf32>, vector<[4]xf32>
  return %0 : vector<[4]xf32>
}
