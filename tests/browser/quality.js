import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import axe from "axe-core";
import { builtFile, eventually, lists, shows } from "./browser.js";

const PHONE = { width: 375, height: 667 };

async function assertAccessible({ page }, view) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ["violations"] }));
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${view}: ${id} at ${nodes[0].target}: ${nodes[0].failureSummary}`),
    [],
  );
}

const background = ({ page }) =>
  page.locator("body").evaluate((body) => globalThis.getComputedStyle(body).backgroundColor);

export default function (visit) {
  test("the first view shows a diff with no click, in at most 700 KB gzipped", (t) =>
    visit("", async (app) => {
      await shows(app.added, /%six = arith.constant 6/);
      await shows(app.step(2), /✓ equivalent/);
      const files = [...new Set(app.requests)].map((url) => url.slice(app.url.length) || "index.html");
      const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(builtFile(file))).length, 0);
      t.diagnostic(`${bytes} bytes in ${files.length} files`);
      assert.equal(app.requests.filter((url) => url.endsWith(".wasm")).length, 1);
      assert.ok(bytes <= 700_000, `${bytes} bytes`);
    }));

  for (const colorScheme of ["light", "dark"]) {
    test(`axe finds nothing serious in the ${colorScheme} theme`, () => {
      const use = async (app) => {
        await shows(app.step(1), /✓/);
        await app.button("Options of arith-expand").click();
        await app.step(1).click();
        await assertAccessible(app, "changes");
        await app.tab("Run");
        await app.outcomes.first().waitFor();
        await app.paste("func.func @f(");
        await shows(app.page.locator(".problems"), /error/);
        await assertAccessible(app, "run, with an error");
        await app.tab("Graph");
        await app.page.locator(".node").first().waitFor();
        await app.button("Add pass").click();
        await assertAccessible(app, "graph and picker");
      };
      return visit("lesson=bf16", use, { colorScheme });
    });
  }

  test("the theme follows the system until it is switched, and is remembered", () => {
    const use = async (app) => {
      assert.equal(await background(app), "rgb(22, 24, 29)");
      await app.button("Switch between light and dark").click();
      await app.page.reload();
      await app.settled();
      assert.equal(await background(app), "rgb(255, 255, 255)");
    };
    return visit("", use, { colorScheme: "dark" });
  });

  test("the keyboard alone reaches the pipeline, the rewrites, the tabs and the hints", () =>
    visit("", async (app) => {
      const { keyboard } = app.page;
      async function tabTo(locator) {
        for (let presses = 0; !(await locator.evaluate((element) => element.matches(":focus"))); presses++) {
          assert.ok(presses < 60, "Tab never gets there");
          await keyboard.press("Tab");
        }
      }
      await app.settled();
      await tabTo(app.step(0));
      await keyboard.press("ArrowDown");
      await lists(app.added, ["%sum = arith.addi %a, %a : i8"]);
      await keyboard.press("Shift+ArrowDown");
      await shows(app.page.locator(".summary"), /cse … canonicalize/);
      await tabTo(app.button("Options of canonicalize"));
      await keyboard.press("Enter");
      await tabTo(app.button("Move up"));
      await keyboard.press("Enter");
      await lists(app.steps, ["input", "canonicalize", "cse"]);
      await tabTo(app.button("Add pass"));
      await keyboard.press("Enter");
      await keyboard.type("symbol-dce\n");
      await shows(app.step(3), /no change/);
      await tabTo(app.page.getByRole("slider"));
      await keyboard.press("ArrowRight");
      await shows(app.page.locator(".stepper p"), /^1 of/);
      await tabTo(app.page.getByRole("tab", { name: "Changes" }));
      await keyboard.press("ArrowRight");
      await app.outcomes.first().waitFor();
      await tabTo(app.editor);
      for (let line = 1; line < 7; line++) await keyboard.press("ArrowDown");
      await keyboard.press("ControlOrMeta+i");
      await shows(app.page.locator(".hint"), /%six = 6/);
    }));

  test("at phone width everything fits, and works by touch", () => {
    const use = async (app) => {
      const fits = async (locator) => {
        const { x, width } = await locator.boundingBox();
        assert.ok(x >= 0 && width > 0.8 * PHONE.width && x + width <= PHONE.width, `${x} + ${width}`);
        assert.ok(await app.page.locator("html").evaluate((root) => root.scrollWidth <= root.clientWidth));
      };
      await app.settled();
      for (const selector of [".source", ".pipeline", ".diff"]) await fits(app.page.locator(selector));
      await app.step(2).tap();
      await shows(app.page.locator(".summary"), /^cse/);
      await app.button("Add pass").tap();
      await eventually(() => fits(app.page.locator(".menu:popover-open")));
      await app.page.keyboard.press("Escape");
      await app.tab("Run");
      await app.outcomes.first().waitFor();
      await fits(app.page.locator(".outcomes"));
      await assertAccessible(app, "phone");
    };
    return visit("lesson=jax", use, { viewport: PHONE, hasTouch: true, isMobile: true });
  });
}
