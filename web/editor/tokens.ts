// MLIR's tokens never span lines, so one pattern highlights both the editor and the diff.

const KINDS = {
  comment: String.raw`//.*`,
  op: String.raw`"[a-zA-Z_]\w*\.[\w.$]+"(?=\()|\b[a-zA-Z_]\w*\.[a-zA-Z_][\w.$]*|\b(?:module|return|call)\b`,
  string: String.raw`"(?:[^"\\]+|\\.)*"?`,
  value: String.raw`%[\w$.-]+(?:#\d+)?`,
  symbol: String.raw`@(?:[\w$.-]+|"[^"]*")|[\^#][\w$.-]+`,
  type: String.raw`![\w$.]+|\b(?:(?:[\d?*]+x)*(?:[su]?i\d+|b?f\d+\w*|tf32|index)|tensor|vector|memref|complex|tuple)\b`,
  number: String.raw`\b(?:0x[\da-fA-F]+|\d+(?:\.\d*(?:[eE][-+]?\d+)?)?|true|false)\b`,
};

/** A new one each time, since a global pattern keeps its place. */
export const tokenPattern = (): RegExp =>
  new RegExp(
    Object.values(KINDS)
      .map((kind) => `(${kind})`)
      .join("|"),
    "g",
  );

const CLASSES = Object.keys(KINDS).map((kind) => `tok-${kind}`);

export const classOf = (match: RegExpMatchArray): string => CLASSES[match.slice(1).findIndex(Boolean)] ?? "";
