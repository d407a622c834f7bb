// The implicit bodies of named ops.
#include "dialects/arith/arith.h"
#include "dialects/linalg/hooks.h"
#include "index/complex.h"
#include "index/math.h"
#include "ir/location.h"

// The op for each kind of element; null where there is none.
static const struct {
  const OpDef *on_float, *on_integer, *on_bool, *on_complex;
} functions[FN_COUNT] = {
    [FN_EXP] = {&math_exp},
    [FN_LOG] = {&math_log},
    [FN_ABS] = {&math_absf},
    [FN_CEIL] = {&math_ceil},
    [FN_FLOOR] = {&math_floor},
    [FN_NEGF] = {&arith_negf},
    [FN_RECIPROCAL] = {&arith_divf},
    [FN_ROUND] = {&math_round},
    [FN_SQRT] = {&math_sqrt},
    [FN_RSQRT] = {&math_rsqrt},
    [FN_SQUARE] = {&arith_mulf},
    [FN_TANH] = {&math_tanh},
    [FN_ERF] = {&math_erf},
    [FN_ADD] = {&arith_addf, &arith_addi, &arith_ori, &complex_add},
    [FN_SUB] = {&arith_subf, &arith_subi, NULL, &complex_sub},
    [FN_MUL] = {&arith_mulf, &arith_muli, &arith_andi, &complex_mul},
    [FN_DIV] = {&arith_divf, &arith_divsi, NULL, &complex_div},
    [FN_DIV_UNSIGNED] = {NULL, &arith_divui},
    [FN_MAX] = {&arith_maximumf, &arith_maxsi, &arith_maxsi},
    [FN_MIN] = {&arith_minimumf, &arith_minsi, &arith_minsi},
    [FN_MAX_UNSIGNED] = {&arith_maximumf, &arith_maxui, &arith_maxui},
    [FN_MIN_UNSIGNED] = {&arith_minimumf, &arith_minui, &arith_minui},
    [FN_POWF] = {&math_powf},
};

// Null if the types have no such function.
static Value *apply(Rewriter *rw, ScalarFunction function, Value **arguments) {
  Value *x = arguments[0], *y = arguments[function_arity(function) - 1];
  if (function == FN_SELECT) return build_select(rw, x, arguments[1], y);
  Type type = x->type;
  const OpDef *def = type->kind != y->type->kind            ? NULL
                     : is_float(type)                       ? functions[function].on_float
                     : is_complex(type)                     ? functions[function].on_complex
                     : !is_integer(type)                    ? NULL
                     : type->number == 1 && y->type == type ? functions[function].on_bool
                                                            : functions[function].on_integer;
  if (!def) return NULL;
  if (function == FN_RECIPROCAL) x = build_float(rw, type, 1);
  bool is_unary = function_arity(function) == 1 && function != FN_RECIPROCAL && function != FN_SQUARE;
  return is_unary ? build_unary(rw, def, x) : build_binary(rw, def, x, y);
}

static Value *apply_to(Rewriter *rw, ScalarFunction function, Value *x, Value *y) {
  return x && y ? apply(rw, function, (Value *[]){x, y}) : NULL;
}

static const OpDef *conversion(Type from, Type to, bool is_unsigned) {
  if (is_integer(to) && is_float(from)) return is_unsigned ? &arith_fptoui : &arith_fptosi;
  if (is_integer(to) && is_index(from)) return &arith_index_cast;
  if (is_float(to) && is_integer(from)) return is_unsigned ? &arith_uitofp : &arith_sitofp;
  if (from->kind != to->kind || !is_scalar_number(to) || from->number == to->number) return NULL;
  if (from->number > to->number) return is_float(to) ? &arith_truncf : &arith_trunci;
  return is_float(to) ? &arith_extf : is_unsigned ? &arith_extui : &arith_extsi;
}

// Gives `value` itself if there is no such conversion, which leaves the verifier to name the two types.
static Value *convert(Rewriter *rw, Value *value, Type type, bool is_unsigned) {
  if (!value || value->type == type) return value;
  if (!is_complex(type) || !is_float(type->type)) {
    const OpDef *def = conversion(value->type, type, is_unsigned);
    return def ? build_cast(rw, def, value, type) : value;
  }
  Value *real = value, *imaginary = NULL;
  if (is_complex(value->type)) {
    real = build_cast(rw, &complex_re, value, value->type->type);
    imaginary = build_cast(rw, &complex_im, value, value->type->type);
  }
  real = convert(rw, real, type->type, is_unsigned);
  imaginary = imaginary ? convert(rw, imaginary, type->type, is_unsigned) : build_float(rw, type->type, 0);
  return result(BUILD(rw, &complex_create, .operands = VALUES(real, imaginary), .types = TERMS(type)), 0);
}

static Value *loop_position(Rewriter *rw, int64_t loop) {
  Op *index = BUILD(rw, &linalg_index, .attrs = ATTRS(NAMED("dim", i64_attr(rw->ctx, loop))));
  return convert(rw, result(index, 0), int_type(rw->ctx, 32), false);
}

static Value *converted_int(Rewriter *rw, int64_t value, Type type) {
  return convert(rw, build_int(rw, int_type(rw->ctx, 64), value), type, false);
}

// One step of a linear congruential generator, from `position + state`.
static Value *next_random(Rewriter *rw, Value *position, Value *state) {
  Value *sum = apply_to(rw, FN_ADD, position, state);
  Value *product = apply_to(rw, FN_MUL, sum, converted_int(rw, 1103515245, position->type));
  return apply_to(rw, FN_ADD, product, converted_int(rw, 12345, position->type));
}

static Value *random_body(Rewriter *rw, Values arguments) {
  Type f64 = float_type(rw->ctx, FLOAT_F64);
  Value *low = arguments.items[0], *high = arguments.items[1], *seed = arguments.items[2];
  Value *offset = converted_int(rw, INT32_MAX, f64);
  Value *column = loop_position(rw, 1), *row = loop_position(rw, 0);
  Value *random = next_random(rw, column, next_random(rw, row, seed));
  Value *positive = apply_to(rw, FN_ADD, offset, convert(rw, random, f64, false));
  Value *range = apply_to(rw, FN_SUB, high, low);
  Value *scale = apply_to(rw, FN_MUL, range, build_float(rw, f64, 2.3283064e-10));
  Value *number = apply_to(rw, FN_ADD, apply_to(rw, FN_MUL, positive, scale), low);
  return convert(rw, number, arguments.items[3]->type, false);
}

static ScalarFunction function_of(const OpState *state) {
  return state->info->def == &linalg_elementwise ? (ScalarFunction)attr_int(state->props[0])
                                                 : linalg_form(state->info)->function;
}

static const char *program_of(const OpState *state) {
  static const char *const by_arity[] = {NULL, "0f", "01f", "012f"};
  return state->info->def == &linalg_elementwise ? by_arity[function_arity(function_of(state))]
                                                 : linalg_form(state->info)->body;
}

uint32_t linalg_body_arity(const OpState *state) {
  const char *loops = linalg_form(state->info)->loops;
  uint32_t count = 1;
  for (const char *at = loops ? loops : program_of(state); *at; at++) count += loops ? *at == ',' : is_digit(*at);
  return count;
}

static Value *run_program(Rewriter *rw, const OpState *state, Values arguments) {
  Value *stack[4], **top = stack, *init = arguments.items[arguments.count - 1];
  Attr cast = state_prop(state, "cast");
  bool casts_unsigned = term_has_def(cast, &linalg_type_fn_term) && attr_int(cast);
  for (const char *at = program_of(state); *at; at++) {
    if (is_digit(*at) || *at == 'o') {
      *top++ = *at == 'o' ? init : arguments.items[*at - '0'];
    } else if (*at == 'c' || *at == 'u') {
      top[-1] = convert(rw, top[-1], init->type, casts_unsigned || *at == 'u');
    } else {
      ScalarFunction function = *at == '+' ? FN_ADD : *at == '-' ? FN_SUB : *at == '*' ? FN_MUL : function_of(state);
      top -= function_arity(function) - 1;
      if (!(top[-1] = apply(rw, function, top - 1))) return NULL;
    }
  }
  return stack[0];
}

bool linalg_add_body(OpState *state) {
  Context *ctx = state->info->ctx;
  // Only the ops that merely move elements lend their locations to their bodies. The position still serves messages.
  bool is_located = !state->info->segments;
  Rewriter rw = {.ctx = ctx, .location = state->location};
  if (!is_located) rw.location.attr = location_attr(ctx, (Location){0});
  Block *body = block_new(ctx);
  region_insert(state_add_region(state), NULL, body);
  for (uint32_t i = 0; i < state->operands.count; i++) {
    const Value *value = state->operands.items[i];
    // An operand that is defined later in the text has no op yet.
    bool lends_location = is_located && (value->is_argument || value->op);
    block_add_argument(ctx, body, linalg_element(value->type), lends_location ? value_location(value) : rw.location);
  }
  rw_at_end(&rw, body);
  Value *yielded = program_of(state) ? run_program(&rw, state, body->arguments) : random_body(&rw, body->arguments);
  return yielded && BUILD(&rw, &linalg_yield, .operands = VALUES(yielded));
}

// The generic form can give a named op elements for which its custom form implies no body.
bool linalg_lacks_implied_body(Op *op) {
  bool all_floats = true;
  for (uint32_t i = 0; i < op->operand_count; i++) all_floats &= is_float(linalg_element(operand_type(op, i)));
  if (all_floats && !op_is(op, &linalg_div_unsigned)) return false;
  OpState state = op_state_of(op);
  return op->operand_count != linalg_body_arity(&state) || !linalg_add_body(&state);
}

Op *linalg_build_named(Rewriter *rw, const OpDef *def, Values inputs, Value *init, NamedAttrs attrs) {
  OpState state = op_state(op_info(rw->ctx, def, false), rw->location);
  PUSH_ALL(rw->ctx, state.operands, inputs);
  PUSH(rw->ctx, state.operands, init);
  if (is_tensor(init->type)) PUSH(rw->ctx, state.types, init->type);
  if (state.info->segments) state_set_segments(&state, INTS(inputs.count, 1));
  for (uint32_t i = 0; i < attrs.count; i++) state_set(&state, attrs.items[i].name, attrs.items[i].value);
  linalg_add_body(&state);
  return build_state(rw, &state);
}
