// flags: --canonicalize
#id = affine_map<(i, j) -> (i, j)>
#swap = affine_map<(i, j) -> (j, i)>
!M = tensor<4x6xf32>
!D = tensor<?x?xf32>

func.func @operand_casts(%a: tensor<4x5xf32>, %b: !D, %c: !D) -> !D {
  %0 = tensor.cast %a : tensor<4x5xf32> to !D
  %1 = linalg.matmul {kept} ins(%0, %b : !D, !D) outs(%c : !D) -> !D
  return %1 : !D
}
func.func @result_cast(%a: !D, %b: !D) -> (!M, !D, !D) {
  %0:2 = linalg.generic {indexing_maps = [#swap, #id, #id], iterator_types = ["parallel", "parallel"]}
      ins(%a : !D) outs(%b, %b : !D, !D) {
  ^bb0(%x: f32, %y: f32, %z: f32):
    %s = arith.addf %x, %y : f32
    linalg.yield %s, %x : f32, f32
  } -> (!D, !D)
  %1 = tensor.cast %0#1 : !D to !M
  return %1, %0#0, %0#1 : !M, !D, !D
}
func.func @casts_of_exact_shapes(%a: !M, %b: !D, %v: tensor<?xf32>) -> (!D, tensor<?xf32>, !D, !M) {
  %0 = tensor.cast %a : !M to !D
  %1 = linalg.transpose ins(%0 : !D) outs(%b : !D) permutation = [1, 0]
  %2 = linalg.reduce { arith.addf } ins(%0 : !D) outs(%v : tensor<?xf32>) dimensions = [0]
  %3 = linalg.map { arith.mulf } ins(%0, %b : !D, !D) outs(%b : !D)
  %4 = linalg.broadcast ins(%v : tensor<?xf32>) outs(%b : !D) dimensions = [1]
  %5 = tensor.cast %4 : !D to !M
  return %1, %2, %3, %5 : !D, tensor<?xf32>, !D, !M
}
func.func @window_casts(%a: tensor<8xf32>, %b: tensor<?xf32>, %c: tensor<6xf32>, %m: !M, %d: !D) -> (tensor<?xf32>, !D, index) {
  %c1 = arith.constant 1 : index
  %0 = tensor.cast %a : tensor<8xf32> to tensor<?xf32>
  %1 = tensor.cast %c : tensor<6xf32> to tensor<?xf32>
  %2 = linalg.conv_1d ins(%0, %b : tensor<?xf32>, tensor<?xf32>) outs(%1 : tensor<?xf32>) -> tensor<?xf32>
  %3 = tensor.cast %m : !M to !D
  %4 = linalg.softmax dimension(1) ins(%3 : !D) outs(%d : !D) -> !D
  %5 = tensor.dim %4, %c1 : !D
  return %2, %4, %5 : tensor<?xf32>, !D, index
}
func.func @memrefs(%a: memref<4xf32>, %b: memref<?xf32>, %none: memref<0xf32>, %x: f32) {
  %0 = memref.cast %a : memref<4xf32> to memref<?xf32>
  linalg.add ins(%0, %b : memref<?xf32>, memref<?xf32>) outs(%0 : memref<?xf32>)
  linalg.map { arith.negf } ins(%0 : memref<?xf32>) outs(%b : memref<?xf32>)
  linalg.softmax dimension(0) ins(%0 : memref<?xf32>) outs(%b : memref<?xf32>)
  linalg.fill ins(%x : f32) outs(%none : memref<0xf32>)
  linalg.copy ins(%b : memref<?xf32>) outs(%b : memref<?xf32>)
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%b : memref<?xf32>) outs(%b : memref<?xf32>) {
  ^bb0(%p: f32, %q: f32):
    linalg.yield %p : f32
  }
  return
}
func.func @identities(%a: !M, %b: !M, %d: !D) -> (!M, !M, !M, !M, !M, !D) {
  %0:2 = linalg.generic {indexing_maps = [#swap, #swap, #swap], iterator_types = ["parallel", "parallel"]}
      ins(%a : !M) outs(%b, %b : !M, !M) {
  ^bb0(%x: f32, %y: f32, %z: f32):
    linalg.yield %z, %x : f32, f32
  } -> (!M, !M)
  %1 = linalg.copy ins(%a : !M) outs(%a : !M) -> !M
  %2 = linalg.transpose ins(%a : !M) outs(%b : !M) permutation = [0, 1]
  %3 = linalg.broadcast ins(%a : !M) outs(%b : !M) dimensions = []
  %4 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel", "parallel"]} ins(%a : !M) outs(%d : !D) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> !D
  return %0#0, %0#1, %1, %2, %3, %4 : !M, !M, !M, !M, !M, !D
}
func.func @only_iteration(%a: tensor<1x?xindex>) -> tensor<1x?xindex> {
  %0 = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel", "parallel"]} outs(%a : tensor<1x?xindex>) {
  ^bb0(%x: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %s = arith.addi %i, %j : index
    linalg.yield %s : index
  } -> tensor<1x?xindex>
  return %0 : tensor<1x?xindex>
}
func.func @fills(%x: f32, %a: !M, %b: !M, %t: tensor<6x4xf32>, %p: tensor<2x2x2x4xf32>, %i: index)
    -> (f32, tensor<24xf32>, tensor<2x2x6xf32>, tensor<8x6xf32>, !M, !M, tensor<6x4xf32>, tensor<2x2x2x4xf32>) {
  %0 = linalg.fill ins(%x : f32) outs(%a : !M) -> !M
  %other = linalg.fill ins(%x : f32) outs(%b : !M) -> !M
  %1 = tensor.extract %0[%i, %i] : !M
  %2 = tensor.collapse_shape %0 [[0, 1]] : !M into tensor<24xf32>
  %3 = tensor.expand_shape %0 [[0, 1], [2]] output_shape [2, 2, 6] : !M into tensor<2x2x6xf32>
  %4 = tensor.concat dim(0) %0, %other : (!M, !M) -> tensor<8x6xf32>
  %5 = linalg.copy ins(%0 : !M) outs(%b : !M) -> !M
  %6 = linalg.copy ins(%b : !M) outs(%0 : !M) -> !M
  %7 = linalg.transpose ins(%0 : !M) outs(%t : tensor<6x4xf32>) permutation = [1, 0]
  %8 = linalg.pack %0 padding_value(%x : f32) inner_dims_pos = [0, 1] inner_tiles = [2, 4] into %p : !M -> tensor<2x2x2x4xf32>
  return %1, %2, %3, %4, %5, %6, %7, %8
      : f32, tensor<24xf32>, tensor<2x2x6xf32>, tensor<8x6xf32>, !M, !M, tensor<6x4xf32>, tensor<2x2x2x4xf32>
}
func.func @pad_fill(%x: f32, %a: tensor<4x?xf32>, %b: !M, %n: index) -> (!D, tensor<7x9xf32>) {
  %0 = linalg.fill ins(%x : f32) outs(%a : tensor<4x?xf32>) -> tensor<4x?xf32>
  %1 = tensor.pad %0 low[%n, 2] high[1, %n] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<4x?xf32> to !D
  %2 = linalg.fill ins(%x : f32) outs(%b : !M) -> !M
  %3 = tensor.pad %2 low[1, 2] high[2, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : !M to tensor<7x9xf32>
  return %1, %3 : !D, tensor<7x9xf32>
}
func.func @insert_padded(%x: f32, %a: !D, %b: !M, %into: tensor<32x32xf32>, %n: index, %m: index) -> tensor<32x32xf32> {
  %0 = linalg.fill ins(%x : f32) outs(%into : tensor<32x32xf32>) -> tensor<32x32xf32>
  %1 = tensor.insert_slice %b into %0[0, 0] [4, 6] [1, 1] : !M into tensor<32x32xf32>
  %2 = tensor.pad %a low[%n, 2] high[1, %m] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : !D to tensor<8x8xf32>
  %3 = tensor.insert_slice %2 into %1[4, %m] [8, 8] [1, 1] : tensor<8x8xf32> into tensor<32x32xf32>
  return %3 : tensor<32x32xf32>
}
func.func @chains(%a: tensor<2x3x4xf32>, %b: tensor<3x4x2xf32>, %c: tensor<3x2x4xf32>, %v: tensor<3xf32>,
                  %m: tensor<3x2xf32>, %d: tensor<?x5xf32>, %e: tensor<1x?x2x5xf32>, %f: tensor<5x2x1x?xf32>)
    -> (tensor<3x2x4xf32>, tensor<3x4x2xf32>, tensor<5x2x1x?xf32>) {
  %0 = linalg.transpose ins(%a : tensor<2x3x4xf32>) outs(%b : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  %1 = linalg.transpose ins(%0 : tensor<3x4x2xf32>) outs(%c : tensor<3x2x4xf32>) permutation = [0, 2, 1]
  %2 = linalg.broadcast ins(%v : tensor<3xf32>) outs(%m : tensor<3x2xf32>) dimensions = [1]
  %3 = linalg.broadcast ins(%2 : tensor<3x2xf32>) outs(%b : tensor<3x4x2xf32>) dimensions = [1]
  %4 = linalg.broadcast ins(%d : tensor<?x5xf32>) outs(%e : tensor<1x?x2x5xf32>) dimensions = [0, 2]
  %5 = linalg.transpose ins(%4 : tensor<1x?x2x5xf32>) outs(%f : tensor<5x2x1x?xf32>) permutation = [3, 2, 0, 1]
  return %1, %3, %5 : tensor<3x2x4xf32>, tensor<3x4x2xf32>, tensor<5x2x1x?xf32>
}
!P = tensor<4x2x3xf32>
func.func @packing(%a: !M, %p: !P, %x: f32) -> (!M, !P, !P, !P, !M, !M, tensor<4x5xf32>, tensor<4x3xf32>) {
  %0 = linalg.pack %a inner_dims_pos = [1] inner_tiles = [3] into %p : !M -> !P
  %1 = linalg.unpack %0 outer_dims_perm = [0, 1] inner_dims_pos = [1] inner_tiles = [3] into %a : !P -> !M
  %2 = linalg.unpack %p inner_dims_pos = [1] inner_tiles = [3] into %a : !P -> !M
  %3 = linalg.pack %2 inner_dims_pos = [1] inner_tiles = [3] into %p : !M -> !P
  %4 = linalg.pack %a padding_value(%x : f32) inner_dims_pos = [1] inner_tiles = [3] into %p : !M -> !P
  %ones = arith.constant dense<1.0> : !M
  %5 = linalg.pack %ones inner_dims_pos = [1] inner_tiles = [3] into %p : !M -> !P
  %twos = arith.constant dense<2.0> : !P
  %6 = linalg.unpack %twos inner_dims_pos = [1] inner_tiles = [3] into %a : !P -> !M
  %filled = linalg.fill ins(%x : f32) outs(%a : !M) -> !M
  %7 = linalg.unpack %p inner_dims_pos = [1] inner_tiles = [3] into %filled : !P -> !M
  %8 = linalg.unpack %p inner_dims_pos = [1] inner_tiles = [3] into %a : !P -> !M
  %9 = tensor.extract_slice %8[0, 0] [4, 5] [1, 1] : !M to tensor<4x5xf32>
  %10 = linalg.unpack %p inner_dims_pos = [1] inner_tiles = [3] into %a : !P -> !M
  %11 = tensor.extract_slice %10[0, 0] [4, 3] [1, 1] : !M to tensor<4x3xf32>
  return %1, %3, %4, %5, %6, %7, %9, %11 : !M, !P, !P, !P, !M, !M, tensor<4x5xf32>, tensor<4x3xf32>
}
!Q = tensor<?x?x?xf32>
func.func @packing_casts(%a: !M, %p: !P, %d: !D, %q: tensor<?x?x3xf32>) -> (!Q, !D, tensor<?x?x3xf32>, !M, !P) {
  %c3 = arith.constant 3 : index
  %0 = tensor.cast %p : !P to !Q
  %1 = linalg.pack %d inner_dims_pos = [1] inner_tiles = [%c3] into %0 {kept} : !D -> !Q
  %2 = linalg.unpack %0 inner_dims_pos = [1] inner_tiles = [%c3] into %d {kept} : !Q -> !D
  %3 = linalg.pack %a outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [3] into %q : !M -> tensor<?x?x3xf32>
  %4 = linalg.unpack %q outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [3] into %a : tensor<?x?x3xf32> -> !M
  %5 = linalg.pack %d inner_dims_pos = [1] inner_tiles = [3] into %p : !D -> !P
  return %1, %2, %3, %4, %5 : !Q, !D, tensor<?x?x3xf32>, !M, !P
}
