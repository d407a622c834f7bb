module {
  func.func @f(%arg0: i1, %arg1: index, %arg2: i8, %arg3: f32, %arg4: tensor<8xf32>, %arg5: tensor<1xf32>) {
    scf.for %arg6 = %arg1 to %arg1 step %arg1 {
    } {a.b}
    %0 = scf.for unsigned %arg6 = %arg2 to %arg2 step %arg2 iter_args(%arg7 = %arg3) -> (f32)  : i8 {
      scf.yield %arg7 : f32
    }
    scf.if %arg0 {
    }
    %1 = scf.if %arg0 -> (f32) {
      scf.yield %arg3 : f32
    } else {
      scf.yield %0 : f32
    }
    %2 = scf.while (%arg6 = %arg3) : (f32) -> index {
      scf.condition(%arg0) %arg1 : index
    } do {
    ^bb0(%arg6: index):
      scf.yield %arg3 : f32
    } attributes {a.b}
    %3 = scf.index_switch %arg1 -> f32 
    case 2 {
      scf.yield %arg3 : f32
    }
    default {
      scf.yield %1 : f32
    }
    scf.index_switch %arg1 
    case 0 {
      scf.yield
    }
    default {
    }
    %4 = scf.execute_region -> f32 no_inline {
      scf.yield %arg3 : f32
    }
    %5 = scf.parallel (%arg6, %arg7) = (%arg1, %arg1) to (%arg1, %arg1) step (%arg1, %arg1) init (%arg3) -> f32 {
      scf.reduce(%arg3 : f32) {
      ^bb0(%arg8: f32, %arg9: f32):
        scf.reduce.return %arg8 : f32
      }
    }
    scf.forall (%arg6) = (1) to (%arg1) step (2) {
    }
    %6 = scf.forall (%arg6) in (8) shared_outs(%arg7 = %arg4) -> (tensor<8xf32>) {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %arg5 into %arg7[%arg6] [1] [1] : tensor<1xf32> into tensor<8xf32>
      }
    }
    return
  }
}

