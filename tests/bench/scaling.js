// How much longer each pass takes on an input ten times the size.
import { lab } from "../lab.js";
import { byBlocks, byCalls, byFunctions, byOps, byUses } from "./inputs.js";
import { fastest, printTable } from "./measure.js";

const SIZE = 6000;
const shapes = Object.entries({ functions: byFunctions, calls: byCalls, ops: byOps, blocks: byBlocks, uses: byUses });
const inputs = shapes.map(([name, make]) => [name, make(SIZE), make(10 * SIZE)]);

const rows = ["", ...lab.passes().map(({ name }) => `--${name}`)].map((flag) => {
  const time = (text, runs) => fastest(runs, () => lab.opt(text, flag ? [flag] : []));
  return {
    pass: flag || "none",
    ...Object.fromEntries(inputs.map(([name, small, large]) => [name, time(large, 4) / time(small, 9)])),
  };
});
printTable("Time at ten times the size, by what grows", rows);
