module {
  func.func @elementwise(%arg0: tensor<2x3xf32>, %arg1: tensor<f32>, %arg2: tensor<2x3xi32>, %arg3: tensor<i1>, %arg4: tensor<2x3xcomplex<f32>>) {
    %0 = stablehlo.add %arg0, %arg0 : tensor<2x3xf32>
    %1 = stablehlo.subtract %arg0, %arg0 : tensor<2x3xf32>
    %2 = stablehlo.multiply %arg0, %arg0 : tensor<2x3xf32>
    %3 = stablehlo.divide %arg0, %arg0 : tensor<2x3xf32>
    %4 = stablehlo.remainder %arg0, %arg0 : tensor<2x3xf32>
    %5 = stablehlo.power %arg0, %arg0 : tensor<2x3xf32>
    %6 = stablehlo.maximum %arg0, %arg0 : tensor<2x3xf32>
    %7 = stablehlo.minimum %arg0, %arg0 : tensor<2x3xf32>
    %8 = stablehlo.atan2 %arg0, %arg0 : tensor<2x3xf32>
    %9 = stablehlo.and %arg2, %arg2 : tensor<2x3xi32>
    %10 = stablehlo.or %arg2, %arg2 : tensor<2x3xi32>
    %11 = stablehlo.xor %arg2, %arg2 : tensor<2x3xi32>
    %12 = stablehlo.shift_left %arg2, %arg2 : tensor<2x3xi32>
    %13 = stablehlo.shift_right_arithmetic %arg2, %arg2 : tensor<2x3xi32>
    %14 = stablehlo.shift_right_logical %arg2, %arg2 : tensor<2x3xi32>
    %15 = stablehlo.not %arg2 : tensor<2x3xi32>
    %16 = stablehlo.popcnt %arg2 : tensor<2x3xi32>
    %17 = stablehlo.count_leading_zeros %arg2 : tensor<2x3xi32>
    %18 = stablehlo.negate %arg0 : tensor<2x3xf32>
    %19 = stablehlo.sign %arg0 : tensor<2x3xf32>
    %20 = stablehlo.ceil %arg0 : tensor<2x3xf32>
    %21 = stablehlo.floor %arg0 : tensor<2x3xf32>
    %22 = stablehlo.round_nearest_afz %arg0 : tensor<2x3xf32>
    %23 = stablehlo.round_nearest_even %arg0 : tensor<2x3xf32>
    %24 = stablehlo.sqrt %arg0 : tensor<2x3xf32>
    %25 = stablehlo.rsqrt %arg0 : tensor<2x3xf32>
    %26 = stablehlo.cbrt %arg0 : tensor<2x3xf32>
    %27 = stablehlo.exponential_minus_one %arg0 : tensor<2x3xf32>
    %28 = stablehlo.log %arg0 : tensor<2x3xf32>
    %29 = stablehlo.log_plus_one %arg0 : tensor<2x3xf32>
    %30 = stablehlo.logistic %arg0 : tensor<2x3xf32>
    %31 = stablehlo.sine %arg0 : tensor<2x3xf32>
    %32 = stablehlo.cosine %arg0 : tensor<2x3xf32>
    %33 = stablehlo.tan %arg0 : tensor<2x3xf32>
    %34 = stablehlo.tanh %arg0 : tensor<2x3xf32>
    %35 = stablehlo.exponential %arg0 {result_accuracy = #stablehlo.result_accuracy<rtol = 5.000000e-01, ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<2x3xf32>
    %36 = stablehlo.abs %arg4 : (tensor<2x3xcomplex<f32>>) -> tensor<2x3xf32>
    %37 = stablehlo.real %arg4 : (tensor<2x3xcomplex<f32>>) -> tensor<2x3xf32>
    %38 = stablehlo.imag %arg4 : (tensor<2x3xcomplex<f32>>) -> tensor<2x3xf32>
    %39 = stablehlo.convert %arg2 : (tensor<2x3xi32>) -> tensor<2x3xf32>
    %40 = stablehlo.bitcast_convert %arg0 : (tensor<2x3xf32>) -> tensor<2x3x4xi8>
    %41 = stablehlo.is_finite %arg0 : (tensor<2x3xf32>) -> tensor<2x3xi1>
    %42 = stablehlo.complex %arg0, %arg0 : tensor<2x3xcomplex<f32>>
    %43 = stablehlo.compare  LT, %arg0, %arg0,  TOTALORDER : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
    %44 = stablehlo.select %arg3, %arg0, %arg0 : tensor<i1>, tensor<2x3xf32>
    %45 = stablehlo.clamp %arg1, %arg0, %arg1 : (tensor<f32>, tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
    %46 = stablehlo.reduce_precision %arg0, format = e5m2 : tensor<2x3xf32>
    return
  }
  func.func @layout(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>, %arg2: tensor<f32>, %arg3: tensor<i32>, %arg4: tensor<2xi32>, %arg5: tensor<3x3xf32>) {
    %c = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
    %0 = stablehlo.iota dim = 1 : tensor<2x3xf32>
    %1 = stablehlo.dynamic_iota %arg4, dim = 0 : (tensor<2xi32>) -> tensor<?x?xf32>
    %2 = stablehlo.broadcast %arg1, sizes = [2] : (tensor<3xf32>) -> tensor<2x3xf32>
    %3 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
    %4 = stablehlo.dynamic_broadcast_in_dim %arg1, %arg4, dims = [1] : (tensor<3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
    %5 = stablehlo.reshape %arg0 : (tensor<2x3xf32>) -> tensor<6xf32>
    %6 = stablehlo.dynamic_reshape %arg0, %arg4 : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<?x?xf32>
    %7 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
    %8 = stablehlo.reverse %arg0, dims = [1] : tensor<2x3xf32>
    %9 = stablehlo.slice %arg0 [1:2, 0:3:2] : (tensor<2x3xf32>) -> tensor<1x2xf32>
    %10 = stablehlo.real_dynamic_slice %arg0, %arg4, %arg4, %arg4 : (tensor<2x3xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?xf32>
    %11 = stablehlo.dynamic_slice %arg0, %arg3, %arg3, sizes = [1, 2] : (tensor<2x3xf32>, tensor<i32>, tensor<i32>) -> tensor<1x2xf32>
    %12 = stablehlo.dynamic_update_slice %arg5, %arg0, %arg3, %arg3 : (tensor<3x3xf32>, tensor<2x3xf32>, tensor<i32>, tensor<i32>) -> tensor<3x3xf32>
    %13 = stablehlo.pad %arg1, %arg2, low = [-1], high = [2], interior = [1] : (tensor<3xf32>, tensor<f32>) -> tensor<6xf32>
    %14 = stablehlo.dynamic_pad %arg0, %arg2, %arg4, %arg4, %arg4 : (tensor<2x3xf32>, tensor<f32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?xf32>
    %15 = stablehlo.concatenate %arg0, %arg5, dim = 0 : (tensor<2x3xf32>, tensor<3x3xf32>) -> tensor<5x3xf32>
    %16 = stablehlo.get_dimension_size %arg0, dim = 1 : (tensor<2x3xf32>) -> tensor<i32>
    %17 = stablehlo.set_dimension_size %arg1, %arg3, dim = 0 : (tensor<3xf32>, tensor<i32>) -> tensor<?xf32, #stablehlo.bounds<3>>
    %18 = "stablehlo.gather"(%arg5, %arg4) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>}> : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
    %19 = "stablehlo.dynamic_gather"(%arg5, %arg4, %arg4) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}> : (tensor<3x3xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x?xf32>
    %20 = "stablehlo.scatter"(%arg5, %arg4, %arg0) <{scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = true}> ({
    ^bb0(%arg6: tensor<f32>, %arg7: tensor<f32>):
      %22 = stablehlo.add %arg6, %arg7 : tensor<f32>
      stablehlo.return %22 : tensor<f32>
    }) : (tensor<3x3xf32>, tensor<2xi32>, tensor<2x3xf32>) -> tensor<3x3xf32>
    %21 = "stablehlo.torch_index_select"(%arg5, %arg4) <{batch_dims = 0 : i64, dim = 0 : i64}> : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
    return
  }
  func.func @linear_algebra(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>, %arg2: tensor<3x3xf32>, %arg3: tensor<1x4x2xf32>, %arg4: tensor<2x2x5xf32>, %arg5: tensor<1x2xi32>) {
    %0 = stablehlo.dot %arg0, %arg1, precision = [HIGH, DEFAULT] : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
    %1 = stablehlo.dot_general %arg0, %arg0, batching_dims = [0] x [0], contracting_dims = [1] x [1], algorithm = <lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2xf32>
    %2 = stablehlo.einsum %arg0, %arg1, config = "ab,b->a" : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
    %3 = stablehlo.unary_einsum %arg0, config = "ab->a" : (tensor<2x3xf32>) -> tensor<2xf32>
    %4 = stablehlo.convolution(%arg3, %arg4) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2], pad = [[1, 0]], reverse = [true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x2xf32>, tensor<2x2x5xf32>) -> tensor<1x2x5xf32>
    %5 = "stablehlo.dynamic_conv"(%arg3, %arg4, %arg5) <{batch_group_count = 1 : i64, dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, feature_group_count = 1 : i64}> : (tensor<1x4x2xf32>, tensor<2x2x5xf32>, tensor<1x2xi32>) -> tensor<1x?x5xf32>
    %6 = stablehlo.fft %arg0, type =  RFFT, length = [3] : (tensor<2x3xf32>) -> tensor<2x2xcomplex<f32>>
    %7 = stablehlo.cholesky %arg2, lower = true : tensor<3x3xf32>
    %8 = "stablehlo.triangular_solve"(%arg2, %arg0) <{left_side = false, lower = true, transpose_a = #stablehlo<transpose ADJOINT>, unit_diagonal = false}> : (tensor<3x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
    %9 = "stablehlo.batch_norm_inference"(%arg0, %arg1, %arg1, %arg1, %arg1) <{epsilon = 5.000000e-01 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %output, %batch_mean, %batch_var = "stablehlo.batch_norm_training"(%arg0, %arg1, %arg1) <{epsilon = 5.000000e-01 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
    %grad_operand, %grad_scale, %grad_offset = "stablehlo.batch_norm_grad"(%arg0, %arg1, %arg1, %arg1, %arg0) <{epsilon = 5.000000e-01 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
    return
  }
  func.func @regions(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>, %arg2: tensor<f32>, %arg3: tensor<i32>, %arg4: tensor<i1>) {
    %0 = stablehlo.reduce(%arg0 init: %arg2) applies stablehlo.maximum across dimensions = [0] : (tensor<2x3xf32>, tensor<f32>) -> tensor<3xf32>
    %1 = stablehlo.reduce(%arg0 init: %arg2) across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
     reducer(%arg5: tensor<f32>, %arg6: tensor<f32>)  {
      %9 = stablehlo.subtract %arg5, %arg6 : tensor<f32>
      stablehlo.return %9 : tensor<f32>
    }
    %2 = "stablehlo.reduce_window"(%arg0, %arg2) <{window_dimensions = array<i64: 1, 2>}> ({
    ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
      %9 = stablehlo.add %arg5, %arg6 : tensor<f32>
      stablehlo.return %9 : tensor<f32>
    }) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x2xf32>
    %3 = "stablehlo.select_and_scatter"(%arg0, %arg0, %arg2) <{padding = dense<[[0, 0], [0, 1]]> : tensor<2x2xi64>, window_dimensions = array<i64: 1, 2>}> ({
    ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
      %9 = stablehlo.compare  GE, %arg5, %arg6 : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %9 : tensor<i1>
    }, {
    ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
      %9 = stablehlo.add %arg5, %arg6 : tensor<f32>
      stablehlo.return %9 : tensor<f32>
    }) : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
    %4 = "stablehlo.map"(%arg1, %arg1) <{dimensions = array<i64: 0>}> ({
    ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
      %9 = stablehlo.divide %arg5, %arg6 : tensor<f32>
      stablehlo.return %9 : tensor<f32>
    }) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
    %5 = "stablehlo.sort"(%arg0) <{dimension = 0 : i64, is_stable = true}> ({
    ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
      %9 = stablehlo.compare  GE, %arg5, %arg6 : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %9 : tensor<i1>
    }) : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %6 = "stablehlo.if"(%arg4) ({
      stablehlo.return %arg2 : tensor<f32>
    }, {
      stablehlo.return %arg2 : tensor<f32>
    }) : (tensor<i1>) -> tensor<f32>
    %7 = "stablehlo.case"(%arg3) ({
      stablehlo.return %arg2 : tensor<f32>
    }, {
      stablehlo.return %arg2 : tensor<f32>
    }, {
      stablehlo.return %arg2 : tensor<f32>
    }) : (tensor<i32>) -> tensor<f32>
    %8 = stablehlo.while(%iterArg = %arg2) : tensor<f32>
    cond {
      stablehlo.return %arg4 : tensor<i1>
    } do {
      stablehlo.return %iterArg : tensor<f32>
    }
    return
  }
  func.func @calls(%arg0: tensor<3xf32>, %arg1: tensor<f32>, %arg2: tensor<2xi32>, %arg3: !stablehlo.token, %arg4: tensor<2xui64>) {
    %0 = stablehlo.tuple %arg1, %arg3 : tuple<tensor<f32>, !stablehlo.token>
    %1 = stablehlo.get_tuple_element %0[0] : (tuple<tensor<f32>, !stablehlo.token>) -> tensor<f32>
    %2:2 = stablehlo.optimization_barrier %arg1, %arg0 : tensor<f32>, tensor<3xf32>
    %3 = stablehlo.custom_call @scale(%arg0) {has_side_effect = true, output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<3xf32>) -> tensor<3xf32>
    %4 = stablehlo.composite "my.op" %arg0 {decomposition = @helper, version = 2 : i32} : (tensor<3xf32>) -> tensor<3xf32>
    %5 = stablehlo.rng %arg1, %arg1, %arg2, distribution =  NORMAL : (tensor<f32>, tensor<f32>, tensor<2xi32>) -> tensor<?x?xf32>
    %output_state, %output = stablehlo.rng_bit_generator %arg4, algorithm =  PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
    return
  }
  func.func private @helper(tensor<3xf32>) -> tensor<3xf32>
  func.func @devices(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>, %arg2: !stablehlo.token) {
    %0 = stablehlo.replica_id : tensor<ui32>
    %1 = stablehlo.partition_id : tensor<ui32>
    %2 = stablehlo.create_token : !stablehlo.token
    %3 = stablehlo.after_all %arg2, %arg2 : !stablehlo.token
    %4 = "stablehlo.all_gather"(%arg1) <{all_gather_dim = 0 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<3xf32>) -> tensor<6xf32>
    %5 = "stablehlo.all_reduce"(%arg1) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, use_global_device_ids}> ({
    ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
      %15 = stablehlo.add %arg3, %arg4 : tensor<f32>
      stablehlo.return %15 : tensor<f32>
    }) : (tensor<3xf32>) -> tensor<3xf32>
    %6 = "stablehlo.reduce_scatter"(%arg0) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, scatter_dimension = 0 : i64}> ({
    ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
      %15 = stablehlo.add %arg3, %arg4 : tensor<f32>
      stablehlo.return %15 : tensor<f32>
    }) : (tensor<2x3xf32>) -> tensor<1x3xf32>
    %7 = "stablehlo.all_to_all"(%arg0) <{concat_dimension = 1 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, split_count = 2 : i64, split_dimension = 0 : i64}> : (tensor<2x3xf32>) -> tensor<1x6xf32>
    %8 = "stablehlo.collective_broadcast"(%arg1) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<3xf32>) -> tensor<3xf32>
    %9 = "stablehlo.collective_permute"(%arg1) <{source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<3xf32>) -> tensor<3xf32>
    %10 = "stablehlo.cross-replica-sum"(%arg1) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<3xf32>) -> tensor<3xf32>
    %11:2 = "stablehlo.infeed"(%arg2) <{infeed_config = "", layout = [[0]]}> : (!stablehlo.token) -> (tensor<3xf32>, !stablehlo.token)
    %12 = "stablehlo.outfeed"(%arg1, %arg2) <{outfeed_config = ""}> : (tensor<3xf32>, !stablehlo.token) -> !stablehlo.token
    %13:2 = "stablehlo.recv"(%arg2) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>}> : (!stablehlo.token) -> (tensor<3xf32>, !stablehlo.token)
    %14 = "stablehlo.send"(%arg1, %arg2) <{channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>}> : (tensor<3xf32>, !stablehlo.token) -> !stablehlo.token
    return
  }
  func.func @quantized(%arg0: tensor<3xf32>) {
    %0 = stablehlo.uniform_quantize %arg0 : (tensor<3xf32>) -> tensor<3x!quant.uniform<i8:f32, 5.000000e-01:3>>
    %1 = stablehlo.uniform_dequantize %0 : (tensor<3x!quant.uniform<i8:f32, 5.000000e-01:3>>) -> tensor<3xf32>
    %cst = stablehlo.constant() <{value = dense<1> : tensor<3xi8>}> : () -> tensor<3x!quant.uniform<i8:f32, 5.000000e-01:3>>
    return
  }
}
