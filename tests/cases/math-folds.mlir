// flags: --canonicalize
func.func @host_types() -> (f32, f64, f32, f32, f32, f32, vector<3xf32>, tensor<1000000000xf32>) {
  %a = arith.constant 2.5 : f32
  %b = arith.constant 0.75 : f64
  %v = arith.constant dense<[0.5, 1.5, -2.5]> : vector<3xf32>
  %huge = arith.constant dense<4.0> : tensor<1000000000xf32>
  %0 = math.exp %a : f32
  %1 = math.sin %b : f64
  %2 = math.log %a : f32
  %3 = math.powf %a, %a : f32
  %4 = math.round %a : f32
  %5 = math.erf %a : f32
  %6 = math.roundeven %v : vector<3xf32>
  %7 = math.sqrt %huge : tensor<1000000000xf32>
  return %0, %1, %2, %3, %4, %5, %6, %7 : f32, f64, f32, f32, f32, f32, vector<3xf32>, tensor<1000000000xf32>
}

func.func @left_alone() -> (f32, f32, f32, bf16, f32, i32) {
  %negative = arith.constant -2.0 : f32
  %zero = arith.constant -0.0 : f32
  %narrow = arith.constant 2.0 : bf16
  %c0 = arith.constant 0 : i32
  %minus = arith.constant -1 : i32
  %0 = math.log %negative : f32
  %1 = math.log1p %negative : f32
  %2 = math.sqrt %zero : f32
  %3 = math.exp %narrow : bf16
  %4 = math.cbrt %negative : f32
  %5 = math.ipowi %c0, %minus : i32
  return %0, %1, %2, %3, %4, %5 : f32, f32, f32, bf16, f32, i32
}

func.func @any_type() -> (bf16, f128, f16, i7, i100, i32, i1, vector<2xi1>, f32) {
  %a = arith.constant -2.5 : bf16
  %b = arith.constant 2.25 : f128
  %h = arith.constant -0.0 : f16
  %i = arith.constant -64 : i7
  %w = arith.constant 12 : i100
  %three = arith.constant 3 : i32
  %v = arith.constant dense<0x7F800000> : vector<2xf32>
  %poison = ub.poison : f32
  %0 = math.floor %a : bf16
  %1 = math.ceil %b : f128
  %2 = math.absf %h : f16
  %3 = math.absi %i : i7
  %4 = math.ctlz %w : i100
  %5 = math.ipowi %three, %three : i32
  %6 = math.isnormal %a : bf16
  %7 = math.isinf %v : vector<2xf32>
  %8 = math.tanh %poison : f32
  return %0, %1, %2, %3, %4, %5, %6, %7, %8 : bf16, f128, f16, i7, i100, i32, i1, vector<2xi1>, f32
}
