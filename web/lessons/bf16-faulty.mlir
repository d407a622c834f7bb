func.func @narrow(%x: f32) -> bf16 {
  %c16 = arith.constant 16 : i32
  %c23 = arith.constant 23 : i32
  %half = arith.constant 0x8000 : i32
  %low23 = arith.constant 0x007FFFFF : i32
  %top9 = arith.constant 0xFF800000 : i32
  %bits = arith.bitcast %x : f32 to i32
  // Round the mantissa on its own.
  %mantissa = arith.andi %bits, %low23 : i32
  %rounded = arith.addi %mantissa, %half : i32
  // If it overflowed, halve it and raise the exponent.
  %carry = arith.shrui %rounded, %c23 : i32
  %halved = arith.shrui %rounded, %carry : i32
  %head = arith.andi %bits, %top9 : i32
  %step = arith.shli %carry, %c23 : i32
  %raised = arith.addi %head, %step : i32
  %whole = arith.ori %raised, %halved : i32
  %top = arith.shrui %whole, %c16 : i32
  %short = arith.trunci %top : i32 to i16
  %y = arith.bitcast %short : i16 to bf16
  return %y : bf16
}
