// The library built natively: under ASan and UBSan, and as a C program would link it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root, scratchFolder } from "./lab.js";

const sanitized = (program, args = []) =>
  execFileSync(join(root, "build/sanitized", program), args, { encoding: "utf8", stdio: "pipe" });
const filesIn = (folder) =>
  existsSync(join(root, folder)) ? readdirSync(join(root, folder)).map((name) => join(root, folder, name)) : [];

for (const target of ["text", "flags", "tosa", "passes"]) {
  test(`the ${target} fuzzer's saved inputs keep their promises`, () => {
    const inputs = [...filesIn(`tests/fuzz/${target}`), ...filesIn("tests/dialects")];
    assert.doesNotThrow(() => sanitized("replay", [target, ...inputs]));
  });
}

test("failing each allocation in turn gives a limit error and leaks nothing", () => {
  const counts = sanitized("out_of_memory").trim().split("\n").map(Number);
  assert.equal(counts.length, 4);
  assert.ok(counts.every((count) => count > 5));
});

test("the manual's C example builds against the header and the library", (t) => {
  const [, program, output] = /```c\n([^]*?)```[^]*?```text\n([^]*?)```/.exec(
    readFileSync(join(root, "docs/c-library.md"), "utf8"),
  );
  const folder = scratchFolder(t);
  writeFileSync(join(folder, "example.c"), program);
  execFileSync(
    process.env.CC ?? "cc",
    [
      "-std=c17",
      "-Wall",
      "-Werror",
      `-I${root}/core`,
      "example.c",
      `${root}/build/libpasslab.a`,
      "-lm",
      "-o",
      "example",
    ],
    { cwd: folder },
  );
  assert.equal(execFileSync(join(folder, "example"), { encoding: "utf8" }).trimEnd(), output.trimEnd());
});

test("the native library exports only the names of passlab.h", () => {
  const symbols = execFileSync("nm", ["--defined-only", "--extern-only", join(root, "build/libpasslab.a")], {
    encoding: "utf8",
  });
  const header = readFileSync(join(root, "core/passlab.h"), "utf8");
  assert.deepEqual(
    [...symbols.matchAll(/^\w+ \w (\S+)$/gm)].map(([, name]) => name).filter((name) => !header.includes(`${name}(`)),
    [],
  );
});
