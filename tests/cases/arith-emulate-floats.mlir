// flags: --arith-emulate-unsupported-floats='source-types=bf16 target-type=f32'
func.func @f(%a: bf16, %v: vector<2xbf16>, %t: tensor<2xbf16>, %c: i1, %x: f32, %i: i32) -> (bf16, i1, vector<2xbf16>, tensor<2xbf16>,bf16,bf16,i32,bf16,bf16,bf16) {
 %k = arith.constant 1.0 : bf16
 %0 = arith.addf %a, %a fastmath<nnan> {a.b} : bf16
 %1 = arith.mulf %0, %0 : bf16
 %2 = arith.cmpf olt, %1, %k : bf16
 %3 = arith.negf %v : vector<2xbf16>
 %4 = arith.subf %t, %t : tensor<2xbf16>
 %5 = arith.select %c, %a, %0 : bf16
 %6 = arith.sitofp %i : i32 to bf16
 %7 = arith.fptosi %a : bf16 to i32
 %8 = arith.mulf %a, %k : bf16
 %9 = vector.reduction <add>, %v : vector<2xbf16> into bf16
 %10 = arith.addf %k, %a : bf16
 %11 = arith.divf %8, %8 : bf16
 return %1, %2, %3, %4, %5,%6,%7,%9,%10,%11 : bf16, i1, vector<2xbf16>, tensor<2xbf16>,bf16,bf16,i32,bf16,bf16,bf16
}
