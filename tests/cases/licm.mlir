// flags: --loop-invariant-code-motion
func.func @nest(%n: index, %x: i32, %y: i32, %m: memref<?xi32>, %flag: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    affine.for %j = 0 to 8 {
      %square = arith.muli %x, %x : i32
      %row = arith.index_cast %i : index to i32
      %sum = arith.addi %square, %row : i32
      %unsafe = arith.divsi %x, %y : i32
      %c3 = arith.constant 3 : i32
      %safe = arith.divsi %x, %c3 : i32
      %size = memref.dim %m, %c0 : memref<?xi32>
      %loaded = memref.load %m[%c0] : memref<?xi32>
      %chosen = scf.if %flag -> i32 {
        scf.yield %square : i32
      } else {
        scf.yield %safe : i32
      }
      %varying = scf.if %flag -> i32 {
        scf.yield %loaded : i32
      } else {
        scf.yield %sum : i32
      }
      memref.store %varying, %m[%j] : memref<?xi32>
    }
  }
  return
}
func.func @other_loops(%n: index, %x: i32) -> i32 {
  %0 = scf.while (%a = %x) : (i32) -> i32 {
    %limit = arith.muli %x, %x : i32
    %more = arith.cmpi slt, %a, %limit : i32
    scf.condition(%more) %a : i32
  } do {
  ^bb0(%b: i32):
    %step = arith.ori %x, %x : i32
    %next = arith.addi %b, %step : i32
    scf.yield %next : i32
  }
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    %1 = arith.subi %x, %0 : i32
  }
  scf.forall (%i) in (%n) {
    %2 = arith.xori %x, %0 : i32
  }
  affine.parallel (%i) = (0) to (4) {
    %3 = arith.andi %x, %0 : i32
  }
  return %0 : i32
}
