// flags: --canonicalize
func.func @identities(%x: i32, %y: i32) -> (i32, i32, i32, i32, i1) {
  %zero = arith.constant 0 : i32
  %ones = arith.constant -1 : i32
  %0 = arith.addi %zero, %x : i32
  %1 = arith.subi %0, %y : i32
  %2 = arith.addi %1, %y : i32
  %3 = arith.xori %x, %ones : i32
  %4 = arith.andi %3, %x : i32
  %5 = arith.muli %y, %ones : i32
  %6 = arith.addi %x, %5 : i32
  %7 = arith.cmpi slt, %zero, %x : i32
  return %2, %4, %6, %1, %7 : i32, i32, i32, i32, i1
}
func.func @offsets(%x: i8) -> (i8, i8) {
  %a = arith.constant 3 : i8
  %b = arith.constant 10 : i8
  %0 = arith.subi %a, %x : i8
  %1 = arith.subi %b, %0 : i8
  %2 = arith.addi %x, %a overflow<nsw> : i8
  %3 = arith.addi %2, %b overflow<nsw> : i8
  return %1, %3 : i8, i8
}
func.func @constants() -> (f32, bf16, vector<2xi8>, i128, i32) {
  %z = arith.constant 0.0 : f32
  %0 = arith.divf %z, %z : f32
  %h = arith.constant 1.00781 : bf16
  %1 = arith.mulf %h, %h : bf16
  %v = arith.constant dense<[100, -3]> : vector<2xi8>
  %2 = arith.addi %v, %v : vector<2xi8>
  %w = arith.constant 18446744073709551617 : i128
  %3 = arith.muli %w, %w : i128
  %n = arith.constant 0 : i32
  %4 = arith.divsi %n, %n : i32
  return %0, %1, %2, %3, %4 : f32, bf16, vector<2xi8>, i128, i32
}
func.func @selects(%c: i1, %x: i32, %y: i32) -> (i32, i32, i32, tensor<2xi32>) {
  %true = arith.constant true
  %one = arith.constant 1 : i32
  %zero = arith.constant 0 : i32
  %not = arith.xori %c, %true : i1
  %0 = arith.select %not, %x, %y : i32
  %1 = arith.select %c, %one, %zero : i32
  %same = arith.cmpi eq, %x, %y : i32
  %2 = arith.select %same, %x, %y : i32
  %mask = arith.constant dense<[true, false]> : tensor<2xi1>
  %a = arith.constant dense<[1, 2]> : tensor<2xi32>
  %b = arith.constant dense<9> : tensor<2xi32>
  %3 = arith.select %mask, %a, %b : tensor<2xi1>, tensor<2xi32>
  return %0, %1, %2, %3 : i32, i32, i32, tensor<2xi32>
}
func.func @casts(%x: i8) -> (i16, i1, f16) {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.trunci %0 : i32 to i16
  %f = arith.sitofp %x : i8 to f32
  %bound = arith.constant 4.5 : f32
  %2 = arith.cmpf olt, %f, %bound : f32
  %3 = arith.truncf %f : f32 to f16
  return %1, %2, %3 : i16, i1, f16
}
