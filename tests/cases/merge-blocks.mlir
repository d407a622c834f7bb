// flags: --canonicalize=region-simplify=aggressive
func.func private @effect(i32)
func.func @f(%c: i1, %x: i32, %y: i32) {
  cf.cond_br %c, ^a, ^b
^a:
  call @effect(%x) : (i32) -> ()
  return
^b:
  call @effect(%y) : (i32) -> ()
  return
}
