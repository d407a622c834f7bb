// Evaluation of the ops that make, rearrange and print vectors.
#include "dialects/vector/eval.h"

#include "dialects/common/mixed.h"

static Ints result_shape(const Step *step) { return type_shape(result_type(step->op, 0)); }

static bool set_reshaped(Interpreter *in, const Step *step, Datum *value) {
  return set_result(in, 0, view_reshaped(in, value, result_shape(step)));
}

static void print_rows(Interpreter *in, const Datum *vector, uint32_t dim, const char *start) {
  if (dim == vector->shape.count) {
    print_element(in, vector->element, start);
    return;
  }
  text_add(printed_text(in), "( ");
  for (int64_t i = 0; i < vector->shape.items[dim]; i++) {
    if (i) text_add(printed_text(in), ", ");
    print_rows(in, vector, dim + 1, start + i * vector->strides.items[dim] * vector->size);
  }
  text_add(printed_text(in), " )");
}

EVAL(vector_print, vector_print) {
  static const char *const punctuation[] = {"", "\n", ", ", "( ", " )"};
  Op *op = step->op;
  Attr literal = op_prop(op, "stringLiteral");
  if (op->operand_count) {
    Datum *value = input(in, 0);
    if (is_vector(operand_type(op, 0)) && !value->shape.count) value = view_reshaped(in, value, INTS(1));
    if (!value || !spend_steps(in, value->count)) return false;
    if (has_poison(in, value)) return undefined_behaviour(in, "prints poison");
    print_rows(in, value, 0, value->data);
  }
  text_str(printed_text(in), literal ? term_text(literal) : str(punctuation[attr_int(op->props[0])]));
  return true;
}

EVAL(vector_vscale, vector_vscale) { return set_result(in, 0, new_index(in, 1)); }

EVAL(vector_step, vector_step) {
  Datum *steps = new_array(in, result_type(step->op, 0), result_shape(step));
  for (int64_t i = 0; steps && i < steps->count; i++) ((int64_t *)steps->data)[i] = i;
  return set_result(in, 0, steps);
}

EVAL(vector_broadcast, vector_broadcast) {
  return set_result(in, 0, view_broadcast(in, input(in, 0), result_shape(step), (Ints){0}));
}

EVAL(vector_shape_cast, vector_shape_cast) { return set_reshaped(in, step, input(in, 0)); }

EVAL(vector_transpose, vector_transpose) {
  return set_result(in, 0, view_transposed(in, input(in, 0), term_ints(step->op->props[0])));
}

// The elements form one string of bits, lowest first.
EVAL(vector_bitcast, vector_bitcast) {
  Datum *source = input(in, 0), *target = new_array(in, result_type(step->op, 0), result_shape(step));
  if (!target) return false;
  const uint8_t *from = elements(in, source), *poison = poison_mask(in, source);
  uint64_t from_width = type_width(source->element), to_width = type_width(target->element);
  if (!poison && from_width == 8ull * source->size && to_width == 8ull * target->size) {
    memcpy(target->data, from, target->count * target->size);
    return set_result(in, 0, target);
  }
  memset(target->data, 0, target->count * target->size);
  for (int64_t i = 0; i < target->count; i++) {
    char *to = target->data + i * target->size;
    for (uint64_t bit = 0; bit < to_width; bit++) {
      uint64_t lane = (i * to_width + bit) / from_width, own = (i * to_width + bit) % from_width;
      to[bit / 8] |= ((from[lane * source->size + own / 8] >> (own % 8)) & 1) << (bit % 8);
      if (poison && poison[lane]) writable_poison(in, target)[i] = 1;
    }
    normalize_element(target->element, to);
  }
  return set_result(in, 0, target);
}

static Datum *densely(Interpreter *in, Datum *array) { return array->is_dense ? array : dense_copy(in, array); }

EVAL(vector_shuffle, vector_shuffle) {
  Ints mask = term_ints(step->op->props[0]);
  Datum *target = new_array(in, result_type(step->op, 0), result_shape(step));
  if (!target) return false;
  int64_t *from = TEMP(run_context(in), int64_t, mask.count), run = target->count / mask.count, first_row = 0;
  memset(target->data, 0, target->count * target->size);
  for (uint32_t side = 0; side < 2; side++) {
    int64_t rows = input(in, side)->count / run;
    for (uint32_t i = 0; i < mask.count; i++) {
      int64_t row = mask.items[i] - first_row;
      from[i] = row >= 0 && row < rows ? row * run : NO_POSITION;
      if (row == POISON_INDEX && !side) memset(writable_poison(in, target) + i * run, 1, run);
    }
    if (!move_elements(in, target, NULL, densely(in, input(in, side)), from, mask.count, run)) return false;
    first_row = rows;
  }
  return set_result(in, 0, target);
}

// The even or the odd elements of the last dimension.
static Datum *alternate_lanes(Interpreter *in, Datum *whole, int64_t parity) {
  if (!whole) return NULL;
  Context *ctx = run_context(in);
  uint32_t rank = whole->shape.count;
  Ints offsets = ints_filled(ctx, rank, 0), sizes = ints_copy(ctx, whole->shape), steps = ints_filled(ctx, rank, 1);
  offsets.items[rank - 1] = parity;
  sizes.items[rank - 1] /= 2;
  steps.items[rank - 1] = 2;
  return view_slice(in, whole, offsets, sizes, steps);
}

EVAL(vector_interleave, vector_interleave) {
  Datum *whole = new_array(in, result_type(step->op, 0), result_shape(step));
  return copy_into(in, alternate_lanes(in, whole, 0), input(in, 0)) &&
         copy_into(in, alternate_lanes(in, whole, 1), input(in, 1)) && set_result(in, 0, whole);
}

EVAL(vector_deinterleave, vector_deinterleave) {
  return set_result(in, 0, alternate_lanes(in, input(in, 0), 0)) &&
         set_result(in, 1, alternate_lanes(in, input(in, 0), 1));
}

// An extract or insert. A position outside the vector gives poison.
EVAL(vector_position, vector_extract, vector_insert) {
  Op *op = step->op;
  uint32_t inserts = op_is(op, &vector_insert);
  Ints position;
  if (!input_mixed(in, term_ints(op->props[0]), (Span){inserts + 1, op->operand_count - inserts - 1}, &position))
    return false;
  Datum *whole = inserts ? writable_input(in, 1) : input(in, 0);
  if (!whole) return false;
  int64_t offset = whole->offset;
  for (uint32_t i = 0; i < position.count; i++) {
    if (position.items[i] < 0 || position.items[i] >= whole->shape.items[i])
      return set_result(in, 0, new_poison(in, whole->element, result_shape(step)));
    offset += position.items[i] * whole->strides.items[i];
  }
  uint32_t rank = whole->shape.count - position.count;
  Datum *part = view_strided(in, whole, offset, SLICE(whole->shape, position.count, rank),
                             SLICE(whole->strides, position.count, rank));
  if (inserts) return copy_into(in, part, input(in, 0)) && set_result(in, 0, whole);
  return rank == result_shape(step).count ? set_result(in, 0, part) : set_reshaped(in, step, part);
}

static Datum *lane_of(Interpreter *in, Datum *dense, int64_t lane) {
  return dense ? view_strided(in, dense, dense->offset + lane, (Ints){0}, (Ints){0}) : NULL;
}

EVAL(vector_to_elements, vector_to_elements) {
  Datum *whole = densely(in, input(in, 0));
  for (uint32_t i = 0; i < step->op->result_count; i++)
    if (!set_result(in, i, lane_of(in, whole, i))) return false;
  return true;
}

EVAL(vector_from_elements, vector_from_elements) {
  Datum *whole = new_array(in, result_type(step->op, 0), result_shape(step));
  for (uint32_t i = 0; i < step->op->operand_count; i++)
    if (!copy_into(in, lane_of(in, whole, i), input(in, i))) return false;
  return set_result(in, 0, whole);
}

// The part of `whole` at the op's offsets. A `shape` of lower rank lies along the last dimensions.
static Datum *part_of(Interpreter *in, const Op *op, Datum *whole, Ints shape) {
  if (!whole) return NULL;
  Context *ctx = run_context(in);
  Attr position = op_prop(op, "pos");
  Ints offsets = position ? ints_filled(ctx, 1, attr_int(position)) : attr_ints(ctx, op_prop(op, "offsets"));
  Ints sizes = ints_filled(ctx, whole->shape.count - shape.count, 1);
  PUSH_ALL(ctx, sizes, shape);
  while (offsets.count < sizes.count) PUSH(ctx, offsets, 0);
  return view_reshaped(in, view_slice(in, whole, offsets, sizes, (Ints){0}), shape);
}

EVAL(vector_extract_part, vector_extract_strided_slice, vector_scalable__extract) {
  return set_result(in, 0, part_of(in, step->op, input(in, 0), result_shape(step)));
}

EVAL(vector_insert_part, vector_insert_strided_slice, vector_scalable__insert) {
  Datum *whole = writable_input(in, 1);
  return copy_into(in, part_of(in, step->op, whole, input(in, 0)->shape), input(in, 0)) && set_result(in, 0, whole);
}

EVAL(vector_make_mask, vector_create_mask, vector_constant_mask) {
  Context *ctx = run_context(in);
  Op *op = step->op;
  Ints bounds = op->operand_count ? (Ints){0} : term_ints(op->props[0]), sizes = {0};
  if (op->operand_count && !input_ints(in, (Span){0, op->operand_count}, &bounds)) return false;
  Datum *mask = new_array(in, result_type(op, 0), result_shape(step));
  if (!mask) return false;
  memset(mask->data, !mask->shape.count && bounds.items[0] > 0, mask->count);
  for (uint32_t i = 0; i < mask->shape.count; i++) PUSH(ctx, sizes, MAX(0, MIN(bounds.items[i], mask->shape.items[i])));
  return (!sizes.count ||
          copy_into(in, view_strided(in, mask, 0, sizes, mask->strides), new_int(in, mask->element, 1))) &&
         set_result(in, 0, mask);
}
