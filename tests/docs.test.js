import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { root } from "./lab.js";

const read = (path) => readFileSync(join(root, path), "utf8");

for (const [page, script] of [
  ["dialects", "dialect-reference"],
  ["passes", "pass-reference"],
]) {
  test(`docs/${page}.md is what \`make docs\` writes`, () => {
    assert.ok(
      read(`docs/${page}.md`) ===
        execFileSync(process.execPath, [`scripts/${script}.js`], { cwd: root, encoding: "utf8" }),
    );
  });
}

test("links between pages lead somewhere", () => {
  const pages = [
    "README.md",
    ...readdirSync(join(root, "docs"))
      .filter((name) => name.endsWith(".md"))
      .map((name) => `docs/${name}`),
  ];
  const linksOf = (page) =>
    [
      ...read(page)
        .replace(/```[^]*?```|`.*?`/g, "")
        .matchAll(/\]\((?!https?:|#)([^)#]+)/g),
    ].map(([, link]) => join(dirname(page), link));
  assert.deepEqual(
    pages.flatMap(linksOf).filter((path) => !existsSync(join(root, path))),
    [],
  );
});

test("each folder of the core uses only those above it", () => {
  const layers = ["support", "number", "ir", "syntax", "kernels", "run", "dialects", "passes", "tosa_file", "api"];
  const layerOf = (path) => layers.indexOf(path.split("/")[0].replace(/^index$/, "dialects"));
  const files = readdirSync(join(root, "core"), { recursive: true }).filter((path) => /\/.*\.[ch]$/.test(path));
  const reachesDown = (path) =>
    [...read(`core/${path}`).matchAll(/#include "(.*)"/g)].some(([, used]) => layerOf(used) > layerOf(path));
  assert.deepEqual(files.filter(reachesDown), []);
});
