%n = arith.constant 1 : index
scf.for %i = %n to %i step %n {
}
