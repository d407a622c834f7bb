module {
  func.func @ops(%arg0: complex<f32>, %arg1: f64, %arg2: i32) attributes {number = #complex.number<:f32 1.500000e+00, -2.500000e-01> : complex<f32>} {
    %0 = complex.re %arg0 fastmath<nsz> : complex<f32>
    %1 = complex.im %arg0 : complex<f32>
    %2 = complex.abs %arg0 : complex<f32>
    %3 = complex.angle %arg0 : complex<f32>
    %4 = complex.neg %arg0 fastmath<nsz> : complex<f32>
    %5 = complex.conj %arg0 : complex<f32>
    %6 = complex.sign %arg0 : complex<f32>
    %7 = complex.sqrt %arg0 : complex<f32>
    %8 = complex.rsqrt %arg0 fastmath<nsz> : complex<f32>
    %9 = complex.exp %arg0 : complex<f32>
    %10 = complex.expm1 %arg0 : complex<f32>
    %11 = complex.log %arg0 : complex<f32>
    %12 = complex.log1p %arg0 fastmath<nsz> : complex<f32>
    %13 = complex.sin %arg0 : complex<f32>
    %14 = complex.cos %arg0 : complex<f32>
    %15 = complex.tan %arg0 : complex<f32>
    %16 = complex.tanh %arg0 fastmath<nsz> : complex<f32>
    %17 = complex.add %arg0, %arg0 : complex<f32>
    %18 = complex.sub %arg0, %arg0 : complex<f32>
    %19 = complex.mul %arg0, %arg0 : complex<f32>
    %20 = complex.div %arg0, %arg0 : complex<f32>
    %21 = complex.pow %arg0, %arg0 : complex<f32>
    %22 = complex.atan2 %arg0, %arg0 : complex<f32>
    %23 = complex.eq %arg0, %arg0 : complex<f32>
    %24 = complex.neq %arg0, %arg0 : complex<f32>
    %25 = complex.powi %arg0, %arg2 : complex<f32>, i32
    %26 = complex.powi %arg0, %arg2 fastmath<afn> : complex<f32>, i32
    %27 = complex.create %arg1, %arg1 : complex<f64>
    %cst = complex.constant [5.000000e-01, -2.000000e+00] : complex<f64>
    %cst_0 = complex.constant [1 : i8, 2 : i8] : complex<i8>
    %28 = complex.bitcast %arg0 : complex<f32> to i64
    return
  }
}
