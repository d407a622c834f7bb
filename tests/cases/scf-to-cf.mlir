// flags: --convert-scf-to-cf
func.func @f(%c: i1, %n: index, %k: i8, %x: f32, %t: tensor<8xf32>, %p: tensor<1xf32>) {
  scf.for %i = %n to %n step %n { } {a.b}
  %0 = scf.for unsigned %i = %k to %k step %k iter_args(%a = %x) -> f32 : i8 { scf.yield %a : f32 }
  scf.if %c { }
  %1 = scf.if %c -> f32 { scf.yield %x : f32 } else { scf.yield %0 : f32 }
  %2 = scf.while (%a = %x) : (f32) -> index { scf.condition(%c) %n : index } do { ^bb0(%b: index): scf.yield %x : f32 } attributes {a.b}
  %4 = scf.execute_region -> f32 no_inline { scf.yield %x : f32 }
  %5 = scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) init (%x) -> f32 {
    scf.reduce(%x : f32) { ^bb0(%a: f32, %b: f32): scf.reduce.return %a : f32 }
  }
  scf.forall (%i) = (1) to (%n) step (2) { }
  return
}
