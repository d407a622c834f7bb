// The meaning, folds and patterns of affine.linearize_index and affine.delinearize_index.
#include "dialects/affine/affine.h"
#include "dialects/arith/arith.h"
#include "dialects/common/mixed.h"

static uint32_t digit_count(const Op *op) {
  return op_is(op, &affine_delinearize_index) ? op->result_count : op_span(op, "digits").count;
}

bool affine_is_disjoint(const Op *op) {
  return op_is(op, &affine_linearize_index) && op->props[1] != bool_attr(op_context(op), false);
}

bool affine_convert_digits(const Op *op, const int64_t *inputs, int64_t *outputs) {
  Ints basis = term_ints(op->props[0]);
  bool splits = op_is(op, &affine_delinearize_index);
  uint32_t count = digit_count(op), next_dynamic = op->operand_count;
  int64_t rest = splits ? inputs[0] : 0;
  int64_t sum = 0, stride = 1, term;
  for (uint32_t i = count; i--;) {
    int64_t size = i ? basis.items[basis.count - (count - i)] : 1;
    if (size == DYNAMIC) size = inputs[--next_dynamic];
    if (splits && size <= 0) return false;
    if (splits) {
      outputs[i] = i ? floor_mod(rest, size) : rest;
      rest = floor_div(rest, size);
    } else if (!checked_mul(inputs[i], stride, &term) || !checked_add(sum, term, &sum) ||
               !checked_mul(stride, size, &stride)) {
      return false;
    }
  }
  if (!splits) outputs[0] = sum;
  return true;
}

static FoldedList basis_of(const Op *op) {
  return mixed_list(op_context(op), term_ints(op->props[0]), op_group(op, "dynamic_basis"));
}

static bool is_absent(Folded size) { return !size.constant && !size.value; }

// A size for each digit. The first is absent if the op has no outer bound.
static FoldedList padded_basis(const Op *op) {
  FoldedList basis = basis_of(op), padded = {0};
  if (basis.count == digit_count(op)) return basis;
  PUSH(op_context(op), padded, (Folded){0});
  PUSH_ALL(op_context(op), padded, basis);
  return padded;
}

static bool same_size(Folded a, Folded b) { return a.constant == b.constant && a.value == b.value; }

static FoldedList without_first(FoldedList list) { return SLICE(list, 1, list.count - 1); }

// Both take a padded basis.
static Op *build_digit_op(Rewriter *rw, const OpDef *def, Values inputs, FoldedList basis, bool disjoint) {
  Context *ctx = rw->ctx;
  bool splits = def == &affine_delinearize_index;
  Terms types = {0};
  while (types.count < (splits ? basis.count : 1)) PUSH(ctx, types, index_type(ctx));
  if (basis.count && is_absent(basis.items[0])) basis = without_first(basis);
  Values operands = SLICE(inputs, 0, inputs.count);
  PUSH_ALL(ctx, operands, mixed_dynamics(ctx, basis));
  return BUILD(rw, def, .operands = operands, .types = types,
               .segments = splits ? (Ints){0} : INTS(inputs.count, operands.count - inputs.count),
               .attrs = ATTRS(NAMED("static_basis", i64s_attr(ctx, mixed_statics(ctx, basis))),
                              NAMED("disjoint", disjoint ? unit_attr(ctx) : NULL)));
}
static Values build_split(Rewriter *rw, Value *linear, FoldedList basis) {
  return op_results(build_digit_op(rw, &affine_delinearize_index, VALUES(linear), basis, false));
}
static Value *build_join(Rewriter *rw, Values digits, FoldedList basis, bool disjoint) {
  return result(build_digit_op(rw, &affine_linearize_index, digits, basis, disjoint), 0);
}

FOLD(affine_digits, affine_delinearize_index, affine_linearize_index) {
  Context *ctx = folder->ctx;
  FoldedList basis = basis_of(op);
  bool splits = op_is(op, &affine_delinearize_index);
  if (fold_mixed_constants(ctx, basis, splits ? 1 : INT64_MIN + 1)) {
    op_set_group(op, "dynamic_basis", mixed_dynamics(ctx, basis));
    op_set_attr(op, "static_basis", i64s_attr(ctx, mixed_statics(ctx, basis)));
    return true;
  }
  if (digit_count(op) == 1) return fold_to_value(folder, operand(op, 0));
  if (op_span(op, "dynamic_basis").count) return false;
  int64_t *inputs = TEMP(ctx, int64_t, op->operand_count), *outputs = TEMP(ctx, int64_t, op->result_count);
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!match_uniform_int(folder->constants[i], &inputs[i])) return false;
  if (!op->result_count || !affine_convert_digits(op, inputs, outputs)) return false;
  for (uint32_t i = 0; i < op->result_count; i++) fold_to_constant(folder, index_attr(ctx, outputs[i]));
  return true;
}

static bool is_unit(Folded size) { return !is_absent(size) && folded_is(size, 1); }

PATTERN(affine_split_unit_digits, "A digit whose size is 1 is 0.", affine_delinearize_index) {
  if (op->operand_count == 1 && term_is(constant_of(operand(op, 0)), ATTR_INTEGER)) return false; // it is about to fold
  FoldedList basis = padded_basis(op), kept = {0};
  Values digits = {0};
  Value *zero = NULL;
  for (uint32_t i = 0; i < basis.count; i++) {
    if (!is_unit(basis.items[i])) PUSH(rw->ctx, kept, basis.items[i]);
    else if (!zero) zero = build_index(rw, 0);
    PUSH(rw->ctx, digits, is_unit(basis.items[i]) ? zero : NULL);
  }
  if (!zero) return false;
  Values rest = kept.count ? build_split(rw, operand(op, 0), kept) : (Values){0};
  for (uint32_t i = 0, next = 0; i < digits.count; i++)
    if (!digits.items[i]) digits.items[i] = rest.items[next++];
  return rw_replace(rw, op, digits);
}

static Op *disjoint_source(const Op *split) {
  Op *join = defining_op(operand(split, 0));
  return join && affine_is_disjoint(join) ? join : NULL;
}

PATTERN(affine_split_of_join, "Splitting gives back the last digits that were joined with the same sizes.",
        affine_delinearize_index) {
  Op *join = disjoint_source(op);
  if (!join) return false;
  FoldedList joined = padded_basis(join), split = padded_basis(op);
  Values inputs = op_group(join, "digits"), digits = {0};
  while (joined.count && split.count && !is_absent(split.items[split.count - 1]) &&
         same_size(joined.items[joined.count - 1], split.items[split.count - 1]))
    joined.count--, split.count--;
  if (joined.count == inputs.count) return false;
  if (joined.count || split.count) {
    Value *head = build_join(rw, SLICE(inputs, 0, joined.count), joined, true);
    if (split.count) digits = build_split(rw, head, split);
  }
  PUSH_ALL(rw->ctx, digits, SLICE(inputs, joined.count, inputs.count - joined.count));
  return rw_replace(rw, op, digits);
}

PATTERN(affine_split_last_digit, "Digits that together span the last joined digit come from it alone.",
        affine_delinearize_index) {
  Op *join = disjoint_source(op);
  Ints sizes = term_ints(op->props[0]), joined_sizes = join ? term_ints(join->props[0]) : (Ints){0};
  if (!joined_sizes.count) return false;
  int64_t target = joined_sizes.items[joined_sizes.count - 1], product = 1;
  uint32_t count = 0;
  while (count < sizes.count && (!count || product < target) && product != DYNAMIC)
    product = static_mul(product, sizes.items[sizes.count - ++count]);
  if (product != target || product == DYNAMIC || count < 2) return false;
  FoldedList joined = padded_basis(join), split = padded_basis(op);
  Values inputs = op_group(join, "digits"), digits = {0};
  joined.count--;
  if (split.count > count)
    digits = build_split(rw, build_join(rw, SLICE(inputs, 0, joined.count), joined, true),
                         SLICE(split, 0, split.count - count));
  PUSH_ALL(rw->ctx, digits, build_split(rw, inputs.items[joined.count], SLICE(split, split.count - count, count)));
  return rw_replace(rw, op, digits);
}

static Folded size_product(Rewriter *rw, FoldedList sizes) {
  Context *ctx = rw->ctx;
  Expr product = expr_constant(ctx, 1);
  Values symbols = {0};
  int64_t size;
  for (uint32_t i = 0; i < sizes.count; i++) {
    if (is_absent(sizes.items[i])) return sizes.items[i];
    bool is_constant = folded_int(sizes.items[i], &size);
    product =
        expr_binary(ctx, EXPR_MUL, product, is_constant ? expr_constant(ctx, size) : expr_symbol(ctx, symbols.count));
    if (!is_constant) PUSH(ctx, symbols, sizes.items[i].value);
  }
  if (product->kind == EXPR_CONSTANT) return folded_index(ctx, product->number);
  return folded_value(
      build_affine(rw, &affine_apply, (AppliedMap){affine_map(ctx, 0, symbols.count, TERMS(product)), symbols}));
}

// Adjacent digits of one delinearize_index that a linearize_index joins with the same sizes.
typedef struct {
  Op *split;
  uint32_t split_start, start, count;
} Run;

// A product of sizes is a map of symbols, which a loop's counter cannot be.
static bool can_multiply(const Op *op, FoldedList sizes) {
  for (uint32_t i = 0; i < sizes.count; i++) {
    Value *size = sizes.items[i].value;
    if (size && !affine_is_symbol(op_context(op), size, affine_scope(op)) &&
        affine_is_dim(op_context(op), size, affine_scope(op)))
      return false;
  }
  return true;
}

static Run run_at(const Op *join, Values digits, FoldedList basis, uint32_t start) {
  Op *split = defined_by(digits.items[start], &affine_delinearize_index);
  Run run = {split, digits.items[start]->index, start, 1};
  if (!split) return run;
  FoldedList sizes = padded_basis(split);
  if (!same_size(sizes.items[run.split_start], basis.items[start]) &&
      (start || (run.split_start && !affine_is_disjoint(join))))
    return run;
  while (start + run.count < digits.count && run.split_start + run.count < sizes.count &&
         digits.items[start + run.count] == result(split, run.split_start + run.count) &&
         same_size(basis.items[start + run.count], sizes.items[run.split_start + run.count]))
    run.count++;
  if (!can_multiply(join, SLICE(sizes, run.split_start, run.count)) || !can_multiply(join, SLICE(basis, start, 1)))
    run.count = 1;
  return run;
}

// Splits the same index with the run as one digit of `size`, and gives that digit. `digits` gets the old results anew.
static Value *merge_run(Rewriter *rw, Run run, Folded size, Values *digits) {
  Context *ctx = rw->ctx;
  FoldedList sizes = padded_basis(run.split), merged = SLICE(sizes, 0, run.split_start);
  uint32_t end = run.split_start + run.count;
  PUSH(ctx, merged, size);
  PUSH_ALL(ctx, merged, SLICE(sizes, end, sizes.count - end));
  Values coarse = build_split(rw, operand(run.split, 0), merged);
  *digits = SLICE(coarse, 0, run.split_start);
  PUSH_ALL(ctx, *digits, build_split(rw, coarse.items[run.split_start], SLICE(sizes, run.split_start, run.count)));
  PUSH_ALL(ctx, *digits, SLICE(coarse, run.split_start + 1, sizes.count - end));
  return coarse.items[run.split_start];
}

static bool is_used_before(const Op *split, Op *op) {
  for (uint32_t i = 0; i < split->result_count; i++)
    FOR_EACH_USE (use, result(split, i)) {
      Op *user = ancestor_in_block(op->block, use->owner);
      if (!user || op_is_before(user, op)) return true;
    }
  return false;
}

PATTERN(affine_join_of_split, "Adjacent digits that are split and joined alike become one digit.",
        affine_linearize_index) {
  Context *ctx = rw->ctx;
  Values digits = op_group(op, "digits"), new_digits = {0};
  FoldedList basis = padded_basis(op), new_basis = {0};
  Ops matched = {0};
  LIST(Values) replacements = {0};
  for (uint32_t i = 0; i < digits.count;) {
    Run run = run_at(op, digits, basis, i);
    bool is_new = run.count > 1;
    for (uint32_t j = 0; j < matched.count; j++) is_new &= matched.items[j] != run.split;
    if (!is_new) {
      PUSH_ALL(ctx, new_digits, SLICE(digits, i, run.count));
      PUSH_ALL(ctx, new_basis, SLICE(basis, i, run.count));
      i += run.count;
      continue;
    }
    Values anew = {0};
    Folded size = size_product(rw, SLICE(basis, i, run.count));
    Value *digit = operand(run.split, 0);
    if (run.count < run.split->result_count) {
      // The new ops must come before every use of the old digits, and keep the sizes that those had.
      FoldedList own = SLICE(padded_basis(run.split), run.split_start, run.count);
      bool is_early = is_used_before(run.split, op);
      if (is_early) rw_before(rw, run.split);
      bool shares_size =
          same_size(own.items[0], basis.items[i]) ? !is_early || !size.value : !run.split_start && !is_early;
      digit = merge_run(rw, run, shares_size ? size : size_product(rw, own), &anew);
      rw_before(rw, op);
    }
    PUSH(ctx, new_digits, digit);
    PUSH(ctx, new_basis, size);
    PUSH(ctx, matched, run.split);
    PUSH(ctx, replacements, anew);
    i += run.count;
  }
  if (!matched.count) return false;
  rw_replace_one(rw, op, build_join(rw, new_digits, new_basis, affine_is_disjoint(op)));
  for (uint32_t i = 0; i < matched.count; i++)
    if (replacements.items[i].count) rw_replace(rw, matched.items[i], replacements.items[i]);
  return true;
}

PATTERN(affine_join_leading_zero, "A leading digit of 0 adds nothing.", affine_linearize_index) {
  Values digits = op_group(op, "digits");
  if (digits.count < 2 || !folded_is(folded_value(digits.items[0]), 0)) return false;
  return rw_replace_one(
      rw, op,
      build_join(rw, SLICE(digits, 1, digits.count - 1), without_first(padded_basis(op)), affine_is_disjoint(op)));
}

PATTERN(affine_join_unit_digits, "A digit whose size is 1 adds nothing where it is known to be 0.",
        affine_linearize_index) {
  Values digits = op_group(op, "digits"), kept = {0};
  FoldedList basis = padded_basis(op), sizes = {0};
  for (uint32_t i = 0; i < digits.count; i++) {
    if (is_unit(basis.items[i]) && (affine_is_disjoint(op) || folded_is(folded_value(digits.items[i]), 0))) continue;
    PUSH(rw->ctx, kept, digits.items[i]);
    PUSH(rw->ctx, sizes, basis.items[i]);
  }
  return kept.count < digits.count &&
         rw_replace_one(rw, op, kept.count ? build_join(rw, kept, sizes, affine_is_disjoint(op)) : build_index(rw, 0));
}
