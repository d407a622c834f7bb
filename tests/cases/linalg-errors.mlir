// flags: --split-input-file --verify-diagnostics
func.func @inner_sizes(%a: tensor<2x3xf32>, %b: tensor<4x2xf32>, %c: tensor<2x2xf32>) {
  // expected-error @+1 {{operand #1 has shape's dimension #0 to be 3, but found 4}}
  %0 = linalg.matmul ins(%a, %b : tensor<2x3xf32>, tensor<4x2xf32>) outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32>
  return
}
// -----
func.func @window_overruns(%a: memref<5xf32>, %b: memref<3xf32>, %c: memref<4xf32>) {
  // expected-error @+1 {{to be greater than 5, but found 5}}
  linalg.conv_1d ins(%a, %b : memref<5xf32>, memref<3xf32>) outs(%c : memref<4xf32>)
  return
}
// -----
func.func @stride_count(%a: memref<1x4x1xf32>, %b: memref<1xf32>) {
  // expected-error @+1 {{expected 'strides' to hold 1 nonzero values}}
  linalg.pooling_nwc_sum {strides = dense<> : tensor<0xi64>} ins(%a, %b : memref<1x4x1xf32>, memref<1xf32>) outs(%a : memref<1x4x1xf32>)
  return
}
// -----
func.func @mixed(%a: memref<4xf32>, %b: tensor<4xf32>) {
  // expected-error @+1 {{pure tensor or buffer semantics}}
  %0 = linalg.copy ins(%a : memref<4xf32>) outs(%b : tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @no_such_arithmetic(%a: memref<4xi32>) {
  // expected-error @+1 {{'linalg.exp' op cannot compute with the elements of}}
  linalg.exp ins(%a : memref<4xi32>) outs(%a : memref<4xi32>)
  return
}
// -----
func.func @operand_count(%a: memref<4xi32>) {
  linalg.add ins(%a : memref<4xi32>) outs(%a : memref<4xi32>)
  // expected-error @+1 {{expects 3 operands in ins and outs, but got 2}}
  return
}
// -----
func.func @loop_without_extent(%a: memref<4xf32>) {
  // expected-error @+1 {{no operand dimension gives the extent of d1}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} outs(%a : memref<4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
func.func @index_past_loops(%a: memref<4xindex>) {
  linalg.map outs(%a : memref<4xindex>) (%x: index) {
    // expected-error @+1 {{lower than the number of loops (1)}}
    %i = linalg.index 1 : index
    linalg.yield %i : index
  }
  return
}
// -----
func.func @yield_outside() {
  // expected-error @+1 {{expected parent op with LinalgOp interface}}
  linalg.yield
}
// -----
func.func @no_operands() {
  // expected-error @+1 {{expected an indexing map for each of its 0 operands, but got 3}}
  "linalg.dot"() <{operandSegmentSizes = array<i32: 0, 0>}> ({}) : () -> ()
  return
}
// -----
func.func @repeated_dimension(%a: memref<4xf32>, %b: memref<4x4x4xf32>) {
  // expected-error @+1 {{expected distinct dimensions below 3}}
  linalg.broadcast ins(%a : memref<4xf32>) outs(%b : memref<4x4x4xf32>) dimensions = [1, 1]
  return
}
// -----
func.func @nothing_contracted(%a: memref<4xf32>) {
  // expected-error @+1 {{do not specify a contracting dimension}}
  linalg.contract indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>] ins(%a, %a : memref<4xf32>, memref<4xf32>) outs(%a : memref<4xf32>)
  return
}
// -----
func.func @partial_tile(%a: tensor<5xf32>, %b: tensor<3x2xf32>) {
  // expected-error @+1 {{needs a padding_value for partial tiles}}
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %b : tensor<5xf32> -> tensor<3x2xf32>
  return
}
