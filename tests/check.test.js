import assert from "node:assert/strict";
import { test } from "node:test";
import { failureOf, lab } from "./lab.js";

/** A function of %a, and of %b if `types` has two, that gives %r. */
function version(types, result, body) {
  const parameters = types.map((type, i) => `%${"ab"[i]}: ${type}`);
  return `func.func @f(${parameters}) -> ${result} {\n${body}\nreturn ${body.includes("%r") ? "%r" : "%a"} : ${result}\n}`;
}
const check = (types, result, before, after, options) =>
  lab.check(version(types, result, before), version(types, result, after), options);
const shown = (tensors) => tensors.map((tensor) => lab.format(tensor)).join(" ");

test("few bits are all tried, and more are only sampled", () => {
  const sums = (type, options) =>
    check([type, type], type, `%r = arith.addi %a, %b : ${type}`, `%r = arith.addi %b, %a : ${type}`, options);
  assert.deepEqual(sums("i8"), {
    verdict: "equivalent",
    tried: 65536,
    skipped: 0,
    functions: [{ name: "f", verdict: "equivalent", tried: 65536, skipped: 0 }],
  });
  assert.equal(sums("i9").verdict, "no-difference-found");
  assert.equal(sums("i9", { samples: 10 }).tried, 10);
  assert.equal(sums("i9", { exhaustiveBits: 18 }).verdict, "equivalent");
  assert.equal(sums("tensor<2xi2>").tried, 256);
  assert.equal(sums("tensor<?xi1>").verdict, "no-difference-found");
});

test("the program's constants and their neighbours are tried", () => {
  const compare = (predicate) => `%k = arith.constant 123456789 : i64\n%r = arith.cmpi ${predicate}, %a, %k : i64`;
  const { verdict, counterexample } = check(["i64"], "i1", compare("slt"), compare("sle"));
  assert.equal(verdict, "differs");
  assert.equal(shown(counterexample.inputs), "123456789");
  assert.equal(counterexample.difference, "result 0 is false before, and true after");
  assert.equal(shown([...counterexample.before.results, ...counterexample.after.results]), "false true");
});

test("a counterexample is made small", () => {
  const type = "tensor<5xi32>";
  const { counterexample } = check([type], type, "", `%r = math.absi %a : ${type}`);
  assert.deepEqual([...counterexample.inputs[0].data].sort(), [-1, 0, 0, 0, 0]);
  const clamp = "%k = arith.constant 1000 : i32\n%r = arith.minsi %a, %k : i32";
  assert.equal(shown(check(["i32"], "i32", "", clamp).counterexample.inputs), "1001");
});

test("the new version may be more defined, but not less", () => {
  const [divide, one] = ["%r = arith.divui %a, %a : i8", "%r = arith.constant 1 : i8"];
  const { verdict, tried, skipped } = check(["i8"], "i8", divide, one);
  assert.deepEqual([verdict, tried, skipped], ["equivalent", 256, 1]);
  assert.match(check(["i8"], "i8", one, divide).counterexample.after.error, /<after>:2:6: 'arith.divui'/);
  const [wraps, promises] = ["", " overflow<nuw>"].map((flag) => `%r = arith.addi %a, %a${flag} : i8`);
  assert.equal(check(["i8"], "i8", promises, wraps).verdict, "equivalent");
  assert.match(check(["i8"], "i8", wraps, promises).reason, /poison after/);
});

test("NaNs are alike, and zeros are not", () => {
  const plusZero = (zero, flags = "") => `%z = arith.constant ${zero} : f16\n%r = arith.addf %a, %z ${flags} : f16`;
  assert.equal(check(["f16"], "f16", plusZero("-0.0"), "").verdict, "equivalent");
  assert.equal(shown(check(["f16"], "f16", plusZero("0.0"), "").counterexample.inputs), "-0");
  assert.equal(check(["f16"], "f16", plusZero("0.0", "fastmath<nsz>"), "").verdict, "equivalent");
});

test("maxnumf may give either zero", () => {
  const pick = "%c = arith.cmpf ugt, %a, %b : f4E2M1FN\n%r = arith.select %c, %a, %b : f4E2M1FN";
  const verdicts = ["maxnumf", "maximumf"].map(
    (name) => check(["f4E2M1FN", "f4E2M1FN"], "f4E2M1FN", `%r = arith.${name} %a, %b : f4E2M1FN`, pick).verdict,
  );
  assert.deepEqual(verdicts, ["equivalent", "differs"]);
});

test("fast-math flags allow what they say, and no more", () => {
  const verdict = (before, after) => check(["f32", "f32"], "f32", before, after).verdict;
  const cancel = (flags) => `%s = arith.addf %a, %b ${flags} : f32\n%r = arith.subf %s, %b ${flags} : f32`;
  assert.equal(verdict(cancel(""), ""), "differs");
  assert.equal(verdict(cancel("fastmath<reassoc,nsz>"), ""), "no-difference-found");
  assert.equal(verdict(cancel("fastmath<fast>"), "%r = arith.negf %a : f32"), "differs");
  assert.equal(verdict(`%unused = arith.mulf %a, %a fastmath<fast> : f32\n${cancel("")}`, ""), "differs");
  const zero = "%r = arith.constant 0.0 : f32";
  assert.equal(verdict("%r = arith.subf %a, %a : f32", zero), "differs");
  assert.equal(verdict("%r = arith.subf %a, %a fastmath<nnan> : f32", zero), "no-difference-found");
});

test("i1 is compared with its i8 form", () => {
  const not = (type, ones) =>
    version([type], type, `%k = arith.constant dense<${ones}> : ${type}\n%r = arith.xori %a, %k : ${type}`);
  assert.equal(lab.check(not("tensor<3xi1>", true), not("tensor<3xi8>", 1)).verdict, "equivalent");
  assert.match(
    lab.check(not("tensor<3xi1>", true), not("tensor<3xi8>", -1)).reason,
    /at \[0\] is 1 before, and -1 after/,
  );
});

test("printed text, memory, globals and assertions count", () => {
  const reason = (types, before, after, rest = "") =>
    lab.check(version(types, types[0], before) + rest, version(types, types[0], after) + rest).reason;
  assert.match(reason(["i8"], "vector.print %a : i8", ""), /line 1 of the printed text/);
  assert.match(reason(["i8", "memref<i8>"], "memref.store %a, %b[] : memref<i8>", ""), /the memory of input 1/);
  const free = "memref.dealloc %b : memref<i8>";
  assert.match(reason(["i8", "memref<i8>"], "", free), /freed only by the new version/);
  assert.equal(reason(["i8", "memref<i8>"], free, free), undefined);
  const store = "%g = memref.get_global @g : memref<i8>\nmemref.store %a, %g[] : memref<i8>";
  assert.match(
    reason(["i8"], store, "", "memref.global @g : memref<i8> = dense<0>"),
    /the global @g is 1 before, and 0 after/,
  );
  assert.match(reason(["i1"], 'cf.assert %a, "no"', ""), /an assertion fails in only one version/);
  assert.equal(reason(["i1"], 'cf.assert %a, "no"', 'cf.assert %a, "no"'), undefined);
});

test("an input that hits a limit rules out a proof", () => {
  const spin = "cf.br ^spin\n^spin: cf.cond_br %a, ^spin, ^end\n^end:";
  const { verdict, skipped } = check(["i1"], "i1", spin, spin, { maxSteps: 1e6 });
  assert.deepEqual([verdict, skipped], ["no-difference-found", 1]);
  assert.match(check(["i1"], "i1", "", spin, { maxSteps: 1e6 }).reason, /only the original finishes/);
});

test("each function has its verdict, and the worst counts", () => {
  const same = version(["i8"], "i8", "");
  const foreign = version(["i8"], "i8", '%r = "mine.op"() : () -> i8').replace("@f", "@g");
  const { verdict, reason, functions } = lab.check(same + foreign, same + foreign);
  assert.deepEqual([verdict, ...functions.map((f) => f.verdict)], ["not-runnable", "equivalent", "not-runnable"]);
  assert.match(reason, /@g: .*'mine.op'/);
  assert.equal(lab.check(same + foreign, same, { entry: "f" }).verdict, "equivalent");
  assert.match(lab.check(same + foreign, same).reason, /no such function/);
  assert.equal(lab.check(same, version(["i16"], "i16", "")).verdict, "not-runnable");
  assert.equal(lab.check("", "").verdict, "not-runnable");
  assert.match(failureOf(() => lab.check(same, "\nnonsense")).log, /^<after>:2:1: error/);
});

test("each version has its own resources", () => {
  const holding = (byte) =>
    `${version([], "tensor<1xi8>", "%r = arith.constant dense_resource<blob> : tensor<1xi8>")}
    {-# dialect_resources: { builtin: { blob: "0x01000000${byte}" } } #-}`;
  assert.deepEqual(
    ["01", "02"].map((byte) => lab.check(holding("01"), holding(byte)).verdict),
    ["equivalent", "differs"],
  );
});

test("a long check reports progress, and can be cancelled", () => {
  const calls = [];
  const onProgress = (done, total) => calls.push([done, total]) < 2;
  const { verdict, cancelled, tried } = check(["i32"], "i32", "", "%r = arith.ori %a, %a : i32", {
    exhaustiveBits: 32,
    onProgress,
  });
  assert.deepEqual([verdict, cancelled, calls.length, calls[1]], ["no-difference-found", true, 2, [tried, 2 ** 32]]);
  assert.throws(() => check(["i32"], "i32", "", "", { onProgress: () => assert.fail("mine") }), /mine/);
});

test("opt --check names the first pass that changes the meaning", () => {
  const source = version(["f32"], "bf16", "%r = arith.truncf %a : f32 to bf16");
  const flags = (options) => ["--check", "--cse", `--arith-expand=include-bf16=true${options}`, "--canonicalize"];
  assert.deepEqual(lab.opt(source, flags("")).diagnostics, []);
  const error = failureOf(() => lab.opt(source, flags(" bf16-rounding=ties-up-saturate")));
  assert.equal(error.code, "pass-failed");
  assert.match(error.log, /the pass 'arith-expand' changed the meaning of @f: result 0[^]*for the inputs \(/);
});

test("opt --check follows calls from a nested pipeline, and warns once of what it cannot run", () => {
  const body = "%x = arith.ori %a, %a : i8\n%r = call @g(%x) : (i8) -> i8";
  const pipeline = ["--check", "--pass-pipeline=builtin.module(func.func(canonicalize,cse))"];
  const known = version(["i8"], "i8", "").replace("@f", "private @g");
  assert.deepEqual(lab.opt(version(["i8"], "i8", body) + known, pipeline).diagnostics, []);
  const { diagnostics } = lab.opt(`${version(["i8"], "i8", body)} func.func private @g(i8) -> i8`, pipeline);
  assert.deepEqual(
    diagnostics.map(({ severity }) => severity),
    ["warning"],
  );
});

test("huge inputs are not made up unasked", () => {
  assert.match(check(["tensor<8192x8192xf32>"], "tensor<8192x8192xf32>", "", "").reason, /ask for a number of samples/);
});

test("a TOSA op may give either zero", () => {
  const type = "tensor<1xf16>";
  const plus = (number) =>
    `%k = arith.constant dense<${number}> : ${type}\n%r = tosa.add %a, %k : (${type}, ${type}) -> ${type}`;
  assert.deepEqual(
    ["0.0", "1.0"].map((number) => check([type], type, plus(number), "").verdict),
    ["equivalent", "differs"],
  );
});
