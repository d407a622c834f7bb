#include "dialects/arith/arith.h"
#include "dialects/common/shaped.h"
#include "dialects/scf/scf.h"

// Extended so that 64-bit comparison, signed or not as the loop is, orders them as the loop does.
static bool match_bound(Folded bound, bool is_unsigned, uint64_t *number) {
  Attr attr = bound.value ? constant_of(bound.value) : bound.constant;
  int64_t value;
  if (!match_uniform_int(attr, &value) || (type_width(attr->type) > 64 && is_unsigned && value < 0)) return false;
  *number =
      is_unsigned ? zero_extend(value, type_width(attr->type)) : (uint64_t)sign_extend(value, type_width(attr->type));
  return true;
}

// upper - lower, or 0 if that is negative.
static bool known_distance(Folded lower, Folded upper, bool is_unsigned, uint64_t *distance) {
  uint64_t low = 0, high;
  const Op *sum = upper.value ? defined_by(upper.value, &arith_addi) : NULL;
  bool is_offset =
      sum && operand(sum, 0) == lower.value && (attr_int(sum->props[0]) & (is_unsigned ? OVERFLOW_NUW : OVERFLOW_NSW));
  if (is_offset ? !match_bound((Folded){.value = operand(sum, 1)}, is_unsigned, &high)
                : !match_bound(lower, is_unsigned, &low) || !match_bound(upper, is_unsigned, &high))
    return false;
  *distance = (is_unsigned ? high > low : (int64_t)high > (int64_t)low) ? high - low : 0;
  return true;
}

bool loop_trip_count(Folded lower, Folded upper, Folded step, bool is_unsigned, int64_t *count) {
  uint64_t distance = 0, stride;
  if (!(lower.value && lower.value == upper.value) && !known_distance(lower, upper, is_unsigned, &distance))
    return false;
  *count = 0;
  if (!distance) return true;
  if (!match_bound(step, is_unsigned, &stride) || !stride || (!is_unsigned && (int64_t)stride < 0)) return false;
  *count = (int64_t)MIN((distance - 1) / stride + 1, INT64_MAX);
  return true;
}

PATTERN(remove_trivial_loop, "A loop that runs no times or once, or does nothing, is not needed.", scf_for) {
  int64_t trips;
  Block *body = op_body(op, 0);
  if (!for_trip_count(op, &trips)) return false;
  if (trips == 0) return rw_replace(rw, op, op_group(op, "inits"));
  if (trips == 1) {
    Values arguments = VALUES(operand(op, FOR_LOWER));
    PUSH_ALL(rw->ctx, arguments, op_group(op, "inits"));
    return rw_replace_with_block(rw, op, body, arguments);
  }
  if (body->first != body->last) return false;
  for (uint32_t i = 0; i < op->result_count; i++)
    if (value_block(operand(body->last, i)) == body) return false;
  return rw_replace(rw, op, op_operands(body->last));
}

PATTERN(loop_absorbs_cast, "A loop carries a tensor in its more exact type.", scf_for) {
  Block *body = op_body(op, 0);
  for (uint32_t i = 0; i < op->result_count; i++) {
    Value *init = operand(op, FOR_FIRST_INIT + i), *source = is_tensor(init->type) ? more_static_source(init) : NULL;
    if (!source || source->type == init->type || !has_one_use(result(op, i))) continue;
    Values operands = op_operands(op);
    Terms types = op_result_types(op);
    operands.items[FOR_FIRST_INIT + i] = source;
    types.items[i] = source->type;
    Op *loop = rw_rebuild(rw, op, operands, types);
    Value *carried = argument(body, 1 + i);
    rw_set_type(rw, carried, source->type);
    rw_at_start(rw, body);
    Value *widened = cast_shaped(rw, carried, init->type);
    rw_replace_uses_except(rw, carried, widened, widened->op);
    rw_before(rw, body->last);
    rw_set_operand(rw, body->last, i, cast_shaped(rw, operand(body->last, i), source->type));
    rw_after(rw, loop);
    Values results = op_results(loop);
    results.items[i] = cast_shaped(rw, results.items[i], init->type);
    return rw_replace(rw, op, results);
  }
  return false;
}
