import assert from "node:assert/strict";
import { test } from "node:test";
import { lab } from "../lab.js";
import { eventually, fragmentOf, lists, shows } from "./browser.js";
import { REPEATS } from "./programs.js";

export default function (visit) {
  test("an error is marked in place, and the last good diff stays", () =>
    visit(fragmentOf(REPEATS, ["cse"]), async (app) => {
      await app.settled();
      await lists(app.sourceLine(3).locator(".tok-op"), ["arith.muli"]);
      await app.paste(
        REPEATS.replace("%sum = arith.addi %a, %b", '"é.op"(%missing) : (i8) -> ()\n%sum = arith.addi %a, %b'),
      );
      await lists(app.editor.locator(".cm-lintRange-error"), ["%missing"]);
      await shows(app.page.locator(".problems"), /^5:\d+ error: use of undeclared SSA value/);
      await shows(app.page.locator(".status"), /last valid/);
      await lists(app.added, ["%sum = arith.addi %a, %a : i8"]);
      await app.editor.press("ControlOrMeta+z");
      await shows(app.page.locator(".problems"), /^$/);
    }));

  test("op names complete, and are explained on hover", () =>
    visit(fragmentOf(REPEATS), async (app) => {
      const { summary } = lab
        .dialects()
        .flatMap(({ ops }) => ops)
        .find(({ name }) => name === "arith.muli");
      await app.settled();
      await eventually(async () => {
        await app.page.mouse.move(0, 0);
        await app.sourceLine(3).locator(".tok-op").hover();
        assert.equal(await app.page.locator(".hint p").textContent({ timeout: 2000 }), summary);
      });
      await app.editor.press("ControlOrMeta+End");
      await eventually(async () => assert.equal(await app.editor.getAttribute("aria-autocomplete"), "list"));
      await app.page.keyboard.type("%y = mhlo.dot_gen");
      await app.page.getByRole("option", { name: "mhlo.dot_general", exact: true }).click();
      await lists(app.sourceLine(9), ["%y = mhlo.dot_general"]);
    }));

  test("a use jumps to its definition", () =>
    visit(fragmentOf(`${REPEATS}func.func @g(%x: i8) {\n  %a = call @f(%x) : (i8) -> i8\n  return\n}`), async (app) => {
      const selected = () =>
        app.page.evaluate(() => {
          const selection = globalThis.getSelection();
          return [String(selection), selection.anchorNode.parentElement.closest(".cm-line").textContent.trim()];
        });
      const isAt = (name, line) => eventually(async () => assert.deepEqual(await selected(), [name, line]));
      await app
        .sourceLine(5)
        .getByText("%b")
        .click({ modifiers: ["ControlOrMeta"] });
      await isAt("%b", "%b = arith.muli %x, %x : i8");
      await app.sourceLine(10).getByText("%x").click();
      await app.page.keyboard.press("F12");
      await isAt("%x", "func.func @g(%x: i8) {");
      await app
        .sourceLine(10)
        .getByText("@f")
        .click({ modifiers: ["ControlOrMeta"] });
      await isAt("@f", "func.func @f(%x: i8) -> i8 {");
    }));

  test("a huge constant is folded until it is clicked", () => {
    const elements = Array.from({ length: 500 }, (_, i) => i).join(", ");
    return visit(fragmentOf(`%c = arith.constant dense<[${elements}]> : tensor<500xi32>`), async (app) => {
      await shows(
        app.sourceLine(1),
        /^%c = arith.constant dense<\[0, 1, .{0,20}… 2,\d+ characters\]> : tensor<500xi32>$/,
      );
      await shows(app.page.locator(".diff .folded"), /characters/);
      await app.editor.locator(".folded").click();
      await shows(app.sourceLine(1), /100, 101, 102/);
    });
  });

  test("files open by drop or from the menu, and results download", () =>
    visit(fragmentOf("", ["cse"]), async (app) => {
      await app.settled();
      await app.drop("model.mlir", REPEATS);
      await lists(app.added, ["%sum = arith.addi %a, %a : i8"]);
      const { name, bytes } = await app.download(() => app.choose("Export", "Download .mlir"));
      assert.deepEqual([name, String(bytes)], ["model.out.mlir", lab.opt(REPEATS, ["--cse"]).text]);
      await app.choose("Export", "Download .tosa");
      await shows(app.notice, /arith|i8/);

      await app.drop("broken.tosa", "not a FlatBuffer");
      await shows(app.notice, /^Cannot open broken.tosa/);
      const [chooser] = await Promise.all([app.page.waitForEvent("filechooser"), app.choose("Open", "File…")]);
      await chooser.setFiles({
        name: "other.mlir",
        mimeType: "text/plain",
        buffer: Buffer.from("func.func private @other()"),
      });
      await shows(app.page.locator(".diff"), /@other/);
    }));
}
