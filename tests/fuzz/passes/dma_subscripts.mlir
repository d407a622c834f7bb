func.func @main(%tag: memref<2x2xi32>, %n: index) {
  affine.dma_wait %tag[1], %n : memref<2x2xi32>
  return
}
