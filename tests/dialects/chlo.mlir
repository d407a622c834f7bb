module {
  func.func @all(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>, %arg2: tensor<f32>, %arg3: tensor<2x3xi32>, %arg4: tensor<i32>, %arg5: tensor<i1>, %arg6: tensor<2xi32>, %arg7: tensor<2x3xcomplex<f32>>, %arg8: tensor<3x3xf32>) {
    %0 = chlo.acos %arg0 : tensor<2x3xf32> -> tensor<2x3xf32>
    %1 = chlo.acosh %arg0 : tensor<2x3xf32> -> tensor<2x3xf32>
    %2 = chlo.asin %arg0 : tensor<2x3xf32> -> tensor<2x3xf32>
    %3 = chlo.asinh %arg0 : tensor<2x3xf32> -> tensor<2x3xf32>
    %4 = chlo.atan %arg0 : tensor<2x3xf32> -> tensor<2x3xf32>
    %5 = chlo.atanh %arg0 : tensor<2x3xf32> -> tensor<2x3xf32>
    %6 = chlo.cosh %arg0 : tensor<2x3xf32> -> tensor<2x3xf32>
    %7 = chlo.sinh %arg0 : tensor<2x3xf32> -> tensor<2x3xf32>
    %8 = chlo.tan %arg0 : tensor<2x3xf32> -> tensor<2x3xf32>
    %9 = chlo.square %arg0 : tensor<2x3xf32> -> tensor<2x3xf32>
    %10 = chlo.conj %arg0 : tensor<2x3xf32> -> tensor<2x3xf32>
    %11 = chlo.bessel_i1e %arg0 : tensor<2x3xf32> -> tensor<2x3xf32>
    %12 = chlo.erf %arg0 : tensor<2x3xf32> -> tensor<2x3xf32>
    %13 = chlo.erfc %arg0 : tensor<2x3xf32> -> tensor<2x3xf32>
    %14 = chlo.erf_inv %arg0 : tensor<2x3xf32> -> tensor<2x3xf32>
    %15 = chlo.lgamma %arg0 : tensor<2x3xf32> -> tensor<2x3xf32>
    %16 = chlo.digamma %arg0 : tensor<2x3xf32> -> tensor<2x3xf32>
    %17 = chlo.is_inf %arg0 : tensor<2x3xf32> -> tensor<2x3xi1>
    %18 = chlo.is_neg_inf %arg0 : tensor<2x3xf32> -> tensor<2x3xi1>
    %19 = chlo.is_pos_inf %arg0 : tensor<2x3xf32> -> tensor<2x3xi1>
    %20 = chlo.next_after %arg0, %arg0 : tensor<2x3xf32>, tensor<2x3xf32> -> tensor<2x3xf32>
    %21 = chlo.polygamma %arg0, %arg0 : tensor<2x3xf32>, tensor<2x3xf32> -> tensor<2x3xf32>
    %22 = chlo.zeta %arg0, %arg0 : tensor<2x3xf32>, tensor<2x3xf32> -> tensor<2x3xf32>
    %23 = chlo._asin_acos_kernel %arg7 : tensor<2x3xcomplex<f32>> -> tensor<2x3xcomplex<f32>>
    %24 = chlo.broadcast_subtract %arg0, %arg1 : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %25 = chlo.broadcast_multiply %arg0, %arg1 : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %26 = chlo.broadcast_divide %arg0, %arg1 : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %27 = chlo.broadcast_remainder %arg0, %arg1 : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %28 = chlo.broadcast_power %arg0, %arg1 : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %29 = chlo.broadcast_maximum %arg0, %arg1 : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %30 = chlo.broadcast_minimum %arg0, %arg1 : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %31 = chlo.broadcast_atan2 %arg0, %arg1 : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %32 = chlo.broadcast_next_after %arg0, %arg1 : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %33 = chlo.broadcast_polygamma %arg0, %arg1 : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %34 = chlo.broadcast_zeta %arg0, %arg1 : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %35 = chlo.broadcast_and %arg3, %arg4 : (tensor<2x3xi32>, tensor<i32>) -> tensor<2x3xi32>
    %36 = chlo.broadcast_or %arg3, %arg4 : (tensor<2x3xi32>, tensor<i32>) -> tensor<2x3xi32>
    %37 = chlo.broadcast_xor %arg3, %arg4 : (tensor<2x3xi32>, tensor<i32>) -> tensor<2x3xi32>
    %38 = chlo.broadcast_shift_left %arg3, %arg4 : (tensor<2x3xi32>, tensor<i32>) -> tensor<2x3xi32>
    %39 = chlo.broadcast_shift_right_arithmetic %arg3, %arg4 : (tensor<2x3xi32>, tensor<i32>) -> tensor<2x3xi32>
    %40 = chlo.broadcast_shift_right_logical %arg3, %arg4 : (tensor<2x3xi32>, tensor<i32>) -> tensor<2x3xi32>
    %41 = chlo.broadcast_add %arg3, %arg6 {broadcast_dimensions = array<i64: 0>} : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<2x3xi32>
    %42 = chlo.broadcast_complex %arg0, %arg2 : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xcomplex<f32>>
    %43 = chlo.broadcast_compare %arg0, %arg1 {compare_type = #chlo<comparison_type FLOAT>, comparison_direction = #chlo<comparison_direction GT>} : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xi1>
    %44 = chlo.broadcast_select %arg5, %arg0, %arg1 : (tensor<i1>, tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %45 = chlo.constant dense<1> : tensor<i32>
    %46 = "chlo.constant_like"(%arg0) <{value = 2.000000e+00 : f32}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %values, %indices = chlo.top_k(%arg0, k = 2) : tensor<2x3xf32> -> (tensor<2x2xf32>, tensor<2x2xi32>)
    %47 = "chlo.ragged_dot"(%arg0, %arg8, %arg6) <{precision_config = [#chlo<precision HIGH>], ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0], lhs_ragged_dimensions = [1]>}> : (tensor<2x3xf32>, tensor<3x3xf32>, tensor<2xi32>) -> tensor<2x2x3xf32>
    return
  }
}
