import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, fragmentOf, lists, shows } from "./browser.js";
import { chain, REPEATS } from "./programs.js";

export default function (visit) {
  test("deleting one op changes one line, unless the exact text is asked for", () =>
    visit(fragmentOf(chain(100, 60), ["cse"]), async (app) => {
      await lists(app.removed, ["%dead59 = arith.subi %v0, %v59 : i32"]);
      assert.equal(await app.added.count(), 0);
      await lists(app.page.locator(".gap"), ["58 unchanged lines", "41 unchanged lines"]);
      await app.button("41 unchanged lines").click();
      await shows(app.page.locator(".diff"), /return %v100/);
      await app.page.getByLabel("Exact text").check();
      await shows(app.page.locator(".summary"), /\+42−43/);
      await shows(app.removed.first(), /%59 = arith.subi %arg0, %58/);
    }));

  test("a diff is unified or side by side, with the changed words marked", () =>
    visit(fragmentOf(REPEATS, ["cse"]), async (app) => {
      await lists(app.page.locator(".word"), ["%b", "%a"]);
      const places = () => Promise.all([app.removed.last(), app.added.last()].map((line) => line.boundingBox()));
      const [above, below] = await places();
      assert.ok(above.x === below.x && above.y < below.y);
      await app.page.getByLabel("Side by side").check();
      const [left, right] = await places();
      assert.ok(left.x + left.width <= right.x && left.y === right.y);
    }));

  test("a long diff is drawn as it scrolls", () =>
    visit(fragmentOf(chain(400, 2), ["cse"]), async (app) => {
      await shows(app.page.locator(".summary"), /\+0−200/);
      assert.ok((await app.removed.count()) < 100);
      await eventually(async () => {
        await app.page.locator(".diff").evaluate((diff) => diff.scrollTo(0, diff.scrollHeight));
        assert.equal(await app.removed.count(), 200);
      });
    }));

  test("rewrites are stepped through with their names and explanations", () =>
    visit(fragmentOf(REPEATS, ["cse", "canonicalize"]), async (app) => {
      const caption = app.page.locator(".stepper p");
      await shows(caption, /^3 rewrites/);
      await app.button("Next rewrite").click();
      await shows(caption, /1 of 3 · cse · reuse-equal-opAn earlier op already computes/);
      await app.page.getByRole("slider").press("End");
      await shows(caption, /3 of 3 · canonicalize · erase-dead/);
      await lists(app.removed, ["%zero = arith.constant 0 : i8"]);
      await app.button("Previous rewrite").click();
      await lists(app.added, ["return %sum : i8"]);
    }));

  test("pointing at an output op lights its source lines, and the reverse", () =>
    visit(fragmentOf(REPEATS, ["cse"]), async (app) => {
      await app.page.locator(".row", { hasText: "%a = " }).hover();
      await lists(app.editor.locator(".lit"), ["%a = arith.muli %x, %x : i8", "%b = arith.muli %x, %x : i8"]);
      await app.sourceLine(4).hover();
      await lists(app.page.locator(".row.lit div.line"), ["%a = arith.muli %x, %x : i8"]);
      await lists(app.editor.locator(".lit"), []);
    }));

  test("the graph loads when it is opened, and colours the changes", () =>
    visit(fragmentOf(REPEATS, ["cse", "canonicalize"]), async (app) => {
      const isLoaded = () => app.requests.some((url) => url.includes("/graph-"));
      await app.settled();
      assert.ok(!isLoaded());
      await app.tab("Graph");
      await lists(app.page.locator(".node.removed text"), [
        "%zero = arith.constant",
        "%b = arith.muli",
        "%same = arith.addi",
      ]);
      assert.ok(isLoaded());
      await app.step(1).click();
      await lists(app.page.locator(".node.removed text"), ["%b = arith.muli"]);
      await lists(app.page.locator(".node.changed text"), ["%sum = arith.addi"]);
      assert.equal(await app.page.locator(".edge.removed").count(), 2);
    }));
}
