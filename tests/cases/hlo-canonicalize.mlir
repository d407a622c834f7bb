// flags: --canonicalize --cse
func.func @f(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %index = stablehlo.constant dense<1> : tensor<i32>
  %last = "stablehlo.case"(%index) ({
    stablehlo.return %x : tensor<2xf32>
  }, {
    %negated = stablehlo.negate %x : tensor<2xf32>
    stablehlo.return %negated : tensor<2xf32>
  }) : (tensor<i32>) -> tensor<2xf32>
  %two = "chlo.constant_like"(%x) {value = 2.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  %sum = stablehlo.add %two, %x : tensor<2xf32>
  %again = stablehlo.add %two, %x : tensor<2xf32>
  %dropped = stablehlo.custom_call @quiet(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %kept = stablehlo.custom_call @loud(%x) {has_side_effect = true} : (tensor<2xf32>) -> tensor<2xf32>
  %unknown = mhlo.custom_call @silent(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %last, %sum, %again : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}
