#include "api/call.h"
#include "api/recorder.h"
#include "passes/flags.h"

typedef struct {
  const char *const *flags;
  size_t flag_count;
  bool has_dataflow;
} Request;

typedef struct {
  Call *call;
  const Request *request;
  Flags flags;
  Op *module;
  Recorder recorder;
  Rewriter rw;
  LIST(PasslabText) texts;
  Stage *anchors; // the outermost of those around the current pass, each with one child
  uint32_t op_count;
} Tracer;

// Replaces the comma after the last item, if there is one.
static void close_list(Text *out) {
  if (out->data[out->size - 1] == ',') out->size--;
  text_char(out, ']');
}

static Status read_request(Context *ctx, const Request *request, Flags *flags, Op **module) {
  if (!parse_flags(ctx, request->flags, (uint32_t)request->flag_count, flags)) return STATUS_BAD_OPTION;
  if (flags->splits_input || flags->verifies_diagnostics) {
    report(ctx, SEVERITY_ERROR, (Location){0}, "--split-input-file and --verify-diagnostics work only with opt");
    return STATUS_BAD_OPTION;
  }
  return (*module = read_source(ctx)) ? STATUS_OK : STATUS_INVALID_IR;
}

static void write_value(Tracer *tracer, const Value *value) {
  Text *out = &tracer->call->text;
  Op *producer = value->is_argument ? block_parent(value->block) : value->op;
  text_format(out, "{\"op\":%d,\"isArgument\":%s,\"name\":\"", recorded_id(&tracer->recorder, producer),
              value->is_argument ? "true" : "false");
  write_stable_name(&tracer->recorder.names, value, out);
  text_add(out, "\"},");
}

static void write_dataflow(Tracer *tracer) {
  Text *out = &tracer->call->text;
  text_add(out, ",\"dataflow\":[");
  for (Op *op = tracer->module; (op = walk_next(tracer->module, op));) {
    text_format(out, "{\"op\":%d,\"name\":%J,\"parent\":%d,\"operands\":[", recorded_id(&tracer->recorder, op),
                op->info->name, recorded_id(&tracer->recorder, op_parent(op)));
    for (uint32_t i = 0; i < op->operand_count; i++) write_value(tracer, operand(op, i));
    close_list(out);
    text_add(out, "},");
  }
  close_list(out);
}

// A step that leaves the text as it was shares it with the step before.
static bool keep_text(Tracer *tracer, bool may_differ) {
  Context *ctx = &tracer->call->ctx;
  PasslabText kept = tracer->texts.count ? tracer->texts.items[tracer->texts.count - 1] : (PasslabText){0};
  Text text = {&ctx->memory};
  if (may_differ) {
    print_ir(tracer->module, &tracer->flags.print, &text);
    text_char(&text, '\n');
    *text_reserve(&text, 1) = '\0';
  }
  bool differs = may_differ && (text.size != kept.size || !bytes_equal(text.data, kept.data, kept.size));
  if (differs) kept = (PasslabText){text.data, text.size};
  else text_free(&text);
  HEAP_PUSH(ctx, tracer->texts, kept);
  return differs;
}

static void end_step(Tracer *tracer, bool was_touched, double seconds) {
  Text *out = &tracer->call->text;
  if (was_touched) tracer->op_count = record_everything(&tracer->recorder);
  close_list(out);
  bool changed = keep_text(tracer, was_touched) && tracer->texts.count > 1;
  text_format(out, ",\"changed\":%s,\"opCount\":%d,\"milliseconds\":%De-3", changed ? "true" : "false",
              tracer->op_count, (int64_t)(MAX(seconds, 0) * 1e6));
  if (was_touched && tracer->request->has_dataflow) write_dataflow(tracer);
  text_add(out, "},");
}

static void describe_pass(Tracer *tracer, const Stage *pass) {
  Text *out = &tracer->call->text;
  text_format(out, "{\"pass\":%J,\"anchors\":[", str(pass->def->name));
  for (const Stage *anchor = tracer->anchors->first; !anchor->def; anchor = anchor->first)
    text_format(out, "%J,", anchor->anchor);
  close_list(out);
  text_add(out, ",\"options\":{");
  uint32_t count = 0;
  for (const PassOption *option = pass->def->options; option && option->name; option++) {
    Str value = pass->values[option - pass->def->options];
    if (option->kind == OPTION_BOOL && !value.size) value = str("true");
    if (!str_is(value, option->initial)) text_format(out, count++ ? ",%J:%J" : "%J:%J", str(option->name), value);
  }
  text_add(out, "},\"edits\":[");
}

static bool trace_pass(Tracer *tracer, const Stage *pass) {
  describe_pass(tracer, pass);
  uint64_t changes = tracer->rw.changes;
  double start = seconds_now() - tracer->recorder.seconds;
  if (!run_pipeline(tracer->anchors, tracer->module, &tracer->rw, NULL)) return false;
  end_step(tracer, tracer->rw.changes != changes, seconds_now() - tracer->recorder.seconds - start);
  return true;
}

// Each pass runs on all of its ops before the next starts, so that it is one step. Anchors are isolated from each
// other, so the result is that of the usual order.
static bool trace_stages(Tracer *tracer, const Stage *pipeline, Stage *innermost) {
  for (const Stage *stage = pipeline->first; stage; stage = stage->next) {
    Stage alone = {.def = stage->def, .values = stage->values, .anchor = stage->anchor};
    innermost->first = &alone;
    if (!(stage->def ? trace_pass(tracer, stage) : trace_stages(tracer, stage, &alone))) return false;
  }
  return true;
}

static Status trace(Call *call, const void *request) {
  Tracer tracer = {call, request, .anchors = &(Stage){0}};
  double start = seconds_now();
  Status status = read_request(&call->ctx, request, &tracer.flags, &tracer.module);
  if (status) return status;
  double parsing = seconds_now() - start;
  start_recorder(&tracer.recorder, tracer.module, &tracer.flags.print, &call->text);
  tracer.rw = (Rewriter){&call->ctx, .listeners = &tracer.recorder.listener};
  text_add(&call->text, "[{\"pass\":\"\",\"anchors\":[],\"options\":{},\"edits\":[");
  end_step(&tracer, true, parsing);
  if (!trace_stages(&tracer, &tracer.flags.pipeline, tracer.anchors)) {
    call->text.size = 0;
    return STATUS_PASS_FAILED;
  }
  close_list(&call->text);
  call->result.details = tracer.texts.items;
  return STATUS_OK;
}

PasslabResult *passlab_trace(const PasslabSource *source, const char *const *flags, size_t flag_count) {
  return run_call(source, trace, &(Request){flags, flag_count});
}

PasslabResult *passlab_trace_dataflow(const PasslabSource *source, const char *const *flags, size_t flag_count) {
  return run_call(source, trace, &(Request){flags, flag_count, true});
}

static bool prints_as(Op *module, const Text *expected) {
  Text text = {expected->memory};
  print_ir(module, &(PrintOptions){0}, &text);
  bool is_same = str_equal(text_view(&text), text_view(expected));
  text_free(&text);
  return is_same;
}

// Passes take turns on one copy of the module, until one touches it.
static Status applicable_passes(Call *call, const void *request) {
  Context *ctx = &call->ctx;
  Flags flags;
  Op *module, *copy = NULL;
  Status status = read_request(ctx, request, &flags, &module);
  if (status) return status;
  if (!run_pipeline(&flags.pipeline, module, &(Rewriter){ctx}, NULL)) return STATUS_PASS_FAILED;
  Text original = {&ctx->memory};
  print_ir(module, &(PrintOptions){0}, &original);
  text_char(&call->text, '[');
  for (const PassDef *const *def = all_passes; *def; def++) {
    Stage pipeline = {.anchor = str("builtin.module")};
    Rewriter rw = {ctx};
    PointerMap mapping = {0};
    if (!copy) copy = op_clone(module, &mapping);
    map_free(&ctx->memory, &mapping);
    bool ran = append_pass(ctx, &pipeline, *def, (Str){0}) && run_pipeline(&pipeline, copy, &rw, NULL);
    if (ran && rw.changes && !prints_as(copy, &original)) text_format(&call->text, "%J,", str((*def)->name));
    if (rw.changes) copy = NULL;
  }
  close_list(&call->text);
  ctx->diagnostics.count = 0;
  return STATUS_OK;
}

PasslabResult *passlab_applicable_passes(const PasslabSource *source, const char *const *flags, size_t flag_count) {
  return run_call(source, applicable_passes, &(Request){flags, flag_count});
}
