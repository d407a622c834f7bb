module @outer attributes {test.flag} {
  module {
  }
  %0 = unrealized_conversion_cast to i32
  %1:2 = unrealized_conversion_cast %0 : i32 to f32, !other.type {note = "kept"}
}

