// Each function asserts its own results.
func.func @layout() {
  %x = stablehlo.iota dim = 0 : tensor<6xi32>
  %m = stablehlo.reshape %x : (tensor<6xi32>) -> tensor<2x3xi32>
  %t = stablehlo.transpose %m, dims = [1, 0] : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %r = stablehlo.reverse %t, dims = [0] : tensor<3x2xi32>
  %s = stablehlo.slice %r [0:3:2, 0:2] : (tensor<3x2xi32>) -> tensor<2x2xi32>
  %c = stablehlo.concatenate %s, %m, dim = 1 : (tensor<2x2xi32>, tensor<2x3xi32>) -> tensor<2x5xi32>
  check.expect_eq_const %c, dense<[[2, 5, 0, 1, 2], [0, 3, 3, 4, 5]]> : tensor<2x5xi32>
  %nine = stablehlo.constant dense<9> : tensor<i32>
  %p = stablehlo.pad %x, %nine, low = [-3], high = [-4], interior = [1] : (tensor<6xi32>, tensor<i32>) -> tensor<4xi32>
  check.expect_eq_const %p, dense<[9, 2, 9, 3]> : tensor<4xi32>
  %d = stablehlo.dynamic_slice %x, %nine, sizes = [2] : (tensor<6xi32>, tensor<i32>) -> tensor<2xi32>
  %huge = stablehlo.constant dense<18446744073709551615> : tensor<ui64>
  %u = stablehlo.dynamic_update_slice %p, %d, %huge : (tensor<4xi32>, tensor<2xi32>, tensor<ui64>) -> tensor<4xi32>
  check.expect_eq_const %u, dense<[9, 2, 4, 5]> : tensor<4xi32>
  return
}

func.func @computed_shapes() {
  %sizes = stablehlo.constant dense<[2, 3]> : tensor<2xi32>
  %shape = stablehlo.optimization_barrier %sizes : tensor<2xi32>
  %x = stablehlo.dynamic_iota %shape, dim = 1 : (tensor<2xi32>) -> tensor<?x?xf32>
  %y = stablehlo.dot_general %x, %x, contracting_dims = [1] x [1] : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  %z = stablehlo.reshape %y : (tensor<?x?xf32>) -> tensor<4xf32>
  check.expect_eq_const %z, dense<5.0> : tensor<4xf32>
  return
}

func.func @bits() {
  %x = stablehlo.constant dense<[0x21, -1]> : tensor<2xi8>
  %nibbles = stablehlo.bitcast_convert %x : (tensor<2xi8>) -> tensor<2x2xi4>
  check.expect_eq_const %nibbles, dense<[[1, 2], [-1, -1]]> : tensor<2x2xi4>
  %whole = stablehlo.bitcast_convert %x : (tensor<2xi8>) -> tensor<ui16>
  check.expect_eq_const %whole, dense<0xFF21> : tensor<ui16>
  return
}

func.func @quantized() {
  %x = stablehlo.constant dense<[1.0, -2.0, 100.0]> : tensor<3xf32>
  %q = stablehlo.uniform_quantize %x : (tensor<3xf32>) -> tensor<3x!quant.uniform<i8:f32, 0.5:3>>
  %squares = stablehlo.multiply %q, %q : tensor<3x!quant.uniform<i8:f32, 0.5:3>>
  %y = stablehlo.uniform_dequantize %squares : (tensor<3x!quant.uniform<i8:f32, 0.5:3>>) -> tensor<3xf32>
  check.expect_eq_const %y, dense<[1.0, 4.0, 62.0]> : tensor<3xf32>
  return
}

// The second slice hangs over the end, and the third lies outside.
func.func @scatter_keeps_its_operand() {
  %x = stablehlo.constant dense<[1, 2, 3, 4]> : tensor<4xi32>
  %at = stablehlo.constant dense<[0, 3, -7]> : tensor<3xi32>
  %updates = stablehlo.constant dense<[[10, 20], [30, 40], [50, 60]]> : tensor<3x2xi32>
  %y = "stablehlo.scatter"(%x, %at, %updates) ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    stablehlo.return %new : tensor<i32>
  }) {scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}
    : (tensor<4xi32>, tensor<3xi32>, tensor<3x2xi32>) -> tensor<4xi32>
  check.expect_eq_const %y, dense<[10, 20, 3, 30]> : tensor<4xi32>
  check.expect_eq_const %x, dense<[1, 2, 3, 4]> : tensor<4xi32>
  return
}

func.func @gather_in_batches() {
  %x = stablehlo.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %at = stablehlo.constant dense<[5, 0]> : tensor<2xi32>
  %y = "stablehlo.gather"(%x, %at) {slice_sizes = array<i64: 1, 2>, dimension_numbers = #stablehlo.gather<offset_dims = [0],
    operand_batching_dims = [0], start_indices_batching_dims = [0], start_index_map = [1], index_vector_dim = 1>}
    : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<2x2xi32>
  check.expect_eq_const %y, dense<[[2, 4], [3, 5]]> : tensor<2x2xi32>
  %columns = stablehlo.constant dense<[2, 1]> : tensor<2xi32>
  %picked = "stablehlo.torch_index_select"(%x, %columns) {dim = 1, batch_dims = 1} : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<2xi32>
  check.expect_eq_const %picked, dense<[3, 5]> : tensor<2xi32>
  return
}

func.func @total_order() {
  %a = stablehlo.constant dense<[0xFFC00000, 0x7F800000, -0.0]> : tensor<3xf32>
  %b = stablehlo.constant dense<[0xFF800000, 0x7FC00000, 0.0]> : tensor<3xf32>
  %less = stablehlo.compare LT, %a, %b, TOTALORDER : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
  check.expect_eq_const %less, dense<true> : tensor<3xi1>
  return
}

func.func @products() {
  %ones = stablehlo.constant dense<1.0> : tensor<512xbf16>
  %count = stablehlo.dot %ones, %ones : (tensor<512xbf16>, tensor<512xbf16>) -> tensor<bf16>
  check.expect_eq_const %count, dense<512.0> : tensor<bf16>
  %m = stablehlo.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %square = stablehlo.einsum %m, %m, config = "ab,bc->ca" : (tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<2x2xi32>
  check.expect_eq_const %square, dense<[[7, 15], [10, 22]]> : tensor<2x2xi32>
  %trace = stablehlo.unary_einsum %m, config = "aa->" : (tensor<2x2xi32>) -> tensor<i32>
  check.expect_eq_const %trace, dense<5> : tensor<i32>
  %image = stablehlo.reshape %m : (tensor<2x2xi32>) -> tensor<1x4x1xi32>
  %kernel = stablehlo.constant dense<[[[1]], [[10]]]> : tensor<2x1x1xi32>
  %y = stablehlo.convolution(%image, %kernel) dim_numbers = [b, 0, f]x[0, i, o]->[b, f, 0],
    window = {stride = [2], pad = [[1, 1]], reverse = [true]} {feature_group_count = 1, batch_group_count = 1}
    : (tensor<1x4x1xi32>, tensor<2x1x1xi32>) -> tensor<1x1x3xi32>
  check.expect_eq_const %y, dense<[[[1, 23, 40]]]> : tensor<1x1x3xi32>
  %sizes = stablehlo.constant dense<1> : tensor<2xi32>
  %parts = "chlo.ragged_dot"(%m, %m, %sizes) {ragged_dot_dimension_numbers = #chlo.ragged_dot<
    lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [1]>}
    : (tensor<2x2xi32>, tensor<2x2xi32>, tensor<2xi32>) -> tensor<2x2x2xi32>
  check.expect_eq_const %parts, dense<[[[1, 2], [3, 6]], [[6, 8], [12, 16]]]> : tensor<2x2x2xi32>
  return
}

func.func @matrices() {
  %a = stablehlo.constant dense<[[4.0, 2.0], [2.0, 10.0]]> : tensor<2x2xf32>
  %l = stablehlo.cholesky %a, lower = true : tensor<2x2xf32>
  check.expect_eq_const %l, dense<[[2.0, 0.0], [1.0, 3.0]]> : tensor<2x2xf32>
  %x = "stablehlo.triangular_solve"(%l, %a) {left_side = false, lower = true, unit_diagonal = false,
    transpose_a = #stablehlo<transpose TRANSPOSE>} : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  check.expect_eq %x, %l : tensor<2x2xf32>
  return
}

func.func @spectrum() {
  %x = stablehlo.constant dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %f = stablehlo.fft %x, type = RFFT, length = [3] : (tensor<3xf32>) -> tensor<2xcomplex<f32>>
  check.expect_almost_eq_const %f, dense<[(6.0, 0.0), (-1.5, 0.866025)]> : tensor<2xcomplex<f32>>
  %y = stablehlo.fft %f, type = IRFFT, length = [3] : (tensor<2xcomplex<f32>>) -> tensor<3xf32>
  check.expect_close %y, %x, max_ulp_difference = 2 : tensor<3xf32>, tensor<3xf32>
  return
}

func.func @batch_norm() {
  %x = stablehlo.constant dense<[[1.0], [5.0]]> : tensor<2x1xf32>
  %three = stablehlo.constant dense<3.0> : tensor<1xf32>
  %y, %mean, %variance = "stablehlo.batch_norm_training"(%x, %three, %three) {epsilon = 0.0 : f32, feature_index = 1}
    : (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>)
  check.expect_eq_const %y, dense<[[0.0], [6.0]]> : tensor<2x1xf32>
  %g:3 = "stablehlo.batch_norm_grad"(%x, %three, %mean, %variance, %y) {epsilon = 0.0 : f32, feature_index = 1}
    : (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<2x1xf32>) -> (tensor<2x1xf32>, tensor<1xf32>, tensor<1xf32>)
  check.expect_eq_const %g#0, dense<0.0> : tensor<2x1xf32>
  check.expect_eq_const %g#1, dense<6.0> : tensor<1xf32>
  return
}

func.func @pooling_gradient() {
  %x = stablehlo.constant dense<[1, 5, 2, 2]> : tensor<4xi32>
  %source = stablehlo.constant dense<[1, 10, 100]> : tensor<3xi32>
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %y = "stablehlo.select_and_scatter"(%x, %source, %zero) ({
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %keeps = stablehlo.compare GE, %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %keeps : tensor<i1>
  }, {
  ^bb0(%a: tensor<i32>, %b: tensor<i32>):
    %sum = stablehlo.add %a, %b : tensor<i32>
    stablehlo.return %sum : tensor<i32>
  }) {window_dimensions = array<i64: 2>} : (tensor<4xi32>, tensor<3xi32>, tensor<i32>) -> tensor<4xi32>
  check.expect_eq_const %y, dense<[0, 11, 100, 0]> : tensor<4xi32>
  return
}

// The published test vectors of both generators, for a key and a counter of zero.
func.func @random_bits() {
  %zero = stablehlo.constant dense<0> : tensor<2xui64>
  %next, %a = stablehlo.rng_bit_generator %zero, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<2xui32>)
  check.expect_eq_const %a, dense<[0x6B200159, 0x99BA4EFE]> : tensor<2xui32>
  check.expect_eq_const %next, dense<[0, 1]> : tensor<2xui64>
  %b:2 = stablehlo.rng_bit_generator %zero, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
  check.expect_eq_const %b#1, dense<[0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8]> : tensor<4xui32>
  return
}

func.func @control_flow() {
  %one = mhlo.constant dense<1> : tensor<i32>
  %limit = mhlo.constant dense<100> : tensor<i32>
  %start = mhlo.tuple %one : tuple<tensor<i32>>
  %end = mhlo.while(%state = %start) : tuple<tensor<i32>> cond {
    %n = mhlo.get_tuple_element %state[0] : (tuple<tensor<i32>>) -> tensor<i32>
    %goes = mhlo.compare LT, %n, %limit : (tensor<i32>, tensor<i32>) -> tensor<i1>
    mhlo.return %goes : tensor<i1>
  } do {
    %n = mhlo.get_tuple_element %state[0] : (tuple<tensor<i32>>) -> tensor<i32>
    %twice = mhlo.add %n, %n : tensor<i32>
    %next = mhlo.tuple %twice : tuple<tensor<i32>>
    mhlo.return %next : tuple<tensor<i32>>
  }
  %n = mhlo.get_tuple_element %end[0] : (tuple<tensor<i32>>) -> tensor<i32>
  %last = "mhlo.case"(%n) ({ mhlo.return %one : tensor<i32> }, { mhlo.return %n : tensor<i32> }) : (tensor<i32>) -> tensor<i32>
  check.expect_eq_const %last, dense<128> : tensor<i32>
  return
}

func.func @broadcasting() {
  %m = stablehlo.constant dense<[[1, 7, 3], [6, 5, 6]]> : tensor<2x3xi32>
  %v = stablehlo.constant dense<[10, 20]> : tensor<2xi32>
  %sum = chlo.broadcast_add %v, %m {broadcast_dimensions = array<i64: 0>} : (tensor<2xi32>, tensor<2x3xi32>) -> tensor<2x3xi32>
  %values, %places = chlo.top_k(%sum, k = 2) : tensor<2x3xi32> -> (tensor<2x2xi32>, tensor<2x2xi32>)
  check.expect_eq_const %values, dense<[[17, 13], [26, 26]]> : tensor<2x2xi32>
  check.expect_eq_const %places, dense<[[1, 2], [0, 2]]> : tensor<2x2xi32>
  return
}

func.func @complex_constant_like() {
  %x = stablehlo.constant dense<0.0> : tensor<2xf32>
  %z = "chlo.constant_like"(%x) {value = #complex.number<:f32 3.0, 4.0>} : (tensor<2xf32>) -> tensor<2xcomplex<f32>>
  check.expect_eq_const %z, dense<(3.0, 4.0)> : tensor<2xcomplex<f32>>
  return
}
