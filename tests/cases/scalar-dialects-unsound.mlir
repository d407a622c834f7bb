// flags: --canonicalize
// mlir-opt 22 changes the meaning of each of these.
!c = complex<f32>
func.func @ceildivs_of_the_minimum() -> index {
  %minimum = index.constant -9223372036854775808
  %eight = index.constant 8
  %0 = index.ceildivs %minimum, %eight
  return %0 : index
}

func.func @difference_wraps(%x: index, %y: index) -> i1 {
  %zero = index.constant 0
  %difference = index.sub %x, %y
  %0 = index.cmp ugt(%difference, %zero)
  return %0 : i1
}

func.func @complex_identities(%z: !c, %w: !c) -> (!c, !c, !c, !c) {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : !c
  %one = complex.constant [1.0 : f32, 0.0 : f32] : !c
  %sum = complex.add %z, %w : !c
  %0 = complex.sub %sum, %w : !c
  %1 = complex.add %z, %zero : !c
  %2 = complex.mul %z, %one : !c
  %exp = complex.exp %z : !c
  %3 = complex.log %exp : !c
  return %0, %1, %2, %3 : !c, !c, !c, !c
}
