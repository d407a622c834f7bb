// Small inputs that passes could make grow without bound.
import assert from "node:assert/strict";
import { test } from "node:test";
import { failureOf, lab } from "./lab.js";

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

test("inlining that would nest regions too deeply is a limit error", () => {
  const link = (i) => `func.func private @f${i}(%c: i1) { scf.if %c { func.call @f${i + 1}(%c) : (i1) -> () } return }`;
  const source = `func.func @main(%c: i1) { call @f0(%c) : (i1) -> () return }
    ${lines(1100, link)}
    func.func private @f1100(i1)`;
  assert.equal(failureOf(() => lab.opt(source, ["--inline=default-pipeline="])).code, "limit");
});

test("a parallel loop of too many dimensions to nest is a limit error", () => {
  const list = (item) => Array.from({ length: 1001 }, (_, index) => item(index)).join();
  const source = `func.func @main() { scf.forall (${list((i) => `%i${i}`)}) in (${list(() => 2)}) { } return }`;
  assert.equal(failureOf(() => lab.opt(source, ["--convert-scf-to-cf"])).code, "limit");
});

test("sizes are traced to the start of a long chain of linalg ops", () => {
  const type = "tensor<?xf32>";
  const link = (i) => `%t${i + 1} = linalg.abs ins(%t${i} : ${type}) outs(%t${i} : ${type}) -> ${type}
    %n${i} = tensor.dim %t${i + 1}, %zero : ${type}
    vector.print %n${i} : index`;
  const source = `func.func @main(%t0: ${type}) { %zero = arith.constant 0 : index\n${lines(2000, link)}\nreturn }`;
  assert.equal(lab.opt(source, ["--canonicalize"]).text.match(/tensor\.dim %arg0/g).length, 2000);
});
