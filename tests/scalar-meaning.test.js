// Rewrites of arith and scf that must keep the meaning, most of them where mlir-opt does not.
import assert from "node:assert/strict";
import { test } from "node:test";
import { lab } from "./lab.js";

const main = (parameters, type, body) => `func.func @main(${parameters}) -> ${type} {\n${body}\nreturn %r : ${type}\n}`;
const value = (source, inputs) => lab.format(lab.run(source, { inputs }).results[0]);
const transformed = (source, flag) => lab.opt(source, [flag]).text;

const countTrips = (lower, upper, step) =>
  main(
    "",
    "i8",
    `%lo = arith.constant ${lower} : i8\n%hi = arith.constant ${upper} : i8\n%by = arith.constant ${step} : i8
    %z = arith.constant 0 : i8\n%one = arith.constant 1 : i8
    %r = scf.for %i = %lo to %hi step %by iter_args(%n = %z) -> i8 : i8 { %m = arith.addi %n, %one : i8\n scf.yield %m : i8 }`,
  );

for (const [name, flag, source, inputs, expected] of [
  [
    "index_cast through a narrow type",
    "--canonicalize",
    main("%x: index", "index", "%a = arith.index_cast %x : index to i8\n%r = arith.index_cast %a : i8 to index"),
    ["300"],
    "44",
  ],
  [
    "two roundings stay two",
    "--canonicalize",
    main(
      "%x: i32",
      "i16",
      "%a = arith.sitofp %x : i32 to f32\n%b = arith.truncf %a : f32 to bf16\n%r = arith.bitcast %b : bf16 to i16",
    ),
    [2 ** 24 + 2 ** 16 + 1],
    "19328",
  ],
  [
    "merged truncations drop nuw",
    "--canonicalize",
    main("%x: i32", "i8", "%a = arith.trunci %x : i32 to i16\n%r = arith.trunci %a overflow<nuw> : i16 to i8"),
    [65541],
    "5",
  ],
  [
    "merged constants drop nsw",
    "--canonicalize",
    main(
      "%x: i8",
      "i8",
      "%c = arith.constant 100 : i8\n%a = arith.addi %x, %c overflow<nsw> : i8\n%r = arith.addi %a, %c overflow<nsw> : i8",
    ),
    [-100],
    "100",
  ],
  [
    "a logical shift drops nsw",
    "--canonicalize",
    main(
      "%x: i16",
      "i8",
      "%c = arith.constant 8 : i16\n%a = arith.shrsi %x, %c : i16\n%r = arith.trunci %a overflow<nsw> : i16 to i8",
    ),
    [-256],
    "-1",
  ],
  ["a loop whose range passes the largest i8", "--canonicalize", countTrips(-100, 100, 100), [], "2"],
  ["a counter whose last step would wrap", "--convert-scf-to-cf", countTrips(0, 127, 100), [], "2"],
  [
    "a switch on an index past 32 bits",
    "--convert-scf-to-cf",
    main(
      "%x: index",
      "index",
      "%one = arith.constant 1 : index\n%r = scf.index_switch %x -> index case 0 { scf.yield %one : index } default { scf.yield %x : index }",
    ),
    ["4294967296"],
    "4294967296",
  ],
  [
    "a dynamic shape has no constant",
    "--canonicalize",
    main("%x: tensor<?xi8>", "tensor<?xi8>", "%r = arith.subi %x, %x : tensor<?xi8>"),
    ["[1, 2]"],
    "[0, 0]",
  ],
  [
    "an expansion on a dynamic shape",
    "--arith-expand",
    main("%x: tensor<?xi8>, %y: tensor<?xi8>", "tensor<?xi8>", "%r = arith.floordivsi %x, %y : tensor<?xi8>"),
    ["[-7, 7]", "[2, 2]"],
    "[-4, 3]",
  ],
]) {
  test(`${flag}: ${name}`, () => {
    assert.equal(value(source, inputs), expected);
    assert.equal(value(transformed(source, flag), inputs), expected);
  });
}

const EXPAND = "--arith-expand=include-bf16 include-f8e8m0 include-f4e2m1";

for (const [op, type] of [
  ["ceildivsi", "i8"],
  ["ceildivui", "i8"],
  ["floordivsi", "i8"],
  ["maxsi", "i8"],
  ["minui", "i8"],
  ["maximumf", "f8E5M2"],
  ["minimumf", "f8E5M2"],
]) {
  test(`the expansion of ${op} is right for every ${type}`, () => {
    const source = main(`%x: ${type}, %y: ${type}`, type, `%r = arith.${op} %x, %y : ${type}`);
    assert.doesNotMatch(transformed(source, EXPAND), new RegExp(op));
    assert.equal(lab.check(source, transformed(source, EXPAND)).verdict, "equivalent");
  });
}

for (const [op, from, to] of [
  ["extf", "bf16", "f32"],
  ["extf", "f8E8M0FNU", "f32"],
  ["extf", "f4E2M1FN", "f16"],
  ["truncf", "f32", "bf16"],
  ["truncf", "bf16", "f8E8M0FNU"],
  ["truncf", "f64", "f8E8M0FNU"],
  ["truncf", "f16", "f4E2M1FN"],
  ["truncf", "f64", "f4E2M1FN"],
]) {
  test(`the expansion of ${op} from ${from} to ${to} gives the same values`, () => {
    const source = main(`%x: ${from}`, to, `%r = arith.${op} %x : ${from} to ${to}`);
    assert.doesNotMatch(transformed(source, EXPAND), new RegExp(`${op}.*${from} to ${to}`));
    assert.equal(
      lab.check(source, transformed(source, EXPAND)).verdict,
      /f32|f64/.test(from) ? "no-difference-found" : "equivalent",
    );
  });
}

test("ties-up-saturate sends ties towards +inf, and keeps finite values finite", () => {
  const source = main(
    "%b: i32",
    "i16",
    "%x = arith.bitcast %b : i32 to f32\n%h = arith.truncf %x : f32 to bf16\n%r = arith.bitcast %h : bf16 to i16",
  );
  const expanded = transformed(source, "--arith-expand=include-bf16 bf16-rounding=ties-up-saturate");
  const round = (bits) => lab.run(expanded, { inputs: [bits | 0] }).results[0].data[0] & 0xffff;
  assert.deepEqual(
    [0x40008000, 0xc0018000, 0xc0018001, 0x7f7fc000, 0xff7fffff, 0xff800000, 0x7f800100].map(round),
    [0x4001, 0xc001, 0xc002, 0x7f7f, 0xff7f, 0xff80, 0x7fc0],
  );
});

test("merged ifs do not branch on poison that the outer one kept out", () => {
  const source = `func.func @main(%x: i8, %n: i8) {
    %eight = arith.constant 8 : i8
    %fits = arith.cmpi ult, %n, %eight : i8
    %shifted = arith.shli %x, %n : i8
    %large = arith.cmpi ugt, %shifted, %eight : i8
    scf.if %fits { scf.if %large { vector.print %shifted : i8 } }
    return }`;
  const merged = transformed(source, "--canonicalize");
  assert.equal(merged.match(/scf\.if/g).length, 1);
  assert.equal(lab.run(merged, { inputs: [1, 9] }).printed, "");
});

test("an scf.if result that a while forwards twice keeps both values", () => {
  const source = main(
    "%limit: i8",
    "i8",
    `%one = arith.constant 1 : i8\n%far = arith.constant 90 : i8
    %r, %a, %b = scf.while (%p = %one) : (i8) -> (i8, i8, i8) {
      %go = arith.cmpi slt, %p, %limit : i8
      %n = scf.if %go -> i8 { %m = arith.addi %p, %one : i8\n scf.yield %m : i8 } else { scf.yield %far : i8 }
      scf.condition(%go) %p, %n, %n : i8, i8, i8
    } do { ^bb0(%was: i8, %x: i8, %y: i8): %s = arith.addi %x, %y : i8\n scf.yield %s : i8 }`,
  );
  assert.equal(value(transformed(source, "--canonicalize"), [9]), "10");
});
