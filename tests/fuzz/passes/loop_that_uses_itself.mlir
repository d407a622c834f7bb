%n = arith.constant 1 : index
%r = scf.for %i = %n to %n step %n iter_args(%a = %r) -> f32 {
  scf.yield %a : f32
}
"t.use"(%r) : (f32) -> ()
