export const REPEATS = `func.func @f(%x: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %a = arith.muli %x, %x : i8
  %b = arith.muli %x, %x : i8
  %sum = arith.addi %a, %b : i8
  %same = arith.addi %sum, %zero : i8
  return %same : i8
}
`;

export const ENDLESS = `func.func @main() {
  cf.br ^again
^again:
  cf.br ^again
}
`;

/** A chain of `count` multiplications, with a dead op before every `gap`th. */
export function chain(count, gap) {
  const link = (_, i) =>
    `${i % gap === gap - 1 ? `  %dead${i} = arith.subi %v0, %v${i} : i32\n` : ""}  %v${i + 1} = arith.muli %v${i}, %v0 : i32\n`;
  return `func.func @f(%v0: i32) -> i32 {\n${Array.from({ length: count }, link).join("")}  return %v${count} : i32\n}\n`;
}
