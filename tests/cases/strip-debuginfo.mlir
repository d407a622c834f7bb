// flags: --strip-debuginfo --mlir-print-debuginfo
func.func @f(%a: i32 loc("a.py":1:2)) -> i32 {
  cf.br ^next(%a : i32) loc("jump")
^next(%b: i32 loc("a.py":3:4)):
  return %b : i32
}
