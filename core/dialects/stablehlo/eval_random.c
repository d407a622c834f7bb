// Random numbers, from the Threefry and Philox generators of Salmon, Moraes, Dror and Shaw (2011).
#include "dialects/stablehlo/eval.h"

#include <math.h>

// Threefry-2x32 with 20 rounds; each 64-bit value is two words, the low one first.
static uint64_t threefry(uint64_t key, uint64_t counter) {
  static const uint8_t rotations[] = {13, 15, 26, 6, 17, 29, 16, 24};
  uint32_t keys[] = {(uint32_t)key, (uint32_t)(key >> 32), (uint32_t)key ^ (uint32_t)(key >> 32) ^ 0x1BD11BDA};
  uint32_t x = (uint32_t)counter + keys[0], y = (uint32_t)(counter >> 32) + keys[1];
  for (uint32_t round = 1; round <= 20; round++) {
    x += y;
    uint32_t turn = rotations[(round - 1) % 8];
    y = (y << turn | y >> (32 - turn)) ^ x;
    if (round % 4) continue;
    x += keys[round / 4 % 3];
    y += keys[(round / 4 + 1) % 3] + round / 4;
  }
  return (uint64_t)y << 32 | x;
}

// Philox-4x32 with 10 rounds, in place.
static void philox(uint64_t key, uint32_t *words) {
  uint32_t low = (uint32_t)key, high = (uint32_t)(key >> 32);
  for (uint32_t round = 0; round < 10; round++, low += 0x9E3779B9, high += 0xBB67AE85) {
    uint64_t first = (uint64_t)words[0] * 0xD2511F53, second = (uint64_t)words[2] * 0xCD9E8D57;
    words[0] = (uint32_t)(second >> 32) ^ words[1] ^ low;
    words[1] = (uint32_t)second;
    words[2] = (uint32_t)(first >> 32) ^ words[3] ^ high;
    words[3] = (uint32_t)first;
  }
}

// As in XLA, a state of two words has the key as the upper half of the counter.
static void fill_by_philox(Datum *bits, uint64_t *state, bool has_long_counter) {
  uint128 counter = (uint128)state[has_long_counter ? 2 : 0] << 64 | state[1];
  for (size_t at = 0, size = (size_t)bits->count * bits->size; at < size; at += sizeof counter, counter++) {
    uint32_t words[4];
    memcpy(words, &counter, sizeof words);
    philox(state[0], words);
    memcpy(bits->data + at, words, MIN(sizeof words, size - at));
  }
  state[1] = (uint64_t)counter;
  if (has_long_counter) state[2] = (uint64_t)(counter >> 64);
}

// As in XLA, two 32-bit words go to neighbours along the first even dimension, or else the longest.
static void fill_by_threefry(Datum *bits, uint64_t *state) {
  Ints shape = bits->shape;
  uint32_t axis = 0;
  for (uint32_t i = 1; i < shape.count && shape.items[axis] % 2; i++)
    if (shape.items[i] % 2 == 0 || shape.items[i] > shape.items[axis]) axis = i;
  int64_t length = shape.count ? shape.items[axis] : 1;
  int64_t inner = shape.count ? shape_size(SLICE(shape, axis + 1, shape.count - axis - 1)) : 1;
  for (int64_t i = 0; i < bits->count; i++) {
    int64_t place = i / inner % length;
    if (bits->size == 8) {
      ((uint64_t *)bits->data)[i] = threefry(state[0], state[1]++);
    } else if (place % 2 == 0) {
      uint64_t pair = threefry(state[0], state[1]++);
      ((uint32_t *)bits->data)[i] = (uint32_t)pair;
      if (place + 1 < length) ((uint32_t *)bits->data)[i + inner] = (uint32_t)(pair >> 32);
    }
  }
}

EVAL(hlo_random_bits, stablehlo_rng_bit_generator) {
  enum { THREE_FRY = 1 };
  Context *ctx = run_context(in);
  Type type = result_type(step->op, 1);
  uint32_t width = type_width(element_type(type));
  Datum *state = dense_copy(in, input(in, 0)),
        *bits = new_array(in, int_type(ctx, width > 32 ? 64 : 32), type_shape(type));
  if (!state || !bits) return false;
  uint64_t words[3];
  size_t size = (size_t)state->count * state->size;
  if ((size != 16 && size != 24) || state->size < 4) return unsupported(in, "its state is not of 128 or 192 bits");
  memcpy(words, state->data, size);
  if (hlo_int(step->op, "rng_algorithm") == THREE_FRY) fill_by_threefry(bits, words);
  else fill_by_philox(bits, words, size == 24);
  memcpy(state->data, words, size);
  Datum *narrow =
      apply_kernel(in, KERNEL_CONVERT, int_type(ctx, width), DATUMS(inherit_poison(in, bits, DATUMS(state))));
  return set_result(in, 0, state) &&
         set_result(in, 1, apply_kernel(in, KERNEL_BITCAST, element_type(type), DATUMS(narrow)));
}

static double unit_interval(uint64_t bits) { return (double)(bits >> 11) * 0x1p-53; }

// How many numbers the run has drawn. No symbol has an empty name. Null after an error.
static uint64_t *draw_count(Interpreter *in) {
  Context *ctx = run_context(in);
  Attr name = string_attr(ctx, str(""));
  if (!get_global(in, name) && !set_global(in, name, new_int(in, int_type(ctx, 64), 0))) return NULL;
  return (uint64_t *)get_global(in, name)->data;
}

// Every run draws the same numbers, in the order that it meets the ops.
EVAL(hlo_random, stablehlo_rng) {
  enum { NORMAL = 2 };
  Context *ctx = run_context(in);
  Type element = input(in, 0)->element, wide = is_float(element) ? float_type(ctx, FLOAT_F64) : int_type(ctx, 64);
  Ints shape;
  if (!hlo_result_shape(in, step, 2, &shape)) return false;
  Datum *a = hlo_converted(in, input(in, 0), wide), *b = hlo_converted(in, input(in, 1), wide),
        *out = new_array(in, wide, shape);
  if (!a || !b || !out) return false;
  uint64_t *drawn = draw_count(in), key = 0;
  if (!drawn) return false;
  bool is_normal = hlo_int(step->op, "rng_distribution") == NORMAL;
  for (int64_t i = 0; i < out->count; i++) {
    uint64_t bits = threefry(key, ++*drawn);
    if (!is_float(element)) {
      uint64_t low = *(uint64_t *)a->data, range = *(uint64_t *)b->data - low;
      ((uint64_t *)out->data)[i] = low + (range ? bits % range : 0);
      continue;
    }
    double first = *(double *)a->data, second = *(double *)b->data, *value = (double *)out->data + i;
    if (is_normal) {
      double radius = sqrt(-2 * log(1 - unit_interval(bits)));
      *value = first + second * radius * cos(6.283185307179586 * unit_interval(threefry(key, ++*drawn)));
    } else {
      // Rounding to a narrow type must not reach the upper limit.
      *value = first + (second - first) * unit_interval(bits);
      if (float_to_double(element->variant, float_from_double(element->variant, *value)) >= second) *value = first;
    }
  }
  return hlo_set_real_result(in, step, 0, inherit_poison(in, out, DATUMS(a, b)));
}
