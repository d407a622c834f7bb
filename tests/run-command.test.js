import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { command, scratchFolder } from "./lab.js";

const folder = scratchFolder(test);
const passlab = (input, ...args) => command(args, { input, cwd: folder });
const unary = (name, type) =>
  `func.func @f(%a: ${type}) -> ${type} {\n%r = ${name} %a : ${type}\nreturn %r : ${type}\n}`;

test("run reads literals, and shows the inputs that it made up", () => {
  assert.equal(passlab(unary("arith.negf", "f32"), "run", "-i", "-1.5").stdout, "result 0 = 1.5 : f32\n");
  assert.match(
    passlab(unary("math.absi", "i8"), "run", "--values").stdout,
    /^input 0 = (\d) : i8\n.*\nline 2: %r = \1\nresult 0 = \1 : i8\n$/,
  );
  const { status, stderr } = passlab(unary("math.absi", "i8"), "run", "-i", "x");
  assert.deepEqual([status, stderr], [1, "error: input 0 is not a 'i8': expected an integer\n"]);
});

test("run writes .npy files and reads them back, also of types that NumPy lacks", () => {
  for (const [element, code] of [
    ["f32", "<f4"],
    ["bf16", "|V2"],
  ]) {
    const source = unary("arith.negf", `tensor<?x2x${element}>`);
    assert.equal(passlab(source, "run", "-i", "[[1, 2.5]]", "-o", "out.npy").stdout, "");
    assert.ok(
      readFileSync(join(folder, "out.npy")).includes(`{'descr': '${code}', 'fortran_order': False, 'shape': (1, 2), }`),
    );
    assert.equal(passlab(source, "run", "-i", "out.npy").stdout, `result 0 = [[1, 2.5]] : 1x2x${element}\n`);
  }
});

test("run reads big-endian and column-major .npy files, and refuses a cut one", () => {
  const header = "{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }\n";
  const file = Buffer.from(
    `\x93NUMPY\x01\0${String.fromCharCode(header.length)}\0${header}\0\x01\0\x04\0\x02\0\x05\0\x03\0\x06`,
    "latin1",
  );
  const run = (bytes) => {
    writeFileSync(join(folder, "in.npy"), bytes);
    return passlab(unary("math.absi", "tensor<2x3xi16>"), "run", "-i", "in.npy");
  };
  assert.equal(run(file).stdout, "result 0 = [[1, 2, 3], [4, 5, 6]] : 2x3xi16\n");
  assert.match(run(file.subarray(0, -1)).stderr, /does not hold the data/);
});

test("check says its verdict in words and in its exit code", () => {
  writeFileSync(join(folder, "before.mlir"), unary("math.absf", "f16"));
  const check = (source) => passlab(source, "check", "before.mlir", "-");
  const [same, other] = ["math.absf", "arith.negf"].map((name) => check(unary(name, "f16")));
  assert.deepEqual([same.status, same.stdout], [0, "@f: equivalent (65536 inputs tried)\n"]);
  assert.equal(other.status, 1);
  assert.match(other.stdout, /input 0 = 0 : f16\n {2}before: result 0 = 0 : f16\n {2}after: result 0 = -0 : f16/);
  assert.equal(check("").status, 2);
});
