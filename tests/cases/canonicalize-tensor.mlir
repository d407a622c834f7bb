// flags: --canonicalize
func.func @casts(%a: tensor<4x?xi32>, %b: tensor<?x?xi32>, %u: tensor<*xi32>) {
  %0 = tensor.cast %a : tensor<4x?xi32> to tensor<?x?xi32>
  %1 = tensor.cast %0 : tensor<?x?xi32> to tensor<?x8xi32>
  %2 = tensor.cast %b : tensor<?x?xi32> to tensor<4x?xi32>
  %3 = tensor.cast %2 : tensor<4x?xi32> to tensor<?x8xi32>
  %4 = tensor.cast %0 : tensor<?x?xi32> to tensor<5x?xi32>
  %5 = tensor.cast %u : tensor<*xi32> to tensor<?xi32>
  %6 = tensor.cast %5 : tensor<?xi32> to tensor<*xi32>
  %7 = tensor.bitcast %a : tensor<4x?xi32> to tensor<4x?xf32>
  %8 = tensor.bitcast %7 : tensor<4x?xf32> to tensor<4x?xui32>
  %9 = tensor.bitcast %7 : tensor<4x?xf32> to tensor<4x?xi32>
  "use.all"(%1, %3, %4, %6, %8, %9) : (tensor<?x8xi32>, tensor<?x8xi32>, tensor<5x?xi32>, tensor<*xi32>, tensor<4x?xui32>, tensor<4x?xi32>) -> ()
  return
}
func.func @sizes(%a: tensor<4x?xf32>, %n: index, %x: f32, %shape: tensor<2xi32>) -> (index, index, index, index, index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %cast = tensor.cast %a : tensor<4x?xf32> to tensor<*xf32>
  %0 = tensor.dim %cast, %c0 : tensor<*xf32>
  %empty = tensor.empty(%c7, %n) : tensor<?x?xf32>
  %1 = tensor.dim %empty, %c0 : tensor<?x?xf32>
  %inserted = tensor.insert %x into %empty[%n, %n] : tensor<?x?xf32>
  %2 = tensor.dim %inserted, %c1 : tensor<?x?xf32>
  %slice = tensor.extract_slice %a[0, 0] [2, %n] [1, 1] : tensor<4x?xf32> to tensor<2x?xf32>
  %3 = tensor.dim %slice, %c1 : tensor<2x?xf32>
  %row = tensor.extract_slice %a[0, 0] [1, %n] [1, 1] : tensor<4x?xf32> to tensor<?xf32>
  %4 = tensor.dim %row, %c0 : tensor<?xf32>
  %reshaped = tensor.reshape %a(%shape) : (tensor<4x?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %5 = tensor.dim %reshaped, %n : tensor<?x?xf32>
  %6 = tensor.rank %a : tensor<4x?xf32>
  %7 = tensor.dim %a, %c7 : tensor<4x?xf32>
  %generated = tensor.generate %n {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  %8 = tensor.dim %generated, %c0 : tensor<?xf32>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : index, index, index, index, index, index, index, index, index
}
func.func @static_sizes(%n: index, %x: f32, %t: tensor<3xf32>) -> (tensor<?x?xf32>, tensor<?xf32>, tensor<3x?xf32>, tensor<?x?xindex>, tensor<?xf32>) {
  %c5 = arith.constant 5 : index
  %below = arith.constant -1 : index
  %0 = tensor.empty(%c5, %n) {note} : tensor<?x?xf32>
  %1 = tensor.empty(%below) : tensor<?xf32>
  %e = tensor.empty(%n, %n) : tensor<?x?xf32>
  %2 = tensor.cast %e : tensor<?x?xf32> to tensor<3x?xf32>
  %3 = tensor.generate %n, %c5 {
  ^bb0(%i: index, %j: index):
    tensor.yield %j : index
  } : tensor<?x?xindex>
  %d = tensor.cast %t : tensor<3xf32> to tensor<?xf32>
  %4 = tensor.insert %x into %d[%n] {note} : tensor<?xf32>
  return %0, %1, %2, %3, %4 : tensor<?x?xf32>, tensor<?xf32>, tensor<3x?xf32>, tensor<?x?xindex>, tensor<?xf32>
}
func.func @elements(%x: i32, %y: i32, %n: index, %t: tensor<4xi32>) -> (i32, i32, i32, i32, i32, i32, index, index, i32, i32, tensor<2xi32>, tensor<3xi32>, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %seven = arith.constant 7 : i32
  %eight = arith.constant 8 : i32
  %splat = arith.constant dense<7> : tensor<4xi32>
  %dense = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %sparse = arith.constant sparse<[[1, 0]], [5]> : tensor<2x2xi32>
  %0 = tensor.extract %splat[%n] : tensor<4xi32>
  %1 = tensor.extract %dense[%c1, %c0] : tensor<2x2xi32>
  %2 = tensor.extract %dense[%c9, %c0] : tensor<2x2xi32>
  %3 = tensor.extract %sparse[%c1, %c0] : tensor<2x2xi32>
  %4 = tensor.extract %sparse[%c1, %c1] : tensor<2x2xi32>
  %list = tensor.from_elements %x, %x, %y, %x : tensor<2x2xi32>
  %5 = tensor.extract %list[%c1, %c0] : tensor<2x2xi32>
  %indices = arith.index_cast %t : tensor<4xi32> to tensor<4xindex>
  %6 = tensor.extract %indices[%n] : tensor<4xindex>
  %squares = tensor.generate %n {
  ^bb0(%i: index):
    %square = arith.muli %i, %i : index
    tensor.yield %square : index
  } : tensor<?xindex>
  %7 = tensor.extract %squares[%n] : tensor<?xindex>
  %inserted = tensor.insert %x into %t[%c1] : tensor<4xi32>
  %8 = tensor.extract %inserted[%c1] : tensor<4xi32>
  %cast = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %9 = tensor.extract %cast[%n] : tensor<?xi32>
  %10 = tensor.from_elements %seven, %eight : tensor<2xi32>
  %11 = tensor.splat %eight : tensor<3xi32>
  %12 = tensor.insert %seven into %splat[%n] : tensor<4xi32>
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12 : i32, i32, i32, i32, i32, i32, index, index, i32, i32, tensor<2xi32>, tensor<3xi32>, tensor<4xi32>
}
func.func @concat(%a: tensor<?x3xf32>, %b: tensor<2x?xf32>, %c: tensor<4x3xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x3xf32>) {
  %0 = tensor.concat dim(0) %a, %b : (tensor<?x3xf32>, tensor<2x?xf32>) -> tensor<?x?xf32>
  %1 = tensor.concat dim(0) %b, %c : (tensor<2x?xf32>, tensor<4x3xf32>) -> tensor<?x?xf32>
  %2 = tensor.concat dim(0) %c : (tensor<4x3xf32>) -> tensor<?x3xf32>
  return %0, %1, %2 : tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x3xf32>
}
func.func @reshape(%a: tensor<?x4xf32>, %s: tensor<1xindex>, %r: tensor<3xindex>) -> (tensor<?x4xf32>, tensor<?x?x?xf32>, tensor<6xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %rows = tensor.dim %a, %c0 : tensor<?x4xf32>
  %shape = tensor.from_elements %rows, %c4 : tensor<2xindex>
  %0 = tensor.reshape %a(%shape) : (tensor<?x4xf32>, tensor<2xindex>) -> tensor<?x4xf32>
  %flat = tensor.reshape %a(%s) : (tensor<?x4xf32>, tensor<1xindex>) -> tensor<?xf32>
  %1 = tensor.reshape %flat(%r) : (tensor<?xf32>, tensor<3xindex>) -> tensor<?x?x?xf32>
  %ones = arith.constant dense<1.0> : tensor<2x3xf32>
  %2 = tensor.reshape %ones(%s) : (tensor<2x3xf32>, tensor<1xindex>) -> tensor<6xf32>
  return %0, %1, %2 : tensor<?x4xf32>, tensor<?x?x?xf32>, tensor<6xf32>
}
func.func @slices(%a: tensor<8x8xf32>, %b: tensor<?x?xf32>, %s: tensor<2x3xf32>, %n: index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %0 = tensor.extract_slice %a[%c1, %n] [%c2, %n] [%c1, %c2] : tensor<8x8xf32> to tensor<?x?xf32>
  %1 = tensor.extract_slice %a[%c9, 0] [1, %c2] [1, 1] : tensor<8x8xf32> to tensor<?xf32>
  %2 = tensor.extract_slice %a[0, 0] [8, 8] [1, 1] : tensor<8x8xf32> to tensor<8x8xf32>
  %loose = tensor.cast %a : tensor<8x8xf32> to tensor<?x?xf32>
  %row = tensor.extract_slice %loose[%n, 0] [1, %n] [1, 1] : tensor<?x?xf32> to tensor<?xf32>
  %3 = tensor.cast %row : tensor<?xf32> to tensor<5xf32>
  %4 = tensor.insert_slice %b into %a[%c1, %n] [%c2, %n] [1, %c1] : tensor<?x?xf32> into tensor<8x8xf32>
  %part = tensor.cast %s : tensor<2x3xf32> to tensor<?x?xf32>
  %5 = tensor.insert_slice %part into %loose[%n, 0] [%n, %n] [1, 1] : tensor<?x?xf32> into tensor<?x?xf32>
  %once = tensor.insert_slice %s into %b[%n, 0] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<?x?xf32>
  %6 = tensor.insert_slice %s into %once[%n, 0] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<?x?xf32>
  %7 = tensor.extract_slice %once[%n, 0] [2, 3] [1, 1] : tensor<?x?xf32> to tensor<2x3xf32>
  %taken = tensor.extract_slice %a[%n, 0] [2, 3] [1, 1] : tensor<8x8xf32> to tensor<2x3xf32>
  %8 = tensor.insert_slice %taken into %a[%n, 0] [2, 3] [1, 1] : tensor<2x3xf32> into tensor<8x8xf32>
  %none = tensor.empty() : tensor<0x3xf32>
  %9 = tensor.insert_slice %none into %a[0, 0] [0, 3] [1, 1] : tensor<0x3xf32> into tensor<8x8xf32>
  "use.all"(%0, %1, %2, %3, %4, %5, %6, %7, %8, %9) : (tensor<?x?xf32>, tensor<?xf32>, tensor<8x8xf32>, tensor<5xf32>, tensor<8x8xf32>, tensor<?x?xf32>, tensor<?x?xf32>, tensor<2x3xf32>, tensor<8x8xf32>, tensor<8x8xf32>) -> ()
  return
}
func.func @parallel_insert(%a: tensor<8x8xf32>, %b: tensor<?x?xf32>, %n: index) -> tensor<8x8xf32> {
  %c1 = arith.constant 1 : index
  %0 = scf.forall (%i) in (8) shared_outs(%out = %a) -> tensor<8x8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %b into %out[%i, 0] [%c1, %n] [%c1, 1] : tensor<?x?xf32> into tensor<8x8xf32>
    }
  }
  return %0 : tensor<8x8xf32>
}
func.func @pads(%a: tensor<4x4xf32>, %n: index, %x: f32) -> (tensor<?x4xf32>, tensor<?x?xf32>, tensor<9x?xf32>, tensor<4x4xf32>, tensor<?x7xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %0 = tensor.pad %a low[%c0, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<4x4xf32> to tensor<?x4xf32>
  %loose = tensor.cast %a : tensor<4x4xf32> to tensor<?x?xf32>
  %1 = tensor.pad %loose low[%c2, %n] high[1, %c2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } {note} : tensor<?x?xf32> to tensor<?x?xf32>
  %padded = tensor.pad %a low[%n, %n] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<4x4xf32> to tensor<?x?xf32>
  %2 = tensor.cast %padded : tensor<?x?xf32> to tensor<9x?xf32>
  %3 = tensor.pad %a nofold low[0, 0] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<4x4xf32> to tensor<4x4xf32>
  %first = tensor.pad %a low[%n, 1] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<4x4xf32> to tensor<?x5xf32>
  %4 = tensor.pad %first low[2, 1] high[%n, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<?x5xf32> to tensor<?x7xf32>
  return %0, %1, %2, %3, %4 : tensor<?x4xf32>, tensor<?x?xf32>, tensor<9x?xf32>, tensor<4x4xf32>, tensor<?x7xf32>
}
func.func @orthogonal_pads(%a: tensor<32x32xf32>, %rows: index, %columns: index, %p: index, %q: index) -> tensor<6x5xf32> {
  %zero = arith.constant 0.0 : f32
  %0 = tensor.extract_slice %a[3, 0] [%rows, 32] [1, 1] : tensor<32x32xf32> to tensor<?x32xf32>
  %1 = tensor.pad %0 low[0, 0] high[%p, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<?x32xf32> to tensor<6x32xf32>
  %2 = tensor.extract_slice %1[0, 7] [6, %columns] [1, 1] : tensor<6x32xf32> to tensor<6x?xf32>
  %3 = tensor.pad %2 nofold low[0, 0] high[0, %q] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<6x?xf32> to tensor<6x5xf32>
  return %3 : tensor<6x5xf32>
}
func.func @reshapes(%a: tensor<2x3x4xf32>, %b: tensor<?x?xf32>, %n: index, %x: f32) {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %rows = tensor.collapse_shape %a [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %0 = tensor.collapse_shape %rows [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [2, 12] : tensor<24xf32> into tensor<2x12xf32>
  %wide = tensor.expand_shape %b [[0, 1, 2], [3]] output_shape [%n, 2, %n, %n] : tensor<?x?xf32> into tensor<?x2x?x?xf32>
  %2 = tensor.collapse_shape %wide [[0, 1], [2], [3]] : tensor<?x2x?x?xf32> into tensor<?x?x?xf32>
  %3 = tensor.collapse_shape %wide [[0, 1, 2], [3]] : tensor<?x2x?x?xf32> into tensor<?x?xf32>
  %loose = tensor.cast %a : tensor<2x3x4xf32> to tensor<?x?x?xf32>
  %4 = tensor.collapse_shape %loose [[0], [1, 2]] : tensor<?x?x?xf32> into tensor<?x?xf32>
  %5 = tensor.expand_shape %loose [[0], [1], [2, 3]] output_shape [%n, %c3, %c2, 2] : tensor<?x?x?xf32> into tensor<?x?x?x2xf32>
  %splat = tensor.splat %x : tensor<4xf32>
  %6 = tensor.expand_shape %splat [[0, 1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32>
  %list = tensor.from_elements %x, %x : tensor<1x2xf32>
  %7 = tensor.collapse_shape %list [[0, 1]] : tensor<1x2xf32> into tensor<2xf32>
  %dense = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %8 = tensor.expand_shape %dense [[0, 1]] output_shape [2, 1] : tensor<2xf32> into tensor<2x1xf32>
  "use.all"(%0, %1, %2, %3, %4, %5, %6, %7, %8) : (tensor<24xf32>, tensor<2x12xf32>, tensor<?x?x?xf32>, tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x?x?x2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<2x1xf32>) -> ()
  return
}
