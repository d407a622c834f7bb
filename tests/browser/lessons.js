// Each lesson's example, and the thing that it says to try.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { lab } from "../lab.js";
import { eventually, lists, shows } from "./browser.js";

const example = (name) => readFileSync(new URL(`../../web/lessons/${name}.mlir`, import.meta.url), "utf8");
const results = (app) => app.outcomes.locator("b");
const hasNumbers = (locator, numbers) =>
  eventually(async () => assert.deepEqual((await locator.allTextContents()).map(Number), numbers));

const LESSONS = {
  async select(app) {
    await lists(app.added, ["%swapped = arith.select %c, %b, %a : i4", "return %a, %b, %swapped : i4, i4, i4"]);
    await shows(app.step(1), /✓ equivalent/);
    await app.paste(example("select").replace("constant true", "constant false"));
    await shows(app.added, /arith.select %c, %a, %b.*\n *return %b, %b, %swapped/);
  },

  async bf16(app) {
    await shows(app.added, /arith.constant 32767/);
    await shows(app.step(1), /✓ no difference found/);
    await app.tab("Run");
    await hasNumbers(results(app), [1, 1]);
    await app.sourceLine(2).getByText("%x").hover();
    await shows(app.page.locator(".hint"), /0sign01111111exponent000000010{15}mantissa/);
    await app.button("Options of arith-expand").click();
    await app.page.getByLabel("bf16-rounding").selectOption("ties-up-saturate");
    await shows(app.step(1), /✗ differs/);
  },

  async "bf16-bug"(app) {
    await shows(app.step(1), /✗ differs/);
    await app.tab("Run");
    await hasNumbers(results(app), [2, 3]);
    await app.page.getByRole("textbox", { name: "After" }).getByText("%half", { exact: true }).first().hover();
    await shows(app.page.locator(".hint"), /%half = 32768/);
    const faulty = example("bf16-faulty");
    await app.paste(
      faulty.replace("arith.shrui %rounded, %carry", "arith.andi %rounded, %low23"),
      app.page.getByRole("textbox", { name: "After" }),
    );
    await hasNumbers(results(app), [2, 2]);
    await shows(app.step(1), /✗ differs/);
    const nan = { type: "f32", shape: [], data: new Float32Array(Uint32Array.of(0x7f800001).buffer) };
    assert.equal(lab.run(faulty, { inputs: [nan] }).results[0].data[0], 0x7f80);
  },

  async while(app) {
    await shows(app.added, /scf\.for/);
    await shows(app.step(1), /✓/);
    await app.tab("Run");
    await hasNumbers(results(app), [12, 16, 12, 16]);
    await app.paste(example("while").replace("dense<0>", "dense<20>"));
    await hasNumbers(results(app), [20, 1, 20, 1]);
    await app.tab("Changes");
    await app.paste(example("while").replace("dense<3>", "dense<-3>"));
    await shows(app.added, /scf\.while/);
  },

  async i1(app) {
    await shows(app.added, /stablehlo.and %a, %b : tensor<4xi8>/);
    await shows(app.page.locator(".verdict-line"), /✓ equivalent.*256/);
    await app.paste(example("i1").replace("stablehlo.and", "stablehlo.add"));
    await app.tab("Run");
    await hasNumbers(app.outcomes.nth(1).locator("td"), [1, 1, 1, 0, 0, 0, 0, 1]);
    await shows(app.step(1), /✓ equivalent/);
  },

  async tosa(app) {
    await shows(app.added, /const_shape +{values = dense<\[4, 3\]>/);
    const save = () => app.download(() => app.choose("Export", "Download .tosa"));
    const folded = await save();
    await app.page.getByLabel("Use tosa-fold-shapes").uncheck();
    await shows(app.step(1), /^canonicalizeno change/);
    const unfolded = await save();
    assert.match(lab.fromTosa(unfolded.bytes), /mul_shape/);
    assert.throws(() => lab.toTosa(example("tosa"), { version: "1.0" }));
    await app.drop(folded.name, folded.bytes);
    await shows(app.editor, /dense<\[4, 3\]>.*tosa.reshape/);
    assert.doesNotMatch(await app.editor.textContent(), /mul_shape/);
  },

  async jax(app) {
    await shows(app.step(2), /→ 9 ops/);
    await app.button("Options of cse").click();
    await app.button("Move up").click();
    await shows(app.step(2), /^inline.*→ 1\d ops/);
    await app.tab("Graph");
    await shows(app.page.locator(".node.removed text"), /dot_general/);
    await app.tab("Run");
    await eventually(async () => {
      const cells = await app.outcomes.locator("td").allTextContents();
      assert.equal(cells.length, 72);
      assert.deepEqual(cells.slice(36), cells.slice(0, 36));
      assert.ok(cells[1] === cells[6] && Number(cells[0]) > 0);
    });
  },
};

export default function (visit) {
  for (const [id, follow] of Object.entries(LESSONS))
    test(`lesson: ${id}`, () =>
      visit(`lesson=${id}`, async (app) => {
        await shows(app.page.locator(".lesson"), /Try it\./);
        await follow(app);
      }));

  test("the menu lists these lessons, and each leads to the next", () =>
    visit("", async (app) => {
      await app.choose("Learn", "Select and folding");
      for (const [index, id] of Object.keys(LESSONS).entries()) {
        if (index) await app.page.getByRole("link", { name: /^Next/ }).click();
        await shows(app.page.locator(".lesson summary"), new RegExp(`${index + 1} of ${Object.keys(LESSONS).length}$`));
        assert.ok(app.page.url().endsWith(`#lesson=${id}`));
      }
    }));

  test("the lowering example ends in branches, and keeps its meaning", () =>
    visit("example=lowering", async (app) => {
      await shows(app.added, /cf\.cond_br/);
      await lists(app.page.locator(".step .verdict"), Array(3).fill("✓ no difference found"));
    }));
}
