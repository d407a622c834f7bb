// flags: --mlir-print-debuginfo
#early = loc("model.py":3:4)
func.func @f(%a: i32 loc("x"), %b: i32) -> i32 {
  %0 = arith.addi %a, %b : i32 loc(fused<"why">[#early, "b":1:2 to 3:4, callsite("f"("g":1:1) at "h":2:3 to :5)])
  %1 = arith.muli %0, %0 : i32 loc(#late)
  return %1 : i32
}
#late = loc(unknown)
