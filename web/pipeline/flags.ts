// Between a pipeline's stages and the text of a command line.
import type { Project, Stage } from "../project.js";

const optionText = ({ options }: Stage) =>
  Object.entries(options)
    .map(([name, value]) => (/\s/.test(value) ? `${name}={${value}}` : `${name}=${value}`))
    .join(" ");

function pipelineText(stages: Stage[]): string {
  let text = "builtin.module(";
  let open: string[] = [];
  for (const stage of stages) {
    let shared = 0;
    while (shared < open.length && open[shared] === stage.anchors[shared]) shared++;
    text += ")".repeat(open.length - shared) + (stage === stages[0] ? "" : ",");
    for (const anchor of stage.anchors.slice(shared)) text += `${anchor}(`;
    text += stage.pass + (optionText(stage) && `{${optionText(stage)}}`);
    open = stage.anchors;
  }
  return text + ")".repeat(open.length + 1);
}

export function flagsOf({ stages, printFlags }: Pick<Project, "stages" | "printFlags">): string[] {
  const used = stages.filter(({ isOn }) => isOn);
  if (used.some(({ anchors }) => anchors.length)) return [`--pass-pipeline=${pipelineText(used)}`, ...printFlags];
  return [...used.map((stage) => `--${stage.pass}${optionText(stage) && `=${optionText(stage)}`}`), ...printFlags];
}

/** Quotes as a POSIX shell needs, leaving a flag's name outside the quotes. */
function quote(word: string): string {
  if (/^[\w@%+=:,./-]+$/.test(word)) return word;
  const name = /^--[\w-]+=/.exec(word)?.[0] ?? "";
  return `${name}'${word.slice(name.length).replaceAll("'", "'\\''")}'`;
}

export const joinWords = (words: string[]): string => words.map(quote).join(" ");

const TOOL_OR_FILE = /^(?:--?o=.*|-|%s|npx|passlab|(?!-).*(?:\bopt(?:-\d+)?|\.mlir|\.tosa))$/;

/** The flags of a command line, without the name of the tool and its files. */
export function splitFlags(line: string): string[] {
  const words = (line.replaceAll("\\\n", " ").match(/(?:[^\s'"\\]|\\.|'[^']*'?|"[^"]*"?)+/g) ?? []).map((word) =>
    word.replace(/\\(.)|'([^']*)'?|"([^"]*)"?/g, "$1$2$3"),
  );
  const flags: string[] = [];
  for (let word; (word = words.shift()) !== undefined;) {
    if (/^--?(o|p|pass-pipeline|mlir-elide-elementsattrs-if-larger)$/.test(word)) word += `=${words.shift() ?? ""}`;
    if (!TOOL_OR_FILE.test(word)) flags.push(word);
  }
  return flags;
}
