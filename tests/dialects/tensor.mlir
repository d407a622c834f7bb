module {
  func.func @make(%arg0: index, %arg1: f32) {
    %0 = tensor.empty(%arg0) : tensor<?x4xf32>
    %splat = tensor.splat %arg1 : tensor<4xf32>
    %splat_0 = tensor.splat %arg1[%arg0] {note} : tensor<?xf32>
    %from_elements = tensor.from_elements %arg1, %arg1 : tensor<2x1xf32>
    %from_elements_1 = tensor.from_elements  : tensor<0xf32>
    %generated = tensor.generate %arg0 {
    ^bb0(%arg2: index):
      tensor.yield %arg1 : f32
    } {note} : tensor<?xf32>
    %generated_2 = tensor.generate  {
      tensor.yield %arg1 : f32
    } : tensor<f32>
    return
  }
  func.func @parts(%arg0: tensor<8x?xf32>, %arg1: index, %arg2: f32, %arg3: tensor<5x1xi32>) {
    %dim = tensor.dim {note} %arg0, %arg1 : tensor<8x?xf32>
    %rank = tensor.rank %arg0 : tensor<8x?xf32>
    %extracted = tensor.extract %arg0[%arg1, %arg1] : tensor<8x?xf32>
    %inserted = tensor.insert %arg2 into %arg0[%arg1, %arg1] : tensor<8x?xf32>
    %extracted_slice = tensor.extract_slice %arg0[3, %arg1] [1, %arg1] [1, 2] : tensor<8x?xf32> to tensor<?xf32>
    %inserted_slice = tensor.insert_slice %extracted_slice into %arg0[%arg1, 0] [1, %arg1] [1, %arg1] : tensor<?xf32> into tensor<8x?xf32>
    %0 = scf.forall (%arg4) in (8) shared_outs(%arg5 = %arg0) -> (tensor<8x?xf32>) {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %extracted_slice into %arg5[%arg4, 0] [1, %arg1] [1, 1] : tensor<?xf32> into tensor<8x?xf32>
      }
    }
    %gather = tensor.gather %arg0[%arg3] gather_dims([0]) : (tensor<8x?xf32>, tensor<5x1xi32>) -> tensor<5x1x?xf32>
    %gather_0 = tensor.gather %arg0[%arg3] gather_dims([0]) unique : (tensor<8x?xf32>, tensor<5x1xi32>) -> tensor<5x?xf32>
    %scatter = tensor.scatter %gather_0 into %arg0[%arg3] scatter_dims([0]) unique : (tensor<5x?xf32>, tensor<8x?xf32>, tensor<5x1xi32>) -> tensor<8x?xf32>
    return
  }
  func.func @shapes(%arg0: tensor<8x?xf32>, %arg1: index, %arg2: f32, %arg3: tensor<3xi64>, %arg4: tensor<1x1xi8>) {
    %cast = tensor.cast %arg0 : tensor<8x?xf32> to tensor<*xf32>
    %0 = tensor.bitcast %arg0 : tensor<8x?xf32> to tensor<8x?xui32>
    %reshape = tensor.reshape %arg0(%arg3) : (tensor<8x?xf32>, tensor<3xi64>) -> tensor<?x?x2xf32>
    %expanded = tensor.expand_shape %arg0 [[0, 1], [2, 3]] output_shape [2, 4, %arg1, 3] : tensor<8x?xf32> into tensor<2x4x?x3xf32>
    %collapsed = tensor.collapse_shape %arg0 [[0, 1]] : tensor<8x?xf32> into tensor<?xf32>
    %collapsed_0 = tensor.collapse_shape %arg4 [] : tensor<1x1xi8> into tensor<i8>
    %concat = tensor.concat dim(0) %arg0, %arg0 : (tensor<8x?xf32>, tensor<8x?xf32>) -> tensor<16x?xf32>
    %padded = tensor.pad %arg0 nofold low[1, %arg1] high[2, 0] {
    ^bb0(%arg5: index, %arg6: index):
      tensor.yield %arg2 : f32
    } : tensor<8x?xf32> to tensor<11x?xf32>
    return
  }
}

