#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
#map2 = affine_map<(d0, d1) -> (0, d0)>
module {
  func.func @arithmetic(%arg0: vector<4xf32>, %arg1: vector<2x4xf32>, %arg2: f32, %arg3: vector<4x4xf32>) {
    %0 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"], kind = #vector.kind<add>} %arg0, %arg0, %arg2 {note} : vector<4xf32>, vector<4xf32> into f32
    %1 = vector.reduction <add>, %arg0, %arg2 fastmath<fast> : vector<4xf32> into f32
    %2 = vector.multi_reduction <maxnumf>, %arg1, %arg0 [0] : vector<2x4xf32> to vector<4xf32>
    %3 = vector.outerproduct %arg0, %arg2 : vector<4xf32>, f32
    %4 = vector.outerproduct %arg0, %arg0, %arg3 {kind = #vector.kind<mul>} : vector<4xf32>, vector<4xf32>
    %5 = vector.fma %arg0, %arg0, %arg0 : vector<4xf32>
    %dest, %accumulated_value = vector.scan <add>, %arg1, %arg0 {inclusive = true, reduction_dim = 0 : i64} : vector<2x4xf32>, vector<4xf32>
    return
  }
  func.func @rearranging(%arg0: vector<4xf32>, %arg1: vector<2x4xf32>, %arg2: f32, %arg3: index, %arg4: vector<[8]xf32>) {
    %0 = vector.broadcast %arg2 : f32 to vector<2x4xf32>
    %1 = vector.shape_cast %arg1 : vector<2x4xf32> to vector<8xf32>
    %2 = vector.bitcast %arg0 : vector<4xf32> to vector<2xi64>
    %3 = vector.transpose %arg1, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
    %4 = vector.shuffle %arg0, %arg0 [7, -1] : vector<4xf32>, vector<4xf32>
    %5 = vector.interleave %arg0, %arg0 : vector<4xf32> -> vector<8xf32>
    %res1, %res2 = vector.deinterleave %arg0 : vector<4xf32> -> vector<2xf32>
    %6 = vector.extract %arg1[1, %arg3] : f32 from vector<2x4xf32>
    %7 = vector.insert %arg0, %arg1 [%arg3] : vector<4xf32> into vector<2x4xf32>
    %8:4 = vector.to_elements %arg0 : vector<4xf32>
    %9 = vector.from_elements %arg2, %6 : vector<2xf32>
    %10 = vector.extract_strided_slice %arg1 {offsets = [1], sizes = [1], strides = [1]} : vector<2x4xf32> to vector<1x4xf32>
    %11 = vector.insert_strided_slice %9, %arg1 {offsets = [1, 2], strides = [1]} : vector<2xf32> into vector<2x4xf32>
    %12 = vector.scalable.extract %arg4[4] : vector<4xf32> from vector<[8]xf32>
    %13 = vector.scalable.insert %arg0, %arg4[0] : vector<4xf32> into vector<[8]xf32>
    return
  }
  func.func @memory(%arg0: memref<8x8xf32>, %arg1: tensor<8x8xf32>, %arg2: index, %arg3: vector<4xf32>, %arg4: vector<4xi1>, %arg5: f32, %arg6: vector<4xi32>) {
    %0 = vector.transfer_read %arg0[%arg2, %arg2], %arg5, %arg4 {in_bounds = [true, false], permutation_map = #map2} : memref<8x8xf32>, vector<2x4xf32>
    vector.transfer_write %arg3, %arg0[%arg2, %arg2] : vector<4xf32>, memref<8x8xf32>
    %1 = vector.transfer_write %arg3, %arg1[%arg2, %arg2], %arg4 {in_bounds = [true]} : vector<4xf32>, tensor<8x8xf32>
    %2 = vector.load %arg0[%arg2, %arg2] {alignment = 16 : i64, nontemporal = true} : memref<8x8xf32>, vector<2x4xf32>
    vector.store %arg3, %arg0[%arg2, %arg2] : memref<8x8xf32>, vector<4xf32>
    %3 = vector.maskedload %arg0[%arg2, %arg2], %arg4, %arg3 : memref<8x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.maskedstore %arg0[%arg2, %arg2], %arg4, %arg3 : memref<8x8xf32>, vector<4xi1>, vector<4xf32>
    %4 = vector.expandload %arg0[%arg2, %arg2], %arg4, %arg3 : memref<8x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.compressstore %arg0[%arg2, %arg2], %arg4, %arg3 : memref<8x8xf32>, vector<4xi1>, vector<4xf32>
    %5 = vector.gather %arg1[%arg2, %arg2] [%arg6], %arg4, %arg3 : tensor<8x8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.scatter %arg0[%arg2, %arg2] [%arg6], %arg4, %arg3 : memref<8x8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
    %6 = vector.scatter %arg1[%arg2, %arg2] [%arg6], %arg4, %arg3 : tensor<8x8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<8x8xf32>
    %7 = vector.type_cast %arg0 : memref<8x8xf32> to memref<vector<8x8xf32>>
    return
  }
  func.func @masks(%arg0: memref<8x8xf32>, %arg1: index, %arg2: vector<4xf32>, %arg3: f32) {
    %0 = vector.constant_mask [2] : vector<4xi1>
    %vscale = vector.vscale
    %1 = vector.create_mask %arg1, %vscale : vector<2x[4]xi1>
    %2 = vector.mask %0, %arg2 { vector.transfer_read %arg0[%arg1, %arg1], %arg3 : memref<8x8xf32>, vector<4xf32> } {note} : vector<4xi1> -> vector<4xf32>
    vector.mask %0 { vector.transfer_write %arg2, %arg0[%arg1, %arg1] : vector<4xf32>, memref<8x8xf32> } : vector<4xi1>
    %3 = vector.mask %0 { vector.yield %arg2 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
    %4 = vector.step : vector<4xindex>
    vector.print %arg2 : vector<4xf32>
    vector.print %arg3 : f32 punctuation <comma>
    vector.print str "done\0A"
    return
  }
}

