// TOSA's ops at run time. The expected values are worked out from the specification.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { failureOf, lab, random } from "./lab.js";
import { constant, program, shape } from "./tosa-programs.js";

const values = (source, inputs) => lab.run(source, { inputs }).results.map((result) => [...lab.numbers(result)]);
const zero = (element) => constant(element.includes("f") ? "0.0" : 0, `1x${element}`);
const array = (name, ...items) => `${name} = array<i64: ${items}>`;
const axis = (index, more = "") => `axis = ${index} : i32${more}`;
const IGNORE = ", nan_mode = IGNORE";
const NAN = "0x7FC00000";
const WINDOW = `${array("kernel", 2, 2)}, ${array("stride", 1, 1)}, ${array("pad", 1, 0, 1, 0)}`;
const rescale = (mode, flags = {}) =>
  Object.entries({ scale32: true, per_channel: false, input_unsigned: false, output_unsigned: false, ...flags })
    .map(([name, value]) => `${name} = ${value}`)
    .join(", ") + `, rounding_mode = ${mode}_ROUND`;

const floats = constant(`[[1.0, ${NAN}, 3.0], [-0.0, 0.0, -1.0]]`, "2x3xf32");
const grid = constant("[[1, 2, 3], [4, 5, 6]]", "2x3xi32");
const pixels = (element, dot = "") =>
  constant(`[[[[1${dot}], [2${dot}]], [[3${dot}], [5${dot}]]]]`, `1x2x2x1x${element}`);
const rows = constant("[[[1, 2], [3, 4], [5, 6]]]", "1x3x2xi8");
const halves = [constant(2 ** 30, "1xi32"), constant(31, "1xi8")];
const quarters = [constant(2 ** 30, "1xi32"), constant(32, "1xi8")];

// prettier-ignore
const CASES = {
  "negate saturates around its zero points": ["negate", [constant("[-128, 5]", "2xi8"), constant(1, "1xi8"), constant(2, "1xi8")], "2xi8", "", [127, -2]],
  "mul widens": ["mul", [constant("[-100, 127]", "2xi8"), constant(3, "1xi8"), zero("i8")], "2xi32", "", [-300, 381]],
  "mul rounds its shift": ["mul", [constant("[-7, 7, 2147483647]", "3xi32"), constant(2, "1xi32"), constant(2, "1xi8")], "3xi32", "", [-3, 4, 2 ** 30]],
  "clamp keeps NaN": ["clamp", [floats], "2x3xf32", "min_val = 0.5 : f32, max_val = 2.0 : f32", [1, NaN, 2, 0.5, 0.5, 0.5]],
  "clamp ignores NaN": ["clamp", [floats], "2x3xf32", `min_val = 0.5 : f32, max_val = 2.0 : f32${IGNORE}`, [1, 0.5, 2, 0.5, 0.5, 0.5]],
  "cast rounds to even and saturates": ["cast", [constant("[2.5, -3.5, 300.0]", "3xf32")], "3xi8", "", [2, -4, 127]],
  "argmax takes the first NaN, and the first of two zeros": ["argmax", [floats], "2xi32", axis(1), [1, 0]],
  "argmax ignores NaN": ["argmax", [floats], "3xi32", axis(0, IGNORE), [0, 1, 0]],
  "reduce_min ignores NaN": ["reduce_min", [floats], "2x1xf32", axis(1, IGNORE), [1, -1]],
  "reduce_product": ["reduce_product", [grid], "1x3xi32", axis(0), [4, 10, 18]],
  "reduce_sum of bf16 sums in f32": ["reduce_sum", [constant("1.0", "512xbf16")], "1xbf16", axis(0), [512]],
  "matmul of f16 sums in f16": ["matmul", [constant("1.0", "1x1x4096xf16"), constant("1.0", "1x4096x1xf16"), zero("f16"), zero("f16")], "1x1x1xf16", "", [2048]],
  "matmul takes off zero points": ["matmul", [rows, constant("[[[2], [3]]]", "1x2x1xi8"), constant(1, "1xi8"), constant(-1, "1xi8")], "1x3x1xi32", "", [4, 18, 32]],
  "max_pool2d": ["max_pool2d", [pixels("f8E4M3FN", ".0")], "1x2x2x1xf8E4M3FN", WINDOW, [1, 2, 3, 5]],
  "avg_pool2d does not count padding": ["avg_pool2d", [pixels("f32", ".0"), zero("f32"), zero("f32")], "1x2x2x1xf32", `${WINDOW}, acc_type = f32`, [1, 1.5, 2, 2.75]],
  "avg_pool2d rounds integers": ["avg_pool2d", [pixels("i8"), constant(1, "1xi8"), constant(10, "1xi8")], "1x2x2x1xi8", `${WINDOW}, acc_type = i32`, [10, 11, 11, 12]],
  "transpose_conv2d": ["transpose_conv2d", [pixels("i8"), constant("[[[[1], [10]]]]", "1x1x2x1xi8"), constant(100, "1xi32"), zero("i8"), zero("i8")], "1x2x4x1xi32", `${array("stride", 1, 2)}, ${array("out_pad", 0, 0, -1, 1)}, acc_type = i32`, [110, 102, 120, 100, 130, 105, 150, 100]],
  "bilinear resize leaves integers scaled": ["resize", [pixels("i8"), shape(1, 1, 2, 1), shape(0, 0), shape(0, 0)], "1x2x3x1xi32", "mode = BILINEAR", [2, 3, 4, 6, 8, 10]],
  "nearest resize rounds halves up": ["resize", [pixels("i8"), shape(1, 1, 2, 1), shape(0, -1), shape(0, 0)], "1x2x4x1xi8", "mode = NEAREST_NEIGHBOR", [1, 1, 2, 2, 3, 3, 5, 5]],
  "rescale rounds once": ["rescale", [constant("[1, 5, -3, 9999]", "4xi32"), ...quarters, zero("i32"), zero("i8")], "4xi8", rescale("SINGLE"), [0, 1, -1, 127]],
  "rescale rounds twice": ["rescale", [constant("[1, 5, -2]", "3xi32"), ...quarters, zero("i32"), zero("i8")], "3xi8", rescale("DOUBLE"), [1, 2, -1]],
  "rescale reads unsigned": ["rescale", [constant("[-1, 0]", "2xi8"), ...halves, constant(-128, "1xi8"), zero("i8")], "2xi8", rescale("SINGLE", { input_unsigned: true }), [64, -64]],
  "apply_scale": ["apply_scale", [constant("[3, -3]", "2xi32"), constant(2 ** 30, "2xi32"), constant(31, "2xi8")], "2xi32", "rounding_mode = SINGLE_ROUND", [2, -1]],
  "table interpolates": ["table", [constant("[-32768, 1, 32767]", "3xi16"), constant(`[${Array.from({ length: 513 }, (_, i) => 2 * i)}]`, "513xi16")], "3xi32", "", [0, 65538, 131070]],
  "pad": ["pad", [grid, shape(0, 0, 1, 0), constant(9, "1xi32")], "?x?xi32", "", [9, 1, 2, 3, 9, 4, 5, 6]],
  "tile": ["tile", [grid, shape(1, 2)], "*xi32", "", [1, 2, 3, 1, 2, 3, 4, 5, 6, 4, 5, 6]],
  "slice to the end": ["slice", [grid, shape(1, 1), shape(-1, 2)], "?x?xi32", "", [5, 6]],
  "reverse": ["reverse", [grid], "2x3xi32", axis(1), [3, 2, 1, 6, 5, 4]],
  "concat": ["concat", [grid, constant(0, "2x1xi32")], "2x4xi32", axis(1), [1, 2, 3, 0, 4, 5, 6, 0]],
  "gather": ["gather", [rows, constant("[[2, 0]]", "1x2xi32")], "1x2x2xi8", "", [5, 6, 1, 2]],
  "scatter": ["scatter", [rows, constant(1, "1x1xi64"), constant(9, "1x1x2xi8")], "1x3x2xi8", "", [1, 2, 9, 9, 5, 6]],
  "cast_from_block_scaled": ["cast_from_block_scaled", [constant("1.5", "32xf4E2M1FN"), constant("4.0", "1xf8E8M0FNU")], "32xf32", "block_size = BLOCK_SIZE_32", Array(32).fill(6)],
  "matmul_t_block_scaled": ["matmul_t_block_scaled", [constant("1.5", "2x1x64xf4E2M1FN"), constant("[[[1.0, 2.0]], [[4.0, 4.0]]]", "2x1x2xf8E8M0FNU"), constant("2.0", "1x1x64xf4E2M1FN"), constant("0.5", "1x1x2xf8E8M0FNU")], "2x1x1xf32", "block_size = BLOCK_SIZE_32", [144, 384]],
};

for (const [name, [op, operands, type, attributes, expected]] of Object.entries(CASES))
  test(name, () => assert.deepEqual(values(program(op, operands, type, attributes)), [expected]));

test("cast_to_block_scaled picks the least scale that does not overflow", () => {
  const cast = (value, element) => {
    const results = [`32x${element}`, "1xf8E8M0FNU"];
    const source = program("cast_to_block_scaled", [constant(value, "32xf32")], results, "block_size = BLOCK_SIZE_32");
    return values(source).map(([first]) => first);
  };
  assert.deepEqual(cast("6.9", "f4E2M1FN"), [6, 1]);
  assert.deepEqual(cast("7.0", "f4E2M1FN"), [4, 2]);
  assert.deepEqual(cast("464.0", "f8E4M3FN"), [448, 1]);
  assert.deepEqual(cast("0.0", "f8E5M2"), [0, 2 ** -127]);
  assert.deepEqual(cast("3.0", "!tosa.mxint8"), [96, 2]);
});

test("fft2d equals the plain sum", () => {
  const { below } = random(1);
  const [height, width] = [4, 16];
  const [real, imaginary] = [0, 1].map(() => Float32Array.from({ length: height * width }, () => below(19) - 9));
  const type = `1x${height}x${width}xf32`;
  const inputs = [real, imaginary].map((data) => ({ type: "f32", shape: [1, height, width], data }));
  const got = values(program("fft2d", [type, type], [type, type], "inverse = false"), inputs);
  real.forEach((_, at) => {
    const sums = [0, 0];
    real.forEach((x, i) => {
      const turns = (Math.floor(i / width) * Math.floor(at / width)) / height + ((i % width) * (at % width)) / width;
      const [cosine, sine] = [Math.cos(2 * Math.PI * turns), Math.sin(2 * Math.PI * turns)];
      sums[0] += x * cosine + imaginary[i] * sine;
      sums[1] += imaginary[i] * cosine - x * sine;
    });
    sums.forEach((sum, part) => assert.ok(Math.abs(got[part][at] - sum) < 1e-4));
  });
});

test("depthwise_conv2d equals the plain sum, over random geometries", () => {
  const { below } = random(2);
  for (let round = 0; round < 30; round++) {
    const [channels, times, window, stride, dilation, count] = [0, 0, 0, 0, 0, 0].map(() => 1 + below(3));
    const reach = (count - 1) * stride + (window - 1) * dilation + 1;
    const pad = below(reach);
    const size = reach - pad;
    const [image, weights] = [
      [1, 1, size, channels],
      [1, window, channels, times],
    ].map((sizes) => ({
      type: "i8",
      shape: sizes,
      data: Int8Array.from({ length: sizes.reduce((a, b) => a * b) }, () => below(256)),
    }));
    const geometry = `${array("pad", 0, 0, pad, 0)}, ${array("stride", 1, stride)}, ${array("dilation", 1, dilation)}`;
    const operands = ["*xi8", "?x?x?x?xi8", constant(7, "1xi32"), constant(-3, "1xi8"), constant(5, "1xi8")];
    const expected = Array.from({ length: count * channels * times }, (_, at) => {
      const [x, feature] = [Math.floor(at / (channels * times)), at % (channels * times)];
      let sum = 7;
      for (let k = 0, from = x * stride - pad; k < window; k++, from += dilation)
        if (from >= 0)
          sum +=
            (image.data[from * channels + Math.floor(feature / times)] + 3) *
            (weights.data[k * channels * times + feature] - 5);
      return sum;
    });
    const source = program("depthwise_conv2d", operands, "*xi32", `${geometry}, acc_type = i32`);
    assert.deepEqual(values(source, [image, weights]), [expected]);
  }
});

test("what the verifier overlooks stops the run", () => {
  const message = (...parts) => {
    const error = failureOf(() => lab.run(program(...parts)));
    assert.equal(error.code, "run-failed");
    return error.message;
  };
  assert.match(message("matmul", [rows, rows, zero("i8"), zero("i8")], "1x3x2xi32"), /equal inner sizes/);
  assert.match(message("slice", [grid, shape(1, 1), shape(2, 2)], "2x2xi32"), /inside its input/);
  assert.match(message("gather", [rows, constant(3, "1x1xi32")], "1x1x2xi8"), /index 3/);
  assert.match(message("table", [rows, constant(3, "9xi8")], "1x3x2xi8"), /256 entries/);
  assert.match(message("tile", [grid, shape(1, 2)], "2x3xi32"), /tosa.tile/);
  assert.match(message("mod_shape", [shape(1), shape(0)], "!tosa.shape<1>"), /not defined for 1 and 0/);
  const names = 'operator_name = "blur", domain_name = "example", implementation_attrs = ""';
  assert.match(message("custom", [grid], "2x3xi32", names), /'blur'/);
});

test("an unranked operand must have the rank that the op takes", () => {
  const source = program("max_pool2d", ["*xi8"], "*xi8", WINDOW);
  const inputs = [{ type: "i8", shape: [2], data: new Int8Array(2) }];
  assert.match(failureOf(() => lab.run(source, { inputs })).message, /cannot take/);
});

test("control flow and variables", () => {
  const source = readFileSync(new URL("dialects/tosa.mlir", import.meta.url), "utf8");
  assert.deepEqual(lab.run(source, { entry: "control" }).results, []);
  const reading = (declaration) =>
    `tosa.variable @v ${declaration}
     func.func @main() -> tensor<1xi8> { %0 = tosa.variable_read @v : tensor<1xi8>  return %0 : tensor<1xi8> }`;
  assert.deepEqual(values(reading("= dense<4> : tensor<1xi8>")), [[4]]);
  assert.match(failureOf(() => lab.run(reading(": tensor<1xi8>"))).message, /before it has been written/);
});

test("quantizing rounds to even and clips, by axis and by block", () => {
  const roundTrip = (type) =>
    values(`!q = tensor<2x2x!quant.uniform<${type}>>
      func.func @main() -> (tensor<2x2xi8>, tensor<2x2xf32>) {
        %0 = arith.constant dense<[[1.25, 100.0], [5.0, -3.0]]> : tensor<2x2xf32>
        %1 = quant.qcast %0 : tensor<2x2xf32> to !q
        %2 = quant.scast %1 : !q to tensor<2x2xi8>
        %3 = quant.dcast %1 : !q to tensor<2x2xf32>
        return %2, %3 : tensor<2x2xi8>, tensor<2x2xf32>
      }`).flat();
  assert.deepEqual(roundTrip("i8<-100:100>:f32, 0.5:2"), [4, 100, 12, -4, 1, 49, 5, -3]);
  assert.deepEqual(roundTrip("i8:f32:1, {1.0, 2.0:10}"), [1, 60, 5, 8, 1, 100, 5, -4]);
  assert.deepEqual(roundTrip("i8:f32:{0:1}, {{1.0}, {2.0}}"), [1, 100, 2, -2, 1, 100, 4, -4]);
});
