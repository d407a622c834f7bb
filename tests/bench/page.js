// The page's longest main-thread tasks while a large module is typed into and scrolled.
//
//   node tests/bench/page.js [FILE]      with no file, a generated module of 30,000 ops
import { statSync } from "node:fs";
import { fragmentOf, launch, shows } from "../browser/browser.js";
import { chain } from "../browser/programs.js";
import { givenFiles, saved } from "./measure.js";

const BUDGET = 100;
const file = saved(givenFiles()[0]?.text ?? chain(24_000, 4));
const { visit, close } = await launch();

/** The main thread's tasks during `action`, from Chromium's trace. CPU time leaves out waiting for a busy machine. */
async function tasksDuring(page, action) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["toplevel"] });
  const start = performance.now();
  await action();
  const seconds = (performance.now() - start) / 1000;
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const threadOf = ({ pid, tid }) => `${pid} ${tid}`;
  const main = new Set(traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(threadOf));
  const tasks = traceEvents.filter((event) => event.dur && main.has(threadOf(event)));
  const longest = (field) => tasks.reduce((most, task) => Math.max(most, task[field] ?? 0), 0) / 1000;
  return { seconds, wall: longest("dur"), cpu: longest("tdur") };
}

await visit(fragmentOf("", ["canonicalize", "cse"]), async (app) => {
  const { page } = app;
  const scroll = async (selector) => {
    await page.locator(selector).hover();
    for (let turn = 0; turn < 30; turn++) {
      await page.mouse.wheel(0, 900);
      await page.waitForTimeout(30);
    }
  };
  const phases = {
    async open() {
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.choose("Open", "File…")]);
      await chooser.setFiles(file);
      await shows(app.step(2), /\d,\d{3} ops/);
      await app.settled();
    },
    async type() {
      await app.editor.press("ControlOrMeta+Home");
      await page.keyboard.type("\n");
      await page.keyboard.press("ArrowUp");
      for (const words of ["// typed into", " a large module"]) {
        await page.keyboard.type(words, { delay: 60 });
        await page.waitForTimeout(600);
      }
      await app.settled();
    },
    "scroll the editor": () => scroll(".cm-scroller >> visible=true"),
    "scroll the diff": () => scroll(".diff"),
    async "step a rewrite"() {
      await app.button("Next rewrite").click();
      await shows(page.locator(".stepper p"), /^1 of/);
    },
  };
  await app.settled();
  console.log(
    `${file}: ${(statSync(file).size / 1e6).toFixed(1)} MB; the budget for typing and scrolling is ${BUDGET} ms`,
  );
  for (const [name, action] of Object.entries(phases)) {
    const { seconds, wall, cpu } = await tasksDuring(page, action);
    console.log(
      `${name.padEnd(18)} took ${seconds.toFixed(1)} s; longest task ${wall.toFixed(0)} ms, ${cpu.toFixed(0)} ms of CPU`,
    );
  }
}).finally(close);
