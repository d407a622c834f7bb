// The assertions that StableHLO's test programs make about their own results.
#include "dialects/stablehlo/stablehlo.h"
#include "index/check.h"

DIALECT(check, "Assertions about tensors, checked when the program runs.", .uses = &stablehlo_dialect);

#define INEXACT "tensor<float|complex>"
#define TOLERANCE "tolerance?: f64 = 1.0e-4"
#define TOLERANCE_FORMAT "{{, tolerance = $tolerance}}%attrs"

OP(check, expect_eq, "Asserts that two tensors are equal.", .signature = "lhs: hlo, rhs: =lhs",
   .format = " $lhs, $rhs%attrs : %type(lhs)");
OP(check, expect_eq_const, "Asserts that a tensor equals a constant.", .signature = "lhs: =value; value: elements<hlo>",
   .format = " $lhs, $value%attrs");
OP(check, expect_almost_eq, "Asserts that two tensors differ by at most a tolerance.",
   .signature = "lhs: " INEXACT ", rhs: =lhs; " TOLERANCE, .format = " $lhs, $rhs" TOLERANCE_FORMAT " : %type(lhs)");
OP(check, expect_almost_eq_const, "Asserts that a tensor differs from a constant by at most a tolerance.",
   .signature = "lhs: =value; value: elements<" INEXACT ">, " TOLERANCE, .format = " $lhs, $value" TOLERANCE_FORMAT);
OP(check, expect_close, "Asserts how many representable floats apart two tensors are.",
   .signature = "actual: " INEXACT ", expected: =actual; max_ulp_difference: ui64 = 1, min_ulp_difference?: ui64 = 0",
   .format = " $actual, $expected, max_ulp_difference = $max_ulp_difference{{, min_ulp_difference = "
             "$min_ulp_difference}} :%attrs %type(actual), %type(expected)");
OP(check, expect_serialized_eq, "Asserts that a tensor equals one that a probe saved to a file.",
   .signature = "expected: hlo; probe_id: string, iteration?: ui32 = 0",
   .format = " $expected, probe_id = $probe_id{{, iter = $iteration}}%attrs : %type(expected)");
