// linalg means its loops: each way that the interpreter has to run an op must agree with them, bit for bit.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { failureOf, lab, random } from "./lab.js";

/** Finite values of many magnitudes, so that any change in the order of a sum shows. */
function inputsFor(source, seed) {
  const { below } = random(seed);
  const element = (type) =>
    type === "i1" ? below(2) === 1 : /f/.test(type) ? (below(4001) - 2000) / 301 : below(100) + 1;
  const nested = ([size, ...rest]) =>
    rest.length ? Array.from({ length: Number(size) }, () => nested(rest)) : element(size);
  return lab.functions(source)[0].inputs.map((type) => {
    const parts = type.replace(/^\w+<|>$/g, "").split(/(?<=\d)x/);
    return JSON.stringify(nested(parts));
  });
}

/** The same function with each tensor as a memref, which its one op updates. */
const onMemrefs = (source) =>
  source
    .replace(/%\w+(:\d)? = (linalg\.(?!index))/, "$2")
    .replace(/ -> (tensor<[^>]*>|\(tensor[^)]*\))/g, "")
    .replace(/return .*/, "return")
    .replace(/(?<!> : )tensor</g, "memref<");

const lowered = (source) => {
  const { text } = lab.opt(source, ["--convert-linalg-to-loops"]);
  assert.doesNotMatch(text, /linalg\./);
  return text;
};

function agreesWithLoops(source) {
  const inputs = inputsFor(source, source.length);
  const expected = lab.run(lowered(onMemrefs(source)), { inputs }).memrefs;
  assert.deepEqual(lab.run(onMemrefs(source), { inputs }).memrefs, expected);
  const { results } = lab.run(source, { inputs });
  assert.deepEqual(results, expected.slice(-results.length));
}

const sample = readFileSync(new URL("dialects/linalg.mlir", import.meta.url), "utf8");
for (const [source, name] of sample.matchAll(/func\.func @(\w+)\(.*\) -> .*\n.*\n.*\n *}/g))
  test(`linalg.${name} agrees with its loops`, () => agreesWithLoops(source));

/** A function around one linalg.generic. An operand is "shape (indices)"; the body sees %a, %b and so on. */
function generic(loops, ins, outs, body) {
  const operands = [...ins, ...outs].map((text, i) => {
    const [, shape, indices] = /(\S+) (.*)/.exec(text);
    return { name: `%t${i}`, type: `tensor<${shape}>`, element: shape.replace(/^(\d+x)*/, ""), indices };
  });
  const inits = operands.slice(ins.length);
  const list = (items, field) => items.map((item) => item[field]).join(", ");
  const group = (keyword, items) => (items.length ? `${keyword}(${list(items, "name")} : ${list(items, "type")})` : "");
  const kinds = [...loops].map((loop) => (inits[0].indices.includes(loop) ? '"parallel"' : '"reduction"'));
  return `func.func @main(${operands.map(({ name, type }) => `${name}: ${type}`)}) -> (${list(inits, "type")}) {
    %r:${inits.length} = linalg.generic {iterator_types = [${kinds}],
        indexing_maps = [${operands.map(({ indices }) => `affine_map<(${[...loops]}) -> ${indices}>`)}]}
        ${group("ins", operands.slice(0, ins.length))} ${group("outs", inits)} {
    ^bb0(${operands.map(({ element }, i) => `%${"abcde"[i]}: ${element}`)}):
      ${body.replaceAll(";", "\n")}
    } -> (${list(inits, "type")})
    return ${inits.map((_, i) => `%r#${i}`)} : ${list(inits, "type")}
  }`;
}

const sum = (type, x, y) => `%s = arith.addf ${x}, ${y} : ${type}; linalg.yield %s : ${type}`;
const products = (type) => `%p = arith.mulf %a, %b : ${type};` + sum(type, "%c", "%p");
const generics = {
  "a transposed sum": generic("ij", ["9x7xf32 (j, i)", "7xf32 (i)"], ["9x7xf32 (j, i)"], sum("f32", "%a", "%b")),
  "a reversal": generic("i", ["9xf32 (8 - i)"], ["9xf32 (i)"], "linalg.yield %a : f32"),
  "a nonlinear read": generic("ij", ["3x2xf32 (i floordiv 3, j mod 2)"], ["9x5xf32 (i, j)"], sum("f32", "%a", "%b")),
  "a nonlinear write": generic("i", ["9xf32 (i)"], ["4xf32 (i mod 4)"], sum("f32", "%b", "%a")),
  "overlapping writes": generic("ij", ["5xf32 (i)", "3xf32 (j)"], ["7xf32 (i + j)"], products("f32")),
  "a diagonal": generic("i", ["4xf32 (i)"], ["4x4xf32 (i, i)"], "linalg.yield %a : f32"),
  "a long sum": generic("ij", ["200x190xf32 (i, j)"], ["f32 ()"], sum("f32", "%a", "%b")),
  "sums of columns": generic("ij", ["20x300xbf16 (i, j)"], ["300xbf16 (j)"], sum("bf16", "%a", "%b")),
  "the last of each row": generic("ij", ["5x4xf32 (i, j)"], ["5xf32 (i)"], "linalg.yield %a : f32"),
  "a bf16 product": generic("ijk", ["9x33xbf16 (i, k)", "33x17xbf16 (k, j)"], ["9x17xbf16 (i, j)"], products("bf16")),
  "a product over two loops": generic(
    "kijl",
    ["5x9x6xf32 (l, i, k)", "6x5x17xf32 (k, l, j)"],
    ["17x9xf32 (j, i)"],
    products("f32"),
  ),
  "a widening product": generic(
    "ijk",
    ["5x8xi8 (i, k)", "8x6xi16 (k, j)"],
    ["5x6xi32 (i, j)"],
    `%x = arith.extui %a : i8 to i32; %y = arith.extsi %b : i16 to i32; %p = arith.muli %y, %x : i32
     %s = arith.addi %p, %c : i32; linalg.yield %s : i32`,
  ),
  "two reductions along different loops": generic(
    "ij",
    ["6x40xf32 (i, j)"],
    ["6xf32 (i)", "40xf32 (j)"],
    `%q = arith.mulf %a, %a : f32; %s = arith.addf %b, %q : f32; %n = arith.negf %a : f32
     %m = arith.maximumf %n, %c : f32; linalg.yield %s, %m : f32, f32`,
  ),
  "an argmax": generic(
    "ij",
    ["6x40xf32 (i, j)"],
    ["6xf32 (i)", "6xi32 (i)"],
    `%j = linalg.index 1 : index; %k = arith.index_cast %j : index to i32; %more = arith.cmpf ogt, %a, %b : f32
     %m = arith.select %more, %a, %b : f32; %at = arith.select %more, %k, %c : i32; linalg.yield %m, %at : f32, i32`,
  ),
  "a difference down many columns": generic(
    "ij",
    ["4x70xf32 (i, j)"],
    ["70xf32 (j)"],
    "%s = arith.subf %a, %b : f32; linalg.yield %s : f32",
  ),
  "swapped inits": generic("i", [], ["5xf32 (i)", "5xf32 (i)"], "linalg.yield %b, %a : f32, f32"),
};
for (const [name, source] of Object.entries(generics))
  test(`${name} agrees with its loops`, () => agreesWithLoops(source));

test("operands that share memory see each other's writes in the order of the loops", () => {
  const view = (offset) => `memref<7xf32, strided<[1], offset: ${offset}>>`;
  const source = `func.func @main(%m: memref<8xf32>, %s: memref<3x3xf32>) {
    %low = memref.subview %m[0] [7] [1] : memref<8xf32> to ${view(0)}
    %high = memref.subview %m[1] [7] [1] : memref<8xf32> to ${view(1)}
    linalg.add ins(%low, %high : ${view(0)}, ${view(1)}) outs(%high : ${view(1)})
    linalg.matmul ins(%s, %s : memref<3x3xf32>, memref<3x3xf32>) outs(%s : memref<3x3xf32>)
    linalg.transpose ins(%s : memref<3x3xf32>) outs(%s : memref<3x3xf32>) permutation = [1, 0]
    return
  }`;
  const inputs = inputsFor(source, 1);
  assert.deepEqual(lab.run(source, { inputs }).memrefs, lab.run(lowered(source), { inputs }).memrefs);
});

for (const table of ["%m", "%other"])
  test(`a body that loads from ${table} while it writes %m agrees with its loops`, () => {
    const source = `func.func @main(%m: memref<50xf32>, %other: memref<50xf32>) {
      linalg.map outs(%m : memref<50xf32>) (%old: f32) {
        %i = linalg.index 0 : index
        %half = affine.apply affine_map<(i) -> (i floordiv 2)>(%i)
        %x = memref.load ${table}[%half] : memref<50xf32>
        ${sum("f32", "%old", "%x").replace(";", "\n")}
      }
      return
    }`;
    const inputs = inputsFor(source, 3);
    assert.deepEqual(lab.run(source, { inputs }).memrefs, lab.run(lowered(source), { inputs }).memrefs);
  });

/** The result of a function of tensors `%a`, `%b`... whose body ends by defining `%r`. */
function compute(types, resultType, body, inputs) {
  const source = `func.func @main(${types.map((type, i) => `%${"abc"[i]}: ${type}`)}) -> ${resultType} {
    %e = tensor.empty() : ${resultType}
    ${body}
    return %r : ${resultType}
  }`;
  return lab.run(source, { inputs: inputs ?? inputsFor(source, 2) }).results[0];
}

test("a bf16 sum rounds at every step", () => {
  const body = `%ones = arith.constant dense<1.0> : tensor<512xbf16>
    %r = linalg.dot ins(%ones, %ones : tensor<512xbf16>, tensor<512xbf16>) outs(%a : tensor<bf16>) -> tensor<bf16>`;
  assert.deepEqual([...lab.bf16.toF32(compute(["tensor<bf16>"], "tensor<bf16>", body, [0]).data)], [256]);
});

test("a product into an empty tensor is poison", () => {
  const type = "tensor<2x2xf32>";
  const body = `%r = linalg.matmul ins(%a, %a : ${type}, ${type}) outs(%e : ${type}) -> ${type}`;
  assert.deepEqual([...compute([type], type, body).poison], [1, 1, 1, 1]);
});

test("poison that arises part-way through a scan stays in its row", () => {
  const body = `%s = arith.subi %b, %a overflow<nsw> : i8; linalg.yield %s : i8`;
  const source = generic("ij", ["3x2xi8 (i, j)"], ["3xi8 (i)"], body);
  const [{ data, poison }] = lab.run(source, { inputs: ["[[1, 2], [100, 100], [3, 4]]", "[0, 0, 0]"] }).results;
  assert.deepEqual([data[0], data[2], ...poison], [-3, -7, 0, 1, 0]);
});

test("a nonlinear index is checked at every iteration", () => {
  const source = generic("i", ["3xf32 (i mod 4)"], ["6xf32 (i)"], "linalg.yield %a : f32");
  assert.match(failureOf(() => lab.run(source)).message, /out of bounds in dimension 0 of operand #0/);
});

test("sizes that disagree stop the run", () => {
  const body = "%r = linalg.copy ins(%a : tensor<?xf32>) outs(%e : tensor<3xf32>) -> tensor<3xf32>";
  const error = failureOf(() => compute(["tensor<?xf32>"], "tensor<3xf32>", body, ["[1, 2]"]));
  assert.match(error.message, /has size 3 in dimension 0 of operand #1, but loop d0 has 2 iterations/);
});

test("pack pads and tiles, and unpack undoes it", () => {
  const [plain, packed] = ["tensor<2x3xi32>", "tensor<2x2x2xi32>"];
  const tiling = "outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2] into %e";
  const pack = `%r = linalg.pack %a padding_value(%b : i32) ${tiling} : ${plain} -> ${packed}`;
  const tiles = compute([plain, "i32"], packed, pack, ["[[1, 2, 3], [4, 5, 6]]", 9]);
  assert.deepEqual([...tiles.data], [1, 2, 4, 5, 3, 9, 6, 9]);
  const unpack = `%r = linalg.unpack %a ${tiling} : ${packed} -> ${plain}`;
  assert.deepEqual([...compute([packed], plain, unpack, [tiles]).data], [1, 2, 3, 4, 5, 6]);
});

const assertClose = (actual, expected, tolerance) =>
  expected.forEach((value, i) => assert.ok(Math.abs(actual[i] - value) < tolerance, `${actual[i]} is not ${value}`));

test("softmax does not overflow", () => {
  const type = "tensor<2x2xf64>";
  const body = `%r = linalg.softmax dimension(0) ins(%a : ${type}) outs(%e : ${type}) -> ${type}`;
  const share = 1 / (1 + Math.E);
  assertClose(compute([type], type, body, ["[[1000, 5], [1001, 5]]"]).data, [share, 0.5, 1 - share, 0.5], 1e-12);
});

for (const [m, r] of [
  [2, 3],
  [4, 3],
  [2, 5],
])
  test(`Winograd's F(${m}, ${r}) computes a convolution`, () => {
    const type = (...shape) => `tensor<${shape.join("x")}xf64>`;
    const tile = m + r - 1;
    const [image, filter, out] = [type(1, m + tile, tile, 2), type(3, r, r, 2), type(1, 2 * m, m, 3)];
    const [weights, tiles, sums] = [type(tile, tile, 2, 3), type(tile, tile, 2, 1, 1, 2), type(tile, tile, 2, 1, 1, 3)];
    const step = (name, input, from, init, to) =>
      `linalg.winograd_${name}_transform fmr(F_${m}_${r}) ins(${input} : ${from}) outs(${init} : ${to}) -> ${to}`;
    const maps = ["(x, y, h, w, n, c)", "(x, y, c, f)", "(x, y, h, w, n, f)"];
    const winograd = `%u0 = tensor.empty() : ${weights}
      %v0 = tensor.empty() : ${tiles}
      %zeros = arith.constant dense<0.0> : ${sums}
      %u = ${step("filter", "%b", filter, "%u0", weights)}
      %v = ${step("input", "%a", image, "%v0", tiles)}
      %p = linalg.contract indexing_maps = [${maps.map((map) => `affine_map<(x, y, h, w, n, f, c) -> ${map}>`)}]
          ins(%v, %u : ${tiles}, ${weights}) outs(%zeros : ${sums}) -> ${sums}
      %r = ${step("output", "%p", sums, "%c", out)}`;
    const direct = `%r = linalg.conv_2d_nhwc_fhwc ins(%a, %b : ${image}, ${filter}) outs(%c : ${out}) -> ${out}`;
    const types = [image, filter, out];
    assertClose(compute(types, out, winograd).data, compute(types, out, direct).data, 1e-9);
  });

test("recorded maps that no longer fit the strides are replaced", () => {
  const [image, window] = ["memref<1x?x1xf32>", "memref<2xf32>"];
  const source = `func.func @main(%a: ${image}, %w: ${window}) {
    linalg.pooling_nwc_sum {strides = dense<2> : tensor<1xi64>} ins(%a, %w : ${image}, ${window}) outs(%a : ${image})
    return
  }`;
  const generic = (text) => lab.opt(text, ["--mlir-print-op-generic"]).text;
  const widen = (text) => text.replace("dense<2>", "dense<3>");
  assert.equal(generic(widen(generic(source))), generic(widen(source)));
});
