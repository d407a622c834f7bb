// flags: --canonicalize --split-input-file
func.func @poison(%v: vector<2x4xf32>, %s: f32) -> (f32, vector<4xf32>, vector<2x4xf32>, vector<8xf32>, vector<3xi8>, f32) {
  %c-1 = arith.constant -1 : index
  %c9 = arith.constant 9 : index
  %p = ub.poison : vector<2x4xf32>
  %0 = vector.extract %v[%c-1, 0] : f32 from vector<2x4xf32>
  %1 = vector.extract %p[1] : vector<4xf32> from vector<2x4xf32>
  %2 = vector.insert %s, %v[-1, 2] : f32 into vector<2x4xf32>
  %3 = vector.shape_cast %p : vector<2x4xf32> to vector<8xf32>
  %q = ub.poison : vector<2xi8>
  %k = arith.constant dense<[5, 6]> : vector<2xi8>
  %4 = vector.shuffle %q, %k [3, -1, 0] : vector<2xi8>, vector<2xi8>
  %5 = vector.extract %v[%c9, 0] : f32 from vector<2x4xf32>
  return %0, %1, %2, %3, %4, %5 : f32, vector<4xf32>, vector<2x4xf32>, vector<8xf32>, vector<3xi8>, f32
}
// -----
func.func @bitcasts(%v: vector<4xf32>) -> (vector<4xf32>, vector<16xi8>, vector<1xf32>, vector<2xi32>, vector<4xi16>, vector<1xi8>) {
  %0 = vector.bitcast %v : vector<4xf32> to vector<2xi64>
  %1 = vector.bitcast %0 : vector<2xi64> to vector<4xf32>
  %2 = vector.bitcast %0 : vector<2xi64> to vector<16xi8>
  %h = arith.constant dense<1.5> : vector<2xf16>
  %3 = vector.bitcast %h : vector<2xf16> to vector<1xf32>
  %b = arith.constant dense<-96> : vector<8xi8>
  %4 = vector.bitcast %b : vector<8xi8> to vector<2xi32>
  %5 = vector.bitcast %4 : vector<2xi32> to vector<4xi16>
  %t = arith.constant dense<true> : vector<8xi1>
  %6 = vector.bitcast %t : vector<8xi1> to vector<1xi8>
  return %1, %2, %3, %4, %5, %6 : vector<4xf32>, vector<16xi8>, vector<1xf32>, vector<2xi32>, vector<4xi16>, vector<1xi8>
}
// -----
func.func @masks(%n: index) -> (vector<4x[4]xi1>, vector<[4]xi1>, vector<[4]xi1>, vector<[8]xi1>, vector<i1>, vector<4xi1>, vector<[2]xi1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %c-1 = arith.constant -1 : index
  %vscale = vector.vscale
  %all = arith.muli %vscale, %c4 : index
  %0 = vector.create_mask %c2, %all : vector<4x[4]xi1>
  %1 = vector.create_mask %c0 : vector<[4]xi1>
  %2 = vector.create_mask %c-1 : vector<[4]xi1>
  %3 = vector.create_mask %all : vector<[8]xi1>
  %4 = vector.create_mask %c2 : vector<i1>
  %m = vector.create_mask %n, %c1, %c1 : vector<4x1x1xi1>
  %5 = vector.shape_cast %m : vector<4x1x1xi1> to vector<4xi1>
  %k = vector.create_mask %c2, %n : vector<3x[2]xi1>
  %6 = vector.extract %k[1] : vector<[2]xi1> from vector<3x[2]xi1>
  return %0, %1, %2, %3, %4, %5, %6 : vector<4x[4]xi1>, vector<[4]xi1>, vector<[4]xi1>, vector<[8]xi1>, vector<i1>, vector<4xi1>, vector<[2]xi1>
}
// -----
func.func @masked(%m: memref<8xf32>, %v: vector<4xf32>, %w: vector<4xf32>, %k: vector<4xi1>, %s: f32, %one: vector<1xf32>, %bit: vector<1xi1>) -> (vector<4xf32>, vector<4xf32>, vector<4xf32>, f32, f32) {
  %c0 = arith.constant 0 : index
  %all = vector.constant_mask [4] : vector<4xi1>
  %0 = vector.mask %all { vector.transfer_read %m[%c0], %s : memref<8xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.mask %all { vector.transfer_write %v, %m[%c0] : vector<4xf32>, memref<8xf32> } : vector<4xi1>
  vector.mask %k { vector.transfer_write %w, %m[%c0] : vector<4xf32>, memref<8xf32> } : vector<4xi1>
  vector.mask %k { } : vector<4xi1>
  %1 = vector.mask %k { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %2 = vector.mask %k, %w { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %3 = vector.mask %bit { vector.reduction <add>, %one, %s fastmath<fast> : vector<1xf32> into f32 } : vector<1xi1> -> f32
  %4 = vector.reduction <maximumf>, %one, %s : vector<1xf32> into f32
  return %0, %1, %2, %3, %4 : vector<4xf32>, vector<4xf32>, vector<4xf32>, f32, f32
}
// -----
#dot = {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]}
func.func @add_to_contraction(%a: vector<2x3xf32>, %b: vector<3xf32>, %c: vector<2xf32>) -> (vector<2xf32>, vector<2xf32>) {
  %zero = arith.constant dense<0.0> : vector<2xf32>
  %0 = vector.contract #dot %a, %b, %zero : vector<2x3xf32>, vector<3xf32> into vector<2xf32>
  %1 = arith.addf %c, %0 : vector<2xf32>
  %2 = arith.addf %1, %c : vector<2xf32>
  return %1, %2 : vector<2xf32>, vector<2xf32>
}
// -----
func.func @steps() -> (vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>) {
  %step = vector.step : vector<3xindex>
  %two = arith.constant dense<2> : vector<3xindex>
  %three = arith.constant dense<3> : vector<3xindex>
  %0 = arith.cmpi ult, %step, %three : vector<3xindex>
  %1 = arith.cmpi ult, %step, %two : vector<3xindex>
  %2 = arith.cmpi ugt, %step, %two : vector<3xindex>
  %3 = arith.cmpi ne, %three, %step : vector<3xindex>
  %4 = arith.cmpi slt, %step, %three : vector<3xindex>
  %5 = arith.cmpi uge, %step, %three : vector<3xindex>
  return %0, %1, %2, %3, %4, %5 : vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>, vector<3xi1>
}
// -----
func.func @write_into_slice(%v: vector<8x4xf32>, %t: tensor<4x8xf32>, %big: tensor<64x64xf32>, %i: index, %n: index) -> tensor<64x64xf32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_write %v, %t[%c0, %c0] {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : vector<8x4xf32>, tensor<4x8xf32>
  %1 = tensor.extract_slice %0[0, 0] [%n, 8] [1, 1] : tensor<4x8xf32> to tensor<?x8xf32>
  %2 = tensor.insert_slice %1 into %big[%i, 16] [%n, 8] [1, 1] : tensor<?x8xf32> into tensor<64x64xf32>
  return %2 : tensor<64x64xf32>
}
// -----
func.func @casts(%m: memref<8xf32>, %t: tensor<8xf32>, %k: vector<4xi1>, %s: f32) -> (vector<4xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %a = memref.cast %m : memref<8xf32> to memref<?xf32>
  %b = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %0 = vector.load %a[%c0] : memref<?xf32>, vector<4xf32>
  %1 = vector.maskedload %a[%c0], %k, %0 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.transfer_write %1, %a[%c0] : vector<4xf32>, memref<?xf32>
  %2 = vector.transfer_read %b[%c0], %s : tensor<?xf32>, vector<4xf32>
  %3 = vector.transfer_write %0, %b[%c0] : vector<4xf32>, tensor<?xf32>
  return %2, %3 : vector<4xf32>, tensor<?xf32>
}
// -----
func.func @padding_written(%t: tensor<4xf32>, %k: vector<4xi1>) -> vector<4xf32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 1.0 : f32
  %ones = arith.constant dense<1.0> : vector<4xf32>
  %0 = vector.transfer_write %ones, %t[%c0], %k {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %1 = vector.transfer_read %0[%c0], %pad, %k {in_bounds = [true]} : tensor<4xf32>, vector<4xf32>
  return %1 : vector<4xf32>
}
// -----
func.func @rank_zero(%a: vector<f32>, %b: vector<f32>, %s: f32, %t: tensor<f32>) -> (vector<1xf32>, vector<2xf32>, f32, vector<f32>, vector<f32>, vector<4xf32>) {
  %0 = vector.shuffle %a, %b [1] : vector<f32>, vector<f32>
  %1 = vector.shuffle %a, %b [0, 1] : vector<f32>, vector<f32>
  %2 = vector.insert %s, %a[] : f32 into vector<f32>
  %3 = vector.extract %2[] : f32 from vector<f32>
  %4 = vector.transfer_write %b, %t[] : vector<f32>, tensor<f32>
  %5 = vector.transfer_read %4[], %s : tensor<f32>, vector<f32>
  %6 = vector.transfer_read %4[], %s {in_bounds = [true], permutation_map = affine_map<() -> (0)>} : tensor<f32>, vector<4xf32>
  return %0, %1, %3, %2, %5, %6 : vector<1xf32>, vector<2xf32>, f32, vector<f32>, vector<f32>, vector<4xf32>
}
// -----
func.func @dynamic_positions(%v: vector<1x4xf32>, %s: f32, %i: index, %j: index) -> (f32, vector<3x4xf32>, f32, f32, vector<1xf32>) {
  %0 = vector.broadcast %v : vector<1x4xf32> to vector<2x3x4xf32>
  %1 = vector.extract %0[%i, %i, %j] : f32 from vector<2x3x4xf32>
  %2 = vector.extract %0[%i] : vector<3x4xf32> from vector<2x3x4xf32>
  %3 = vector.insert %s, %v[0, %i] : f32 into vector<1x4xf32>
  %4 = vector.insert %1, %3[0, %i] : f32 into vector<1x4xf32>
  %5 = vector.extract %4[0, 1] : f32 from vector<1x4xf32>
  %splat = arith.constant dense<2.0> : vector<4xf32>
  %6 = vector.extract %splat[%i] : f32 from vector<4xf32>
  %7 = vector.extract %0[0, 1, 2] : vector<1xf32> from vector<2x3x4xf32>
  return %1, %2, %5, %6, %7 : f32, vector<3x4xf32>, f32, f32, vector<1xf32>
}
// -----
func.func @scalable(%v: vector<[4]xf32>, %w: vector<2x[4]xf32>, %s: f32, %m: memref<?xf32>, %k: vector<[4]xi1>) -> (vector<[4]xf32>, vector<1x[4]xf32>, vector<[4]x1xf32>, f32, vector<1x[4]xf32>) {
  %0 = vector.insert %v, %w[1] : vector<[4]xf32> into vector<2x[4]xf32>
  %1 = vector.extract %0[1] : vector<[4]xf32> from vector<2x[4]xf32>
  %2 = vector.extract_strided_slice %w {offsets = [1], sizes = [1], strides = [1]} : vector<2x[4]xf32> to vector<1x[4]xf32>
  %3 = vector.shape_cast %v : vector<[4]xf32> to vector<1x[4]xf32>
  %4 = vector.transpose %3, [1, 0] : vector<1x[4]xf32> to vector<[4]x1xf32>
  %5 = vector.extract %3[0, 2] : f32 from vector<1x[4]xf32>
  %6 = vector.insert %v, %2[0] : vector<[4]xf32> into vector<1x[4]xf32>
  return %1, %2, %4, %5, %6 : vector<[4]xf32>, vector<1x[4]xf32>, vector<[4]x1xf32>, f32, vector<1x[4]xf32>
}
