// Random functions of affine ops. They stay in bounds, and divide only by positive numbers.

/** An expression over the named dimensions and symbols. `factors` are the symbols that may multiply and divide. */
export function affineExpression(rng, leaves, factors = [], depth = 3) {
  if (!depth || rng.chance(0.15)) return leaves.length && rng.chance(0.8) ? rng.pick(leaves) : `${rng.below(13) - 4}`;
  const part = () => affineExpression(rng, leaves, factors, depth - 1);
  const operator = rng.pick(["+", "+", "+", "-", "*", "*", "mod", "floordiv", "ceildiv"]);
  if (operator === "+" || operator === "-") return `(${part()} ${operator} ${part()})`;
  const right = factors.length && rng.chance(0.4) ? rng.pick(factors) : rng.pick([1, 2, 2, 3, 4, 4, 8, 16]);
  return `(${part()} ${operator} ${operator === "*" && rng.chance(0.2) ? -2 : right})`;
}

export function affineFunction(rng, name) {
  const lines = [];
  let count = 0;
  const fresh = () => `%v${count++}`;
  const times = (length, make) => Array.from({ length }, (_, index) => make(index));

  /** `wrap` turns the head of a map or set and a maker of expressions into the attribute. */
  function applied(scope, wrap) {
    const dims = times(rng.below(3), () => rng.pick([...scope.dims, ...scope.dims, ...scope.symbols]));
    const symbols = times(rng.below(3), () => rng.pick(scope.symbols));
    const [dimNames, symbolNames] = [dims.map((_, i) => `d${i}`), symbols.map((_, i) => `s${i}`)];
    const factors = symbolNames.filter((_, i) => ["%p", "%c3", "%c4"].includes(symbols[i]));
    const expression = () => affineExpression(rng, [...dimNames, ...symbolNames], factors, 1 + rng.below(3));
    return `${wrap(`(${dimNames})[${symbolNames}]`, expression)}(${dims})[${symbols}]`;
  }
  const map = (scope, length, last = []) =>
    applied(scope, (head, expression) => `affine_map<${head} -> (${[...times(length, expression), ...last]})>`);
  const anyIndex = (scope) => rng.pick([...scope.dims, ...scope.symbols]);
  const subscript = (scope) => `(${affineExpression(rng, [...scope.dims, "symbol(%a)", "symbol(%c4)"], [], 2)}) mod 16`;

  function body(scope, depth) {
    const inner = { dims: [...scope.dims], symbols: [...scope.symbols], data: [...scope.data] };
    for (let left = depth ? rng.below(4) : 2 + rng.below(5); left--;) rng.pick(makers)(inner, depth);
    return inner;
  }
  const define = (scope, depth, text, isDim) => {
    const value = fresh();
    lines.push(`${value} = ${text}`);
    (!depth ? scope.symbols : isDim ? scope.dims : scope.data).push(value);
    scope.data.push(value);
  };
  const apply = (scope, depth) => define(scope, depth, `affine.apply ${map(scope, 1)}`, true);
  const store = (scope) =>
    lines.push(`affine.store ${rng.pick(scope.data)}, %m[${subscript(scope)}] : memref<16xindex>`);
  const makers = [
    apply,
    apply,
    store,
    (scope, depth) => define(scope, depth, `affine.${rng.pick(["min", "max"])} ${map(scope, 1 + rng.below(3))}`),
    (scope, depth) => define(scope, depth, `affine.load %m[${subscript(scope)}] : memref<16xindex>`),
    function digits(scope, depth) {
      const basis = times(1 + rng.below(3), () => rng.pick([1, 2, 2, 3, 4, 4, "%p", "%c4"]));
      const split = (linear, sizes) => {
        const [value, length] = [fresh(), sizes.length + 1];
        lines.push(
          `${value}:${length} = affine.delinearize_index ${linear} into (${sizes}) : ${times(length, () => "index")}`,
        );
        const parts = times(length, (i) => `${value}#${i}`);
        (depth ? scope.dims : scope.symbols).push(...parts);
        scope.data.push(...parts);
        return parts;
      };
      const parts = split(anyIndex(scope), basis);
      if (rng.chance(0.3) && basis.every(Number.isInteger)) {
        const sum = basis.reduce(
          (terms, size, i) => [...terms.map((term) => `${term} * ${size}`), `d${i + 1}`],
          ["d0"],
        );
        return define(
          scope,
          depth,
          `affine.apply affine_map<(${parts.map((_, i) => `d${i}`)}) -> (${sum.join(" + ")})>(${parts})`,
          true,
        );
      }
      const start = rng.below(parts.length - 1);
      const isDisjoint = start > 0 && rng.chance(0.7);
      const joined = parts.slice(start).map((part) => (!isDisjoint && rng.chance(0.2) ? anyIndex(scope) : part));
      const sizes = basis.slice(isDisjoint ? start - 1 : start);
      define(
        scope,
        depth,
        `affine.linearize_index ${isDisjoint ? "disjoint" : ""} [${joined}] by (${sizes}) : index`,
        true,
      );
      if (isDisjoint) split(scope.data.at(-1), rng.pick([sizes.slice(1), [2, 2], [3, sizes.at(-1)]]));
    },
    function loop(scope, depth) {
      if (depth > 2) return;
      const [counter, carried] = [fresh(), rng.chance(0.4) && fresh()];
      const lower = rng.chance(0.6) ? rng.pick([0, 0, 2, 4]) : `max ${map(scope, 1 + rng.below(2), [-3])}`;
      const upper = rng.chance(0.6) ? rng.pick([0, 1, 4, 8]) : `min ${map(scope, 1 + rng.below(2), [9])}`;
      const head = `affine.for ${counter} = ${lower} to ${upper} step ${rng.pick([1, 1, 2, 4])}`;
      const inside = {
        symbols: [...scope.symbols],
        dims: [...scope.dims, counter],
        data: [...scope.data, carried || counter],
      };
      if (carried) define(scope, depth, `${head} iter_args(${carried} = ${rng.pick(scope.data)}) -> index {`);
      else lines.push(`${head} {`);
      const end = body(inside, depth + 1);
      if (carried) lines.push(`affine.yield ${rng.pick(end.data.slice(-3))} : index`);
      else store(end);
      lines.push("}");
    },
    function condition(scope, depth) {
      if (depth > 2) return;
      const constraints = (expression) => times(1 + rng.below(2), () => `${expression()} ${rng.pick([">=", "=="])} 0`);
      lines.push(
        `affine.if ${applied(scope, (head, expression) => `affine_set<${head} : (${constraints(expression)})>`)} {`,
      );
      store(body(scope, depth + 1));
      if (rng.chance(0.5)) {
        lines.push("} else {");
        body(scope, depth + 1);
      }
      lines.push("}");
    },
    function parallel(scope, depth) {
      if (depth > 1) return;
      const counter = fresh();
      lines.push(`affine.parallel (${counter}) = (0) to (min(${anyIndex(scope)} + symbol(%c3), 5)) {`);
      lines.push(`affine.store ${rng.pick(scope.data)}, %m[${counter} + symbol(%c4)] : memref<16xindex>`, "}");
    },
  ];

  const symbols = ["%a", "%b", "%p", "%c0", "%c3", "%c4"];
  const end = body({ dims: [], symbols, data: symbols }, 0);
  return `func.func @${name}(%a: index, %b: index, %p: index, %m: memref<16xindex>) -> (index, index, index) {
${[0, 3, 4].map((value) => `%c${value} = arith.constant ${value} : index`).join("\n")}
${lines.join("\n")}
return ${end.data.slice(-3)} : index, index, index
}
`;
}
