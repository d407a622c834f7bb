// flags: --canonicalize
func.func @same_on_every_target() -> (index, index, index, index, index, i1, i1) {
  %a = index.constant -7
  %b = index.constant 2
  %big = index.constant 4294967297
  %byte = arith.constant -3 : i8
  %0 = index.ceildivs %a, %b
  %1 = index.floordivs %a, %b
  %2 = index.mul %big, %b
  %3 = index.shrs %a, %b
  %4 = index.castu %byte : i8 to index
  %5 = index.cmp ult(%b, %a)
  %6 = index.casts %a : index to i1
  return %0, %1, %2, %3, %4, %5, %6 : index, index, index, index, index, i1, i1
}

func.func @depends_on_the_target() -> (index, index, index, index, i1, i32) {
  %zero = index.constant 0
  %b = index.constant 2
  %forty = index.constant 40
  %big = index.constant 4294967297
  %0 = index.divu %big, %b
  %1 = index.maxs %big, %b
  %2 = index.shl %b, %forty
  %3 = index.rems %b, %zero
  %4 = index.cmp sgt(%big, %b)
  %5 = index.casts %b : index to i32
  return %0, %1, %2, %3, %4, %5 : index, index, index, index, i1, i32
}

func.func @algebra(%x: index, %y: index) -> (index, index, index, i1, i1, i1, i1, i1) {
  %zero = index.constant 0
  %one = index.constant 1
  %five = index.constant 5
  %0 = index.mul %one, %x
  %1 = index.mul %x, %zero
  %inner = index.add %x, %one
  %2 = index.add %inner, %five
  %3 = index.cmp uge(%x, %x)
  %raised = index.maxs %x, %five
  %4 = index.cmp sgt(%raised, %one)
  %5 = index.cmp sgt(%raised, %five)
  %lowered = index.minu %x, %one
  %6 = index.cmp eq(%lowered, %five)
  %difference = index.sub %x, %y
  %7 = index.cmp ne(%zero, %difference)
  return %0, %1, %2, %3, %4, %5, %6, %7 : index, index, index, i1, i1, i1, i1, i1
}
