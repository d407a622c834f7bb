func.func @main() {
  affine.parallel (%i) = (0) to (2) step (-9223372036854775808) {
  }
  return
}
