// Small TOSA programs. Types are written without `tensor<>`.
const full = (type) => (type.startsWith("!") ? type : `tensor<${type}>`);

export const constant = (value, type) => ({
  type: full(type),
  text: `"tosa.const"() <{values = dense<${value}> : ${full(type)}}> : () -> ${full(type)}`,
});

export const shape = (...sizes) => ({
  type: `!tosa.shape<${sizes.length}>`,
  text: `tosa.const_shape {values = dense<${sizes.length ? `[${sizes}]` : ""}> : tensor<${sizes.length}xindex>} : () -> !tosa.shape<${sizes.length}>`,
});

/** A function of one op. Each operand is a constant, or the type of an argument. */
export function program(op, operands, results, attributes = "") {
  const types = [results].flat().map(full);
  const names = types.map((_, index) => `%r${index}`);
  const parameters = operands.flatMap((operand, index) => (operand.text ? [] : [`%v${index}: ${full(operand)}`]));
  return `func.func @main(${parameters}) -> (${types}) {
    ${operands.map((operand, index) => (operand.text ? `%v${index} = ${operand.text}\n` : "")).join("")}
    ${names} = tosa.${op} ${operands.map((_, index) => `%v${index}`)} {${attributes}}
      : (${operands.map((operand) => operand.type ?? full(operand))}) -> (${types})
    return ${names} : ${types}
  }`;
}
