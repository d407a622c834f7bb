// flags: --canonicalize
func.func private @effect(i32)
func.func @loops(%x: i32, %n: index) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %once = scf.for %i = %c0 to %c1 step %c1 iter_args(%a = %x) -> i32 {
    %b = arith.muli %a, %a : i32
    scf.yield %b : i32
  }
  %r:3 = scf.for %i = %c0 to %n step %c1 iter_args(%same = %x, %p = %x, %q = %x) -> (i32, i32, i32) {
    %s = arith.addi %p, %q : i32
    scf.yield %same, %s, %s : i32, i32, i32
  }
  %sum = arith.addi %r#0, %r#2 : i32
  return %once, %sum : i32, i32
}
func.func @ifs(%c: i1, %d: i1, %x: i32, %y: i32) -> i32 {
  %0 = scf.if %c -> i32 {
    func.call @effect(%x) : (i32) -> ()
    scf.yield %x : i32
  } else {
    scf.yield %y : i32
  }
  scf.if %c {
    func.call @effect(%0) : (i32) -> ()
  }
  func.call @effect(%y) : (i32) -> ()
  scf.if %c {
    scf.if %d {
      func.call @effect(%y) : (i32) -> ()
    }
  }
  return %0 : i32
}
func.func @parallel(%n: index, %x: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c1, %n) step (%c1, %c1) {
    scf.parallel (%k) = (%c0) to (%n) step (%c1) {
      func.call @effect(%x) : (i32) -> ()
    }
  }
  return
}
func.func @branches(%c: i1, %x: i32, %y: i32) -> i32 {
  %two = arith.constant 2 : i32
  cf.switch %two : i32, [default: ^dead, 2: ^test]
^dead:
  return %two : i32
^test:
  cf.cond_br %c, ^relay(%x : i32), ^end(%y, %y : i32, i32)
^relay(%a: i32):
  cf.br ^end(%a, %a : i32, i32)
^end(%r: i32, %unused: i32):
  return %r : i32
}
