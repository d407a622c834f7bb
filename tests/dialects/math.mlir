module {
  func.func @ops(%arg0: f32, %arg1: vector<4xbf16>, %arg2: tensor<?xf64>, %arg3: i32) {
    %0 = math.absf %arg0 fastmath<nnan,afn> : f32
    %1 = math.floor %arg1 : vector<4xbf16>
    %2 = math.ceil %arg2 : tensor<?xf64>
    %3 = math.trunc %arg0 : f32
    %4 = math.round %arg1 : vector<4xbf16>
    %5 = math.roundeven %arg2 fastmath<nnan,afn> : tensor<?xf64>
    %6 = math.sqrt %arg0 : f32
    %7 = math.rsqrt %arg1 : vector<4xbf16>
    %8 = math.cbrt %arg2 : tensor<?xf64>
    %9 = math.exp %arg0 : f32
    %10 = math.exp2 %arg1 fastmath<nnan,afn> : vector<4xbf16>
    %11 = math.expm1 %arg2 : tensor<?xf64>
    %12 = math.log %arg0 : f32
    %13 = math.log2 %arg1 : vector<4xbf16>
    %14 = math.log10 %arg2 : tensor<?xf64>
    %15 = math.log1p %arg0 fastmath<nnan,afn> : f32
    %16 = math.sin %arg1 : vector<4xbf16>
    %17 = math.cos %arg2 : tensor<?xf64>
    %18 = math.tan %arg0 : f32
    %19 = math.asin %arg1 : vector<4xbf16>
    %20 = math.acos %arg2 fastmath<nnan,afn> : tensor<?xf64>
    %21 = math.atan %arg0 : f32
    %22 = math.sinh %arg1 : vector<4xbf16>
    %23 = math.cosh %arg2 : tensor<?xf64>
    %24 = math.tanh %arg0 : f32
    %25 = math.asinh %arg1 fastmath<nnan,afn> : vector<4xbf16>
    %26 = math.acosh %arg2 : tensor<?xf64>
    %27 = math.atanh %arg0 : f32
    %28 = math.erf %arg1 : vector<4xbf16>
    %29 = math.erfc %arg2 : tensor<?xf64>
    %30 = math.atan2 %arg0, %arg0 : f32
    %31 = math.copysign %arg0, %arg0 : f32
    %32 = math.powf %arg0, %arg0 : f32
    %33 = math.absi %arg3 : i32
    %34 = math.ctlz %arg3 : i32
    %35 = math.cttz %arg3 : i32
    %36 = math.ctpop %arg3 : i32
    %37 = math.isnan %arg1 : vector<4xbf16>
    %38 = math.isinf %arg1 : vector<4xbf16>
    %39 = math.isfinite %arg1 : vector<4xbf16>
    %40 = math.isnormal %arg1 : vector<4xbf16>
    %41 = math.isnan %arg0 {fastmath = #arith.fastmath<ninf>} : f32
    %42 = math.fma %arg0, %arg0, %arg0 fastmath<fast> : f32
    %43 = math.clampf %arg0 to [%arg0, %arg0] : f32
    %sin, %cos = math.sincos %arg0 : f32
    %44 = math.ipowi %arg3, %arg3 : i32
    %45 = math.fpowi %arg0, %arg3 : f32, i32
    return
  }
}
