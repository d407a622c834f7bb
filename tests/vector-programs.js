// Random functions of vector ops, each feeding the next so that folds and patterns meet.

const product = (shape) => shape.reduce((total, size) => total * size, 1);
const typeOf = ({ shape, element = "i32" }) => (shape ? `vector<${[...shape, element].join("x")}>` : element);
const TENSOR = "tensor<4x4xi32>";
const MEMREF = "memref<64xi32>";

export function vectorFunction(rng, name) {
  const lines = [];
  const values = [{ name: "%s" }, { name: "%u", shape: [4] }, { name: "%w", shape: [2, 4] }];
  const tensors = ["%t"];
  let count = 0;
  const times = (length, make) => Array.from({ length }, (_, index) => make(index));
  const emit = (text) => {
    lines.push(`%v${count} = ${text}`);
    return `%v${count++}`;
  };
  /** `text` gets the result's type. */
  const define = (shape, text, element) => ({ name: emit(text(typeOf({ shape, element }))), shape, element });
  const shuffled = (items) =>
    items
      .map((item) => [rng.bits(), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  const index = (limit) => `%c${rng.below(Math.min(limit, 5))}`;
  const anyShape = (rank) => times(rank, () => rng.pick([1, 1, 2, 2, 4]));
  const nested = (shape, make) => (shape.length ? `[${times(shape[0], () => nested(shape.slice(1), make))}]` : make());

  /** A value of that shape, or a scalar for none: an earlier one, a constant, a splat or a reshaped argument. */
  function valueOf(shape) {
    const known = values.filter((value) => typeOf(value) === typeOf({ shape }));
    if (known.length && rng.chance(0.7)) return rng.pick(known.slice(-3));
    if (!shape) return define(shape, () => `arith.constant ${rng.below(9)} : i32`);
    if (rng.chance(0.3)) return define(shape, (type) => `vector.broadcast %s : i32 to ${type}`);
    if (rng.chance(0.5))
      return define(
        shape,
        (type) => `arith.constant dense<${nested(rng.chance(0.3) ? [] : shape, () => rng.below(9))}> : ${type}`,
      );
    const flat = define([product(shape)], (type) => `vector.transfer_read %m[${index(5)}], %s : ${MEMREF}, ${type}`);
    return define(shape, (type) => `vector.shape_cast ${flat.name} : ${typeOf(flat)} to ${type}`);
  }
  function maskOf(shape) {
    const make = (text) => define(shape, (type) => `${text} : ${type}`, "i1");
    if (rng.chance(0.3))
      return make(`vector.constant_mask [${rng.pick([shape, shape.map(() => 0), shape.map(() => 1)])}]`);
    return make(`vector.create_mask ${shape.map(() => rng.pick(["%i", index(5), "%c1", "%c4"]))}`);
  }
  const position = (shape) =>
    shape.map((size) => (rng.chance(0.15) ? index(size) : size > 1 && rng.chance(0.1) ? "%i" : rng.below(size)));
  const innerShape = (shape, depth) => (depth < shape.length ? shape.slice(depth) : undefined);
  const partOf = (shape) => shape.map((size) => rng.pick([1, size, 1 + rng.below(size)]));
  const offsetsOf = (whole, part) =>
    whole.map((size, i) => rng.below(size - (part[i - whole.length + part.length] ?? 1) + 1));
  const ones = (shape) => `[${shape.map(() => 1)}]`;
  const dimsOf = (rank) =>
    rng.pick(
      rank === 1
        ? [["d0"], ["d1"], ["d1"]]
        : [
            ["d0", "d1"],
            ["d0", "d1"],
            ["d1", "d0"],
          ],
    );
  function place(shape, dims) {
    const indices = times(2, () => rng.pick(["%c0", "%c0", "%c0", "%c2", "%i"]));
    const mask =
      rng.chance(0.2) && `${dims}` === `${[...dims].sort()}` && !dims.includes("0") ? `, ${maskOf(shape).name}` : "";
    return { indices, rest: `${mask} {permutation_map = affine_map<(d0, d1) -> (${dims})>}` };
  }
  const read = (shape, { indices, rest }) =>
    define(shape, (type) => `vector.transfer_read ${tensors.at(-1)}[${indices}], %s${rest} : ${TENSOR}, ${type}`);

  // Each takes a vector of rank 1 or more. These work on masks too.
  const rearrangements = [
    (from, source) => {
      const depth = rng.below(from.shape.length + 1);
      return define(
        innerShape(from.shape, depth),
        (type) => `vector.extract ${from.name}[${position(from.shape.slice(0, depth))}] : ${type} from ${source}`,
        from.element,
      );
    },
    (from, source) => {
      const shape = shuffled([
        ...(rng.chance(0.5) ? from.shape.filter((size) => size > 1) : [product(from.shape)]),
        ...times(rng.below(2), () => 1),
      ]);
      return define(shape, (type) => `vector.shape_cast ${from.name} : ${source} to ${type}`, from.element);
    },
    (from, source) => {
      const order = shuffled(from.shape.map((_, i) => i));
      return define(
        order.map((i) => from.shape[i]),
        (type) => `vector.transpose ${from.name}, [${order}] : ${source} to ${type}`,
        from.element,
      );
    },
    (from, source) => {
      const sizes = partOf(from.shape.slice(0, 1 + rng.below(from.shape.length)));
      const attributes = `{offsets = [${offsetsOf(from.shape.slice(0, sizes.length), sizes)}], sizes = [${sizes}], strides = ${ones(sizes)}}`;
      return define(
        [...sizes, ...from.shape.slice(sizes.length)],
        (type) => `vector.extract_strided_slice ${from.name} ${attributes} : ${source} to ${type}`,
        from.element,
      );
    },
  ];
  const makers = [
    ...rearrangements,
    ...rearrangements,
    rearrangements[0],
    (from, source) => {
      const shape = [
        ...anyShape(from.shape.length < 3 ? rng.below(2) : 0),
        ...from.shape.map((size) => (size === 1 ? rng.pick([1, 2]) : size)),
      ];
      return define(shape, (type) => `vector.broadcast ${from.name} : ${source} to ${type}`);
    },
    (from, source) => {
      const depth = 1 + rng.below(from.shape.length);
      for (let left = 1 + rng.below(3); left--;) {
        const part = valueOf(innerShape(from.shape, depth));
        const { name, shape } = from;
        from = define(
          shape,
          () =>
            `vector.insert ${part.name}, ${name}[${position(shape.slice(0, depth))}] : ${typeOf(part)} into ${source}`,
        );
      }
      return from;
    },
    (from, source) => {
      const part = valueOf(partOf(from.shape.slice(rng.below(from.shape.length))));
      const attributes = `{offsets = [${offsetsOf(from.shape, part.shape)}], strides = ${ones(part.shape)}}`;
      return define(
        from.shape,
        () => `vector.insert_strided_slice ${part.name}, ${from.name} ${attributes} : ${typeOf(part)} into ${source}`,
      );
    },
    (from, source) => {
      const rows = from.shape[0];
      const mask = rng.pick([
        times(rows, (i) => rows + i),
        times(2 * rows, (i) => (i >> 1) + (i % 2) * rows),
        times(2, () => rng.below(2 * rows)),
      ]);
      return define(
        [mask.length, ...from.shape.slice(1)],
        () => `vector.shuffle ${from.name}, ${valueOf(from.shape).name} [${mask}] : ${source}, ${source}`,
      );
    },
    (from, source) => {
      const length = product(from.shape);
      if (length > 8) return from;
      const indices = (lane) => from.shape.map((size, i) => Math.floor(lane / product(from.shape.slice(i + 1))) % size);
      const whole = `%v${count++}`;
      lines.push(`${whole}:${length} = vector.to_elements ${from.name} : ${source}`);
      const element = rng.pick([
        (i) => `${whole}#${i}`,
        () => `${whole}#${rng.below(length)}`,
        () => valueOf().name,
        (i) => emit(`vector.extract ${from.name}[${indices(i)}] : i32 from ${source}`),
      ]);
      const shape = rng.pick([from.shape, [length], from.shape.slice(-1)]);
      const elements = times(product(shape), element);
      return define(shape, (type) => `vector.from_elements ${elements} : ${type}`);
    },
    (from, source) => {
      const dims = from.shape.map((_, i) => i).filter((i) => !i || rng.chance(0.4));
      const kept = from.shape.filter((_, i) => !dims.includes(i));
      const total = valueOf(kept.length ? kept : undefined);
      const kind = rng.pick(["add", "mul", "maxsi", "xor"]);
      if (from.shape.length === 1)
        return define(
          undefined,
          () => `vector.reduction <${kind}>, ${from.name}${rng.pick(["", `, ${total.name}`])} : ${source} into i32`,
        );
      return define(
        total.shape,
        (type) => `vector.multi_reduction <${kind}>, ${from.name}, ${total.name} [${dims}] : ${source} to ${type}`,
      );
    },
    (from, source) => {
      if (from.shape.length > 2) return from;
      const dims = dimsOf(from.shape.length);
      const at = place(from.shape, dims);
      for (let left = 1 + rng.below(2); left--;) {
        const { indices, rest } = left && rng.chance(0.5) ? place(from.shape, dims) : at;
        tensors.push(
          emit(
            `vector.transfer_write ${valueOf(from.shape).name}, ${tensors.at(-1)}[${indices}]${rest} : ${source}, ${TENSOR}`,
          ),
        );
      }
      if (rng.chance(0.4)) return read(from.shape, rng.chance(0.7) ? at : place(from.shape, dims));
      const order = shuffled([...dims.keys(), ...times(rng.below(2), () => -1)]);
      return read(
        order.map((i) => from.shape[i] ?? 2),
        {
          indices: at.indices,
          rest: place(
            from.shape,
            order.map((i) => dims[i] ?? "0"),
          ).rest.replace(/^, %\w+/, ""),
        },
      );
    },
    () => {
      const shape = anyShape(1 + rng.below(2));
      const at = place(shape, dimsOf(shape.length));
      const value = read(shape, at);
      tensors.push(
        emit(
          `vector.transfer_write ${value.name}, ${rng.pick(tensors)}[${at.indices}]${at.rest} : ${typeOf(value)}, ${TENSOR}`,
        ),
      );
      return value;
    },
    () => {
      let mask = maskOf(anyShape(1 + rng.below(3)));
      for (let left = 2; left-- && mask.shape?.length;) mask = rng.pick(rearrangements)(mask, typeOf(mask));
      return define(mask.shape, (type) => `arith.extui ${mask.name} : ${typeOf(mask)} to ${type}`);
    },
    () => {
      const [lanes, mask] = [valueOf([4]), maskOf([4])];
      const offsets =
        rng.chance(0.5) &&
        emit(`arith.constant dense<${rng.pick(["[0, 1, 2, 3]", "[3, 0, 9, 1]"])}> : vector<4xindex>`);
      const [load, store] = offsets
        ? ["gather", "scatter"]
        : rng.pick([
            ["maskedload", "maskedstore"],
            ["expandload", "compressstore"],
          ]);
      const rest = () =>
        `%m[${index(5)}]${offsets ? `[${offsets}]` : ""}, ${mask.name}, ${lanes.name} : ${MEMREF}, ${offsets ? "vector<4xindex>, " : ""}vector<4xi1>, vector<4xi32>`;
      lines.push(`vector.${store} ${rest()}`);
      return define([4], (type) => `vector.${load} ${rest()} into ${type}`);
    },
  ];

  for (let left = 2 + rng.below(6); left--;) {
    const last = values.at(-1);
    const from =
      last.shape?.length && product(last.shape) <= 32 && rng.chance(0.85)
        ? last
        : valueOf(
            anyShape(1 + rng.below(3))
              .slice(0, 3)
              .map((size, i) => (i ? size : Math.min(size, 2))),
          );
    values.push(rng.pick(makers)(from, typeOf(from)));
  }
  const results = values.slice(-2);
  const types = [...results.map(typeOf), TENSOR];
  return `func.func @${name}(%s: i32, %i: index, %u: vector<4xi32>, %w: vector<2x4xi32>, %t: ${TENSOR}, %m: ${MEMREF}) -> (${types}) {
${times(5, (value) => `%c${value} = arith.constant ${value} : index`).join("\n")}
${lines.join("\n")}
return ${results.map((value) => value.name)}, ${tensors.at(-1)} : ${types}
}
`;
}
