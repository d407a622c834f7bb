func.func @main(%a: i8) {
  vector.print punctuation <newline>
  %low, %high = arith.mului_extended %a, %a : i8
  vector.print punctuation <newline>
  %pair:2 = "t.pair"() : () -> (i8, i8)
  return
}
