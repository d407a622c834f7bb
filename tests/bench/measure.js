// Timing, and the native reference that it is compared with.
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { gunzipSync } from "node:zlib";

const folder = mkdtempSync(join(tmpdir(), "passlab-bench-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

/** The fastest of `runs`, in milliseconds. */
export function fastest(runs, action) {
  let best = Infinity;
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    action();
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

export function saved(text) {
  const path = join(folder, "input.mlir");
  writeFileSync(path, text);
  return path;
}

/** The files named on the command line, unpacked if they are gzipped. */
export const givenFiles = () =>
  process.argv.slice(2).map((path) => {
    const bytes = readFileSync(path);
    return {
      name: basename(path).replace(/\.mlir(\.gz)?$/, ""),
      text: String(path.endsWith(".gz") ? gunzipSync(bytes) : bytes),
    };
  });

export function mlirOpt(path, flags) {
  return spawnSync("mlir-opt-22", ["--allow-unregistered-dialect", path, "-o", "/dev/null", ...flags], {
    maxBuffer: 1 << 30,
    encoding: "utf8",
  });
}

export const mlirOptStartUp = () => fastest(15, () => mlirOpt("/dev/null", []));

export function printTable(title, rows) {
  const cells = rows.map((row) =>
    Object.values(row).map((value) => (typeof value === "number" ? value.toFixed(1) : value)),
  );
  console.log(`\n${title}\n`);
  const lines = [Object.keys(rows[0]), ...cells];
  const widths = lines[0].map((_, column) => Math.max(...lines.map((line) => line[column].length)));
  lines.splice(
    1,
    0,
    widths.map((width) => "-".repeat(width)),
  );
  for (const line of lines) console.log(`| ${line.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`);
}
