// flags: --split-input-file --verify-diagnostics
func.func @f(%c: i8, %x: f32) {
  // expected-error@+1 {{must be like<i1>}}
  %0 = "arith.select"(%c, %x, %x) : (i8, f32, f32) -> f32
  return
}
// -----
func.func @f(%c: vector<2xi1>, %x: vector<3xf32>) {
  // expected-error@below {{same shape}}
  %0 = arith.select %c, %x, %x : vector<2xi1>, vector<3xf32>
  return
}
// -----
func.func @f(%c: i1, %x: f32, %y: f64) {
  %0 = "arith.select"(%c, %x, %y) : (i1, f32, f64) -> f32 // expected-error-re {{type '{{f[0-9]+}}' to match}}
  return
}
// -----
// expected-note@+1 {{prior use here}}
func.func @f(%x: i32) {
  %0 = arith.negf %x : f32 // expected-error {{expects different type than prior uses: 'f32' vs 'i32'}}
  return
}
// -----
func.func @f() {
  %0 = arith.addi %1, %1 : i32 // expected-error {{does not dominate}}
  %1 = arith.constant 1 : i32 // expected-note {{defined here}}
  return
}
// -----
func.func @f(%c: i1) -> i32 {
  cf.cond_br %c, ^a, ^b
^a:
  %0 = arith.constant 1 : i32 // expected-note {{defined here}}
  cf.br ^b
^b:
  return %0 : i32 // expected-error {{does not dominate}}
}
// -----
%0 = arith.constant 1 : i32
func.func @f() -> i32 { // expected-note {{isolation}}
  return %0 : i32 // expected-error {{defined outside the region}}
}
// -----
func.func @f() {
  %0 = arith.constant 1 : i32 // expected-error {{no terminator}}
}
// -----
func.func private @f() // expected-note {{existing symbol}}
func.func private @f() // expected-error {{redefinition of symbol named 'f'}}
// -----
func.func @f() {
  call @g() : () -> () // expected-error {{'g' does not reference a valid function}}
  return
}
// -----
func.func @f() {
  cf.br ^nowhere // expected-error {{undefined block}}
}
// -----
func.func @f(%x: i32) {
  cf.br ^next(%x : i32) // expected-error {{type mismatch at #0}}
^next(%y: f32):
  return
}
// -----
%0 = arith.constant 256 : i8 // expected-error {{out of range}}
// -----
%0 = arith.constant dense<[[1], [2, 3]]> : tensor<2x2xi8> // expected-error {{not consistent}}
// -----
func.func @f(%n: index, %x: f32) {
  // expected-error@+1 {{has 0 yielded values, but 1 results}}
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 {
    scf.yield // expected-note {{see the yield}}
  }
  return
}
