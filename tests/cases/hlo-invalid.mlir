// flags: --split-input-file --verify-diagnostics
func.func @f(%m: tensor<2x3xf32>, %v: tensor<3xf32>) {
  // expected-error @below {{requires operands of one shape}}
  %0 = stablehlo.add %m, %v : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @f(%m: tensor<2x3xf32>) {
  // expected-error @below {{expects a result of type}}
  %0 = stablehlo.transpose %m, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @f(%m: tensor<2x3xf32>) {
  // expected-error @below {{uses dimension 0 again in permutation}}
  %0 = stablehlo.transpose %m, dims = [0, 0] : (tensor<2x3xf32>) -> tensor<2x2xf32>
  return
}
// -----
func.func @f(%v: tensor<3xf32>) {
  // expected-error @below {{must be written as dense<...>}}
  %0 = "mhlo.reverse"(%v) {dimensions = array<i64: 0>} : (tensor<3xf32>) -> tensor<3xf32>
  return
}
// -----
func.func @f(%v: tensor<3xf32>) {
  // expected-error @below {{a list of i64}}
  %0 = "mhlo.reverse"(%v) {dimensions = dense<0> : tensor<99999999999xi64>} : (tensor<3xf32>) -> tensor<3xf32>
  return
}
// -----
func.func @f(%v: tensor<3xf32>) {
  // expected-error @below {{cannot take the range 1:4:1}}
  %0 = stablehlo.slice %v [1:4] : (tensor<3xf32>) -> tensor<3xf32>
  return
}
// -----
func.func @f(%v: tensor<3xf32>, %s: tensor<f32>) {
  // expected-error @below {{requires sizes that are in range}}
  %0 = stablehlo.pad %v, %s, low = [0], high = [0], interior = [9223372036854775807] : (tensor<3xf32>, tensor<f32>) -> tensor<?xf32>
  return
}
// -----
func.func @f(%m: tensor<2x3xf32>, %v: tensor<3xf32>) {
  // expected-error @below {{expects contracting dimensions to match, but got 2 and 3}}
  %0 = stablehlo.dot_general %m, %v, contracting_dims = [0] x [0] : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}
// -----
func.func @f(%m: tensor<2x3xf32>) {
  // expected-error @below {{once each}}
  %0 = stablehlo.convolution(%m, %m) dim_numbers = [b, b]x[i, o]->[b, f], window = {} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}
// -----
func.func @f(%v: tensor<3xf32>, %e: tensor<2xi32>) {
  // expected-error @below {{expects the slice size of dimension 0 to be in [0, 1]}}
  %0 = "stablehlo.gather"(%v, %e) {dimension_numbers = #stablehlo.gather<collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 2>} : (tensor<3xf32>, tensor<2xi32>) -> tensor<2xf32>
  return
}
// -----
func.func @f(%v: tensor<3xf32>, %s: tensor<f32>) {
  // expected-error @below {{expected a commutative binary op}}
  %0 = stablehlo.reduce(%v init: %s) applies stablehlo.subtract across dimensions = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<f32>
  return
}
// -----
func.func @f(%v: tensor<3xf32>, %i: tensor<i32>) {
  // expected-error @below {{cannot combine}}
  %0 = stablehlo.reduce(%v init: %i) applies stablehlo.add across dimensions = [0] : (tensor<3xf32>, tensor<i32>) -> tensor<f32>
  return
}
// -----
func.func @f(%s: tensor<f32>) {
  // expected-error @below {{expects region results of type}}
  %0 = stablehlo.while(%x = %s) : tensor<f32> cond { stablehlo.return %x : tensor<f32> } do { stablehlo.return %x : tensor<f32> }
  return
}
// -----
func.func @f(%v: tensor<3xf32>) {
  // expected-error @below {{leaves device 1 out of replica_groups}}
  %0 = "stablehlo.all_gather"(%v) {all_gather_dim = 0, replica_groups = dense<[[0, 2]]> : tensor<1x2xi64>} : (tensor<3xf32>) -> tensor<6xf32>
  return
}
// -----
func.func @f(%t: !stablehlo.token) {
  // expected-error @below {{tensors and then one token}}
  %0 = "stablehlo.infeed"(%t) : (!stablehlo.token) -> tensor<3xf32>
  return
}
// -----
func.func @f(%v: tensor<3xf32>) {
  // expected-error @below {{a static dimension cannot have a bound}}
  %0 = stablehlo.abs %v : (tensor<3xf32>) -> tensor<3xf32, #stablehlo.bounds<4>>
  return
}
// -----
func.func @f(%v: tensor<3xf32>) {
  // expected-error @below {{a last dimension of at least k elements}}
  %0:2 = chlo.top_k(%v, k = 4) : tensor<3xf32> -> (tensor<4xf32>, tensor<4xi32>)
  return
}
// -----
func.func @f(%v: tensor<3xf32>) {
  // expected-error @below {{has a sharding of 2 dimensions}}
  %0 = sdy.sharding_constraint %v <mesh<["x"=2]>, [{}, {"x"}]> : tensor<3xf32>
  return
}
