// The packed package, installed in an empty folder and used in each way that the manual promises.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { host, launch, shows } from "./browser/browser.js";
import { root, scratchFolder } from "./lab.js";

const GRAPH = `func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {
  %y = tosa.abs %x : (tensor<2xi32>) -> tensor<2xi32>
  return %y : tensor<2xi32>
}`;
const USE = `const lab = await load();
const shown = lab.format(lab.run(${JSON.stringify(GRAPH)}, { inputs: ["[-3, 4]"] }).results[0]);`;

test("the tarball", async (t) => {
  const cwd = scratchFolder(t);
  const write = (name, text) => writeFileSync(join(cwd, name), text);
  const npm = (...args) => execFileSync("npm", [...args, "--offline", "--silent"], { cwd, encoding: "utf8" }).trim();
  write("package.json", '{ "type": "module" }');
  npm("install", "--no-audit", `./${npm("pack", root, "--ignore-scripts").split("\n").at(-1)}`);

  // From here on, the PATH holds Node and nothing else.
  mkdirSync(join(cwd, "bin"));
  symlinkSync(process.execPath, join(cwd, "bin/node"));
  const options = { cwd, encoding: "utf8", env: { PATH: join(cwd, "bin") } };
  const passlab = join(cwd, "node_modules/.bin/passlab");
  const tool = (name, ...args) => execFileSync(join(root, "node_modules/.bin", name), args, options);

  await t.test("works as a Node module", () => {
    write("use.js", `import { load } from "passlab";\n${USE}\nconsole.log(shown);`);
    assert.equal(execFileSync("node", ["use.js"], options), "[3, 4]\n");
  });

  await t.test("works as a command", () => {
    write("graph.mlir", GRAPH);
    execFileSync(passlab, ["translate", "graph.mlir", "-o", "graph.tosa"], options);
    execFileSync(passlab, ["opt", "graph.tosa", "--canonicalize", "-o", "back.mlir"], options);
    assert.match(execFileSync(passlab, ["run", "back.mlir", "-i", "[-3, 4]"], options), /\[3, 4\]/);
    assert.match(execFileSync(passlab, ["check", "graph.mlir", "back.mlir"], options), /no.difference/);
  });

  await t.test("serves the playground", async () => {
    const server = spawn(passlab, ["serve", "--port", "0"], options);
    try {
      const [url] = /http\S+/.exec(await once(server.stdout, "data"));
      assert.match(await (await fetch(url)).text(), /passlab/);
    } finally {
      server.kill();
    }
  });

  await t.test("has types that strict TypeScript accepts, and that catch a mistake", () => {
    write(
      "use.ts",
      `import { load, PasslabError, type Tensor } from "passlab";
      const lab = await load();
      export const results: Tensor[] = lab.run(lab.opt("", ["--cse"]).text).results;
      export const line = (error: PasslabError): number | undefined => error.diagnostics[0]?.line;
      // @ts-expect-error: flags are an array
      lab.opt("", "--cse");`,
    );
    assert.equal(tool("tsc", "--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "use.ts"), "");
  });

  await t.test("works in a Vite app and in a bare module script", async () => {
    const page = (specifier) =>
      `<p></p><script type="module">import { load } from "${specifier}";\n${USE}\ndocument.querySelector("p").textContent = shown;</script>`;
    write("index.html", page("passlab"));
    write("bare.html", page("./node_modules/passlab/dist/index.js"));
    tool("vite", "build", "--base", "./", "--outDir", "app", "--logLevel", "error");
    const [site, browser] = [await host((path) => readFileSync(join(cwd, path))), await launch()];
    try {
      const visitBoth = async ({ page }) => {
        for (const path of ["app/", "bare.html"]) {
          await page.goto(`${site.origin}/${path}`);
          await shows(page.locator("p"), /^\[3, 4\]$/);
        }
      };
      await browser.visit("", visitBoth, { alsoFrom: [site.origin] });
    } finally {
      site.close();
      await browser.close();
    }
  });
});
