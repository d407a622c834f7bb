// flags: --cse
func.func @f(%x: i32, %y: i32, %c: i1, %m: memref<i32>) -> (i32, i32, i32, i32) {
  %0 = arith.addi %x, %y : i32
  %1 = arith.addi %y, %x : i32
  %2 = memref.load %m[] : memref<i32>
  %3 = memref.load %m[] : memref<i32>
  memref.store %1, %m[] : memref<i32>
  %4 = memref.load %m[] : memref<i32>
  cf.cond_br %c, ^a, ^b
^a:
  %5 = arith.muli %0, %3 : i32
  %6 = arith.addi %x, %y : i32
  return %5, %6, %2, %4 : i32, i32, i32, i32
^b:
  %7 = arith.muli %0, %3 : i32
  return %7, %1, %3, %4 : i32, i32, i32, i32
}
