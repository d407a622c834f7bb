import { project, stage } from "../project.js";
import dump from "./dump.log?raw";
import lowering from "./lowering.mlir?raw";
import welcome from "./welcome.mlir?raw";

export const WELCOME = project("Folding and CSE", welcome, [stage("cse"), stage("canonicalize")]);

const LOWERING = ["linalg-generalize-named-ops", "convert-linalg-to-loops", "convert-scf-to-cf"];

export const EXAMPLES = [
  { id: "welcome", project: WELCOME },
  {
    id: "lowering",
    project: project(
      "From matmul to branches",
      lowering,
      LOWERING.map((pass) => stage(pass)),
    ),
  },
  { id: "log", project: project("Another compiler's log", dump) },
];
