#include "passes/pipeline.h"
#include "ir/verifier.h"

static bool run_pass(const Stage *stage, Op *op, Rewriter *rw, PassObserver *observers) {
  Context *ctx = rw->ctx;
  Arena mark = scratch_mark(&ctx->memory);
  Pass pass = {stage->def, stage->values, ctx, rw, op};
  for (PassObserver *observer = observers; observer; observer = observer->next)
    if (observer->before) observer->before(observer, &pass);
  uint64_t changes = rw->changes;
  rw->is_twin = false;
  if (!stage->def->run(&pass)) return false;
  rw_done(rw, stage->def->name, stage->def->summary);
  bool changed = rw->changes != changes;
  if (changed && !verify(op)) return report(ctx, SEVERITY_NOTE, op->location, "after the pass '%s'", stage->def->name);
  for (PassObserver *observer = observers; observer; observer = observer->next)
    if (observer->after && !observer->after(observer, &pass, changed)) return false;
  scratch_release(&ctx->memory, mark);
  return true;
}

static bool run_nested(const Stage *stage, Op *parent, Rewriter *rw, PassObserver *observers) {
  bool takes_any = str_is(stage->anchor, "any");
  for (uint32_t i = 0; i < parent->region_count; i++)
    FOR_EACH_BLOCK (block, &parent->regions[i])
      FOR_EACH_OP (op, block) {
        if (takes_any ? !op_has(op, ISOLATED) : !str_equal(op->info->name, stage->anchor)) continue;
        if (!op_has(op, ISOLATED))
          return op_error(op, "trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'");
        if (!run_pipeline(stage, op, rw, observers)) return false;
      }
  return true;
}

bool run_pipeline(const Stage *pipeline, Op *op, Rewriter *rw, PassObserver *observers) {
  for (const Stage *stage = pipeline->first; stage; stage = stage->next) {
    if (stage->def && stage->def->anchor && !str_is(op->info->name, stage->def->anchor)) continue;
    if (!(stage->def ? run_pass(stage, op, rw, observers) : run_nested(stage, op, rw, observers))) return false;
  }
  return true;
}
