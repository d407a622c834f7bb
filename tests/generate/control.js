// Structured control flow, branches and calls. Every loop ends after a few trips.
import { indexBelow } from "./arith.js";

const arrow = (types) => (types.length ? ` -> (${types.join(", ")})` : "");
const typed = (names, types) => (names.length ? `(${names.join(", ")} : ${types.join(", ")})` : "");
export const assignments = (names, values) => names.map((name, i) => `${name} = ${values[i]}`).join(", ");

function yielding(b, end, types) {
  b.nested(end, () => {
    b.body();
    b.terminator("scf.yield", types);
  });
}

function conditional(b) {
  const types = b.types(1, 3);
  b.results(types, `scf.if ${b.value("i1")}${arrow(types)} {`, () => {
    yielding(b, "} else {", types);
    yielding(b, "}", types);
  });
}

function bound(b, type, least, most) {
  if (b.chance(0.6)) return b.constant(type, least + b.below(most - least + 1));
  return b.op(type, `arith.andi ${b.value(type)}, ${b.constant(type, 7)} : ${type}`);
}

function counted(b) {
  const [counter, types] = [b.pick(["index", "index", "i32", "i8"]), b.types(1, 3)];
  const [lower, upper, step] = [
    bound(b, counter, -2, 2),
    bound(b, counter, -1, 6),
    b.constant(counter, 1 + b.below(3)),
  ];
  const [index, ...names] = [counter, ...types].map(() => b.fresh());
  const carried = `iter_args(${assignments(names, b.values(types))})${arrow(types)}`;
  b.results(types, `scf.for ${index} = ${lower} to ${upper} step ${step} ${carried} : ${counter} {`, () =>
    b.nested("}", () => {
      [index, ...names].forEach((name, i) => b.bind([counter, ...types][i], name));
      b.body();
      b.terminator("scf.yield", types);
    }),
  );
}

function general(b) {
  const [inputs, outputs] = [b.types(0, 2), b.types(0, 3)];
  const [start, limit, one] = [b.constant("i32", 0), bound(b, "i32", 0, 4), b.constant("i32", 1)];
  const [before, after] = [
    ["i32", ...inputs],
    ["i32", ...outputs],
  ];
  const names = before.map(() => b.fresh());
  const header = `scf.while (${assignments(names, [start, ...b.values(inputs)])}) : (${before}) -> (${after}) {`;
  b.results(after, header, () => {
    b.nested("} do {", () => {
      names.forEach((name, i) => b.bind(before[i], name));
      b.body();
      const test = b.op("i1", `arith.cmpi slt, ${names[0]}, ${limit} : i32`);
      b.terminator(`scf.condition(${test})`, after, [names[0], ...b.values(outputs)]);
    });
    b.nested("}", () => {
      const given = after.map((type) => b.bind(type));
      b.line(`^bb0(${given.map((name, i) => `${name}: ${after[i]}`).join(", ")}):`);
      b.body();
      b.terminator("scf.yield", before, [b.op("i32", `arith.addi ${given[0]}, ${one} : i32`), ...b.values(inputs)]);
    });
  });
}

function indexSwitch(b) {
  const types = b.types(1, 2);
  b.results(types, `scf.index_switch ${indexBelow(b, 4)} -> ${types.join(", ")}`, () => {
    for (const label of ["case 0", "case 2", "default"]) {
      b.line(`${label} {`);
      yielding(b, "}", types);
    }
  });
}

function parallel(b) {
  const type = b.pick(["i32", "i8"]);
  const bounds = `(${bound(b, "index", 0, 1)}) to (${bound(b, "index", 0, 4)}) step (${b.constant("index", 1 + b.below(2))})`;
  const [index, left, right] = [b.fresh(), b.fresh(), b.fresh()];
  b.results([type], `scf.parallel (${index}) = ${bounds} init (${b.value(type)}) -> ${type} {`, () =>
    b.nested("}", () => {
      b.bind("index", index);
      b.body();
      b.line(`scf.reduce(${b.value(type)} : ${type}) { ^bb0(${left}: ${type}, ${right}: ${type}):`);
      b.nested("}", () =>
        b.terminator("scf.reduce.return", [type], [b.op(type, `arith.addi ${left}, ${right} : ${type}`)]),
      );
    }),
  );
}

/** Two or three ways that meet again, in the current region. */
export function branches(b) {
  const types = b.types(0, 2);
  const [first, second, join] = [b.fresh("^b"), b.fresh("^b"), b.fresh("^b")];
  const toJoin = () => `${join}${typed(b.values(types), types)}`;
  if (b.chance(0.7)) b.line(`cf.cond_br ${b.value("i1")}, ${first}, ${b.chance(0.3) ? toJoin() : second}`);
  else b.line(`cf.switch ${b.value("i8")} : i8, [default: ${first}, 0: ${second}, -1: ${toJoin()}]`);
  for (const label of [first, second]) {
    b.line(`${label}:`);
    b.nested("", () => {
      b.body();
      b.line(`cf.br ${toJoin()}`);
    });
  }
  b.line(`${join}(${types.map((type) => `${b.bind(type)}: ${type}`).join(", ")}):`);
}

function region(b) {
  const types = b.types(1, 2);
  b.results(types, `scf.execute_region${arrow(types)} {`, () =>
    b.nested("}", () => {
      if (b.chance(0.5)) branches(b);
      b.body();
      b.terminator("scf.yield", types);
    }),
  );
}

export function call(b) {
  if (b.declarations.length > 60 || b.calls++ > 3) return;
  const [name, inputs] = [b.fresh("@helper"), b.types(0, 3)];
  const results = b.function(`private ${name}`, inputs, () => {
    b.ops(1 + b.below(4));
    return b.someResults();
  });
  for (let times = 1 + b.below(2); times--;)
    b.results(results, `func.call ${name}(${b.values(inputs).join(", ")}) : (${inputs}) -> (${results})`);
}

export const CONTROL_OPS = [conditional, conditional, counted, counted, general, indexSwitch, parallel, region, call];
