#include "api/tensors.h"
#include "ir/symbol.h"
#include "run/functions.h"
#include "run/inputs.h"
#include "run/record.h"

enum { RANDOM_DIMENSION_SIZE = 4 };

static Op *find_entry(Context *ctx, const Op *module, const char *entry) {
  Ops functions = defined_functions(module);
  Op *sole = NULL;
  uint32_t count = 0;
  for (uint32_t i = 0; i < functions.count && !entry; i++) {
    Op *function = functions.items[i];
    if (str_is(term_text(symbol_name(function)), "main")) entry = "main";
    if (is_public(function) || functions.count == 1) sole = function, count++;
  }
  return !entry && count == 1 ? sole : function_named(ctx, functions, str(entry ? entry : "main"));
}

static Str type_of_datum(Context *ctx, const Datum *datum) {
  if (!datum->element) return str("tuple");
  return format_str(ctx, "%T",
                    datum->shape.count ? tensor_type(ctx, datum->shape, datum->element, NULL) : datum->element);
}

static bool make_arguments(Interpreter *in, const Op *function, const PasslabRunOptions *options, Datums *inputs,
                           Datums *arguments) {
  Context *ctx = run_context(in);
  Terms types = function_inputs(signature_of(function));
  if (options->inputs.count && options->inputs.count != types.count)
    return report(ctx, SEVERITY_ERROR, function->location, "@%S takes %d input%s, but got %d", function_path(function),
                  types.count, types.count == 1 ? "" : "s", (int)options->inputs.count);
  Sampler sampler = {.state = options->seed, .is_tame = true, .size = RANDOM_DIMENSION_SIZE};
  for (uint32_t i = 0; i < types.count; i++) {
    const char *noun = format_str(ctx, "input %d", i).data;
    const PasslabTensor *given = options->inputs.count ? &options->inputs.items[i] : NULL;
    Datum *value = given && (given->type || given->data) ? adopt_tensor(in, given, types.items[i], noun)
                                                         : sample_value(in, &sampler, types.items[i]);
    Datum *passed = as_argument(in, value, types.items[i]);
    if (!passed)
      return value && !last_stop(in)->reason &&
             report(ctx, SEVERITY_ERROR, value_location(argument(op_body(function, 0), i)),
                    "%s is a '%S', but has to be a '%T'", noun, type_of_datum(ctx, value), types.items[i]);
    PUSH(ctx, *inputs, value);
    PUSH(ctx, *arguments, passed);
  }
  return true;
}

static bool publish_run(Interpreter *in, Datums inputs, Datums arguments, Datums results, PasslabRun *run) {
  Datums memrefs = {0};
  for (uint32_t i = 0; i < arguments.count; i++) {
    Datum *memory = arguments.items[i];
    if (memory->kind != DATUM_MEMREF) continue;
    if (memory->buffer->is_freed && !(memory = new_poison(in, memory->element, memory->shape))) return false;
    PUSH(run_context(in), memrefs, memory);
  }
  // A result must not lean on the caller's memory.
  for (uint32_t i = 0; i < results.count; i++) {
    Datum **value = &results.items[i];
    if ((*value)->buffer && (*value)->buffer->is_borrowed && !(*value = dense_copy(in, *value))) return false;
  }
  return publish_tensors(in, results, &run->results) && publish_tensors(in, inputs, &run->inputs) &&
         publish_tensors(in, memrefs, &run->memrefs);
}

static Status run(Call *call, const void *data) {
  const PasslabRunOptions *options = data;
  Context *ctx = &call->ctx;
  Op *module = read_source(ctx);
  if (!module) return STATUS_INVALID_IR;
  Op *function = find_entry(ctx, module, options->entry);
  if (!function) return STATUS_BAD_OPTION;

  Recorder recorder = {ctx};
  Interpreter *in = interpreter_new(ctx, (RunSettings){seconds_now, options->records ? record_value : NULL, &recorder});
  Datums inputs = {0}, arguments = {0}, results;
  if (!make_arguments(in, function, options, &inputs, &arguments))
    return last_stop(in)->reason ? report_stop(in) : STATUS_BAD_OPTION;
  interpreter_reset(in, options->max_steps ? options->max_steps : DEFAULT_STEP_BUDGET);
  PasslabRun *details = NEW(ctx, PasslabRun, 1);
  bool ok = run_function(in, function, arguments, &results) && publish_run(in, inputs, arguments, results, details) &&
            publish_tensors(in, recorded_values(&recorder), &details->values);
  text_str(&call->text, text_view(printed_text(in)));
  if (!ok) return report_stop(in);
  Text values = {.memory = &ctx->memory};
  if (options->records) write_records(&recorder, &values);
  Str json = text_finish(&values);
  details->places = (PasslabText){json.data, json.size};
  call->result.details = details;
  return STATUS_OK;
}

PasslabResult *passlab_run(const PasslabSource *source, const PasslabRunOptions *options) {
  return run_call(source, run, options ? options : &(PasslabRunOptions){0});
}

static void write_types(Context *ctx, Text *out, const char *key, Terms types) {
  text_format(out, ",\"%s\":[", key);
  for (uint32_t i = 0; i < types.count; i++) text_format(out, i ? ",%J" : "%J", format_str(ctx, "%T", types.items[i]));
  text_char(out, ']');
}

static Status list_functions(Call *call, const void *unused) {
  Context *ctx = &call->ctx;
  Op *module = read_source(ctx);
  if (!module) return STATUS_INVALID_IR;
  Ops functions = defined_functions(module);
  Text *out = &call->text;
  text_char(out, '[');
  for (uint32_t i = 0; i < functions.count; i++) {
    const Op *function = functions.items[i];
    text_format(out, "%s{\"name\":%J", i ? "," : "", function_path(function));
    write_types(ctx, out, "inputs", function_inputs(signature_of(function)));
    write_types(ctx, out, "results", function_results(signature_of(function)));
    text_format(out, ",\"isPublic\":%s,\"line\":%d}", is_public(function) ? "true" : "false",
                source_locate(&ctx->memory, &ctx->source, function->location.position - 1).line);
  }
  text_char(out, ']');
  return STATUS_OK;
}

PasslabResult *passlab_functions(const PasslabSource *source) { return run_call(source, list_functions, NULL); }
