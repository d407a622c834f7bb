#map = affine_map<(d0, d1, d2) -> (d2, d0)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
#map3 = affine_map<(d0, d1, d2) -> (d0, d2)>
#map4 = affine_map<(d0, d1) -> (d0, d1)>
#map5 = affine_map<(d0, d1) -> (d1, d0)>
module {
  func.func @exp(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = linalg.exp ins(%arg0 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
  func.func @log(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = linalg.log ins(%arg0 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
  func.func @abs(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = linalg.abs ins(%arg0 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
  func.func @ceil(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = linalg.ceil ins(%arg0 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
  func.func @floor(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = linalg.floor ins(%arg0 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
  func.func @negf(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = linalg.negf ins(%arg0 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
  func.func @reciprocal(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = linalg.reciprocal ins(%arg0 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
  func.func @round(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = linalg.round ins(%arg0 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
  func.func @sqrt(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = linalg.sqrt ins(%arg0 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
  func.func @rsqrt(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = linalg.rsqrt ins(%arg0 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
  func.func @square(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = linalg.square ins(%arg0 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
  func.func @tanh(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = linalg.tanh ins(%arg0 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
  func.func @erf(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = linalg.erf ins(%arg0 : tensor<2x3xf32>) outs(%arg1 : tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
  func.func @add(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>, %arg2: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = linalg.add ins(%arg0, %arg1 : tensor<2x3xf32>, tensor<2x3xf32>) outs(%arg2 : tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
  func.func @sub(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>, %arg2: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = linalg.sub ins(%arg0, %arg1 : tensor<2x3xf32>, tensor<2x3xf32>) outs(%arg2 : tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
  func.func @mul(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>, %arg2: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = linalg.mul ins(%arg0, %arg1 : tensor<2x3xf32>, tensor<2x3xf32>) outs(%arg2 : tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
  func.func @div(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>, %arg2: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = linalg.div ins(%arg0, %arg1 : tensor<2x3xf32>, tensor<2x3xf32>) outs(%arg2 : tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
  func.func @div_unsigned(%arg0: tensor<2x3xi32>, %arg1: tensor<2x3xi32>, %arg2: tensor<2x3xi32>) -> tensor<2x3xi32> {
    %0 = linalg.div_unsigned ins(%arg0, %arg1 : tensor<2x3xi32>, tensor<2x3xi32>) outs(%arg2 : tensor<2x3xi32>) -> tensor<2x3xi32>
    return %0 : tensor<2x3xi32>
  }
  func.func @max(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>, %arg2: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = linalg.max ins(%arg0, %arg1 : tensor<2x3xf32>, tensor<2x3xf32>) outs(%arg2 : tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
  func.func @min(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>, %arg2: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = linalg.min ins(%arg0, %arg1 : tensor<2x3xf32>, tensor<2x3xf32>) outs(%arg2 : tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
  func.func @powf(%arg0: tensor<2x3xf32>, %arg1: tensor<2x3xf32>, %arg2: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = linalg.powf ins(%arg0, %arg1 : tensor<2x3xf32>, tensor<2x3xf32>) outs(%arg2 : tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
  func.func @select(%arg0: tensor<2x3xi1>, %arg1: tensor<2x3xf32>, %arg2: tensor<2x3xf32>, %arg3: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = linalg.select ins(%arg0, %arg1, %arg2 : tensor<2x3xi1>, tensor<2x3xf32>, tensor<2x3xf32>) outs(%arg3 : tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
  func.func @matmul(%arg0: tensor<3x4xf32>, %arg1: tensor<4x2xf32>, %arg2: tensor<3x2xf32>) -> tensor<3x2xf32> {
    %0 = linalg.matmul ins(%arg0, %arg1 : tensor<3x4xf32>, tensor<4x2xf32>) outs(%arg2 : tensor<3x2xf32>) -> tensor<3x2xf32>
    return %0 : tensor<3x2xf32>
  }
  func.func @batch_matmul(%arg0: tensor<2x3x4xf32>, %arg1: tensor<2x4x2xf32>, %arg2: tensor<2x3x2xf32>) -> tensor<2x3x2xf32> {
    %0 = linalg.batch_matmul ins(%arg0, %arg1 : tensor<2x3x4xf32>, tensor<2x4x2xf32>) outs(%arg2 : tensor<2x3x2xf32>) -> tensor<2x3x2xf32>
    return %0 : tensor<2x3x2xf32>
  }
  func.func @batch_reduce_matmul(%arg0: tensor<2x3x4xf32>, %arg1: tensor<2x4x2xf32>, %arg2: tensor<3x2xf32>) -> tensor<3x2xf32> {
    %0 = linalg.batch_reduce_matmul ins(%arg0, %arg1 : tensor<2x3x4xf32>, tensor<2x4x2xf32>) outs(%arg2 : tensor<3x2xf32>) -> tensor<3x2xf32>
    return %0 : tensor<3x2xf32>
  }
  func.func @dot(%arg0: tensor<4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<f32>) -> tensor<f32> {
    %0 = linalg.dot ins(%arg0, %arg1 : tensor<4xf32>, tensor<4xf32>) outs(%arg2 : tensor<f32>) -> tensor<f32>
    return %0 : tensor<f32>
  }
  func.func @matvec(%arg0: tensor<3x4xf32>, %arg1: tensor<4xf32>, %arg2: tensor<3xf32>) -> tensor<3xf32> {
    %0 = linalg.matvec ins(%arg0, %arg1 : tensor<3x4xf32>, tensor<4xf32>) outs(%arg2 : tensor<3xf32>) -> tensor<3xf32>
    return %0 : tensor<3xf32>
  }
  func.func @vecmat(%arg0: tensor<4xf32>, %arg1: tensor<4x2xf32>, %arg2: tensor<2xf32>) -> tensor<2xf32> {
    %0 = linalg.vecmat ins(%arg0, %arg1 : tensor<4xf32>, tensor<4x2xf32>) outs(%arg2 : tensor<2xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
  func.func @batch_matvec(%arg0: tensor<2x3x4xf32>, %arg1: tensor<2x4xf32>, %arg2: tensor<2x3xf32>) -> tensor<2x3xf32> {
    %0 = linalg.batch_matvec ins(%arg0, %arg1 : tensor<2x3x4xf32>, tensor<2x4xf32>) outs(%arg2 : tensor<2x3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
  func.func @batch_vecmat(%arg0: tensor<2x4xf32>, %arg1: tensor<2x4x2xf32>, %arg2: tensor<2x2xf32>) -> tensor<2x2xf32> {
    %0 = linalg.batch_vecmat ins(%arg0, %arg1 : tensor<2x4xf32>, tensor<2x4x2xf32>) outs(%arg2 : tensor<2x2xf32>) -> tensor<2x2xf32>
    return %0 : tensor<2x2xf32>
  }
  func.func @mmt4d(%arg0: tensor<3x4x2x2xf32>, %arg1: tensor<2x4x3x2xf32>, %arg2: tensor<3x2x2x3xf32>) -> tensor<3x2x2x3xf32> {
    %0 = linalg.mmt4d ins(%arg0, %arg1 : tensor<3x4x2x2xf32>, tensor<2x4x3x2xf32>) outs(%arg2 : tensor<3x2x2x3xf32>) -> tensor<3x2x2x3xf32>
    return %0 : tensor<3x2x2x3xf32>
  }
  func.func @batch_mmt4d(%arg0: tensor<2x3x4x2x2xf32>, %arg1: tensor<2x2x4x3x2xf32>, %arg2: tensor<2x3x2x2x3xf32>) -> tensor<2x3x2x2x3xf32> {
    %0 = linalg.batch_mmt4d ins(%arg0, %arg1 : tensor<2x3x4x2x2xf32>, tensor<2x2x4x3x2xf32>) outs(%arg2 : tensor<2x3x2x2x3xf32>) -> tensor<2x3x2x2x3xf32>
    return %0 : tensor<2x3x2x2x3xf32>
  }
  func.func @quantized_matmul(%arg0: tensor<3x4xi8>, %arg1: tensor<4x2xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<3x2xi32>) -> tensor<3x2xi32> {
    %0 = linalg.quantized_matmul ins(%arg0, %arg1, %arg2, %arg3 : tensor<3x4xi8>, tensor<4x2xi8>, i32, i32) outs(%arg4 : tensor<3x2xi32>) -> tensor<3x2xi32>
    return %0 : tensor<3x2xi32>
  }
  func.func @quantized_batch_matmul(%arg0: tensor<2x3x4xi8>, %arg1: tensor<2x4x2xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<2x3x2xi32>) -> tensor<2x3x2xi32> {
    %0 = linalg.quantized_batch_matmul ins(%arg0, %arg1, %arg2, %arg3 : tensor<2x3x4xi8>, tensor<2x4x2xi8>, i32, i32) outs(%arg4 : tensor<2x3x2xi32>) -> tensor<2x3x2xi32>
    return %0 : tensor<2x3x2xi32>
  }
  func.func @conv_1d(%arg0: tensor<3xf32>, %arg1: tensor<2xf32>, %arg2: tensor<2xf32>) -> tensor<2xf32> {
    %0 = linalg.conv_1d ins(%arg0, %arg1 : tensor<3xf32>, tensor<2xf32>) outs(%arg2 : tensor<2xf32>) -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
  func.func @conv_2d(%arg0: tensor<5x3xf32>, %arg1: tensor<3x2xf32>, %arg2: tensor<3x2xf32>) -> tensor<3x2xf32> {
    %0 = linalg.conv_2d ins(%arg0, %arg1 : tensor<5x3xf32>, tensor<3x2xf32>) outs(%arg2 : tensor<3x2xf32>) -> tensor<3x2xf32>
    return %0 : tensor<3x2xf32>
  }
  func.func @conv_3d(%arg0: tensor<3x5x3xf32>, %arg1: tensor<2x3x2xf32>, %arg2: tensor<2x3x2xf32>) -> tensor<2x3x2xf32> {
    %0 = linalg.conv_3d ins(%arg0, %arg1 : tensor<3x5x3xf32>, tensor<2x3x2xf32>) outs(%arg2 : tensor<2x3x2xf32>) -> tensor<2x3x2xf32>
    return %0 : tensor<2x3x2xf32>
  }
  func.func @conv_1d_nwc_wcf(%arg0: tensor<2x4x2xf32>, %arg1: tensor<2x2x3xf32>, %arg2: tensor<2x2x3xf32>) -> tensor<2x2x3xf32> {
    %0 = linalg.conv_1d_nwc_wcf {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x4x2xf32>, tensor<2x2x3xf32>) outs(%arg2 : tensor<2x2x3xf32>) -> tensor<2x2x3xf32>
    return %0 : tensor<2x2x3xf32>
  }
  func.func @conv_1d_ncw_fcw(%arg0: tensor<2x2x4xf32>, %arg1: tensor<3x2x2xf32>, %arg2: tensor<2x3x2xf32>) -> tensor<2x3x2xf32> {
    %0 = linalg.conv_1d_ncw_fcw {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x2x4xf32>, tensor<3x2x2xf32>) outs(%arg2 : tensor<2x3x2xf32>) -> tensor<2x3x2xf32>
    return %0 : tensor<2x3x2xf32>
  }
  func.func @conv_2d_nhwc_hwcf(%arg0: tensor<2x7x4x2xf32>, %arg1: tensor<3x2x2x3xf32>, %arg2: tensor<2x3x2x3xf32>) -> tensor<2x3x2x3xf32> {
    %0 = linalg.conv_2d_nhwc_hwcf {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x7x4x2xf32>, tensor<3x2x2x3xf32>) outs(%arg2 : tensor<2x3x2x3xf32>) -> tensor<2x3x2x3xf32>
    return %0 : tensor<2x3x2x3xf32>
  }
  func.func @conv_2d_nhwc_hwcf_q(%arg0: tensor<2x7x4x2xi8>, %arg1: tensor<3x2x2x3xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<2x3x2x3xi32>) -> tensor<2x3x2x3xi32> {
    %0 = linalg.conv_2d_nhwc_hwcf_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : tensor<2x7x4x2xi8>, tensor<3x2x2x3xi8>, i32, i32) outs(%arg4 : tensor<2x3x2x3xi32>) -> tensor<2x3x2x3xi32>
    return %0 : tensor<2x3x2x3xi32>
  }
  func.func @conv_2d_nhwc_fhwc(%arg0: tensor<2x7x4x2xf32>, %arg1: tensor<3x3x2x2xf32>, %arg2: tensor<2x3x2x3xf32>) -> tensor<2x3x2x3xf32> {
    %0 = linalg.conv_2d_nhwc_fhwc {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x7x4x2xf32>, tensor<3x3x2x2xf32>) outs(%arg2 : tensor<2x3x2x3xf32>) -> tensor<2x3x2x3xf32>
    return %0 : tensor<2x3x2x3xf32>
  }
  func.func @conv_2d_nhwc_fhwc_q(%arg0: tensor<2x7x4x2xi8>, %arg1: tensor<3x3x2x2xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<2x3x2x3xi32>) -> tensor<2x3x2x3xi32> {
    %0 = linalg.conv_2d_nhwc_fhwc_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : tensor<2x7x4x2xi8>, tensor<3x3x2x2xi8>, i32, i32) outs(%arg4 : tensor<2x3x2x3xi32>) -> tensor<2x3x2x3xi32>
    return %0 : tensor<2x3x2x3xi32>
  }
  func.func @conv_2d_nchw_fchw(%arg0: tensor<2x2x7x4xf32>, %arg1: tensor<3x2x3x2xf32>, %arg2: tensor<2x3x3x2xf32>) -> tensor<2x3x3x2xf32> {
    %0 = linalg.conv_2d_nchw_fchw {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x2x7x4xf32>, tensor<3x2x3x2xf32>) outs(%arg2 : tensor<2x3x3x2xf32>) -> tensor<2x3x3x2xf32>
    return %0 : tensor<2x3x3x2xf32>
  }
  func.func @conv_2d_nchw_fchw_q(%arg0: tensor<2x2x7x4xi8>, %arg1: tensor<3x2x3x2xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<2x3x3x2xi32>) -> tensor<2x3x3x2xi32> {
    %0 = linalg.conv_2d_nchw_fchw_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : tensor<2x2x7x4xi8>, tensor<3x2x3x2xi8>, i32, i32) outs(%arg4 : tensor<2x3x3x2xi32>) -> tensor<2x3x3x2xi32>
    return %0 : tensor<2x3x3x2xi32>
  }
  func.func @conv_2d_ngchw_fgchw(%arg0: tensor<2x2x2x7x4xf32>, %arg1: tensor<3x2x2x3x2xf32>, %arg2: tensor<2x2x3x3x2xf32>) -> tensor<2x2x3x3x2xf32> {
    %0 = linalg.conv_2d_ngchw_fgchw {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x2x2x7x4xf32>, tensor<3x2x2x3x2xf32>) outs(%arg2 : tensor<2x2x3x3x2xf32>) -> tensor<2x2x3x3x2xf32>
    return %0 : tensor<2x2x3x3x2xf32>
  }
  func.func @conv_2d_ngchw_gfchw(%arg0: tensor<2x2x2x7x4xf32>, %arg1: tensor<2x3x2x3x2xf32>, %arg2: tensor<2x2x3x3x2xf32>) -> tensor<2x2x3x3x2xf32> {
    %0 = linalg.conv_2d_ngchw_gfchw {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x2x2x7x4xf32>, tensor<2x3x2x3x2xf32>) outs(%arg2 : tensor<2x2x3x3x2xf32>) -> tensor<2x2x3x3x2xf32>
    return %0 : tensor<2x2x3x3x2xf32>
  }
  func.func @conv_2d_ngchw_gfchw_q(%arg0: tensor<2x2x2x7x4xi8>, %arg1: tensor<2x3x2x3x2xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<2x2x3x3x2xi32>) -> tensor<2x2x3x3x2xi32> {
    %0 = linalg.conv_2d_ngchw_gfchw_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : tensor<2x2x2x7x4xi8>, tensor<2x3x2x3x2xi8>, i32, i32) outs(%arg4 : tensor<2x2x3x3x2xi32>) -> tensor<2x2x3x3x2xi32>
    return %0 : tensor<2x2x3x3x2xi32>
  }
  func.func @conv_2d_nhwgc_gfhwc(%arg0: tensor<2x7x4x2x2xf32>, %arg1: tensor<2x3x3x2x2xf32>, %arg2: tensor<2x3x2x2x3xf32>) -> tensor<2x3x2x2x3xf32> {
    %0 = linalg.conv_2d_nhwgc_gfhwc {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x7x4x2x2xf32>, tensor<2x3x3x2x2xf32>) outs(%arg2 : tensor<2x3x2x2x3xf32>) -> tensor<2x3x2x2x3xf32>
    return %0 : tensor<2x3x2x2x3xf32>
  }
  func.func @conv_2d_nhwgc_gfhwc_q(%arg0: tensor<2x7x4x2x2xi8>, %arg1: tensor<2x3x3x2x2xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<2x3x2x2x3xi32>) -> tensor<2x3x2x2x3xi32> {
    %0 = linalg.conv_2d_nhwgc_gfhwc_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : tensor<2x7x4x2x2xi8>, tensor<2x3x3x2x2xi8>, i32, i32) outs(%arg4 : tensor<2x3x2x2x3xi32>) -> tensor<2x3x2x2x3xi32>
    return %0 : tensor<2x3x2x2x3xi32>
  }
  func.func @conv_3d_ndhwc_dhwcf(%arg0: tensor<2x4x7x4x2xf32>, %arg1: tensor<2x3x2x2x3xf32>, %arg2: tensor<2x2x3x2x3xf32>) -> tensor<2x2x3x2x3xf32> {
    %0 = linalg.conv_3d_ndhwc_dhwcf {dilations = dense<[1, 2, 1]> : tensor<3xi64>, strides = dense<[2, 1, 2]> : tensor<3xi64>} ins(%arg0, %arg1 : tensor<2x4x7x4x2xf32>, tensor<2x3x2x2x3xf32>) outs(%arg2 : tensor<2x2x3x2x3xf32>) -> tensor<2x2x3x2x3xf32>
    return %0 : tensor<2x2x3x2x3xf32>
  }
  func.func @conv_3d_ndhwc_dhwcf_q(%arg0: tensor<2x4x7x4x2xi8>, %arg1: tensor<2x3x2x2x3xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<2x2x3x2x3xi32>) -> tensor<2x2x3x2x3xi32> {
    %0 = linalg.conv_3d_ndhwc_dhwcf_q {dilations = dense<[1, 2, 1]> : tensor<3xi64>, strides = dense<[2, 1, 2]> : tensor<3xi64>} ins(%arg0, %arg1, %arg2, %arg3 : tensor<2x4x7x4x2xi8>, tensor<2x3x2x2x3xi8>, i32, i32) outs(%arg4 : tensor<2x2x3x2x3xi32>) -> tensor<2x2x3x2x3xi32>
    return %0 : tensor<2x2x3x2x3xi32>
  }
  func.func @conv_3d_ncdhw_fcdhw(%arg0: tensor<2x2x4x7x4xf32>, %arg1: tensor<3x2x2x3x2xf32>, %arg2: tensor<2x3x2x3x2xf32>) -> tensor<2x3x2x3x2xf32> {
    %0 = linalg.conv_3d_ncdhw_fcdhw {dilations = dense<[1, 2, 1]> : tensor<3xi64>, strides = dense<[2, 1, 2]> : tensor<3xi64>} ins(%arg0, %arg1 : tensor<2x2x4x7x4xf32>, tensor<3x2x2x3x2xf32>) outs(%arg2 : tensor<2x3x2x3x2xf32>) -> tensor<2x3x2x3x2xf32>
    return %0 : tensor<2x3x2x3x2xf32>
  }
  func.func @depthwise_conv_1d_nwc_wc(%arg0: tensor<2x4x2xf32>, %arg1: tensor<2x2xf32>, %arg2: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
    %0 = linalg.depthwise_conv_1d_nwc_wc {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x4x2xf32>, tensor<2x2xf32>) outs(%arg2 : tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
    return %0 : tensor<2x2x2xf32>
  }
  func.func @depthwise_conv_1d_ncw_cw(%arg0: tensor<2x2x4xf32>, %arg1: tensor<2x2xf32>, %arg2: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
    %0 = linalg.depthwise_conv_1d_ncw_cw {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x2x4xf32>, tensor<2x2xf32>) outs(%arg2 : tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
    return %0 : tensor<2x2x2xf32>
  }
  func.func @depthwise_conv_1d_nwc_wcm(%arg0: tensor<2x4x2xf32>, %arg1: tensor<2x2x3xf32>, %arg2: tensor<2x2x2x3xf32>) -> tensor<2x2x2x3xf32> {
    %0 = linalg.depthwise_conv_1d_nwc_wcm {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x4x2xf32>, tensor<2x2x3xf32>) outs(%arg2 : tensor<2x2x2x3xf32>) -> tensor<2x2x2x3xf32>
    return %0 : tensor<2x2x2x3xf32>
  }
  func.func @depthwise_conv_2d_nhwc_hwc(%arg0: tensor<2x7x4x2xf32>, %arg1: tensor<3x2x2xf32>, %arg2: tensor<2x3x2x2xf32>) -> tensor<2x3x2x2xf32> {
    %0 = linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x7x4x2xf32>, tensor<3x2x2xf32>) outs(%arg2 : tensor<2x3x2x2xf32>) -> tensor<2x3x2x2xf32>
    return %0 : tensor<2x3x2x2xf32>
  }
  func.func @depthwise_conv_2d_nhwc_hwc_q(%arg0: tensor<2x7x4x2xi8>, %arg1: tensor<3x2x2xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<2x3x2x2xi32>) -> tensor<2x3x2x2xi32> {
    %0 = linalg.depthwise_conv_2d_nhwc_hwc_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : tensor<2x7x4x2xi8>, tensor<3x2x2xi8>, i32, i32) outs(%arg4 : tensor<2x3x2x2xi32>) -> tensor<2x3x2x2xi32>
    return %0 : tensor<2x3x2x2xi32>
  }
  func.func @depthwise_conv_2d_nchw_chw(%arg0: tensor<2x2x7x4xf32>, %arg1: tensor<2x3x2xf32>, %arg2: tensor<2x2x3x2xf32>) -> tensor<2x2x3x2xf32> {
    %0 = linalg.depthwise_conv_2d_nchw_chw {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x2x7x4xf32>, tensor<2x3x2xf32>) outs(%arg2 : tensor<2x2x3x2xf32>) -> tensor<2x2x3x2xf32>
    return %0 : tensor<2x2x3x2xf32>
  }
  func.func @depthwise_conv_2d_nhwc_hwcm(%arg0: tensor<2x7x4x2xf32>, %arg1: tensor<3x2x2x3xf32>, %arg2: tensor<2x3x2x2x3xf32>) -> tensor<2x3x2x2x3xf32> {
    %0 = linalg.depthwise_conv_2d_nhwc_hwcm {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x7x4x2xf32>, tensor<3x2x2x3xf32>) outs(%arg2 : tensor<2x3x2x2x3xf32>) -> tensor<2x3x2x2x3xf32>
    return %0 : tensor<2x3x2x2x3xf32>
  }
  func.func @depthwise_conv_2d_nhwc_hwcm_q(%arg0: tensor<2x7x4x2xi8>, %arg1: tensor<3x2x2x3xi8>, %arg2: i32, %arg3: i32, %arg4: tensor<2x3x2x2x3xi32>) -> tensor<2x3x2x2x3xi32> {
    %0 = linalg.depthwise_conv_2d_nhwc_hwcm_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1, %arg2, %arg3 : tensor<2x7x4x2xi8>, tensor<3x2x2x3xi8>, i32, i32) outs(%arg4 : tensor<2x3x2x2x3xi32>) -> tensor<2x3x2x2x3xi32>
    return %0 : tensor<2x3x2x2x3xi32>
  }
  func.func @depthwise_conv_3d_ndhwc_dhwc(%arg0: tensor<2x4x7x4x2xf32>, %arg1: tensor<2x3x2x2xf32>, %arg2: tensor<2x2x3x2x2xf32>) -> tensor<2x2x3x2x2xf32> {
    %0 = linalg.depthwise_conv_3d_ndhwc_dhwc {dilations = dense<[1, 2, 1]> : tensor<3xi64>, strides = dense<[2, 1, 2]> : tensor<3xi64>} ins(%arg0, %arg1 : tensor<2x4x7x4x2xf32>, tensor<2x3x2x2xf32>) outs(%arg2 : tensor<2x2x3x2x2xf32>) -> tensor<2x2x3x2x2xf32>
    return %0 : tensor<2x2x3x2x2xf32>
  }
  func.func @depthwise_conv_3d_ncdhw_cdhw(%arg0: tensor<2x2x4x7x4xf32>, %arg1: tensor<2x2x3x2xf32>, %arg2: tensor<2x2x2x3x2xf32>) -> tensor<2x2x2x3x2xf32> {
    %0 = linalg.depthwise_conv_3d_ncdhw_cdhw {dilations = dense<[1, 2, 1]> : tensor<3xi64>, strides = dense<[2, 1, 2]> : tensor<3xi64>} ins(%arg0, %arg1 : tensor<2x2x4x7x4xf32>, tensor<2x2x3x2xf32>) outs(%arg2 : tensor<2x2x2x3x2xf32>) -> tensor<2x2x2x3x2xf32>
    return %0 : tensor<2x2x2x3x2xf32>
  }
  func.func @depthwise_conv_3d_ndhwc_dhwcm(%arg0: tensor<2x4x7x4x2xf32>, %arg1: tensor<2x3x2x2x3xf32>, %arg2: tensor<2x2x3x2x2x3xf32>) -> tensor<2x2x3x2x2x3xf32> {
    %0 = linalg.depthwise_conv_3d_ndhwc_dhwcm {dilations = dense<[1, 2, 1]> : tensor<3xi64>, strides = dense<[2, 1, 2]> : tensor<3xi64>} ins(%arg0, %arg1 : tensor<2x4x7x4x2xf32>, tensor<2x3x2x2x3xf32>) outs(%arg2 : tensor<2x2x3x2x2x3xf32>) -> tensor<2x2x3x2x2x3xf32>
    return %0 : tensor<2x2x3x2x2x3xf32>
  }
  func.func @pooling_nwc_sum(%arg0: tensor<2x4x2xf32>, %arg1: tensor<2xf32>, %arg2: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
    %0 = linalg.pooling_nwc_sum {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x4x2xf32>, tensor<2xf32>) outs(%arg2 : tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
    return %0 : tensor<2x2x2xf32>
  }
  func.func @pooling_nwc_max(%arg0: tensor<2x4x2xf32>, %arg1: tensor<2xf32>, %arg2: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
    %0 = linalg.pooling_nwc_max {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x4x2xf32>, tensor<2xf32>) outs(%arg2 : tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
    return %0 : tensor<2x2x2xf32>
  }
  func.func @pooling_nwc_min(%arg0: tensor<2x4x2xf32>, %arg1: tensor<2xf32>, %arg2: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
    %0 = linalg.pooling_nwc_min {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x4x2xf32>, tensor<2xf32>) outs(%arg2 : tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
    return %0 : tensor<2x2x2xf32>
  }
  func.func @pooling_nwc_max_unsigned(%arg0: tensor<2x4x2xi8>, %arg1: tensor<2xi8>, %arg2: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
    %0 = linalg.pooling_nwc_max_unsigned {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x4x2xi8>, tensor<2xi8>) outs(%arg2 : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
    return %0 : tensor<2x2x2xi32>
  }
  func.func @pooling_nwc_min_unsigned(%arg0: tensor<2x4x2xi8>, %arg1: tensor<2xi8>, %arg2: tensor<2x2x2xi32>) -> tensor<2x2x2xi32> {
    %0 = linalg.pooling_nwc_min_unsigned {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x4x2xi8>, tensor<2xi8>) outs(%arg2 : tensor<2x2x2xi32>) -> tensor<2x2x2xi32>
    return %0 : tensor<2x2x2xi32>
  }
  func.func @pooling_ncw_sum(%arg0: tensor<2x2x4xf32>, %arg1: tensor<2xf32>, %arg2: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
    %0 = linalg.pooling_ncw_sum {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x2x4xf32>, tensor<2xf32>) outs(%arg2 : tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
    return %0 : tensor<2x2x2xf32>
  }
  func.func @pooling_ncw_max(%arg0: tensor<2x2x4xf32>, %arg1: tensor<2xf32>, %arg2: tensor<2x2x2xf32>) -> tensor<2x2x2xf32> {
    %0 = linalg.pooling_ncw_max {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x2x4xf32>, tensor<2xf32>) outs(%arg2 : tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
    return %0 : tensor<2x2x2xf32>
  }
  func.func @pooling_nhwc_sum(%arg0: tensor<2x7x4x2xf32>, %arg1: tensor<3x2xf32>, %arg2: tensor<2x3x2x2xf32>) -> tensor<2x3x2x2xf32> {
    %0 = linalg.pooling_nhwc_sum {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x7x4x2xf32>, tensor<3x2xf32>) outs(%arg2 : tensor<2x3x2x2xf32>) -> tensor<2x3x2x2xf32>
    return %0 : tensor<2x3x2x2xf32>
  }
  func.func @pooling_nhwc_max(%arg0: tensor<2x7x4x2xf32>, %arg1: tensor<3x2xf32>, %arg2: tensor<2x3x2x2xf32>) -> tensor<2x3x2x2xf32> {
    %0 = linalg.pooling_nhwc_max {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x7x4x2xf32>, tensor<3x2xf32>) outs(%arg2 : tensor<2x3x2x2xf32>) -> tensor<2x3x2x2xf32>
    return %0 : tensor<2x3x2x2xf32>
  }
  func.func @pooling_nhwc_min(%arg0: tensor<2x7x4x2xf32>, %arg1: tensor<3x2xf32>, %arg2: tensor<2x3x2x2xf32>) -> tensor<2x3x2x2xf32> {
    %0 = linalg.pooling_nhwc_min {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x7x4x2xf32>, tensor<3x2xf32>) outs(%arg2 : tensor<2x3x2x2xf32>) -> tensor<2x3x2x2xf32>
    return %0 : tensor<2x3x2x2xf32>
  }
  func.func @pooling_nhwc_max_unsigned(%arg0: tensor<2x7x4x2xi8>, %arg1: tensor<3x2xi8>, %arg2: tensor<2x3x2x2xi32>) -> tensor<2x3x2x2xi32> {
    %0 = linalg.pooling_nhwc_max_unsigned {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x7x4x2xi8>, tensor<3x2xi8>) outs(%arg2 : tensor<2x3x2x2xi32>) -> tensor<2x3x2x2xi32>
    return %0 : tensor<2x3x2x2xi32>
  }
  func.func @pooling_nhwc_min_unsigned(%arg0: tensor<2x7x4x2xi8>, %arg1: tensor<3x2xi8>, %arg2: tensor<2x3x2x2xi32>) -> tensor<2x3x2x2xi32> {
    %0 = linalg.pooling_nhwc_min_unsigned {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x7x4x2xi8>, tensor<3x2xi8>) outs(%arg2 : tensor<2x3x2x2xi32>) -> tensor<2x3x2x2xi32>
    return %0 : tensor<2x3x2x2xi32>
  }
  func.func @pooling_nchw_sum(%arg0: tensor<2x2x7x4xf32>, %arg1: tensor<3x2xf32>, %arg2: tensor<2x2x3x2xf32>) -> tensor<2x2x3x2xf32> {
    %0 = linalg.pooling_nchw_sum {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x2x7x4xf32>, tensor<3x2xf32>) outs(%arg2 : tensor<2x2x3x2xf32>) -> tensor<2x2x3x2xf32>
    return %0 : tensor<2x2x3x2xf32>
  }
  func.func @pooling_nchw_max(%arg0: tensor<2x2x7x4xf32>, %arg1: tensor<3x2xf32>, %arg2: tensor<2x2x3x2xf32>) -> tensor<2x2x3x2xf32> {
    %0 = linalg.pooling_nchw_max {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x2x7x4xf32>, tensor<3x2xf32>) outs(%arg2 : tensor<2x2x3x2xf32>) -> tensor<2x2x3x2xf32>
    return %0 : tensor<2x2x3x2xf32>
  }
  func.func @pooling_ndhwc_sum(%arg0: tensor<2x4x7x4x2xf32>, %arg1: tensor<2x3x2xf32>, %arg2: tensor<2x2x3x2x2xf32>) -> tensor<2x2x3x2x2xf32> {
    %0 = linalg.pooling_ndhwc_sum {dilations = dense<[1, 2, 1]> : tensor<3xi64>, strides = dense<[2, 1, 2]> : tensor<3xi64>} ins(%arg0, %arg1 : tensor<2x4x7x4x2xf32>, tensor<2x3x2xf32>) outs(%arg2 : tensor<2x2x3x2x2xf32>) -> tensor<2x2x3x2x2xf32>
    return %0 : tensor<2x2x3x2x2xf32>
  }
  func.func @pooling_ndhwc_max(%arg0: tensor<2x4x7x4x2xf32>, %arg1: tensor<2x3x2xf32>, %arg2: tensor<2x2x3x2x2xf32>) -> tensor<2x2x3x2x2xf32> {
    %0 = linalg.pooling_ndhwc_max {dilations = dense<[1, 2, 1]> : tensor<3xi64>, strides = dense<[2, 1, 2]> : tensor<3xi64>} ins(%arg0, %arg1 : tensor<2x4x7x4x2xf32>, tensor<2x3x2xf32>) outs(%arg2 : tensor<2x2x3x2x2xf32>) -> tensor<2x2x3x2x2xf32>
    return %0 : tensor<2x2x3x2x2xf32>
  }
  func.func @pooling_ndhwc_min(%arg0: tensor<2x4x7x4x2xf32>, %arg1: tensor<2x3x2xf32>, %arg2: tensor<2x2x3x2x2xf32>) -> tensor<2x2x3x2x2xf32> {
    %0 = linalg.pooling_ndhwc_min {dilations = dense<[1, 2, 1]> : tensor<3xi64>, strides = dense<[2, 1, 2]> : tensor<3xi64>} ins(%arg0, %arg1 : tensor<2x4x7x4x2xf32>, tensor<2x3x2xf32>) outs(%arg2 : tensor<2x2x3x2x2xf32>) -> tensor<2x2x3x2x2xf32>
    return %0 : tensor<2x2x3x2x2xf32>
  }
  func.func @syntax(%arg0: tensor<4x4xf32>, %arg1: tensor<4x4xi8>, %arg2: memref<4x4xf32>, %arg3: f64, %arg4: i32, %arg5: tensor<4xf32>, %arg6: tensor<1x4x4xf32>, %arg7: tensor<4x4xi1>) {
    %0 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>, tag} ins(%arg1, %arg0 : tensor<4x4xi8>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %1 = linalg.matmul indexing_maps = [#map, #map1, #map2] {tag} ins(%arg0, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %2 = linalg.contract indexing_maps = [#map3, #map1, #map2] {cast = #linalg.type_fn<cast_signed>} ins(%arg0, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %3 = linalg.elementwise kind=#linalg.elementwise_kind<reciprocal> {tag} ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %4 = linalg.elementwise kind=#linalg.elementwise_kind<select> indexing_maps = [#map4, #map5, #map4, #map4] ins(%arg7, %arg0, %arg0 : tensor<4x4xi1>, tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %5 = linalg.fill_rng_2d ins(%arg3, %arg3, %arg4 : f64, f64, i32) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %mapped = linalg.map { arith.addf {fastmath = #arith.fastmath<fast>} } ins(%arg0, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) {tag}
    %mapped_0 = linalg.map ins(%arg0, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) {tag}
      (%in: f32, %in_3: f32, %init: f32) {
        %13 = arith.subf %in_3, %in : f32
        linalg.yield %13 : f32
      }
    %reduced = linalg.reduce { arith.subf } ins(%arg0 : tensor<4x4xf32>) outs(%arg5 : tensor<4xf32>) dimensions = [0]  {tag}
    %reduced_1 = linalg.reduce ins(%arg0 : tensor<4x4xf32>) outs(%arg5 : tensor<4xf32>) dimensions = [0] 
      (%in: f32, %init: f32) {
        %13 = arith.subf %in, %init : f32
        linalg.yield %13 {a} : f32
      }
    %transposed = linalg.transpose ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) permutation = [1, 0]  {tag}
    %broadcasted = linalg.broadcast ins(%arg5 : tensor<4xf32>) outs(%arg0 : tensor<4x4xf32>) dimensions = [1] 
    linalg.copy {tag} ins(%arg2 : memref<4x4xf32>) outs(%arg2 : memref<4x4xf32>)
    %6 = linalg.batch_reduce_matmul {tag} ins(%arg6, %arg6 : tensor<1x4x4xf32>, tensor<1x4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %7 = linalg.conv_1d_nwc_wcf {tag} ins(%arg6, %arg6 : tensor<1x4x4xf32>, tensor<1x4x4xf32>) outs(%arg6 : tensor<1x4x4xf32>) -> tensor<1x4x4xf32>
    %8 = linalg.generic {doc = "a", indexing_maps = [#map4], iterator_types = ["parallel", "parallel"]} outs(%arg0 : tensor<4x4xf32>) attrs =  {tag, zone} {
    ^bb0(%out: f32):
      linalg.yield %out : f32
    } -> tensor<4x4xf32>
    %9 = linalg.softmax {tag} dimension(1) ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %10 = linalg.square ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %11 = linalg.select ins(%arg7, %arg0, %arg0 : tensor<4x4xi1>, tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %12 = linalg.matvec ins(%arg0, %arg5 : tensor<4x4xf32>, tensor<4xf32>) outs(%arg5 : tensor<4xf32>) -> tensor<4xf32>
    %mapped_2 = linalg.map outs(%arg0 : tensor<4x4xf32>)
      (%init: f32) {
        linalg.yield %init : f32
      }
    return
  }
  func.func @relayout(%arg0: tensor<5x?xf32>, %arg1: tensor<?x3x2x?xf32>, %arg2: f32, %arg3: index, %arg4: memref<4xf32>) {
    %pack = linalg.pack %arg0 padding_value(%arg2 : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, %arg3] into %arg1 : tensor<5x?xf32> -> tensor<?x3x2x?xf32>
    %unpack = linalg.unpack %pack outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, %arg3] into %arg0 {tag} : tensor<?x3x2x?xf32> -> tensor<5x?xf32>
    linalg.softmax dimension(0) ins(%arg4 : memref<4xf32>) outs(%arg4 : memref<4xf32>)
    linalg.fill ins(%arg2 : f32) outs(%arg4 : memref<4xf32>)
    return
  }
  func.func @winograd(%arg0: tensor<2x3x3x5xf32>, %arg1: tensor<6x6x5x2xf32>, %arg2: tensor<1x10x6x5xf32>, %arg3: tensor<6x6x2x1x1x5xf32>, %arg4: tensor<1x8x4x5xf32>) {
    %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%arg0 : tensor<2x3x3x5xf32>) outs(%arg1 : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
    %1 = linalg.winograd_input_transform fmr(F_4_3) ins(%arg2 : tensor<1x10x6x5xf32>) outs(%arg3 : tensor<6x6x2x1x1x5xf32>) -> tensor<6x6x2x1x1x5xf32>
    %2 = linalg.winograd_output_transform fmr(F_4_3) ins(%arg3 : tensor<6x6x2x1x1x5xf32>) outs(%arg4 : tensor<1x8x4x5xf32>) -> tensor<1x8x4x5xf32>
    return
  }
  func.func @conversions(%arg0: tensor<4xf32>, %arg1: tensor<4xi8>, %arg2: tensor<4xcomplex<f32>>, %arg3: tensor<4xcomplex<f64>>, %arg4: tensor<4xi1>, %arg5: tensor<i1>, %arg6: tensor<complex<f64>>) {
    %0 = linalg.copy ins(%arg0 : tensor<4xf32>) outs(%arg1 : tensor<4xi8>) -> tensor<4xi8>
    %1 = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg1 : tensor<4xi8>) outs(%arg2 : tensor<4xcomplex<f32>>) -> tensor<4xcomplex<f32>>
    %2 = linalg.dot ins(%arg4, %arg4 : tensor<4xi1>, tensor<4xi1>) outs(%arg5 : tensor<i1>) -> tensor<i1>
    %3 = linalg.copy ins(%arg2 : tensor<4xcomplex<f32>>) outs(%arg3 : tensor<4xcomplex<f64>>) -> tensor<4xcomplex<f64>>
    %4 = linalg.dot ins(%arg3, %arg3 : tensor<4xcomplex<f64>>, tensor<4xcomplex<f64>>) outs(%arg6 : tensor<complex<f64>>) -> tensor<complex<f64>>
    return
  }
}

