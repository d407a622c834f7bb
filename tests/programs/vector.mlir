#matmul = {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (j, i)>], iterator_types = ["parallel", "parallel", "reduction"]}
#dot = {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
memref.global "private" @grid : memref<3x4xi32> = dense<[[0, 1, 2, 3], [10, 11, 12, 13], [20, 21, 22, 23]]>

func.func @arithmetic() {
  %a = arith.constant dense<[[1, -2, 3], [100, 5, -6]]> : vector<2x3xi8>
  %b = arith.constant dense<[[7, 8], [9, -10], [11, 12]]> : vector<3x2xi8>
  %c = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %wide_a = arith.extsi %a : vector<2x3xi8> to vector<2x3xi32>
  %wide_b = arith.extsi %b : vector<3x2xi8> to vector<3x2xi32>
  %0 = vector.contract #matmul %wide_a, %wide_b, %c : vector<2x3xi32>, vector<3x2xi32> into vector<2x2xi32>
  vector.print %0 : vector<2x2xi32>
  %x = arith.constant dense<[1.5, -2.0, 4.0]> : vector<3xf32>
  %y = arith.constant dense<[0.5, 8.0]> : vector<2xf32>
  %one = arith.constant 1.0 : f32
  %k = arith.constant dense<[true, true, false]> : vector<3xi1>
  %1 = vector.contract #dot %x, %x, %one : vector<3xf32>, vector<3xf32> into f32
  vector.print %1 : f32
  %2 = vector.mask %k { vector.contract #dot %x, %x, %one : vector<3xf32>, vector<3xf32> into f32 } : vector<3xi1> -> f32
  vector.print %2 : f32
  %3 = vector.outerproduct %x, %y : vector<3xf32>, vector<2xf32>
  %4 = vector.outerproduct %x, %y, %3 : vector<3xf32>, vector<2xf32>
  vector.print %4 : vector<3x2xf32>
  %5 = vector.outerproduct %x, %one, %x {kind = #vector.kind<mul>} : vector<3xf32>, f32
  vector.print %5 : vector<3xf32>
  %6 = vector.mask %k { vector.reduction <maximumf>, %x : vector<3xf32> into f32 } : vector<3xi1> -> f32
  vector.print %6 : f32
  %7 = vector.fma %x, %x, %x : vector<3xf32>
  vector.print %7 : vector<3xf32>
  %row = vector.extract %a[1] : vector<3xi8> from vector<2x3xi8>
  %8 = vector.reduction <minui>, %row : vector<3xi8> into i8
  %9 = vector.reduction <minsi>, %row : vector<3xi8> into i8
  %10 = vector.reduction <and>, %row : vector<3xi8> into i8
  %all = vector.from_elements %8, %9, %10 : vector<3xi8>
  vector.print %all : vector<3xi8>
  %start = arith.constant dense<[1, 2]> : vector<2xi8>
  %11 = vector.multi_reduction <maxsi>, %b, %start [0] : vector<3x2xi8> to vector<2xi8>
  vector.print %11 : vector<2xi8>
  %12:2 = vector.scan <add>, %a, %start {inclusive = true, reduction_dim = 1} : vector<2x3xi8>, vector<2xi8>
  %13:2 = vector.scan <add>, %b, %start {inclusive = false, reduction_dim = 0} : vector<3x2xi8>, vector<2xi8>
  vector.print %12#0 : vector<2x3xi8>
  vector.print %12#1 : vector<2xi8>
  vector.print %13#0 : vector<3x2xi8>
  vector.print %13#1 : vector<2xi8>
  return
}

func.func @rearranging() {
  %a = arith.constant dense<[[1, -2], [3, 4]]> : vector<2x2xi16>
  %0 = vector.bitcast %a : vector<2x2xi16> to vector<2x1xi32>
  vector.print %0 : vector<2x1xi32>
  %byte = arith.constant dense<[-91]> : vector<1xi8>
  %1 = vector.bitcast %byte : vector<1xi8> to vector<8xi1>
  vector.print %1 : vector<8xi1>
  %2 = vector.bitcast %1 : vector<8xi1> to vector<2xi4>
  vector.print %2 : vector<2xi4>
  %t = vector.transpose %a, [1, 0] : vector<2x2xi16> to vector<2x2xi16>
  %3 = vector.interleave %a, %t : vector<2x2xi16> -> vector<2x4xi16>
  vector.print %3 : vector<2x4xi16>
  %4:2 = vector.deinterleave %3 : vector<2x4xi16> -> vector<2x2xi16>
  vector.print %4#1 : vector<2x2xi16>
  %5 = vector.step : vector<3xindex>
  vector.print %5 : vector<3xindex>
  %6 = arith.constant dense<2.5> : vector<f64>
  vector.print %6 : vector<f64>
  %half = arith.constant 0.1 : f16
  vector.print str "list: "
  vector.print punctuation <open>
  vector.print %half : f16 punctuation <comma>
  vector.print %half : f16 punctuation <no_punctuation>
  vector.print punctuation <close>
  vector.print punctuation <newline>
  return
}

func.func @memory() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant -1 : i32
  %grid = memref.get_global @grid : memref<3x4xi32>
  %0 = vector.transfer_read %grid[%c1, %c2], %pad {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<3x4xi32>, vector<3x2xi32>
  vector.print %0 : vector<3x2xi32>
  %k = vector.create_mask %c1, %c2 : vector<2x3xi1>
  %1 = vector.transfer_read %grid[%c1, %c0], %pad, %k {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<3x4xi32>, vector<3x2xi32>
  vector.print %1 : vector<3x2xi32>
  %bits = arith.constant dense<[true, false, true]> : vector<3xi1>
  %other = arith.constant dense<[7, 8, 9]> : vector<3xi32>
  %2 = vector.mask %bits { vector.transfer_read %grid[%c0, %c1], %pad : memref<3x4xi32>, vector<3xi32> } : vector<3xi1> -> vector<3xi32>
  vector.print %2 : vector<3xi32>
  %3 = vector.load %grid[%c1, %c2] : memref<3x4xi32>, vector<4xi32>
  vector.print %3 : vector<4xi32>
  %4 = vector.expandload %grid[%c2, %c1], %bits, %other : memref<3x4xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %4 : vector<3xi32>
  %offsets = arith.constant dense<[5, 100, -1]> : vector<3xi32>
  %5 = vector.gather %grid[%c1, %c0] [%offsets], %bits, %other : memref<3x4xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %5 : vector<3xi32>
  vector.compressstore %grid[%c0, %c0], %bits, %other : memref<3x4xi32>, vector<3xi1>, vector<3xi32>
  vector.transfer_write %other, %grid[%c1, %c2] : vector<3xi32>, memref<3x4xi32>
  %rows = vector.type_cast %grid : memref<3x4xi32> to memref<vector<3x4xi32>>
  %6 = memref.load %rows[] : memref<vector<3x4xi32>>
  vector.print %6 : vector<3x4xi32>
  return
}

func.func @loops() {
  %grid = memref.get_global @grid : memref<3x4xi32>
  %0:2 = affine.parallel (%i, %j) = (1, 0) to (3, min(4, 9)) step (1, 2) reduce ("addi", "ori") -> (i32, i32) {
    %v = affine.load %grid[%i, %j] : memref<3x4xi32>
    affine.yield %v, %v : i32, i32
  }
  vector.print %0#0 : i32
  vector.print %0#1 : i32
  affine.for %i = -3 to 2 step 2 {
    %1:3 = affine.delinearize_index %i into (2, 3) : index, index, index
    %2 = affine.if affine_set<(d0) : (d0 + 1 >= 0)>(%i) -> index {
      %3 = affine.apply affine_map<(d0) -> (d0 mod 4 + d0 ceildiv 2)>(%i)
      affine.yield %3 : index
    } else {
      affine.yield %1#2 : index
    }
    %4 = arith.index_cast %2 : index to i32
    %5 = arith.index_cast %1#0 : index to i32
    %6 = vector.from_elements %4, %5 : vector<2xi32>
    affine.vector_store %6, %grid[0, 1] : memref<3x4xi32>, vector<2xi32>
    %7 = affine.vector_load %grid[0, 0] : memref<3x4xi32>, vector<3xi32>
    vector.print %7 : vector<3xi32>
  }
  return
}

func.func @main() {
  call @arithmetic() : () -> ()
  call @rearranging() : () -> ()
  call @memory() : () -> ()
  call @loops() : () -> ()
  return
}
