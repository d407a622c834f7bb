// Reads the output of --mlir-print-ir-after-all as text, so any dialect will do. A pass that ran on one function dumps
// only that function, so each dump is fitted into the program as it last stood.
import { countOps, type Step, type Timeline } from "./timeline.js";

const BANNER = /^(?:\/\/ -+\/\/|(?:\/\/ )?\*\*\*) IR Dump (After|Before) (.*?) (?:\/\/-+ \/\/|\*\*\*)[^\n]*$/gm;
const CUSTOM_SYMBOL = /^ *(\w+\.[\w.]+) [^@=(]*@("[^"]*"|[\w$.-]+)/;
const GENERIC_SYMBOL = /^ *"(\w+\.[\w.]+)"\(\) .*?\bsym_name = "([^"]*)"/;

export const isLog = (text: string): boolean => text.search(BANNER) >= 0;

/** A run of lines. It has a name if it is one op that defines a symbol. */
interface Part {
  name?: string | undefined;
  text: string;
  opCount: number;
}

interface Dump {
  pass: string;
  isBefore: boolean;
  /** Set if it holds one function or the like, rather than the whole program. */
  symbol: string | undefined;
  parts: Part[];
}

const part = (lines: string[], name?: string): Part => {
  const text = lines.join("\n");
  return { name, text, opCount: countOps(text) };
};

/** Such as "func.func @f", from an op's first line in either form. A module counts as the whole program. */
function symbolOf(line: string): string | undefined {
  const [, op, name] = CUSTOM_SYMBOL.exec(line) ?? GENERIC_SYMBOL.exec(line) ?? [];
  return op && op !== "builtin.module" ? `${op} @${name}` : undefined;
}

/** A module's dump uses aliases where a function's does not, which is no change. */
function inlineAliases(lines: string[]): string[] {
  const aliases = new Map<string, string>();
  const expand = (line: string) => line.replace(/[#!][\w$.]+/g, (name) => aliases.get(name) ?? name);
  return lines.flatMap((line) => {
    const [, name, value] = /^([#!][\w$.]+) = (?!loc\()(.*)/.exec(line) ?? [];
    // Only what was written out is inlined, so aliases of aliases cannot blow the text up.
    if (name && value && value.length < 1000 && expand(value) === value) aliases.set(name, value);
    else return aliases.size ? expand(line) : line;
    return [];
  });
}

/** Splits at the ops that lie directly in the module. */
function splitModule(lines: string[]): Part[] {
  const starts = lines.flatMap((line, index) => (!index || /^( {2}[^\s}^]|\S)/.test(line) ? [index] : []));
  return starts.map((start, index) => {
    const first = lines[start] ?? "";
    return part(lines.slice(start, starts[index + 1]), first.startsWith(" ") ? symbolOf(first) : undefined);
  });
}

function readDumps(log: string): Dump[] {
  const banners = [...log.matchAll(BANNER)];
  return banners.map(({ 0: banner, 1: when, 2: title = "", index }, at) => {
    const body = log.slice(index + banner.length, banners[at + 1]?.index).trim();
    let lines = inlineAliases(body.split(/\r?\n/));
    // What follows the op is the tool's own output.
    const end = lines.findIndex((line) => /^\}/.test(line) && !line.endsWith("{"));
    lines = lines.slice(0, end >= 0 && lines[0]?.endsWith("{") ? end + 1 : lines.indexOf("") + 1 || undefined);
    const symbol = symbolOf(lines[0] ?? "");
    return {
      pass: / \(([\w-]+)\)/.exec(title)?.[1] ?? title,
      isBefore: when === "Before",
      symbol,
      parts: symbol
        ? [
            part(
              lines.map((line) => line && `  ${line}`),
              symbol,
            ),
          ]
        : splitModule(lines),
    };
  });
}

/** Puts `dumped` in the place of the op of its name, if that lies deeper inside `outer`. */
function fitInside(outer: Part, dumped: Part): Part | undefined {
  const lines = outer.text.split("\n");
  const start = lines.findIndex((line) => symbolOf(line) === dumped.name);
  const indent = /^ */.exec(lines[start] ?? "")?.[0] ?? "";
  const end = lines.findIndex(
    (line, at) => at >= start && line.search(/\S/) === indent.length && !/[{:]( *\/\/.*)?$/.test(line),
  );
  if (start < 0 || end < 0) return undefined;
  const moved = dumped.text.replace(/^ {2}/gm, indent);
  return part(lines.toSpliced(start, end + 1 - start, moved), outer.name);
}

function fit(program: Part[], { symbol, parts }: Dump): Part[] {
  if (!symbol) return parts;
  const dumped = parts[0] as Part;
  const at = program.findIndex(({ name }) => name === symbol);
  if (at >= 0) return program.with(at, dumped);
  const name = symbol.slice(symbol.indexOf("@") + 1);
  for (const [index, outer] of program.entries()) {
    const fitted = outer.text.includes(name) && fitInside(outer, dumped);
    if (fitted) return program.with(index, fitted);
  }
  return program.toSpliced(program.at(-1)?.text.startsWith("}") ? -1 : program.length, 0, dumped);
}

/** The program as it is first seen. Where the log starts with functions, that is each one's first dump. */
function firstSight(dumps: Dump[]): Part[] {
  const whole = dumps.findIndex(({ symbol }) => !symbol);
  const first = new Map<string | undefined, Dump>();
  for (const dump of dumps.slice(0, whole < 0 ? undefined : whole))
    if (!first.has(dump.symbol)) first.set(dump.symbol, dump);
  return [...first.values()].reduce(fit, dumps[whole]?.parts ?? []);
}

/** The pass whose work each dump shows. With only "before" dumps, that is the last one to have run on the same op. */
function authorsOf(dumps: Dump[]): (string | undefined)[] {
  if (dumps.some(({ isBefore }) => !isBefore)) return dumps.map(({ isBefore, pass }) => (isBefore ? undefined : pass));
  const lastRun = new Map<string | undefined, string>();
  return dumps.map(({ symbol, pass }, index) => {
    const author = symbol ? (lastRun.get(symbol) ?? lastRun.get(undefined)) : dumps[index - 1]?.pass;
    if (!symbol) lastRun.clear();
    lastRun.set(symbol, pass);
    return author;
  });
}

export function logTimeline(log: string): Timeline {
  const dumps = readDumps(log);
  const programs = [firstSight(dumps)];
  const names = ["input"];
  let symbolsOfStep = new Set<string>();
  authorsOf(dumps).forEach((pass, index) => {
    const dump = dumps[index] as Dump;
    if (!pass) return;
    const next = fit(programs.at(-1) as Part[], dump);
    const continues = dump.symbol && symbolsOfStep.size && !symbolsOfStep.has(dump.symbol) && names.at(-1) === pass;
    if (!continues) {
      names.push(pass);
      symbolsOfStep = new Set();
    }
    programs[names.length - 1] = next;
    if (dump.symbol) symbolsOfStep.add(dump.symbol);
  });
  // Without a dump before the first pass, what that pass did is unknown, and the timeline starts after it.
  if (!dumps[0]?.isBefore) for (const list of [programs, names]) list.shift();
  const steps = programs.map((parts, index): Step => {
    const previous = programs[index - 1] ?? parts;
    return {
      name: names[index] ?? "",
      changed: previous.length !== parts.length || parts.some(({ text }, at) => text !== previous[at]?.text),
      opCount: parts.reduce((sum, { opCount }) => sum + opCount, 0),
      rewriteCount: 0,
    };
  });
  return {
    outline: { kind: "log", steps, diagnostics: [] },
    text: (step) => `${programs[step]?.map(({ text }) => text).join("\n") ?? ""}\n`,
  };
}
