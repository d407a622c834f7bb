import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, fragmentOf, lists, shows } from "./browser.js";
import { ENDLESS, REPEATS } from "./programs.js";

const SCALE = `func.func @main(%x: tensor<2x2xf32>, %k: f32) -> (tensor<2x2xf32>, f32) {
  %square = arith.mulf %x, %x : tensor<2x2xf32>
  %minus = arith.negf %k : f32
  return %square, %minus : tensor<2x2xf32>, f32
}`;

export default function (visit) {
  test("each pass shows its verdict", () =>
    visit(fragmentOf(REPEATS, ["cse"]), async (app) => {
      await shows(app.step(1), /✓ equivalent/);
      await shows(app.page.locator(".verdict-line"), /Every possible input was tried \(256\)/);
      await app.paste(REPEATS.replaceAll("i8", "i64"));
      await shows(app.step(1), /✓ no difference found/);
      await app.paste(REPEATS.replace("  return", '  "other.op"() : () -> ()\n  return'));
      await shows(app.page.locator(".verdict-line"), /not runnable.*other\.op/);
    }));

  test("two pasted versions are compared, and the counterexample runs with one click", () =>
    visit(fragmentOf("func.func @f(%x: i8) -> i8 {\n  return %x : i8\n}"), async (app) => {
      await app.settled();
      await app.choose("Open", "Compare two versions");
      const wrongAt77 = `func.func @f(%x: i8) -> i8 {
        %k = arith.constant 77 : i8
        %zero = arith.constant 0 : i8
        %is = arith.cmpi eq, %x, %k : i8
        %y = arith.select %is, %zero, %x : i8
        return %y : i8
      }`;
      await app.paste(wrongAt77, app.page.getByRole("textbox", { name: "After" }));
      await shows(app.step(1), /✗ differs/);
      await app.button("Run the counterexample").click();
      await lists(app.outcomes.locator("b"), ["77", "0"]);
      assert.equal(await app.page.getByLabel("#0").inputValue(), "77");
    }));

  test("inputs are editable, and results show as tables, heat maps and bits", () =>
    visit(fragmentOf(SCALE), async (app) => {
      await app.settled();
      await app.tab("Run");
      await eventually(async () => assert.match(await app.page.getByLabel("#0").inputValue(), /^\[\[/));
      await app.page.getByLabel("#0").fill("[[0, 1], [2, -3]]");
      await app.page.getByLabel("#1").fill("1.5");
      await app.page.keyboard.press("Enter");
      const cells = app.outcomes.locator("td");
      await eventually(async () => assert.deepEqual((await cells.allTextContents()).map(Number), [0, 1, 4, 9]));
      await cells.nth(2).hover();
      await shows(app.page.locator(".readout"), /^\[1, 0\] = 4(\.0)?0sign10000001exponent0{23}mantissa$/);

      await app.page.getByLabel("Heat map").check();
      const strengths = await app.page
        .locator("canvas")
        .evaluate((canvas) => [...canvas.getContext("2d").getImageData(0, 0, 2, 2).data].filter((_, i) => i % 4 === 3));
      assert.deepEqual(
        strengths.map((alpha) => Math.round((9 * alpha) / 255)),
        [0, 1, 4, 9],
      );

      await app.sourceLine(3).getByText("%minus").hover();
      await shows(app.page.locator(".hint"), /^%minus = -1.5 f321sign01111111exponent10{22}mantissa$/);
      const { bytes } = await app.download(() => app.button("Download the results").click());
      assert.match(String(bytes), /^\[\[0.*9(\.0)?\]\]\n-1.5\n$/);

      await app.page.getByLabel("#1").fill("");
      await app.page.keyboard.press("Enter");
      await eventually(async () => assert.notEqual(await app.page.getByLabel("#1").inputValue(), ""));
      assert.equal(await app.page.getByLabel("#0").inputValue(), "[[0, 1], [2, -3]]");
      await app.page.getByLabel("#1").fill("oops");
      await app.page.keyboard.press("Enter");
      await app.outcomes.locator(".error").waitFor();
    }));

  test("a run that never ends is cancelled, and the page works meanwhile and afterwards", () =>
    visit(fragmentOf(ENDLESS), async (app) => {
      await app.settled();
      await app.tab("Run");
      await app.button("Run").click();
      assert.match(await app.copied(() => app.choose("Export", "Copy")), /cf.br/);
      await app.button("Cancel").click();
      await shows(app.page.locator(".outcomes"), /^Cancelled/);
      await app.paste("func.func @main() -> i8 {\n %k = arith.constant 7 : i8\n return %k : i8\n}");
      await lists(app.outcomes.locator("b"), ["7"]);
    }));

  for (const [way, die] of Object.entries({
    throws: () => setTimeout(() => globalThis.noSuchFunction()),
    vanishes: () => setTimeout(() => globalThis.close()),
  })) {
    test(`a worker that ${way} is replaced, and the text is kept`, () =>
      visit(fragmentOf(REPEATS), async (app) => {
        await app.settled();
        await app.paste(REPEATS.replace("@f", "@typed"));
        await shows(app.page.locator(".diff"), /@typed/);
        const [worker] = app.page.workers();
        await Promise.all([app.page.waitForEvent("worker"), worker.evaluate(die)]);
        await app.typeFlags("--cse");
        await lists(app.added, ["%sum = arith.addi %a, %a : i8"]);
        await shows(app.editor, /@typed/);
      }));
  }
}
