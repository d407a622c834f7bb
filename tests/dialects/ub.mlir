module {
  func.func @f() -> i32 {
    %0 = ub.poison : i32
    ub.unreachable
  }
}

