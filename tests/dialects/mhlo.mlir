module {
  func.func @elementwise(%arg0: tensor<2x3xf32>, %arg1: tensor<f32>, %arg2: tensor<2x3xi32>, %arg3: tensor<i1>, %arg4: tensor<2x3xcomplex<f32>>) {
    %0 = mhlo.add %arg0, %arg0 : tensor<2x3xf32>
    %1 = mhlo.subtract %arg0, %arg0 : tensor<2x3xf32>
    %2 = mhlo.multiply %arg0, %arg0 : tensor<2x3xf32>
    %3 = mhlo.divide %arg0, %arg0 : tensor<2x3xf32>
    %4 = mhlo.remainder %arg0, %arg0 : tensor<2x3xf32>
    %5 = mhlo.power %arg0, %arg0 : tensor<2x3xf32>
    %6 = mhlo.maximum %arg0, %arg0 : tensor<2x3xf32>
    %7 = mhlo.minimum %arg0, %arg0 : tensor<2x3xf32>
    %8 = mhlo.atan2 %arg0, %arg0 : tensor<2x3xf32>
    %9 = mhlo.and %arg2, %arg2 : tensor<2x3xi32>
    %10 = mhlo.or %arg2, %arg2 : tensor<2x3xi32>
    %11 = mhlo.xor %arg2, %arg2 : tensor<2x3xi32>
    %12 = mhlo.shift_left %arg2, %arg2 : tensor<2x3xi32>
    %13 = mhlo.shift_right_arithmetic %arg2, %arg2 : tensor<2x3xi32>
    %14 = mhlo.shift_right_logical %arg2, %arg2 : tensor<2x3xi32>
    %15 = mhlo.not %arg2 : tensor<2x3xi32>
    %16 = mhlo.popcnt %arg2 : tensor<2x3xi32>
    %17 = mhlo.count_leading_zeros %arg2 : tensor<2x3xi32>
    %18 = mhlo.negate %arg0 : tensor<2x3xf32>
    %19 = mhlo.sign %arg0 : tensor<2x3xf32>
    %20 = mhlo.ceil %arg0 : tensor<2x3xf32>
    %21 = mhlo.floor %arg0 : tensor<2x3xf32>
    %22 = mhlo.round_nearest_afz %arg0 : tensor<2x3xf32>
    %23 = mhlo.round_nearest_even %arg0 : tensor<2x3xf32>
    %24 = mhlo.sqrt %arg0 : tensor<2x3xf32>
    %25 = mhlo.rsqrt %arg0 : tensor<2x3xf32>
    %26 = mhlo.cbrt %arg0 : tensor<2x3xf32>
    %27 = mhlo.exponential_minus_one %arg0 : tensor<2x3xf32>
    %28 = mhlo.log %arg0 : tensor<2x3xf32>
    %29 = mhlo.log_plus_one %arg0 : tensor<2x3xf32>
    %30 = mhlo.logistic %arg0 : tensor<2x3xf32>
    %31 = mhlo.sine %arg0 : tensor<2x3xf32>
    %32 = mhlo.cosine %arg0 : tensor<2x3xf32>
    %33 = mhlo.tan %arg0 : tensor<2x3xf32>
    %34 = mhlo.tanh %arg0 : tensor<2x3xf32>
    %35 = mhlo.exponential %arg0 {result_accuracy = #mhlo.result_accuracy<rtol = 5.000000e-01, ulps = 2, mode = #mhlo.result_accuracy_mode<TOLERANCE>>} : tensor<2x3xf32>
    %36 = mhlo.abs %arg4 : (tensor<2x3xcomplex<f32>>) -> tensor<2x3xf32>
    %37 = mhlo.real %arg4 : (tensor<2x3xcomplex<f32>>) -> tensor<2x3xf32>
    %38 = mhlo.imag %arg4 : (tensor<2x3xcomplex<f32>>) -> tensor<2x3xf32>
    %39 = mhlo.convert %arg2 : (tensor<2x3xi32>) -> tensor<2x3xf32>
    %40 = mhlo.bitcast_convert %arg0 : (tensor<2x3xf32>) -> tensor<2x3x4xi8>
    %41 = mhlo.is_finite %arg0 : (tensor<2x3xf32>) -> tensor<2x3xi1>
    %42 = mhlo.complex %arg0, %arg0 : tensor<2x3xcomplex<f32>>
    %43 = mhlo.compare  LT, %arg0, %arg0,  TOTALORDER : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
    %44 = mhlo.select %arg3, %arg0, %arg0 : tensor<i1>, tensor<2x3xf32>
    %45 = mhlo.clamp %arg1, %arg0, %arg1 : (tensor<f32>, tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
    %46 = mhlo.reduce_precision %arg0, format = e5m2 : tensor<2x3xf32>
    return
  }
  func.func @layout(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>, %arg2: tensor<f32>, %arg3: tensor<i32>, %arg4: tensor<2xi32>, %arg5: tensor<3x3xf32>) {
    %0 = mhlo.constant dense<[1, 2]> : tensor<2xi32>
    %1 = "mhlo.iota"() <{iota_dimension = 1 : i64}> : () -> tensor<2x3xf32>
    %2 = "mhlo.dynamic_iota"(%arg4) <{iota_dimension = 0 : i64}> : (tensor<2xi32>) -> tensor<?x?xf32>
    %3 = "mhlo.broadcast"(%arg1) <{broadcast_sizes = dense<2> : tensor<1xi64>}> : (tensor<3xf32>) -> tensor<2x3xf32>
    %4 = "mhlo.broadcast_in_dim"(%arg1) <{broadcast_dimensions = dense<1> : tensor<1xi64>}> : (tensor<3xf32>) -> tensor<2x3xf32>
    %5 = "mhlo.dynamic_broadcast_in_dim"(%arg1, %arg4) <{broadcast_dimensions = dense<1> : tensor<1xi64>}> : (tensor<3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
    %6 = mhlo.reshape %arg0 : (tensor<2x3xf32>) -> tensor<6xf32>
    %7 = mhlo.dynamic_reshape %arg0, %arg4 : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<?x?xf32>
    %8 = "mhlo.transpose"(%arg0) <{permutation = dense<[1, 0]> : tensor<2xi64>}> : (tensor<2x3xf32>) -> tensor<3x2xf32>
    %9 = "mhlo.reverse"(%arg0) <{dimensions = dense<1> : tensor<1xi64>}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %10 = "mhlo.slice"(%arg0) <{limit_indices = dense<[2, 3]> : tensor<2xi64>, start_indices = dense<[1, 0]> : tensor<2xi64>, strides = dense<[1, 2]> : tensor<2xi64>}> : (tensor<2x3xf32>) -> tensor<1x2xf32>
    %11 = mhlo.real_dynamic_slice %arg0, %arg4, %arg4, %arg4 : (tensor<2x3xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?xf32>
    %12 = "mhlo.dynamic_slice"(%arg0, %arg3, %arg3) <{slice_sizes = dense<[1, 2]> : tensor<2xi64>}> : (tensor<2x3xf32>, tensor<i32>, tensor<i32>) -> tensor<1x2xf32>
    %13 = mhlo.dynamic_update_slice %arg5, %arg0, %arg3, %arg3 : (tensor<3x3xf32>, tensor<2x3xf32>, tensor<i32>, tensor<i32>) -> tensor<3x3xf32>
    %14 = "mhlo.pad"(%arg1, %arg2) <{edge_padding_high = dense<2> : tensor<1xi64>, edge_padding_low = dense<-1> : tensor<1xi64>, interior_padding = dense<1> : tensor<1xi64>}> : (tensor<3xf32>, tensor<f32>) -> tensor<6xf32>
    %15 = mhlo.dynamic_pad %arg0, %arg2, %arg4, %arg4, %arg4 : (tensor<2x3xf32>, tensor<f32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<?x?xf32>
    %16 = "mhlo.concatenate"(%arg0, %arg5) <{dimension = 0 : i64}> : (tensor<2x3xf32>, tensor<3x3xf32>) -> tensor<5x3xf32>
    %17 = "mhlo.get_dimension_size"(%arg0) <{dimension = 1 : i64}> : (tensor<2x3xf32>) -> tensor<i32>
    %18 = "mhlo.set_dimension_size"(%arg1, %arg3) <{dimension = 0 : i64}> : (tensor<3xf32>, tensor<i32>) -> tensor<?xf32, #mhlo.type_extensions<bounds = [3]>>
    %19 = "mhlo.gather"(%arg5, %arg4) <{dimension_numbers = #mhlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = dense<[1, 3]> : tensor<2xi64>}> : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
    %20 = "mhlo.dynamic_gather"(%arg5, %arg4, %arg4) <{dimension_numbers = #mhlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}> : (tensor<3x3xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x?xf32>
    %21 = "mhlo.scatter"(%arg5, %arg4, %arg0) <{scatter_dimension_numbers = #mhlo.scatter<update_window_dims = [1], inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>, unique_indices = true}> ({
    ^bb0(%arg6: tensor<f32>, %arg7: tensor<f32>):
      %23 = mhlo.add %arg6, %arg7 : tensor<f32>
      mhlo.return %23 : tensor<f32>
    }) : (tensor<3x3xf32>, tensor<2xi32>, tensor<2x3xf32>) -> tensor<3x3xf32>
    %22 = "mhlo.torch_index_select"(%arg5, %arg4) <{batch_dims = 0 : i64, dim = 0 : i64}> : (tensor<3x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
    return
  }
  func.func @linear_algebra(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>, %arg2: tensor<3x3xf32>, %arg3: tensor<1x4x2xf32>, %arg4: tensor<2x2x5xf32>, %arg5: tensor<1x2xi32>) {
    %0 = "mhlo.dot"(%arg0, %arg1) <{precision_config = [#mhlo<precision HIGH>, #mhlo<precision DEFAULT>]}> : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
    %1 = "mhlo.dot_general"(%arg0, %arg0) <{algorithm = #mhlo.dot_algorithm<lhs_precision_type = bf16, rhs_precision_type = bf16, accumulation_type = f32, lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 3, allow_imprecise_accumulation = false>, dot_dimension_numbers = #mhlo.dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [0], lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1]>}> : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2xf32>
    %2 = "mhlo.einsum"(%arg0, %arg1) <{einsum_config = "ab,b->a"}> : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
    %3 = mhlo.convolution(%arg3, %arg4) dim_numbers = [b, 0, f]x[0, i, o]->[b, 0, f], window = {stride = [2], pad = [[1, 0]], reverse = [1]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x2xf32>, tensor<2x2x5xf32>) -> tensor<1x2x5xf32>
    %4 = "mhlo.dynamic_conv"(%arg3, %arg4, %arg5) <{batch_group_count = 1 : i64, dimension_numbers = #mhlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, feature_group_count = 1 : i64}> : (tensor<1x4x2xf32>, tensor<2x2x5xf32>, tensor<1x2xi32>) -> tensor<1x?x5xf32>
    %5 = "mhlo.fft"(%arg0) <{fft_length = dense<3> : tensor<1xi64>, fft_type = #mhlo<fft_type RFFT>}> : (tensor<2x3xf32>) -> tensor<2x2xcomplex<f32>>
    %6 = "mhlo.cholesky"(%arg2) <{lower = true}> : (tensor<3x3xf32>) -> tensor<3x3xf32>
    %7 = "mhlo.triangular_solve"(%arg2, %arg0) <{left_side = false, lower = true, transpose_a = #mhlo<transpose ADJOINT>, unit_diagonal = false}> : (tensor<3x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
    %8 = "mhlo.batch_norm_inference"(%arg0, %arg1, %arg1, %arg1, %arg1) <{epsilon = 5.000000e-01 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %output, %batch_mean, %batch_var = "mhlo.batch_norm_training"(%arg0, %arg1, %arg1) <{epsilon = 5.000000e-01 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
    %grad_operand, %grad_scale, %grad_offset = "mhlo.batch_norm_grad"(%arg0, %arg1, %arg1, %arg1, %arg0) <{epsilon = 5.000000e-01 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<2x3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
    return
  }
  func.func @regions(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>, %arg2: tensor<f32>, %arg3: tensor<i32>, %arg4: tensor<i1>) {
    %0 = mhlo.reduce(%arg0 init: %arg2) applies mhlo.maximum across dimensions = [0] : (tensor<2x3xf32>, tensor<f32>) -> tensor<3xf32>
    %1 = mhlo.reduce(%arg0 init: %arg2) across dimensions = [1] : (tensor<2x3xf32>, tensor<f32>) -> tensor<2xf32>
     reducer(%arg5: tensor<f32>, %arg6: tensor<f32>)  {
      %9 = mhlo.subtract %arg5, %arg6 : tensor<f32>
      mhlo.return %9 : tensor<f32>
    }
    %2 = "mhlo.reduce_window"(%arg0, %arg2) <{window_dimensions = dense<[1, 2]> : tensor<2xi64>}> ({
    ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
      %9 = mhlo.add %arg5, %arg6 : tensor<f32>
      mhlo.return %9 : tensor<f32>
    }) : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x2xf32>
    %3 = "mhlo.select_and_scatter"(%arg0, %arg0, %arg2) <{padding = dense<[[0, 0], [0, 1]]> : tensor<2x2xi64>, window_dimensions = dense<[1, 2]> : tensor<2xi64>}> ({
    ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
      %9 = mhlo.compare  GE, %arg5, %arg6 : (tensor<f32>, tensor<f32>) -> tensor<i1>
      mhlo.return %9 : tensor<i1>
    }, {
    ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
      %9 = mhlo.add %arg5, %arg6 : tensor<f32>
      mhlo.return %9 : tensor<f32>
    }) : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
    %4 = "mhlo.map"(%arg1, %arg1) <{dimensions = dense<0> : tensor<1xi64>}> ({
    ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
      %9 = mhlo.divide %arg5, %arg6 : tensor<f32>
      mhlo.return %9 : tensor<f32>
    }) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
    %5 = "mhlo.sort"(%arg0) <{dimension = 0 : i64, is_stable = true}> ({
    ^bb0(%arg5: tensor<f32>, %arg6: tensor<f32>):
      %9 = mhlo.compare  GE, %arg5, %arg6 : (tensor<f32>, tensor<f32>) -> tensor<i1>
      mhlo.return %9 : tensor<i1>
    }) : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %6 = "mhlo.if"(%arg4) ({
      mhlo.return %arg2 : tensor<f32>
    }, {
      mhlo.return %arg2 : tensor<f32>
    }) : (tensor<i1>) -> tensor<f32>
    %7 = "mhlo.case"(%arg3) ({
      mhlo.return %arg2 : tensor<f32>
    }, {
      mhlo.return %arg2 : tensor<f32>
    }, {
      mhlo.return %arg2 : tensor<f32>
    }) : (tensor<i32>) -> tensor<f32>
    %8 = mhlo.while(%iterArg = %arg2) : tensor<f32>
    cond {
      mhlo.return %arg4 : tensor<i1>
    } do {
      mhlo.return %iterArg : tensor<f32>
    }
    return
  }
  func.func @calls(%arg0: tensor<3xf32>, %arg1: tensor<f32>, %arg2: tensor<2xi32>, %arg3: !mhlo.token, %arg4: tensor<2xui64>) {
    %0 = mhlo.tuple %arg1, %arg3 : tuple<tensor<f32>, !mhlo.token>
    %1 = mhlo.get_tuple_element %0[0] : (tuple<tensor<f32>, !mhlo.token>) -> tensor<f32>
    %2:2 = mhlo.optimization_barrier %arg1, %arg0 : tensor<f32>, tensor<3xf32>
    %3 = mhlo.custom_call @scale(%arg0) {has_side_effect = true, output_operand_aliases = [#mhlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<3xf32>) -> tensor<3xf32>
    %4 = mhlo.composite "my.op" %arg0 {decomposition = @helper, version = 2 : i32} : (tensor<3xf32>) -> tensor<3xf32>
    %5 = "mhlo.rng"(%arg1, %arg1, %arg2) <{rng_distribution = #mhlo.rng_distribution<NORMAL>}> : (tensor<f32>, tensor<f32>, tensor<2xi32>) -> tensor<?x?xf32>
    %output_state, %output = "mhlo.rng_bit_generator"(%arg4) <{rng_algorithm = #mhlo.rng_algorithm<PHILOX>}> : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
    return
  }
  func.func private @helper(tensor<3xf32>) -> tensor<3xf32>
  func.func @devices(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>, %arg2: !mhlo.token) {
    %0 = mhlo.replica_id : tensor<ui32>
    %1 = mhlo.partition_id : tensor<ui32>
    %2 = mhlo.create_token : !mhlo.token
    %3 = mhlo.after_all %arg2, %arg2 : !mhlo.token
    %4 = "mhlo.all_gather"(%arg1) <{all_gather_dim = 0 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<3xf32>) -> tensor<6xf32>
    %5 = "mhlo.all_reduce"(%arg1) <{channel_handle = #mhlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, use_global_device_ids}> ({
    ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
      %15 = mhlo.add %arg3, %arg4 : tensor<f32>
      mhlo.return %15 : tensor<f32>
    }) : (tensor<3xf32>) -> tensor<3xf32>
    %6 = "mhlo.reduce_scatter"(%arg0) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, scatter_dimension = 0 : i64}> ({
    ^bb0(%arg3: tensor<f32>, %arg4: tensor<f32>):
      %15 = mhlo.add %arg3, %arg4 : tensor<f32>
      mhlo.return %15 : tensor<f32>
    }) : (tensor<2x3xf32>) -> tensor<1x3xf32>
    %7 = "mhlo.all_to_all"(%arg0) <{concat_dimension = 1 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>, split_count = 2 : i64, split_dimension = 0 : i64}> : (tensor<2x3xf32>) -> tensor<1x6xf32>
    %8 = "mhlo.collective_broadcast"(%arg1) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<3xf32>) -> tensor<3xf32>
    %9 = "mhlo.collective_permute"(%arg1) <{source_target_pairs = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<3xf32>) -> tensor<3xf32>
    %10 = "mhlo.cross-replica-sum"(%arg1) <{replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<3xf32>) -> tensor<3xf32>
    %11:2 = "mhlo.infeed"(%arg2) <{infeed_config = "", layout = [[0]]}> : (!mhlo.token) -> (tensor<3xf32>, !mhlo.token)
    %12 = "mhlo.outfeed"(%arg1, %arg2) <{outfeed_config = ""}> : (tensor<3xf32>, !mhlo.token) -> !mhlo.token
    %13:2 = "mhlo.recv"(%arg2) <{channel_handle = #mhlo.channel_handle<handle = 1, type = 1>}> : (!mhlo.token) -> (tensor<3xf32>, !mhlo.token)
    %14 = "mhlo.send"(%arg1, %arg2) <{channel_handle = #mhlo.channel_handle<handle = 1, type = 1>}> : (tensor<3xf32>, !mhlo.token) -> !mhlo.token
    return
  }
}
