func.func @pick(%c: i1, %a: i4, %b: i4) -> (i4, i4, i4) {
  %true = arith.constant true
  %known = arith.select %true, %a, %b : i4
  %same = arith.select %c, %b, %b : i4
  %not = arith.xori %c, %true : i1
  %swapped = arith.select %not, %a, %b : i4
  return %known, %same, %swapped : i4, i4, i4
}
