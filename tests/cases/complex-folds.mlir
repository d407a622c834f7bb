// flags: --canonicalize
!c = complex<f32>
func.func @exact(%z: !c, %x: f32, %y: f32, %bits: i64) -> (!c, !c, !c, !c, f32, f32, f32, f64) {
  %minus_zero = complex.constant [-0.0 : f32, -0.0 : f32] : !c
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : !c
  %k = complex.constant [3.0 : f32, 4.0 : f32] : !c
  %re = complex.re %z : !c
  %im = complex.im %z : !c
  %0 = complex.create %re, %im : !c
  %conjugate = complex.conj %z : !c
  %1 = complex.conj %conjugate : !c
  %2 = complex.add %z, %minus_zero : !c
  %3 = complex.sub %z, %zero : !c
  %pair = complex.create %x, %y : !c
  %4 = complex.im %pair : !c
  %negated = complex.neg %pair : !c
  %5 = complex.re %negated : !c
  %6 = complex.im %k : !c
  %cast = complex.bitcast %bits : i64 to !c
  %7 = complex.bitcast %cast : !c to f64
  return %0, %1, %2, %3, %4, %5, %6, %7 : !c, !c, !c, !c, f32, f32, f32, f64
}

func.func @fast(%z: !c, %w: !c) -> (!c, !c, !c) {
  %one = complex.constant [1.0 : f32, 0.0 : f32] : !c
  %difference = complex.sub %z, %w : !c
  %0 = complex.add %w, %difference fastmath<fast> : !c
  %1 = complex.mul %z, %one fastmath<fast> : !c
  %log = complex.log %z : !c
  %2 = complex.exp %log fastmath<fast> : !c
  return %0, %1, %2 : !c, !c, !c
}
