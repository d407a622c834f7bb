module {
  func.func @f(%arg0: i1, %arg1: i32) -> i32 {
    cf.assert %arg0, "must hold"
    cf.cond_br %arg0 weights([3, 1]), ^bb1(%arg1 : i32), ^bb2
  ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb1
    cf.switch %0 : i32, [
      default: ^bb2,
      4: ^bb1(%arg1 : i32),
      9: ^bb4(%0 : i32)
    ]
  ^bb2:  // 2 preds: ^bb0, ^bb1
    cf.switch %arg1 : i32, [
      default: ^bb3]
  ^bb3:  // pred: ^bb2
    cf.br ^bb4(%arg1 : i32)
  ^bb4(%1: i32):  // 2 preds: ^bb1, ^bb3
    return %1 : i32
  }
}

