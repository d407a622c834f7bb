import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { command, commandPath, lab, scratchFolder } from "./lab.js";

const GOOD = "func.func @f(%a: i32) -> i32 {\n  %b = arith.subi %a, %a : i32\n  return %b : i32\n}\n";
const shell = (line, cwd) =>
  spawnSync("bash", ["-o", "pipefail", "-c", line], {
    cwd,
    encoding: "utf8",
    env: { ...process.env, PASSLAB: commandPath },
  });

test("opt reads standard input and gives what the API gives", () => {
  const { status, stdout, stderr } = command(["opt", "-canonicalize"], { input: GOOD });
  assert.deepEqual([status, stdout, stderr], [0, lab.opt(GOOD, ["--canonicalize"]).text, ""]);
});

test("an error names the file, line and column, and leaves the output file as it was", (t) => {
  const cwd = scratchFolder(t);
  writeFileSync(join(cwd, "bad.mlir"), GOOD.replace("%a, %a", "%a, %z"));
  writeFileSync(join(cwd, "out.mlir"), "earlier work");
  const { status, stderr } = command(["opt", "bad.mlir", "-o", "out.mlir"], { cwd });
  assert.equal(status, 1);
  assert.match(stderr, /^bad\.mlir:2:23: error: use of undeclared SSA value name '%z'\n {2}%b = .*\n {22}\^\n$/);
  assert.equal(readFileSync(join(cwd, "out.mlir"), "utf8"), "earlier work");
  assert.deepEqual(readdirSync(cwd), ["bad.mlir", "out.mlir"]);
});

test("a file is rewritten in place through a link, and keeps its permissions", (t) => {
  const cwd = scratchFolder(t);
  writeFileSync(join(cwd, "a.mlir"), GOOD, { mode: 0o600 });
  symlinkSync("a.mlir", join(cwd, "link.mlir"));
  assert.equal(command(["opt", "link.mlir", "-o=link.mlir"], { cwd }).status, 0);
  assert.equal(readFileSync(join(cwd, "a.mlir"), "utf8"), lab.opt(GOOD).text);
  assert.equal(statSync(join(cwd, "a.mlir")).mode & 0o777, 0o600);
});

test("a closed pipe ends the command quietly", (t) => {
  const cwd = scratchFolder(t);
  writeFileSync(join(cwd, "long.mlir"), '"t.t"() : () -> ()\n'.repeat(50_000));
  const { status, stdout, stderr } = shell('node "$PASSLAB" opt long.mlir | head -n 1', cwd);
  assert.deepEqual([status, stdout, stderr], [0, "module {\n", ""]);
});

for (const [args, message] of [
  [["opt", "missing.mlir"], /cannot read 'missing\.mlir': no such file/],
  [["opt", "a", "b"], /takes one input/],
  [["opt", "-o"], /needs a value/],
  [["opt", "--cs"], /did you mean 'cse'/],
  [["optimise"], /unknown verb 'optimise'/],
]) {
  test(`passlab ${args.join(" ")} is refused`, () => {
    const { status, stderr } = command(args, { input: "" });
    assert.equal(status, 1);
    assert.match(stderr, message);
  });
}

test("--help lists every pass", () => {
  const { stdout } = command(["opt", "--help"]);
  for (const { name } of lab.passes()) assert.ok(stdout.includes(`--${name} `), name);
});

test("opt stands in for mlir-opt in the RUN line of a lit test", (t) => {
  const cwd = scratchFolder(t);
  const lit = `// RUN: mlir-opt %s -split-input-file -verify-diagnostics -canonicalize | FileCheck %s
// CHECK-LABEL: func.func @f
// CHECK-NEXT: %[[ZERO:.*]] = arith.constant 0 : i32
// CHECK-NEXT: return %[[ZERO]]
${GOOD}// -----
// expected-error@+1 {{out of range}}
%0 = arith.constant 300 : i8
`;
  const line = /RUN: (.*)/
    .exec(lit)[1]
    .replaceAll("%s", "lit.mlir")
    .replace("mlir-opt", 'node "$PASSLAB" opt')
    .replace("FileCheck", "$(command -v FileCheck-14 || command -v FileCheck)");
  writeFileSync(join(cwd, "lit.mlir"), lit);
  assert.equal(shell(line, cwd).status, 0);
  writeFileSync(join(cwd, "lit.mlir"), lit.replace("constant 0", "constant 1"));
  assert.equal(shell(line, cwd).status, 1);
});
