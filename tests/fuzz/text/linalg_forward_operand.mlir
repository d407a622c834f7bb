%wide = linalg.broadcast ins(%row : tensor<2xf32>) outs(%init : tensor<2x3xf32>) dimensions = [1]
%row = tensor.empty() : tensor<2xf32>
%init = tensor.empty() : tensor<2x3xf32>
