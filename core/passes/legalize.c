#include "passes/legalize.h"
#include "ir/fold.h"

typedef struct {
  Op *op;
  FoldedList folded;
} Job;

// An op may fold to a value that is itself replaced before the op's turn comes.
typedef struct {
  Listener listener;
  Context *ctx;
  PointerMap successors;
} Replacements;

static void record(Listener *listener, const Change *change) {
  Replacements *replacements = (Replacements *)listener;
  for (uint32_t i = 0; change->kind == CHANGE_REPLACED && i < change->values.count; i++)
    map_put(&replacements->ctx->memory, &replacements->successors, result(change->op, i), change->values.items[i]);
}

static bool apply_fold(Rewriter *rw, const Job *job, const Legalizer *legalizer, const Replacements *replacements) {
  Values values;
  if (!job->folded.count || !materialize_folded(rw, job->op, job->folded, &values)) return false;
  // A fold that needs a constant from outside the target dialects does not count.
  bool is_legal = true;
  for (uint32_t i = 0; i < values.count && legalizer->is_unmentioned; i++)
    is_legal &= job->folded.items[i].value || !legalizer->is_unmentioned(values.items[i]->op);
  for (uint32_t i = 0; i < values.count && !is_legal; i++)
    if (job->folded.items[i].constant) rw_erase(rw, values.items[i]->op);
  if (!is_legal) return false;
  for (uint32_t i = 0; i < values.count; i++)
    for (Value *next; (next = map_get(&replacements->successors, values.items[i]));) values.items[i] = next;
  rw_replace(rw, job->op, values);
  rw_done(rw, "fold", "The op's result is known without converting it.");
  return true;
}

bool legalize_ops(Rewriter *rw, Ops ops, const Legalizer *legalizer) {
  Context *ctx = rw->ctx;
  LIST(Job) jobs = {0};
  Replacements replacements = {{record, rw->listeners}, ctx};
  bool succeeded = true;
  for (uint32_t i = 0; succeeded && i < ops.count; i++) {
    Job job = {ops.items[i]};
    if (!job.op->block) continue;
    bool is_illegal = legalizer->is_illegal(legalizer->state, job.op);
    if (!is_illegal && (!legalizer->is_unmentioned || op_has(job.op, CONSTANT) || !legalizer->is_unmentioned(job.op)))
      continue;
    while (fold_op(job.op, NULL, &job.folded) && !job.folded.count) {
      rw_notify(rw, CHANGE_MODIFIED, job.op);
      rw_done(rw, "fold-in-place", "The op is rewritten to its normal form, such as with constants on the right.");
    }
    for (uint32_t j = 0; j < job.folded.count; j++)
      if (job.folded.items[j].value) rw->listeners = &replacements.listener;
    if (is_illegal && legalizer->regions_first && job.op->region_count && !job.folded.count) {
      rw_at(rw, job.op);
      succeeded = legalizer->rewrite(legalizer->state, rw, job.op);
    } else if (is_illegal || job.folded.count) {
      PUSH(ctx, jobs, job);
    }
  }
  for (const Job *job = jobs.items; succeeded && jobs.count--; job++) {
    Arena mark = scratch_mark(&ctx->memory);
    rw_at(rw, job->op);
    if (job->op->block && !apply_fold(rw, job, legalizer, &replacements) &&
        legalizer->is_illegal(legalizer->state, job->op))
      succeeded = legalizer->rewrite(legalizer->state, rw, job->op);
    scratch_release(&ctx->memory, mark);
  }
  rw->listeners = replacements.listener.next;
  map_free(&ctx->memory, &replacements.successors);
  return succeeded;
}
