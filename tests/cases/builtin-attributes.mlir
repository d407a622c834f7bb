// flags:
#shared = distinct[7]<42 : i32>
!wide = tuple<i1, i2, i3, i4, i5, i6, i7, i8, i9, i10, i11, i12, i13, i14, i15, i16, i17>
"t.numbers"() {a = 255 : i8, b = -1 : si1, c = 18446744073709551615 : ui64, d = -170141183460469231731687303715884105728 : i128, e = 0x10 : index} : () -> ()
"t.floats"() {a = 0.7 : f32, b = 1.0e-45 : f32, c = 123456789.0, d = 0x7FC00001 : f32, e = 0.1 : bf16, f = 448.0 : f8E4M3FN, g = 6.0 : f4E2M1FN, h = 1.5 : f80, i = 0.125 : f8E8M0FNU, j = 1.0e300, k = 2.5 : tf32} : () -> ()
"t.lists"() {a = [1, 1.0, 1 : i32, 0x7FF0000000000000 : f64, unit, "s\n\22", @a::@"b c"], b = array<i1: true, false>, c = array<f32: 1.5>, d = array<i64>, e = {z, "y y" = 1}} : () -> ()
"t.dense"() {a = dense<[[1, 2], [3, 4]]> : tensor<2x2xi4>, b = dense<[7, 7]> : vector<2xi8>, c = dense<"0x05"> : tensor<3xi1>, d = dense<> : tensor<0xf32>, e = dense<(1.0, 2.0)> : tensor<complex<f32>>, f = dense<["a", "b"]> : tensor<2x!t.s>} : () -> ()
"t.sparse"() {a = sparse<[[0, 1], [1, 0]], [1.5, 2.5]> : tensor<2x2xf32>, b = sparse<> : tensor<2xi8>, c = dense_resource<blob> : tensor<2xi8>} : () -> ()
"t.affine"() {a = affine_map<(i, j)[n] -> (2 + i + i, j - (j floordiv 4) * 4, n * i - 1)>, b = affine_set<(i)[n] : (i <= n, i == 2)>} : () -> ()
"t.types"() {a = !wide, b = memref<2x?xf32, strided<[?, 1], offset: 3>, 1>, c = memref<*xi8>, d = vector<[4]x2xi1>, e = tensor<2xf32, "code">, f = (i1) -> (() -> ()), g = none} : () -> ()
"t.others"() <{p = affine_map<(i) -> (i)>}> {a = #shared, b = #shared, c = distinct[1]<>, d = #t.x<"a" -> [1]> : i32, e = #t<"abc">, f = loc("here")} : () -> ()
{-# dialect_resources: { builtin: { blob: "0x010000000102", unused: "0x0100000003" } } #-}
