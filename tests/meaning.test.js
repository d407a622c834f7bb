// Every pass, on generated programs, has to give valid IR that does the same. SEEDS=1000-2000 tries other programs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { FAMILIES, generateProgram } from "./generate.js";
import { lab } from "./lab.js";

const [first, end] = (process.env.SEEDS ?? "0-25").split("-").map(Number);
const OPTIONS = {
  "arith-expand": "=include-bf16=true",
  "arith-emulate-unsupported-floats": "=source-types=bf16,f16 target-type=f32",
};
const flags = lab.passes().map(({ name }) => `--${name}${OPTIONS[name] ?? ""}`);

function assertSameMeaning(source, passes, seed) {
  const place = `seed ${seed}, ${passes.join(" ")}\n${source}`;
  let text;
  try {
    text = lab.opt(source, passes).text;
  } catch (error) {
    assert.fail(`${error.message}\n${place}`);
  }
  if (text === source) return;
  const { verdict, reason, tried, skipped, counterexample } = lab.check(source, text, {
    samples: 48,
    exhaustiveBits: 8,
    seed,
  });
  if (tried && tried === skipped) return;
  const inputs = counterexample?.inputs.map((input) => lab.format(input));
  assert.match(verdict, /equivalent|no-difference-found/, `${reason}\ninputs: ${inputs}\n${place}\n${text}`);
}

for (const family of FAMILIES) {
  test(`passes keep the meaning of ${family} programs`, () => {
    for (let seed = first; seed < end; seed++) {
      const mayBeUndefined = seed % 2 === 1;
      const source = lab.opt(generateProgram(family, seed, { mayBeUndefined })).text;
      if (!mayBeUndefined)
        assert.ok(
          lab.run(source, { seed }).results.every(({ poison }) => !poison),
          source,
        );
      for (const flag of flags) assertSameMeaning(source, [flag], seed);
      assertSameMeaning(source, [flags[seed % flags.length], "--inline", "--canonicalize", "--cse"], seed);
    }
  });
}

test("what is undefined before lowering, or random, does not count as a difference", () => {
  const source = `func.func @indices(%x: index, %y: index, %basis: index) -> (index, index) {
    %joined = affine.linearize_index [%x, %y] by (4, 1000) : index
    %split:2 = affine.delinearize_index %x into (%basis) : index, index
    return %joined, %split#1 : index, index
  }
  func.func @noise(%low: tensor<f32>, %high: tensor<f32>) -> tensor<2xf32> {
    %shape = stablehlo.constant dense<2> : tensor<1xi64>
    %r = stablehlo.rng %low, %high, %shape, distribution = UNIFORM : (tensor<f32>, tensor<f32>, tensor<1xi64>) -> tensor<2xf32>
    return %r : tensor<2xf32>
  }`;
  assert.equal(lab.check(source, lab.opt(source, ["--lower-affine"]).text).verdict, "no-difference-found");
});
