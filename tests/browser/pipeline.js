import assert from "node:assert/strict";
import { test } from "node:test";
import { lab } from "../lab.js";
import { eventually, fragmentOf, lists, shows } from "./browser.js";
import { REPEATS } from "./programs.js";

const CASTS = `func.func @f(%x: f32, %c: i1, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%v = %x) -> f32 {
    %narrow = arith.truncf %v : f32 to bf16
    %wide = arith.extf %narrow : bf16 to f32
    %next = arith.select %c, %wide, %v : f32
    scf.yield %next : f32
  }
  return %r : f32
}`;

export default function (visit) {
  const hasFlags = (app, text) => eventually(async () => assert.equal(await app.flags.inputValue(), text));

  test("pasted IR and typed flags give the text that opt gives", () =>
    visit("", async (app) => {
      await app.settled();
      await app.paste(CASTS);
      await app.typeFlags("mlir-opt in.mlir -arith-expand='include-bf16' --canonicalize -o out.mlir");
      await lists(app.steps, ["input", "arith-expand", "canonicalize"]);
      await app.page.getByLabel("Exact text").check();
      const { text } = lab.opt(CASTS, ["--arith-expand=include-bf16=true", "--canonicalize"]);
      const shown = app.page.locator(".diff .line:not(del)");
      await eventually(async () => assert.deepEqual(await shown.allTextContents(), text.trimEnd().split("\n")));
      assert.equal(await app.copied(() => app.choose("Export", "Copy")), text);
    }));

  test("the picker searches, and marks the passes that would change the IR", () =>
    visit(fragmentOf(REPEATS), async (app) => {
      const marked = app.page.locator(".item:has(.badge)");
      const markedNames = () => marked.evaluateAll((items) => items.map(({ dataset }) => dataset.key));
      await app.settled();
      await app.button("Add pass").click();
      await eventually(async () => assert.deepEqual(await markedNames(), lab.applicablePasses(REPEATS).sort()));
      await app.page.keyboard.type("cse");
      await app.page.keyboard.press("Enter");
      await shows(app.step(1), /^cse7 → 6 ops/);
      await app.button("Add pass").click();
      await eventually(async () =>
        assert.deepEqual(await markedNames(), lab.applicablePasses(REPEATS, ["--cse"]).sort()),
      );
      await app.page.keyboard.type("no such thing");
      await shows(app.page.locator(".choices"), /^No pass matches/);
    }));

  test("passes are reordered, toggled, given options and removed, and copy as a command", () =>
    visit(fragmentOf(REPEATS, ["cse", "canonicalize"]), async (app) => {
      await app.button("Options of canonicalize").click();
      await app.button("Move up").click();
      await lists(app.steps, ["input", "canonicalize", "cse"]);
      await app.page.getByLabel("top-down").uncheck();
      await app.page.getByLabel("region-simplify").selectOption("disabled");
      const command = "mlir-opt --canonicalize='top-down=false region-simplify=disabled' --cse input.mlir";
      assert.equal(await app.copied(() => app.button("Copy as command").click()), command);
      await app.page.getByLabel("Use canonicalize").uncheck();
      await hasFlags(app, "--cse");
      await lists(app.added, ["%sum = arith.addi %a, %a : i8"]);
      await app.button("Remove").click();
      await lists(app.steps, ["input", "cse"]);
      await app.typeFlags("--cse --symbol-dce");
      await app.step(2).dragTo(app.step(1));
      await hasFlags(app, "--symbol-dce --cse");
    }));

  test("a nested pipeline is typed as flags, and a wrong flag names the nearest", () =>
    visit(fragmentOf(REPEATS), async (app) => {
      const nested = "--pass-pipeline='builtin.module(func.func(cse,canonicalize{top-down=false}),symbol-dce)'";
      await app.settled();
      await app.typeFlags(nested.replace(",", ", "));
      await lists(app.steps, ["input", "func.func(cse)", "func.func(canonicalize)", "symbol-dce"]);
      await hasFlags(app, nested);
      await app.typeFlags("--canonicalise");
      await shows(app.page.getByRole("alert"), /canonicalize/);
    }));

  test("the timeline counts ops, dims idle passes, and selects one step or a range", () =>
    visit(fragmentOf(REPEATS, ["cse", "cse", "canonicalize"]), async (app) => {
      await shows(app.step(1), /7 → 6 ops · <?[\d.]+ ms/);
      await shows(app.page.locator(".step.idle"), /^cseno change · <?[\d.]+ ms$/);
      await app.step(3).click();
      await lists(app.added, ["return %sum : i8"]);
      await app.step(2).click();
      await shows(app.page.locator(".summary"), /no change/);
      await app.step(1).click({ modifiers: ["Shift"] });
      await lists(app.page.locator('.step[aria-pressed="true"] code'), ["cse", "cse"]);
      await lists(app.added, ["%sum = arith.addi %a, %a : i8"]);
      await app.button("All passes").click();
      await lists(app.added, ["%sum = arith.addi %a, %a : i8", "return %sum : i8"]);
    }));

  test("a pass that fails is marked, and the steps before it stay", () =>
    visit(fragmentOf(REPEATS), async (app) => {
      await app.settled();
      await app.typeFlags("--cse --canonicalize='max-iterations=1 test-convergence'");
      await shows(app.step(2), /failed/);
      await shows(app.page.locator(".problems"), /fixed point/);
      await lists(app.added, ["%sum = arith.addi %a, %a : i8"]);
    }));

  test("a pasted log becomes a timeline, in a dialect that passlab lacks too", () =>
    visit("example=log", async (app) => {
      await lists(app.steps, ["mat-import", "mat-shape-inference", "canonicalize", "cse"]);
      await app.step(2).click();
      await lists(app.added, ["%0 = mat.mul %arg0, %arg0 : tensor<2x3xf64>", "mat.print %0 : tensor<2x3xf64>"]);
      await shows(app.step(3), /no change/);

      const source = REPEATS + REPEATS.replace("@f", "@g");
      const pipeline = "--pass-pipeline=builtin.module(symbol-dce,func.func(cse),canonicalize)";
      for (const flag of ["--mlir-print-ir-after-all", "--mlir-print-ir-before-all"]) {
        const { log, text } = lab.opt(source, [pipeline, flag]);
        const isAfter = flag.includes("after");
        await app.paste(`some build output\n${log}${text}`);
        await lists(app.steps, isAfter ? ["symbol-dce", "cse", "canonicalize"] : ["input", "symbol-dce", "cse"]);
        await shows(app.step(isAfter ? 1 : 2), /14 → 12 ops✓ equivalent/);
      }

      const nested = "--pass-pipeline=builtin.module(symbol-dce,builtin.module(func.func(cse)))";
      for (const form of [[], ["--mlir-print-op-generic"]]) {
        await app.paste(
          lab.opt(`module { module @inner {${source}} }`, [nested, "--mlir-print-ir-after-all", ...form]).log,
        );
        await shows(app.page.locator(".diff"), form.length ? /"func.func"/ : /module @inner/);
        await shows(app.step(1), form.length ? /16 → 14 ops/ : /14 → 12 ops/);
      }
    }));
}
