// flags: --canonicalize --cse --sccp --symbol-dce --verify-diagnostics --split-input-file
// In a module, ops may use each other's results. Rewriting must still end.
%0 = tensor.cast %1 : tensor<?xf32> to tensor<4xf32>
%1 = tensor.cast %0 : tensor<4xf32> to tensor<?xf32>
%2 = arith.extui %3 : i1 to i8
%3 = arith.trunci %2 : i8 to i1
%4 = arith.addi %4, %4 : i8
"t.use"(%1, %3, %4) : (tensor<?xf32>, i1, i8) -> ()
// -----
func.func @f() {
  %0 = arith.addi %0, %0 : i8 // expected-error {{does not dominate}}
  // expected-note@-1 {{defined here}}
  return
}
