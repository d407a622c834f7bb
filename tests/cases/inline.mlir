// flags: --inline
func.func private @twice(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  return %0 : i32
}
func.func @public_stays(%x: i32) -> i32 {
  %0 = call @twice(%x) : (i32) -> i32
  return %0 : i32
}
func.func private @unused() {
  return
}
func.func private @refuses(%x: i32) -> i32 attributes {no_inline} {
  return %x : i32
}
func.func private @foreign() {
  "other.op"() : () -> ()
  return
}
func.func private @branches(%flag: i1, %x: i32) -> i32 {
  cf.cond_br %flag, ^early, ^late
^early:
  return %x : i32
^late:
  %0 = arith.muli %x, %x : i32
  return %0 : i32
}
func.func private @countdown(%x: i32) -> i32 {
  %0 = call @countdown(%x) : (i32) -> i32
  return %0 : i32
}
func.func private @first(%x: i32) -> i32 {
  %0 = call @second(%x) : (i32) -> i32
  return %0 : i32
}
func.func private @second(%x: i32) -> i32 {
  %0 = call @third(%x) : (i32) -> i32
  %1 = arith.muli %0, %x : i32
  return %1 : i32
}
func.func private @third(%x: i32) -> i32 {
  %0 = call @first(%x) : (i32) -> i32
  return %0 : i32
}
func.func @main(%flag: i1, %x: i32) -> (i32, i32, i32, i32, i32, i32, i32) {
  %c4 = arith.constant 4 : i32
  %f = func.constant @twice : (i32) -> i32
  %0 = call_indirect %f(%c4) : (i32) -> i32
  %1 = call @refuses(%x) : (i32) -> i32
  %2 = call @public_stays(%x) {no_inline} : (i32) -> i32
  call @foreign() : () -> ()
  %3 = call @branches(%flag, %2) : (i1, i32) -> i32
  %4 = scf.if %flag -> i32 {
    %a = func.call @branches(%flag, %x) : (i1, i32) -> i32
    %b = func.call @public_stays(%a) : (i32) -> i32
    scf.yield %b : i32
  } else {
    scf.yield %x : i32
  }
  %5 = call @countdown(%x) : (i32) -> i32
  %6 = call @first(%x) : (i32) -> i32
  return %0, %1, %2, %3, %4, %5, %6 : i32, i32, i32, i32, i32, i32, i32
}
func.func private @affine_read(%m: memref<8xi32>, %i: index) -> i32 {
  %0 = affine.load %m[symbol(%i)] : memref<8xi32>
  return %0 : i32
}
func.func private @plain_read(%m: memref<8xi32>, %i: index) -> i32 {
  %0 = memref.load %m[%i] : memref<8xi32>
  return %0 : i32
}
func.func private @offset(%i: index, %n: index) -> index {
  %0 = affine.apply affine_map<()[s0, s1] -> (s0 * 2 + s1)>()[%i, %n]
  return %0 : index
}
func.func @loops(%m: memref<8xi32>, %n: index) {
  affine.for %i = 0 to 8 {
    %0 = func.call @affine_read(%m, %n) : (memref<8xi32>, index) -> i32
    %1 = func.call @affine_read(%m, %i) : (memref<8xi32>, index) -> i32
    %2 = func.call @plain_read(%m, %i) : (memref<8xi32>, index) -> i32
    %3 = func.call @twice(%2) : (i32) -> i32
    %4 = func.call @offset(%i, %n) : (index, index) -> index
    "other.use"(%0, %1, %3, %4) : (i32, i32, i32, index) -> ()
  }
  scf.for %i = %n to %n step %n {
    %0 = func.call @affine_read(%m, %n) : (memref<8xi32>, index) -> i32
  }
  return
}
