// What vector and affine ops compute, and that the passes keep it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { affineFunction } from "./affine-programs.js";
import { failureOf, lab, random } from "./lab.js";
import { vectorFunction } from "./vector-programs.js";

const read = (name) => readFileSync(new URL(`programs/${name}`, import.meta.url), "utf8");

for (const flags of [[], ["--canonicalize"], ["--lower-affine"]])
  test(`the sample program prints what mlir-runner does, after [${flags}]`, () =>
    assert.equal(lab.run(lab.opt(read("vector.mlir"), flags).text).printed, read("vector.out")));

/** `body` defines %r, given the buffer %m, which holds 0 to 7, the vector %v = [1, 2, 3] and the mask %k. */
const program = (type, body) => `
  memref.global "private" @numbers : memref<2x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7]]>
  func.func @main() {
    ${[0, 1, 2, 3, 4].map((n) => `%c${n} = arith.constant ${n} : index`).join("\n")}
    %nine = arith.constant 9 : i32
    %v = arith.constant dense<[1, 2, 3]> : vector<3xi32>
    %k = arith.constant dense<[true, false, true]> : vector<3xi1>
    %m = memref.get_global @numbers : memref<2x4xi32>
    ${body}
    vector.print %r : ${type}
    return
  }`;

// prettier-ignore
const results = [
  ["a contraction widens its operands first", "i32", "-9991", `
    %a = arith.constant dense<[100]> : vector<1xi8>
    %b = arith.constant dense<[-100]> : vector<1xi8>
    %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"]} %a, %b, %nine : vector<1xi8>, vector<1xi8> into i32`],
  ["a masked read keeps its passthru", "vector<3xi32>", "( 5, 2, 7 )", `
    %r = vector.mask %k, %v { vector.transfer_read %m[%c1, %c1], %nine : memref<2x4xi32>, vector<3xi32> } : vector<3xi1> -> vector<3xi32>`],
  ["a reduction of no lanes gives its identity", "i32", "2147483647", `
    %none = vector.constant_mask [0] : vector<3xi1>
    %r = vector.mask %none { vector.reduction <minsi>, %v : vector<3xi32> into i32 } : vector<3xi1> -> i32`],
  ["a masked outer product keeps its accumulator", "vector<3xi32>", "( 10, 2, 30 )", `
    %r = vector.mask %k { vector.outerproduct %v, %nine, %v : vector<3xi32>, i32 } : vector<3xi1> -> vector<3xi32>`],
  ["vscale is 1", "vector<[4]xi32>", "( 1, 2, 3, 9 )", `
    %all = vector.broadcast %nine : i32 to vector<[4]xi32>
    %r = vector.scalable.insert %v, %all[0] : vector<3xi32> into vector<[4]xi32>`],
  ["a transfer reads a memref of vectors", "vector<2x4xi32>", "( ( 4, 5, 6, 7 ), ( 9, 9, 9, 9 ) )", `
    %rows = vector.type_cast %m : memref<2x4xi32> to memref<2xvector<4xi32>>
    %padding = vector.broadcast %nine : i32 to vector<4xi32>
    %r = vector.transfer_read %rows[%c1], %padding : memref<2xvector<4xi32>>, vector<2x4xi32>`],
  ["a scatter to a tensor gives a new one", "vector<4xi32>", "( 3, 9, 9, 1 )", `
    %t = tensor.splat %nine : tensor<4xi32>
    %at = arith.constant dense<[3, 1, 0]> : vector<3xindex>
    %u = vector.scatter %t[%c0] [%at], %k, %v : tensor<4xi32>, vector<3xindex>, vector<3xi1>, vector<3xi32> -> tensor<4xi32>
    %r = vector.transfer_read %u[%c0], %nine : tensor<4xi32>, vector<4xi32>`],
  ["a strided DMA gathers runs from the slower memory", "vector<4xi32>", "( 1, 2, 5, 6 )", `
    %fast = memref.alloc() : memref<4xi32, 1>
    %tag = memref.alloc() : memref<1xi32>
    affine.dma_start %m[0, 1], %fast[0], %tag[0], %c4, %c4, %c2 : memref<2x4xi32>, memref<4xi32, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %c4 : memref<1xi32>
    %r = affine.vector_load %fast[0] : memref<4xi32, 1>, vector<4xi32>`],
];
for (const [name, type, printed, body] of results)
  test(name, () => assert.equal(lab.run(program(type, body)).printed, `${printed}\n`));

// prettier-ignore
const faults = [
  [/vector\.load.*outside/, "vector<3xi32>", "%r = vector.load %m[%c1, %c2] : memref<2x4xi32>, vector<3xi32>"],
  [/maskedload.*out of bounds/, "vector<3xi32>", "%r = vector.maskedload %m[%c1, %c2], %k, %v : memref<2x4xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>"],
  [/transfer_read.*out of bounds/, "vector<3xi32>", "%r = vector.transfer_read %m[%c0, %c2], %nine {in_bounds = [true]} : memref<2x4xi32>, vector<3xi32>"],
  [/transfer_read.*out of bounds/, "vector<3xi32>", "%r = vector.transfer_read %m[%c2, %c0], %nine : memref<2x4xi32>, vector<3xi32>"],
  [/affine\.load.*out of bounds/, "i32", "%r = affine.load %m[0, %c3 + 1] : memref<2x4xi32>"],
  [/prints poison/, "i32", "%r = vector.extract %v[%c3] : i32 from vector<3xi32>"],
  [/prints poison/, "vector<2xi32>", "%r = vector.shuffle %v, %v [0, -1] : vector<3xi32>, vector<3xi32>"],
  [/prints poison/, "index", "%r = affine.apply affine_map<()[s0] -> (1 floordiv s0)>()[%c0]"],
];
for (const [message, type, body] of faults)
  test(`undefined: ${body}`, () => assert.match(failureOf(() => lab.run(program(type, body))).message, message));

const series = (length, step) => Array.from({ length }, (_, i) => 1 + i * step);
const rows = (steps) => steps.map((step) => series(4, step));
const literals = (...values) => values.map((value) => JSON.stringify(value));
const vectorInputs = [0, 1].map((i) =>
  literals(77, i, series(4, 3), rows([5, 7]), rows([11, 13, 17, 19]), series(64, 23)),
);
const affineInputs = [literals(5, -7, 3, series(16, 3)), literals(-2, 11, 2, series(16, 5))];

for (const [generate, samples, flag] of [
  [vectorFunction, vectorInputs, "--canonicalize"],
  [affineFunction, affineInputs, "--canonicalize"],
  [affineFunction, affineInputs, "--lower-affine"],
])
  test(`${flag} keeps what a random ${generate.name} computes`, () => {
    for (let seed = 0; seed < 200; seed++) {
      const source = generate(random(seed), "main");
      const { text } = lab.opt(source, [flag]);
      for (const inputs of samples) {
        const [before, after] = [source, text].map((version) => lab.run(version, { inputs }));
        assert.deepEqual([after.results, after.memrefs], [before.results, before.memrefs], source);
      }
    }
  });
