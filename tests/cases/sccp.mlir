// flags: --sccp
func.func private @p(%x: i32) -> i32 { %a = arith.addi %x, %x : i32
 return %a : i32 }
func.func @pub() -> i32 { %a = arith.constant 7 : i32
 return %a : i32 }
func.func private @dead(%x: i32) -> i32 { %a = arith.constant 9 : i32
 %b = arith.addi %a, %a : i32
 return %b : i32 }
func.func @f(%c: i1, %n: index, %y: i32) -> (i32, i32, i32, i32, i32, i32, i32) {
 %0 = arith.constant 1 : i32
 %z = arith.constant 0 : i32
 %c0 = arith.constant 0 : index
 %c1 = arith.constant 1 : index
 %c4 = arith.constant 4 : index
 %t = arith.constant true
 %1 = call @p(%0) : (i32) -> i32
 %2 = call @pub() : () -> i32
 %3 = scf.if %t -> i32 { scf.yield %0 : i32 } else { %k = arith.constant 5 : i32
   %j = arith.addi %k, %k : i32
   scf.yield %j : i32 }
 %4 = scf.for %i = %c0 to %c0 step %c1 iter_args(%a = %0) -> i32 { %b = arith.addi %a, %a : i32
   scf.yield %b : i32 }
 %5 = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %0) -> i32 { scf.yield %z : i32 }
 %6 = arith.addi %y, %z : i32
 %7 = arith.addi %0, %y : i32
 %8 = arith.select %t, %0, %y : i32
 %9 = arith.muli %y, %z : i32
 %10 = affine.for %i = 0 to 1 iter_args(%a = %0) -> i32 { %b = arith.addi %a, %a : i32
   affine.yield %b : i32 }
 %11 = scf.while (%a = %0) : (i32) -> i32 { %f = arith.cmpi eq, %a, %z : i32
  scf.condition(%f) %a : i32 } do { ^bb0(%b: i32): scf.yield %z : i32 }
 return %1,%2,%3,%4,%5,%8,%9 : i32,i32,i32,i32,i32,i32,i32
}
