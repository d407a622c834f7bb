// The bounds that docs/limits.md states. Input past one gets a `limit` error.
#pragma once

enum {
  MAX_INPUT_BYTES = 256 << 20,
  MAX_NESTING = 1000,
  MAX_TERM_PARTS = 1 << 24, // of one type or attribute
  MAX_RANK = 64,
  MAX_INTEGER_WIDTH = (1 << 24) - 1, // of a type, as in MLIR
  MAX_CONSTANT_WIDTH = 1 << 16,      // of an integer that holds a value: conversion to text is quadratic
  MAX_TENSOR_BYTES = 1 << 30,
};
