// flags: --arith-expand=include-bf16=true
func.func @a(%a: i32, %b: i32) -> (i32,i32,i32,i32) {
 %0 = arith.ceildivsi %a, %b : i32
 %1 = arith.ceildivui %a, %b : i32
 %2 = arith.floordivsi %a, %b : i32
 %3 = arith.maxui %a, %b : i32
 return %0,%1,%2,%3 : i32,i32,i32,i32 }
func.func @c(%a: vector<2xf32>, %b: bf16, %d: f64) -> (vector<2xbf16>, f32, f64, bf16) {
 %0 = arith.truncf %a : vector<2xf32> to vector<2xbf16>
 %1 = arith.extf %b : bf16 to f32
 return %0,%1,%d,%b : vector<2xbf16>, f32, f64, bf16 }
