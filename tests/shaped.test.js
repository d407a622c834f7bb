// What tensor, memref and bufferization ops compute, and that canonicalization keeps it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { failureOf, lab } from "./lab.js";
import { shapedProgram } from "./shaped-programs.js";

const PRELUDE = [0, 1, 2, 3, 4].map((n) => `%c${n} = arith.constant ${n} : index`).join("\n");
const GLOBALS = `
  memref.global "private" constant @fixed : memref<2xi32> = dense<[5, 6]>
  memref.global "private" @counter : memref<i32> = dense<10>
  memref.global "private" @elsewhere : memref<i32>`;

/** A program whose `body` defines %r, given the tensor %t and the buffer %m, which both hold [[1, 2, 3], [4, 5, 6]]. */
const program = (type, body) => `${GLOBALS}
  func.func @main() -> ${type} {
    ${PRELUDE}
    %nine = arith.constant 9 : i32
    %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
    %m = memref.alloc() : memref<2x3xi32>
    bufferization.materialize_in_destination %t in writable %m : (tensor<2x3xi32>, memref<2x3xi32>) -> ()
    ${body}
    return %r : ${type}
  }`;

/** Each case is [name, result type, elements with null for poison, body]. */
// prettier-ignore
const results = [
  ["an empty tensor is poison until it is written", "tensor<?xi32>", [null, 9], `
    %e = tensor.empty(%c2) : tensor<?xi32>
    %r = tensor.insert %nine into %e[%c1] : tensor<?xi32>`],
  ["an insertion leaves its operand as it was", "tensor<4x3xi32>", [1, 2, 3, 4, 5, 6, 1, 9, 3, 4, 5, 6], `
    %u = tensor.insert %nine into %t[%c0, %c1] : tensor<2x3xi32>
    %r = tensor.concat dim(0) %t, %u : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<4x3xi32>`],
  ["slices step and drop dimensions", "tensor<2x3xi32>", [1, 4, 3, 4, 6, 6], `
    %s = tensor.extract_slice %t[%c1, 0] [1, 2] [1, %c2] : tensor<2x3xi32> to tensor<2xi32>
    %r = tensor.insert_slice %s into %t[0, 1] [2, 1] [1, 1] : tensor<2xi32> into tensor<2x3xi32>`],
  ["a pad's body sees the indices of the padding only", "tensor<3x4xi32>", [0, 1, 2, 3, 1, 2, 3, 13, 4, 5, 6, 23], `
    %ten = arith.constant 10 : index
    %r = tensor.pad %t low[1, 0] high[0, %c1] {
    ^bb0(%i: index, %j: index):
      %row = arith.muli %i, %ten : index
      %sum = arith.addi %row, %j : index
      %value = arith.index_cast %sum : index to i32
      tensor.yield %value : i32
    } : tensor<2x3xi32> to tensor<3x4xi32>`],
  ["generate can read another tensor", "tensor<?x2xi32>", [1, 4, 2, 5, 3, 6], `
    %r = tensor.generate %c3 {
    ^bb0(%i: index, %j: index):
      %value = tensor.extract %t[%j, %i] : tensor<2x3xi32>
      tensor.yield %value : i32
    } : tensor<?x2xi32>`],
  ["gather takes columns", "tensor<2x2xi32>", [3, 6, 1, 4], `
    %at = arith.constant dense<[[2], [0]]> : tensor<2x1xi8>
    %r = tensor.gather %t[%at] gather_dims([1]) : (tensor<2x3xi32>, tensor<2x1xi8>) -> tensor<2x2xi32>`],
  ["scatter writes points", "tensor<2x3xi32>", [1, 2, 9, 9, 5, 6], `
    %at = arith.constant dense<[[0, 2], [1, 0]]> : tensor<2x2xi8>
    %s = tensor.splat %nine : tensor<2xi32>
    %r = tensor.scatter %s into %t[%at] scatter_dims([0, 1]) unique : (tensor<2xi32>, tensor<2x3xi32>, tensor<2x2xi8>) -> tensor<2x3xi32>`],
  ["bitcast keeps bits", "tensor<1xi32>", [0x3f800000], `
    %one = arith.constant dense<1.0> : tensor<1xf32>
    %r = tensor.bitcast %one : tensor<1xf32> to tensor<1xi32>`],
  ["reshape reads its shape", "tensor<?xi32>", [2, 4, 6], `
    %shape = tensor.from_elements %c3, %c2 : tensor<2xindex>
    %s = tensor.reshape %t(%shape) : (tensor<2x3xi32>, tensor<2xindex>) -> tensor<?x?xi32>
    %r = tensor.extract_slice %s[0, 1] [%c3, 1] [1, 1] : tensor<?x?xi32> to tensor<?xi32>`],
  ["each iteration of a forall inserts its slice", "tensor<2x3xi32>", [4, 5, 6, 1, 2, 3], `
    %r = scf.forall (%i) in (2) shared_outs(%out = %t) -> tensor<2x3xi32> {
      %other = arith.subi %c1, %i : index
      %row = tensor.extract_slice %t[%other, 0] [1, 3] [1, 1] : tensor<2x3xi32> to tensor<3xi32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %row into %out[%i, 0] [1, 3] [1, 1] : tensor<3xi32> into tensor<2x3xi32>
      }
    }`],
  ["views share their buffer", "tensor<2x3xi32>", [1, 2, 3, 4, 5, 9], `
    %x = memref.transpose %m (i, j) -> (j, i) : memref<2x3xi32> to memref<3x2xi32, strided<[1, 3]>>
    %s = memref.subview %x[2, 0] [1, 2] [1, 1] : memref<3x2xi32, strided<[1, 3]>> to memref<2xi32, strided<[3], offset: 2>>
    memref.store %nine, %s[%c1] : memref<2xi32, strided<[3], offset: 2>>
    %r = bufferization.to_tensor %m : memref<2x3xi32> to tensor<2x3xi32>`],
  ["a reinterpretation counts from the start of the allocation", "tensor<2xi32>", [2, 4], `
    %s = memref.subview %m[1, 0] [1, 3] [1, 1] : memref<2x3xi32> to memref<3xi32, strided<[1], offset: 3>>
    %v = memref.reinterpret_cast %s to offset: [1], sizes: [2], strides: [2] : memref<3xi32, strided<[1], offset: 3>> to memref<2xi32, strided<[2], offset: 1>>
    %r = bufferization.to_tensor %v : memref<2xi32, strided<[2], offset: 1>> to tensor<2xi32>`],
  ["an allocation takes its layout from its symbols", "tensor<3xindex>", [3n, 2n, 4n], `
    %a = memref.alloca(%c2)[%c3, %c4] : memref<?xi32, strided<[?], offset: ?>>
    memref.store %nine, %a[%c1] : memref<?xi32, strided<[?], offset: ?>>
    %p:4 = memref.extract_strided_metadata %a : memref<?xi32, strided<[?], offset: ?>> -> memref<i32>, index, index, index
    %r = tensor.from_elements %p#1, %p#2, %p#3 : tensor<3xindex>`],
  ["a view of bytes is little-endian", "i8", [9], `
    %bytes = memref.alloc() : memref<8xi8>
    %words = memref.view %bytes[%c4][] : memref<8xi8> to memref<1xi32>
    memref.store %nine, %words[%c0] : memref<1xi32>
    %r = memref.load %bytes[%c4] : memref<8xi8>`],
  ["realloc keeps the contents and adds poison", "tensor<2xi32>", [9, null], `
    %a = memref.alloc() : memref<1xi32>
    memref.store %nine, %a[%c0] : memref<1xi32>
    %b = memref.realloc %a : memref<1xi32> to memref<2xi32>
    %r = bufferization.to_tensor %b : memref<2xi32> to tensor<2xi32>`],
  ["atomics give the old element of a global", "tensor<3xi32>", [10, 19, 171], `
    %g = memref.get_global @counter : memref<i32>
    %a = memref.atomic_rmw addi %nine, %g[] : (i32, memref<i32>) -> i32
    %b = memref.generic_atomic_rmw %g[] : memref<i32> {
    ^bb0(%old: i32):
      %new = arith.muli %old, %nine : i32
      memref.atomic_yield %new : i32
    }
    %again = memref.get_global @counter : memref<i32>
    %c = memref.load %again[] : memref<i32>
    %r = tensor.from_elements %a, %b, %c : tensor<3xi32>`],
  ["a transfer copies a run, and a clone keeps what was there", "tensor<4x3xi32>", [1, 2, 3, 2, 3, 6, 1, 2, 3, 4, 5, 6], `
    %kept = bufferization.clone %m : memref<2x3xi32> to memref<2x3xi32>
    %tag = memref.alloca() : memref<i32>
    memref.dma_start %m[%c0, %c1], %m[%c1, %c0], %c2, %tag[] : memref<2x3xi32>, memref<2x3xi32>, memref<i32>
    memref.dma_wait %tag[], %c2 : memref<i32>
    %a = bufferization.to_tensor %m : memref<2x3xi32> to tensor<2x3xi32>
    %b = bufferization.to_tensor %kept : memref<2x3xi32> to tensor<2x3xi32>
    %r = tensor.concat dim(0) %a, %b : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<4x3xi32>`],
  ["a retained buffer is not freed", "i32", [6], `
    %true = arith.constant true
    %owned = bufferization.dealloc (%m : memref<2x3xi32>) if (%true) retain (%m : memref<2x3xi32>)
    cf.assert %owned, "the retained buffer gains an owner"
    %r = memref.load %m[%c1, %c2] : memref<2x3xi32>`],
];

for (const [name, type, elements, body] of results)
  test(name, () => {
    const [{ data, poison }] = lab.run(program(type, body)).results;
    assert.deepEqual(
      [...data].map((element, i) => (poison?.[i] ? null : element)),
      elements,
    );
  });

/** Each case is [name, body], whose last line must stop the run. */
// prettier-ignore
const faults = [
  ["a load out of bounds", `%x = memref.load %m[%c0, %c3] : memref<2x3xi32>`],
  ["a slice out of bounds", `%x = tensor.extract_slice %t[0, %c2] [1, 2] [1, 1] : tensor<2x3xi32> to tensor<2xi32>`],
  ["one element of a generate that reads out of bounds", `
    %x = tensor.generate { ^bb0(%i: index): %e = tensor.extract %t[%i, %c0] : tensor<2x3xi32> tensor.yield %e : i32 } : tensor<3xi32>`],
  ["a dimension past the rank", `%x = tensor.dim %t, %c2 : tensor<2x3xi32>`],
  ["a load after free", `
    memref.dealloc %m : memref<2x3xi32>
    %x = memref.load %m[%c0, %c0] : memref<2x3xi32>`],
  ["a second free", `
    memref.dealloc %m : memref<2x3xi32>
    memref.dealloc %m : memref<2x3xi32>`],
  ["a load after the scope of an alloca", `
    %a = memref.alloca_scope -> memref<i32> {
      %inner = memref.alloca() : memref<i32>
      memref.alloca_scope.return %inner : memref<i32>
    }
    %x = memref.load %a[] : memref<i32>`],
  ["a store to a constant global", `
    %g = memref.get_global @fixed : memref<2xi32>
    memref.store %nine, %g[%c0] : memref<2xi32>`],
  ["a global with no definition", `%g = memref.get_global @elsewhere : memref<i32>`],
  ["a copy between shapes that differ", `
    %one = memref.alloc(%c1, %c1) : memref<?x?xi32>
    memref.copy %one, %m : memref<?x?xi32> to memref<2x3xi32>`],
  ["a cast to a false size", `
    %loose = tensor.cast %t : tensor<2x3xi32> to tensor<*xi32>
    %x = tensor.cast %loose : tensor<*xi32> to tensor<3x2xi32>`],
  ["a cast to a false stride", `
    %loose = memref.cast %m : memref<2x3xi32> to memref<2x3xi32, strided<[?, 1]>>
    %x = memref.cast %loose : memref<2x3xi32, strided<[?, 1]>> to memref<2x3xi32, strided<[4, 1]>>`],
  ["an expansion that changes the count", `
    %loose = tensor.cast %t : tensor<2x3xi32> to tensor<?x3xi32>
    %x = tensor.expand_shape %loose [[0, 1], [2]] output_shape [%c2, 2, 3] : tensor<?x3xi32> into tensor<?x2x3xi32>`],
  ["a load past the allocation of a reinterpretation", `
    %v = memref.reinterpret_cast %m to offset: [0], sizes: [7], strides: [1] : memref<2x3xi32> to memref<7xi32>
    %six = arith.constant 6 : index
    %x = memref.load %v[%six] : memref<7xi32>`],
];

for (const [name, body] of faults)
  test(`${name} stops the run`, () => {
    const source = program("i32", `${body}\n%r = arith.constant 0 : i32`);
    const { code, diagnostics } = failureOf(() => lab.run(source));
    assert.equal(code, "run-failed");
    assert.equal(diagnostics[0].line, source.split("\n").indexOf("%r = arith.constant 0 : i32"));
  });

for (const kind of ["tensor", "memref"])
  test(`canonicalization keeps what random ${kind} programs give`, () => {
    for (let seed = 0; seed < 400; seed++) {
      const source = shapedProgram(seed, kind);
      const resultsOf = (text) => lab.run(text, { inputs: [0] }).results;
      assert.deepEqual(resultsOf(lab.opt(source, ["--canonicalize"]).text), resultsOf(source), source);
    }
  });
