#include "dialects/arith/expand.h"
#include "index/vector.h"
#include "passes/legalize.h"
#include "passes/pass.h"

static bool has_expansion(void *state, Op *op) {
  Expander *expander = state;
  expander->op = op;
  return find_expansion(expander);
}

static bool expand(void *state, Rewriter *rw, Op *op) {
  Expander *expander = state;
  expander->op = op;
  const Expansion *expansion = find_expansion(expander);
  const Op *before = op->prev;
  Value *value = expansion->build(expander);
  Ops built = {0};
  for (Op *added = before ? before->next : op->block->first; added != op; added = added->next)
    PUSH(rw->ctx, built, added);
  rw_replace_one(rw, op, value);
  rw_done(rw, expansion->name, expansion->explanation);
  return legalize_ops(rw, built, &(Legalizer){has_expansion, expand, state});
}

static bool is_unmentioned(const Op *op) {
  return op->info->dialect != &arith_dialect && op->info->dialect != &vector_dialect;
}

static bool run(Pass *pass) {
  Expander expander = {.rw = pass->rw,
                       .bf16 = option_bool(pass, "include-bf16"),
                       .f8e8m0 = option_bool(pass, "include-f8e8m0"),
                       .f4e2m1 = option_bool(pass, "include-f4e2m1"),
                       .rounds_ties_up = str_is(option_text(pass, "bf16-rounding"), "ties-up-saturate")};
  return legalize_ops(pass->rw, ops_preorder(pass->op), &(Legalizer){has_expansion, expand, &expander, is_unmentioned});
}

static const PassOption options[] = {
    {"include-bf16", OPTION_BOOL, "false", "Expand conversions between bf16 and f32."},
    {"include-f8e8m0", OPTION_BOOL, "false", "Expand conversions to and from f8E8M0FNU."},
    {"include-f4e2m1", OPTION_BOOL, "false", "Expand conversions to and from f4E2M1FN."},
    {"bf16-rounding", OPTION_CHOICE, "nearest-even", "How f32 rounds to bf16.", "nearest-even ties-up-saturate"},
    {0},
};

PASS(arith_expand, .name = "arith-expand", .title = "ArithExpandOpsPass",
     .summary = "Expands rounding divisions, min, max and narrow float conversions into simpler ops.",
     .options = options, .run = run);
