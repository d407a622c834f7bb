// flags: --inline='default-pipeline= max-iterations=1' --mlir-print-debuginfo --mlir-print-local-scope
module {
  func.func private @inner(%x: i32 loc("x")) -> i32 {
    %0 = arith.addi %x, %x : i32 loc("add")
    cf.br ^done(%0 : i32) loc("jump")
  ^done(%y: i32 loc("y")):
    return %y : i32 loc("inner return")
  } loc("inner")
  func.func private @middle(%x: i32 loc("x")) -> i32 {
    %0 = call @inner(%x) : (i32) -> i32 loc("middle call")
    return %0 : i32 loc("middle return")
  } loc("middle")
  func.func @main(%x: i32 loc("x")) -> i32 {
    %0 = call @middle(%x) : (i32) -> i32 loc("first call")
    %1 = call @inner(%0) : (i32) -> i32 loc(unknown)
    %2 = arith.muli %1, %1 : i32 loc("multiply")
    return %2 : i32 loc("main return")
  } loc("main")
} loc("module")
