// The bf16 kernels beside native ml_dtypes, on data that is already in the module's memory.
import { readFileSync } from "node:fs";
import { Core } from "../../dist/core.js";
import { printTable } from "./measure.js";
import { figure, randomTensor, ratio, reference, settled } from "./numeric.js";

const LESS = 1;
const TARGETS = { add: "4x", mul: "4x", from_f32: "1.5x in cache" };
const core = new Core(new WebAssembly.Module(readFileSync(new URL("../../dist/passlab.wasm", import.meta.url))));

for (const count of [1 << 14, 1 << 20])
  core.frame((frame) => {
    const put = (element) => frame.putBytes(randomTensor(`tensor<${count}x${element}>`).data);
    const [a, b, out, floats, mask] = ["bf16", "bf16", "bf16", "f32", "i1"].map(put);
    const calls = {
      ...Object.fromEntries(["add", "sub", "mul", "div", "min", "max"].map((name) => [name, [out, a, b, count]])),
      compare: [out, a, b, count, LESS],
      select: [out, mask, a, b, count],
      from_f32: [out, floats, count],
      to_f32: [floats, a, count],
    };
    const theirs = reference({ reference: "ml_dtypes", count, names: Object.keys(calls) }) ?? {};
    const perElement = (milliseconds) => figure(milliseconds && (milliseconds * 1e6) / count);
    const rows = Object.entries(calls).map(([name, values]) => {
      const ours = settled(() => frame.invoke(`bf16_${name}`, ...values), 200);
      return {
        kernel: name,
        "passlab, ns": perElement(ours),
        "ml_dtypes, ns": perElement(theirs[name]),
        ratio: ratio(theirs[name], ours),
        target: TARGETS[name] ?? "",
      };
    });
    printTable(`bf16 kernels on ${count} elements, time per element`, rows);
  });
