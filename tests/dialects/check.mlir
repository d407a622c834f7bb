module {
  func.func @all(%arg0: tensor<2xf32>) {
    check.expect_eq %arg0, %arg0 : tensor<2xf32>
    check.expect_eq_const %arg0, dense<1.000000e+00> : tensor<2xf32>
    check.expect_almost_eq %arg0, %arg0, tolerance = 5.000000e-01 : tensor<2xf32>
    check.expect_almost_eq_const %arg0, dense<[1.000000e+00, 2.000000e+00]> : tensor<2xf32>
    check.expect_close %arg0, %arg0, max_ulp_difference = 3, min_ulp_difference = 1 : tensor<2xf32>, tensor<2xf32>
    check.expect_serialized_eq %arg0, probe_id = "first", iter = 2 : tensor<2xf32>
    return
  }
}
