// The lessons. Backquotes in their text set code.
import { type Project, project, type Stage, stage } from "../project.js";
import faulty from "./bf16-faulty.mlir?raw";
import bf16 from "./bf16.mlir?raw";
import i1 from "./i1.mlir?raw";
import jax from "./jax.mlir?raw";
import select from "./select.mlir?raw";
import tosa from "./tosa.mlir?raw";
import loop from "./while.mlir?raw";

export interface Lesson {
  id: string;
  title: string;
  summary: string;
  paragraphs: string[];
  task: string;
  source: string;
  after?: string;
  stages?: Stage[];
  /** What Run starts with. */
  inputs?: string[];
}

export const LESSONS: Lesson[] = [
  {
    id: "select",
    title: "Select and folding",
    summary: "Three selects, and why two of them vanish",
    paragraphs: [
      "`arith.select` picks one of two values. When the choice is known, or makes no difference, the op folds: " +
        "an existing value takes its place. A pattern goes further and builds new ops, here to drop a negation. " +
        "`canonicalize` applies both until nothing changes.",
    ],
    task:
      "Step through the rewrites with the arrows above the diff. Then change the constant `true` to `false`, " +
      "and predict the result before you look.",
    source: select,
    stages: [stage("canonicalize")],
    inputs: ["true", "1", "2"],
  },
  {
    id: "bf16",
    title: "bf16 by bit operations",
    summary: "Rounding a float with integer ops alone",
    paragraphs: [
      "A bf16 is the top half of an f32: the same sign and exponent, and 7 of the 23 mantissa bits. To round, add " +
        "`0x7FFF` and the lowest kept bit, then shift. A tie goes to the even neighbour, and a carry out of the " +
        "mantissa raises the exponent by itself. Only NaN needs a `select`.",
    ],
    task:
      "In Run, `1.00390625` is a tie. Point at `%x` and `%y` to see their bits. Then open the pass's options, set " +
      "`bf16-rounding` to `ties-up-saturate`, and watch the verdict.",
    source: bf16,
    stages: [stage("arith-expand", { "include-bf16": "true" })],
    inputs: ["1.00390625"],
  },
  {
    id: "bf16-bug",
    title: "Find the bug with check",
    summary: "An expansion that turns 1.9999999 into 3.0",
    paragraphs: [
      "MLIR's first bf16 expansion turned 1.9999999 into 3.0, and one NaN into infinity. The version below has " +
        "both faults. `check` runs the two versions on edge cases and random inputs, and reports one that tells " +
        "them apart.",
    ],
    task:
      "Run `1.9999999`. The leading 1 of a mantissa is not stored, so halving is wrong: make `%halved` be " +
      "`arith.andi %rounded, %low23 : i32`. Then run each counterexample that remains. What do ties and NaNs need?",
    source: bf16,
    after: faulty,
    inputs: ["1.9999999"],
  },
  {
    id: "while",
    title: "From while to for",
    summary: "Counted loops, and the final-counter trap",
    paragraphs: [
      "A `while` that counts up to a fixed limit by a fixed step is a `for` loop, which later passes can tile and " +
        "unroll. But `scf.for` does not return its counter. It is tempting to use the limit, as TensorFlow's pass " +
        "did. Counting to 10 in threes ends at 12, and a loop that never runs ends where it began.",
    ],
    task:
      "Run it, and find the 12. Set `%start` to 20. Then set `%step` to -3 with `%start` back at 0: the loop " +
      "no longer counts up, so it becomes `scf.while`.",
    source: loop,
    stages: [stage("mhlo-control-flow-to-scf")],
    inputs: ["1.0"],
  },
  {
    id: "i1",
    title: "From i1 to i8",
    summary: "Why changing the types is not enough",
    paragraphs: [
      "Runtimes keep a boolean in a byte, so tensors of `i1` become tensors of `i8` that hold 0 or 1. For `and`, " +
        "changing the type is enough. For `not` it is not: flipping all eight bits of 1 gives -2. Such an op has " +
        "to be rewritten, or kept between casts.",
    ],
    task:
      "See what became of `not`. Then change `stablehlo.and` to `stablehlo.add`, for which true plus true must " +
      "stay true. The verdict covers all 256 inputs.",
    source: i1,
    stages: [stage("tf-jitrt-legalize-i1-types")],
    inputs: ["[true, true, false, false]", "[true, false, true, false]"],
  },
  {
    id: "tosa",
    title: "TOSA shapes, to a file and back",
    summary: "Shapes as values, and the .tosa format",
    paragraphs: [
      "In TOSA a shape is a value of type `!tosa.shape<N>`, with its own arithmetic. Version 1.0 of the file " +
        "format has only constant shapes, so `tosa-fold-shapes` works the arithmetic out first.",
    ],
    task:
      "Choose Export, then Download .tosa, and drop the file back on this page. Do it again with the pass " +
      "turned off: that file needs version 1.1, and still has its `mul_shape`.",
    source: tosa,
    stages: [stage("tosa-fold-shapes"), stage("canonicalize")],
    inputs: ["[[1, 2, 3, 4, 5, 6], [7, 8, 9, 10, 11, 12]]"],
  },
  {
    id: "jax",
    title: "A JAX function, from paste to result",
    summary: "Read, simplify and run StableHLO",
    paragraphs: [
      "This is `relu(x @ x.T) + relu(x @ x.T).T`, as `jax.jit(f).lower(x).as_text()` prints it. JAX records " +
        "each op as Python meets it, so the product is there twice. Once the calls are inlined, `cse` can see that " +
        "both halves are the same.",
    ],
    task:
      "Move `cse` above `inline`, and compare the op counts. Open Graph, then Run with the heat map on. Then paste " +
      "a function of your own.",
    source: jax,
    stages: [stage("inline"), stage("cse")],
  },
];

export const lessonProject = ({ id, title, source, after, stages }: Lesson): Project => ({
  ...project(title, source, stages),
  after,
  lesson: id,
});
