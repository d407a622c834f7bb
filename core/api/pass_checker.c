#include "api/pass_checker.h"
#include "run/check/check.h"
#include "run/functions.h"
#include "run/literal.h"

enum { SHOWN_ELEMENTS = 32 };

static void keep_original(PassObserver *observer, const Pass *pass) {
  PassChecker *self = (PassChecker *)observer;
  if (self->source == pass->op) return;
  PointerMap mapping = {0};
  self->original = op_clone(pass->op, &mapping);
  map_free(&pass->ctx->memory, &mapping);
  // It is in no block's list, but finds the symbols around the op that it copies.
  self->original->block = pass->op->block;
  self->source = pass->op;
}

static bool report_difference(const Pass *pass, const Op *function, const Finding *finding) {
  Context *ctx = pass->ctx;
  report(ctx, SEVERITY_ERROR, function->location, "the pass '%s' changed the meaning of @%S: %S", pass->def->name,
         function_path(function), finding->reason);
  if (!finding->inputs.count) return false;
  Text inputs = {.memory = &ctx->memory};
  write_datums(&inputs, finding->inputs, SHOWN_ELEMENTS);
  return report(ctx, SEVERITY_NOTE, (Location){0}, "for the inputs %S", text_finish(&inputs));
}

static bool check_pair(PassChecker *self, const Pass *pass, Checker *checker, Op *before, Op *after) {
  Context *ctx = pass->ctx;
  // Passes remove private functions, and change their types.
  if (!is_public(before) && (!after || signature_of(before)->count != signature_of(after)->count)) return true;
  Finding finding = check_function(checker, before, after);
  if (finding.verdict == VERDICT_DIFFERS) return report_difference(pass, before, &finding);
  if (finding.verdict != VERDICT_NOT_RUNNABLE) return true;
  StrEntry *warned = str_entry(&ctx->memory, &self->unchecked, function_path(before));
  if (!warned->value)
    report(ctx, SEVERITY_WARNING, before->location, "@%S could not be checked: %S", warned->key, finding.reason);
  warned->value = before;
  return true;
}

static bool check_pass(PassObserver *observer, const Pass *pass, bool changed) {
  PassChecker *self = (PassChecker *)observer;
  if (!changed) return true;
  self->source = NULL;
  Checker checker = {checking_interpreter(pass->ctx), .roots = {self->original, pass->op}};
  bool ok = true;
  if (is_defined_function(pass->op)) {
    ok = check_pair(self, pass, &checker, self->original, pass->op);
  } else {
    Table by_path = {0};
    index_functions(&by_path, defined_functions(pass->op));
    Ops functions = functions_to_check(self->original);
    checker.function_count = functions.count;
    for (uint32_t i = 0; ok && i < functions.count; i++)
      ok = check_pair(self, pass, &checker, functions.items[i], counterpart(&by_path, functions.items[i]));
    table_free(&pass->ctx->memory, &by_path);
  }
  interpreter_free(checker.in);
  return ok;
}

PassChecker make_pass_checker(void) { return (PassChecker){{keep_original, check_pass}}; }
