// One program for each family of ops, on 2^18 elements. Each is [name, operand types, result type, body].

const tensor = (element, shape = "512x512") => `tensor<${shape}x${element}>`;
const [F, I, ROW, INDICES] = [tensor("f32"), tensor("i32"), tensor("f32", "512"), tensor("i32", "512x1")];
const FLAT = tensor("f32", "262144");

const elementwise = (op, element, arity, result = element, suffix = "") => {
  const types = Array(arity).fill(tensor(element));
  const call = `"${op}"(${["%a", "%b", "%c"].slice(0, arity)}) ${suffix} : (${types}) -> ${tensor(result)}`;
  return [`${op} ${element}${result === element ? "" : ` to ${result}`}`, types, tensor(result), `%r = ${call}`];
};
const each = (ops, elements, arity) =>
  ops.split(" ").flatMap((op) => elements.split(" ").map((element) => elementwise(op, element, arity)));

const zero = (element) => `%z = stablehlo.constant dense<${element[0] === "i" ? "0" : "0.0"}> : tensor<${element}>`;
const reduce = (op, element, axes) => {
  const result = axes.includes(",") ? `tensor<${element}>` : tensor(element, "512");
  const body = `${zero(element)}
    %r = stablehlo.reduce(%a init: %z) applies stablehlo.${op} across dimensions = [${axes}]
      : (${tensor(element)}, tensor<${element}>) -> ${result}`;
  return [`reduce ${op} ${element} over [${axes}]`, [tensor(element)], result, body];
};
const transpose = (element, from, to, order) => {
  const types = `(${tensor(element, from)}) -> ${tensor(element, to)}`;
  const body = `%r = stablehlo.transpose %a, dims = [${order}] : ${types}`;
  return [`transpose ${element} ${from} by [${order}]`, [tensor(element, from)], tensor(element, to), body];
};
const SCALAR_SUM = `({ ^bb0(%x: tensor<f32>, %y: tensor<f32>):
  %s = stablehlo.add %x, %y : tensor<f32>
  stablehlo.return %s : tensor<f32> })`;
const IDENTITY = "affine_map<(i, j) -> (i, j)>";
const generic = (name, [input, output], iterators, result, body) => [
  `linalg.generic ${name}`,
  [F, result],
  result,
  `%r = linalg.generic {indexing_maps = [${input}, ${output}], iterator_types = ["parallel", "${iterators}"]}
     ins(%a : ${F}) outs(%b : ${result}) { ^bb0(%x: f32, %y: f32): ${body}
     linalg.yield %v : f32 } -> ${result}`,
];
const loop = (name, body) => [
  name,
  [FLAT],
  "f32",
  `%0 = arith.constant 0 : index %1 = arith.constant 1 : index %n = arith.constant 262144 : index
   %z = arith.constant 0.0 : f32 ${body}`,
];

export const ELEMENT_COUNT = 1 << 18;

/** Why a row takes several times as long as an addition. The first match counts. */
export const EXPLANATIONS = [
  [/(divide|exponential) complex/, "one element at a time, in f64 through the C library"],
  [/atan|lgamma|exponential f64/, "the C library's function, one element at a time"],
  [/power|erf|log|\.sin|tanh|exponential f32/, "a polynomial in f64 lanes, so that it rounds correctly"],
  [/remainder|popcnt|divide i|shift_left|64 to /, "wasm has no vector instruction for it"],
  [/ f16|f8E4M3FN/, "widened to f32 and rounded back in software"],
  [/dot product/, "one chain of additions, kept in order"],
  [/depthwise/, "nine products for each element"],
  [/with a body/, "four ops for each element"],
  [/(gather|scatter-add) elements/, "an index is read, checked and followed for each element"],
  [/sort|fft/, "nine passes over each row"],
  [/scf\.for/, "interpreted op by op"],
];

export const FAMILIES = [
  ["copies in and out alone", [F], F, `%r = stablehlo.reshape %a : (${F}) -> ${F}`],
  ...each("stablehlo.add stablehlo.multiply", "f32 f64 bf16 f16 f8E4M3FN i8 i32 i64 complex<f32>", 2),
  ...each("stablehlo.divide", "f32 bf16 i32 i64 complex<f32>", 2),
  ...each("stablehlo.maximum", "f32 bf16 i32", 2),
  ...each("stablehlo.and stablehlo.shift_left", "i32 i64", 2),
  ...each("stablehlo.remainder stablehlo.power stablehlo.atan2", "f32", 2),
  ...each("math.absf math.floor math.sqrt math.rsqrt math.log math.sin math.tanh math.erf math.atan", "f32", 1),
  ...each("stablehlo.logistic chlo.erf_inv chlo.lgamma", "f32", 1),
  ...each("stablehlo.exponential", "f32 bf16 f64 complex<f32>", 1),
  ...each("stablehlo.popcnt", "i32", 1),
  ...each("math.fma stablehlo.clamp", "f32", 3),
  ...["f32", "f64", "bf16"].map((element) => elementwise("arith.cmpf", element, 2, "i1", "<{predicate = 4}>")),
  ...["i32", "i64"].map((element) => elementwise("arith.cmpi", element, 2, "i1", "<{predicate = 2}>")),
  ["select f32", [tensor("i1"), F, F], F, `%r = arith.select %a, %b, %c : ${tensor("i1")}, ${F}`],
  ...["f32 bf16", "f32 f16", "f32 f8E4M3FN", "f32 f64", "f32 i32", "i32 f32", "i32 i8", "i64 f32", "f64 i64"]
    .map((pair) => pair.split(" "))
    .map(([from, to]) => elementwise("stablehlo.convert", from, 1, to)),
  ...["0", "1", "0, 1"].map((axes) => reduce("add", "f32", axes)),
  reduce("add", "bf16", "1"),
  reduce("maximum", "f32", "1"),
  reduce("add", "i32", "0, 1"),
  [
    "reduce with a body (argmax)",
    [F],
    tensor("i32", "512"),
    `${zero("f32")} %n = stablehlo.constant dense<0> : tensor<i32> %i = stablehlo.iota dim = 1 : ${I}
     %m, %r = "stablehlo.reduce"(%a, %i, %z, %n) <{dimensions = array<i64: 1>}> ({
     ^bb0(%x: tensor<f32>, %p: tensor<i32>, %y: tensor<f32>, %q: tensor<i32>):
       %g = stablehlo.compare GE, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
       %v = stablehlo.select %g, %x, %y : tensor<i1>, tensor<f32>
       %w = stablehlo.select %g, %p, %q : tensor<i1>, tensor<i32>
       stablehlo.return %v, %w : tensor<f32>, tensor<i32>
     }) : (${F}, ${I}, tensor<f32>, tensor<i32>) -> (${ROW}, ${tensor("i32", "512")})`,
  ],
  [
    "reduce_window 2x2",
    [F],
    tensor("f32", "256x256"),
    `${zero("f32")} %r = "stablehlo.reduce_window"(%a, %z)
       <{window_dimensions = array<i64: 2, 2>, window_strides = array<i64: 2, 2>}> ${SCALAR_SUM}
       : (${F}, tensor<f32>) -> ${tensor("f32", "256x256")}`,
  ],
  ...["f32", "bf16", "i8"].map((element) => transpose(element, "512x512", "512x512", "1, 0")),
  transpose("f32", "64x64x64", "64x64x64", "2, 0, 1"),
  transpose("f32", "64x64x64", "64x64x64", "1, 0, 2"),
  ...[0, 1].map((axis) => [
    `broadcast along axis ${1 - axis}, added`,
    [F, ROW],
    F,
    `%0 = stablehlo.broadcast_in_dim %b, dims = [${axis}] : (${ROW}) -> ${F} %r = stablehlo.add %a, %0 : ${F}`,
  ]),
  ["iota", [], I, `%r = stablehlo.iota dim = 1 : ${I}`],
  ["reverse", [F], F, `%r = stablehlo.reverse %a, dims = [1] : ${F}`],
  [
    "slice, concatenate",
    [F],
    F,
    `%0 = stablehlo.slice %a [0:512, 0:512:2] : (${F}) -> tensor<512x256xf32>
     %r = stablehlo.concatenate %0, %0, dim = 1 : (tensor<512x256xf32>, tensor<512x256xf32>) -> ${F}`,
  ],
  [
    "pad",
    [F],
    "tensor<514x514xf32>",
    `${zero("f32")} %r = stablehlo.pad %a, %z, low = [1, 1], high = [1, 1], interior = [0, 0]
       : (${F}, tensor<f32>) -> tensor<514x514xf32>`,
  ],
  [
    "gather rows",
    [F, INDICES],
    F,
    `%r = "stablehlo.gather"(%a, %b) <{slice_sizes = array<i64: 1, 512>, dimension_numbers = #stablehlo.gather<
       offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}>
       : (${F}, ${INDICES}) -> ${F}`,
  ],
  [
    "gather elements",
    [ROW, I],
    F,
    `%r = "stablehlo.gather"(%a, %b) <{slice_sizes = array<i64: 1>, dimension_numbers = #stablehlo.gather<
       collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 2>}> : (${ROW}, ${I}) -> ${F}`,
  ],
  [
    "scatter-add elements",
    [ROW, I, F],
    ROW,
    `%r = "stablehlo.scatter"(%a, %b, %c) <{scatter_dimension_numbers = #stablehlo.scatter<
       inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 2>}> ${SCALAR_SUM}
       : (${ROW}, ${I}, ${F}) -> ${ROW}`,
  ],
  [
    "sort rows",
    [F],
    F,
    `%r = "stablehlo.sort"(%a) <{dimension = 1}> ({ ^bb0(%x: tensor<f32>, %y: tensor<f32>):
       %l = stablehlo.compare LT, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
       stablehlo.return %l : tensor<i1> }) : (${F}) -> ${F}`,
  ],
  [
    "fft of rows",
    [tensor("complex<f32>")],
    tensor("complex<f32>"),
    `%r = stablehlo.fft %a, type = FFT, length = [512] : (${tensor("complex<f32>")}) -> ${tensor("complex<f32>")}`,
  ],
  ["matrix times vector", [F, ROW], ROW, `%r = stablehlo.dot %a, %b : (${F}, ${ROW}) -> ${ROW}`],
  ["vector times matrix", [ROW, F], ROW, `%r = stablehlo.dot %a, %b : (${ROW}, ${F}) -> ${ROW}`],
  ["dot product", [FLAT, FLAT], "tensor<f32>", `%r = stablehlo.dot %a, %b : (${FLAT}, ${FLAT}) -> tensor<f32>`],
  [
    "depthwise 3x3 convolution",
    [tensor("f32", "1x64x64x64"), tensor("f32", "3x3x1x64")],
    tensor("f32", "1x64x64x64"),
    `%r = stablehlo.convolution(%a, %b) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
       window = {pad = [[1, 1], [1, 1]]} {batch_group_count = 1, feature_group_count = 64}
       : (tensor<1x64x64x64xf32>, tensor<3x3x1x64xf32>) -> tensor<1x64x64x64xf32>`,
  ],
  [
    "tosa.add with a broadcast",
    [F, "tensor<1x512xf32>"],
    F,
    `%r = tosa.add %a, %b : (${F}, tensor<1x512xf32>) -> ${F}`,
  ],
  [
    "tosa.reduce_sum",
    [F],
    "tensor<512x1xf32>",
    `%r = tosa.reduce_sum %a {axis = 1 : i32} : (${F}) -> tensor<512x1xf32>`,
  ],
  ["tosa.argmax", [F], "tensor<512xi32>", `%r = tosa.argmax %a {axis = 1 : i32} : (${F}) -> tensor<512xi32>`],
  generic(
    "of two ops",
    [IDENTITY, IDENTITY],
    "parallel",
    F,
    "%s = arith.mulf %x, %y : f32 %v = arith.addf %s, %x : f32",
  ),
  generic("transposing", ["affine_map<(i, j) -> (j, i)>", IDENTITY], "parallel", F, "%v = arith.addf %x, %y : f32"),
  generic(
    "with linalg.index",
    [IDENTITY, IDENTITY],
    "parallel",
    F,
    "%j = linalg.index 1 : index %k = arith.index_cast %j : index to i32 %v = arith.sitofp %k : i32 to f32",
  ),
  generic(
    "reducing rows",
    [IDENTITY, "affine_map<(i, j) -> (i)>"],
    "reduction",
    ROW,
    "%e = math.absf %x : f32 %v = arith.maximumf %y, %e : f32",
  ),
  loop(
    "scf.for over scalars",
    `%r = scf.for %i = %0 to %n step %1 iter_args(%s = %z) -> f32 {
       %x = tensor.extract %a[%i] : ${FLAT} %t = arith.addf %s, %x : f32 scf.yield %t : f32 }`,
  ),
  loop(
    "scf.for over vector<16xf32>",
    `%step = arith.constant 16 : index
     %r = scf.for %i = %0 to %n step %step iter_args(%s = %z) -> f32 {
       %x = vector.transfer_read %a[%i], %z : ${FLAT}, vector<16xf32>
       %t = vector.reduction <add>, %x, %s : vector<16xf32> into f32 scf.yield %t : f32 }`,
  ),
];
