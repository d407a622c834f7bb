module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = [pro_int, pro_fp], extensions = [mxfp]>, tosa.zero_points = [#tosa.conv_quant<input_zp = 1, weight_zp = -2>, #tosa.pad_quant<input_zp = 3>]} {
  func.func @elementwise(%arg0: tensor<2x4xf32>, %arg1: tensor<2x4xi32>, %arg2: tensor<2x4xi1>, %arg3: tensor<2x4xi8>, %arg4: tensor<1xf32>, %arg5: tensor<1xi8>, %arg6: tensor<1xi32>, %arg7: tensor<256xi8>) {
    %0 = tosa.erf %arg0 : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %1 = tosa.sigmoid %arg0 : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %2 = tosa.tanh %arg0 : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %3 = tosa.abs %arg0 : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %4 = tosa.ceil %arg0 : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %5 = tosa.cos %arg0 : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %6 = tosa.exp %arg0 : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %7 = tosa.floor %arg0 : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %8 = tosa.log %arg0 : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %9 = tosa.reciprocal %arg0 : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %10 = tosa.rsqrt %arg0 : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %11 = tosa.sin %arg0 : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %12 = tosa.identity %arg0 : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %13 = tosa.bitwise_not %arg1 : (tensor<2x4xi32>) -> tensor<2x4xi32>
    %14 = tosa.clz %arg1 : (tensor<2x4xi32>) -> tensor<2x4xi32>
    %15 = tosa.logical_not %arg2 : (tensor<2x4xi1>) -> tensor<2x4xi1>
    %16 = tosa.add %arg0, %arg0 : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    %17 = tosa.sub %arg0, %arg0 : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    %18 = tosa.pow %arg0, %arg0 : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    %19 = tosa.maximum %arg0, %arg0 : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    %20 = tosa.minimum %arg0, %arg0 {nan_mode = IGNORE} : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    %21 = tosa.intdiv %arg1, %arg1 : (tensor<2x4xi32>, tensor<2x4xi32>) -> tensor<2x4xi32>
    %22 = tosa.bitwise_and %arg1, %arg1 : (tensor<2x4xi32>, tensor<2x4xi32>) -> tensor<2x4xi32>
    %23 = tosa.bitwise_or %arg1, %arg1 : (tensor<2x4xi32>, tensor<2x4xi32>) -> tensor<2x4xi32>
    %24 = tosa.bitwise_xor %arg1, %arg1 : (tensor<2x4xi32>, tensor<2x4xi32>) -> tensor<2x4xi32>
    %25 = tosa.logical_left_shift %arg1, %arg1 : (tensor<2x4xi32>, tensor<2x4xi32>) -> tensor<2x4xi32>
    %26 = tosa.logical_right_shift %arg1, %arg1 : (tensor<2x4xi32>, tensor<2x4xi32>) -> tensor<2x4xi32>
    %27 = tosa.arithmetic_right_shift %arg1, %arg1 {round = true} : (tensor<2x4xi32>, tensor<2x4xi32>) -> tensor<2x4xi32>
    %28 = tosa.logical_and %arg2, %arg2 : (tensor<2x4xi1>, tensor<2x4xi1>) -> tensor<2x4xi1>
    %29 = tosa.logical_or %arg2, %arg2 : (tensor<2x4xi1>, tensor<2x4xi1>) -> tensor<2x4xi1>
    %30 = tosa.logical_xor %arg2, %arg2 : (tensor<2x4xi1>, tensor<2x4xi1>) -> tensor<2x4xi1>
    %31 = tosa.equal %arg0, %arg0 : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xi1>
    %32 = tosa.greater %arg0, %arg0 : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xi1>
    %33 = tosa.greater_equal %arg0, %arg0 : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xi1>
    %34 = tosa.mul %arg0, %arg0, %arg5 : (tensor<2x4xf32>, tensor<2x4xf32>, tensor<1xi8>) -> tensor<2x4xf32>
    %35 = tosa.negate %arg0, %arg4, %arg4 : (tensor<2x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x4xf32>
    %36 = tosa.select %arg2, %arg0, %arg0 : (tensor<2x4xi1>, tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
    %37 = tosa.table %arg3, %arg7 : (tensor<2x4xi8>, tensor<256xi8>) -> tensor<2x4xi8>
    %38 = tosa.cast %arg0 : (tensor<2x4xf32>) -> tensor<2x4xi32>
    %39 = tosa.clamp %arg0 {max_val = 6.000000e+00 : f32, min_val = 0.000000e+00 : f32} : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %40 = tosa.rescale %arg1, %arg6, %arg5, %arg6, %arg5 {input_unsigned = false, output_unsigned = true, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<2x4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x4xi8>
    %41:2 = tosa.custom %arg0 {domain_name = "example", implementation_attrs = "fast", operator_name = "split"} : (tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2x4xi32>)
    return
  }
  func.func @tensors(%arg0: tensor<2x4xf32>, %arg1: tensor<2x4xi1>, %arg2: tensor<1x4x4x2xf32>, %arg3: tensor<2x2x2x2xf32>, %arg4: tensor<1x2x4x4x2xf32>, %arg5: tensor<2x2x2x2x2xf32>, %arg6: tensor<1x4x4xf32>, %arg7: tensor<1x2x32xf32>, %arg8: tensor<1xf32>) {
    %0 = tosa.avg_pool2d %arg2, %arg8, %arg8 {acc_type = f32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 1, 1>} : (tensor<1x4x4x2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x2xf32>
    %1 = tosa.max_pool2d %arg2 {kernel = array<i64: 2, 2>, pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 1, 1>} : (tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32>
    %2 = tosa.conv2d %arg2, %arg3, %arg8, %arg8, %arg8 {acc_type = f32, dilation = array<i64: 1, 1>, local_bound = true, pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 1, 1>} : (tensor<1x4x4x2xf32>, tensor<2x2x2x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x2xf32>
    %3 = tosa.depthwise_conv2d %arg2, %arg3, %arg8, %arg8, %arg8 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 1, 1>} : (tensor<1x4x4x2xf32>, tensor<2x2x2x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x4xf32>
    %4 = tosa.conv3d %arg4, %arg5, %arg8, %arg8, %arg8 {acc_type = f32, dilation = array<i64: 1, 1, 1>, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>} : (tensor<1x2x4x4x2xf32>, tensor<2x2x2x2x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x3x3x2xf32>
    %5 = tosa.transpose_conv2d %arg2, %arg3, %arg8, %arg8, %arg8 {acc_type = f32, out_pad = array<i64: 0, 0, -1, 0>, stride = array<i64: 2, 2>} : (tensor<1x4x4x2xf32>, tensor<2x2x2x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x7x2xf32>
    %output_real, %output_imag = tosa.fft2d %arg6, %arg6 {inverse = true} : (tensor<1x4x4xf32>, tensor<1x4x4xf32>) -> (tensor<1x4x4xf32>, tensor<1x4x4xf32>)
    %output_real_0, %output_imag_1 = tosa.rfft2d %arg6 : (tensor<1x4x4xf32>) -> (tensor<1x4x3xf32>, tensor<1x4x3xf32>)
    %6 = tosa.matmul %arg6, %arg6, %arg8, %arg8 : (tensor<1x4x4xf32>, tensor<1x4x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4xf32>
    %7 = tosa.argmax %arg6 {axis = 1 : i32} : (tensor<1x4x4xf32>) -> tensor<1x4xi32>
    %8 = tosa.reduce_max %arg0 {axis = 1 : i32} : (tensor<2x4xf32>) -> tensor<2x1xf32>
    %9 = tosa.reduce_min %arg0 {axis = 1 : i32} : (tensor<2x4xf32>) -> tensor<2x1xf32>
    %10 = tosa.reduce_product %arg0 {axis = 1 : i32} : (tensor<2x4xf32>) -> tensor<2x1xf32>
    %11 = tosa.reduce_sum %arg0 {axis = 1 : i32} : (tensor<2x4xf32>) -> tensor<2x1xf32>
    %12 = tosa.reduce_all %arg1 {axis = 0 : i32} : (tensor<2x4xi1>) -> tensor<1x4xi1>
    %13 = tosa.reduce_any %arg1 {axis = 0 : i32} : (tensor<2x4xi1>) -> tensor<1x4xi1>
    %output_data, %output_scale = tosa.cast_to_block_scaled %arg7 {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf32>) -> (tensor<1x2x32xf4E2M1FN>, tensor<1x2x1xf8E8M0FNU>)
    %14 = tosa.cast_from_block_scaled %output_data, %output_scale {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf4E2M1FN>, tensor<1x2x1xf8E8M0FNU>) -> tensor<1x2x32xf32>
    %15 = tosa.matmul_t_block_scaled %output_data, %output_scale, %output_data, %output_scale {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf4E2M1FN>, tensor<1x2x1xf8E8M0FNU>, tensor<1x2x32xf4E2M1FN>, tensor<1x2x1xf8E8M0FNU>) -> tensor<1x2x2xf32>
    return
  }
  func.func @layout(%arg0: tensor<2x4xf32>, %arg1: tensor<1x4x4x2xf32>, %arg2: tensor<1x4x4xf32>, %arg3: tensor<1x4xi32>, %arg4: tensor<1xf32>) {
    %0 = tosa.const_shape  {values = dense<[0, 1, 1, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
    %1 = tosa.const_shape  {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %2 = tosa.const_shape  {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
    %3 = tosa.const_shape  {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
    %4 = tosa.const_shape  {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
    %5 = tosa.pad %arg0, %0, %arg4 : (tensor<2x4xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<3x5xf32>
    %6 = tosa.reshape %arg4, %2 : (tensor<1xf32>, !tosa.shape<0>) -> tensor<f32>
    %7 = tosa.slice %arg0, %1, %1 : (tensor<2x4xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2xf32>
    %8 = tosa.tile %arg0, %1 : (tensor<2x4xf32>, !tosa.shape<2>) -> tensor<2x8xf32>
    %9 = tosa.reverse %arg0 {axis = 0 : i32} : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %10 = tosa.concat %arg0, %arg0 {axis = 0 : i32} : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<4x4xf32>
    %11 = tosa.transpose %arg0 {perms = array<i32: 1, 0>} : (tensor<2x4xf32>) -> tensor<4x2xf32>
    %12 = tosa.gather %arg2, %arg3 : (tensor<1x4x4xf32>, tensor<1x4xi32>) -> tensor<1x4x4xf32>
    %13 = tosa.scatter %arg2, %arg3, %arg2 : (tensor<1x4x4xf32>, tensor<1x4xi32>, tensor<1x4x4xf32>) -> tensor<1x4x4xf32>
    %14 = tosa.resize %arg1, %3, %4, %4 {mode = BILINEAR} : (tensor<1x4x4x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x7x7x2xf32>
    %15 = tosa.add_shape %1, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    %16 = tosa.sub_shape %1, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    %17 = tosa.mul_shape %1, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    %18 = tosa.div_ceil_shape %1, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    %19 = tosa.div_floor_shape %1, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    %20 = tosa.mod_shape %1, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    %21 = tosa.max_shape %1, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    %22 = tosa.min_shape %1, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    %23 = tosa.exp2_shape %1 : (!tosa.shape<2>) -> !tosa.shape<2>
    %24 = tosa.log2_ceil_shape %1 : (!tosa.shape<2>) -> !tosa.shape<2>
    %25 = tosa.log2_floor_shape %1 : (!tosa.shape<2>) -> !tosa.shape<2>
    %26 = tosa.dim %arg0 {axis = 1 : i32} : (tensor<2x4xf32>) -> !tosa.shape<1>
    %27 = tosa.concat_shape %26, %1 : (!tosa.shape<1>, !tosa.shape<2>) -> !tosa.shape<3>
    %28 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
    %29 = tosa.slice_shape %1, %28, %28 : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<1>
    return
  }
  tosa.variable @state = dense<1.000000e+00> : tensor<2x4xf32>
  tosa.variable @blank : tensor<?x4xf32>
  func.func @control(%arg0: tensor<2x4xf32>, %arg1: tensor<i1>) {
    %0 = tosa.cond_if %arg1 (%arg2 = %arg0) : tensor<i1> (tensor<2x4xf32>) -> tensor<2x4xf32> {
    ^bb0(%arg2: tensor<2x4xf32>):
      tosa.yield %arg2 : tensor<2x4xf32>
    } else {
    ^bb0(%arg2: tensor<2x4xf32>):
      %3 = tosa.abs %arg2 : (tensor<2x4xf32>) -> tensor<2x4xf32>
      tosa.yield %3 : tensor<2x4xf32>
    }
    %1:2 = tosa.while_loop (%arg2 = %0, %arg3 = %arg1) : (tensor<2x4xf32>, tensor<i1>) -> (tensor<2x4xf32>, tensor<i1>) {
      tosa.yield %arg3 : tensor<i1>
    } do {
    ^bb0(%arg2: tensor<2x4xf32>, %arg3: tensor<i1>):
      %3 = tosa.logical_not %arg3 : (tensor<i1>) -> tensor<i1>
      tosa.yield %arg2, %3 : tensor<2x4xf32>, tensor<i1>
    }
    %2 = tosa.variable_read @state : tensor<2x4xf32>
    tosa.variable_write @blank, %2 : tensor<2x4xf32>
    return
  }
  func.func @scale(%arg0: i32, %arg1: i8) {
    %0 = tosa.apply_scale %arg0, %arg0, %arg1 {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
    return
  }
  func.func private @types(!tosa.shape<0>, tensor<32x!tosa.mxint8>)
}

