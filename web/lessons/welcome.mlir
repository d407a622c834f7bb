// Edit this, or paste your own MLIR.
func.func @shade(%x: i8, %dim: i1) -> i8 {
  %true = arith.constant true
  %zero = arith.constant 0 : i8
  %two = arith.constant 2 : i8
  %three = arith.constant 3 : i8
  %six = arith.muli %two, %three : i8
  %a = arith.muli %x, %six : i8
  %b = arith.muli %x, %six : i8
  %sum = arith.addi %a, %b : i8
  %same = arith.addi %sum, %zero : i8
  %bright = arith.xori %dim, %true : i1
  %out = arith.select %bright, %same, %x : i8
  return %out : i8
}
