// flags: --split-input-file --verify-diagnostics
func.func @f(%x: i32) {
  // expected-error @+1 {{are cast incompatible}}
  %0 = index.casts %x : i32 to i64
  return
}
// -----
// expected-error @+1 {{an array of two numbers of type}}
%0 = complex.constant [1.0 : f64, 2.0 : f64] : complex<f32>
// -----
func.func @f(%z: complex<f32>) {
  // expected-error @+1 {{casting bitwidths do not match}}
  %0 = complex.bitcast %z : complex<f32> to i32
  return
}
// -----
func.func @f(%z: complex<f32>) {
  // expected-error @+1 {{requires the parts of}}
  %0 = "complex.re"(%z) : (complex<f32>) -> f64
  return
}
// -----
func.func @f(%x: f32) {
  // expected-error @+1 {{expected a complex type}}
  %0 = complex.create %x, %x : f32
  return
}
