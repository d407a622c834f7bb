module {
  func.func private @declared(i32 {a.b = 1 : i8}, f32) -> (f32 {a.c})
  func.func nested @"with space"(%arg0: i32, %arg1: f32 {a.d}) -> ((i32, f32) -> f32) attributes {no_inline} {
    %0 = call @declared(%arg0, %arg1) {no_inline} : (i32, f32) -> f32
    %f = constant @declared : (i32, f32) -> f32
    %1 = call_indirect %f(%arg0, %0) : (i32, f32) -> f32
    return %f : (i32, f32) -> f32
  }
}

