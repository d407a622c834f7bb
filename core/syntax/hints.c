// Messages that name the cause when pasted text is not today's MLIR.
#include "syntax/scan.h"

const char *explain_stray_text(const Parser *p, const char *at) {
  static const struct {
    const char *start, *message;
  } causes[] = {
#define FENCE "this is a Markdown code fence; delete the lines that start with ``` or ~~~"
#define CURLY "this is a curly quote, as word processors and web pages insert; replace it with a straight quote (\")"
#define UTF16 "this file is UTF-16; save it as UTF-8"
#define LLVM "this looks like LLVM IR, not MLIR; `mlir-translate --import-llvm --mlir-print-op-generic` converts it"
      {"```", FENCE},
      {"~~~", FENCE},
      {"\xE2\x80\x9C", CURLY},
      {"\xE2\x80\x9D", CURLY},
      {"\xE2\x80\x9E", CURLY},
      {"\xE2\x80\x98", CURLY},
      {"\xE2\x80\x99", CURLY},
      {"\xE2\x80\x93", "this is a typographic dash; replace it with a hyphen (-)"},
      {"\xE2\x88\x92", "this is a typographic minus sign; replace it with a hyphen (-)"},
      {"\xE2\x86\x92", "this is a typographic arrow; replace it with ->"},
      {"&lt;", "this text has HTML escapes; replace &lt; &gt; &quot; and &amp; with the characters they stand for"},
      {"\x1B[", "this is a terminal colour code; copy the text without colours"},
      {"\xFF\xFE", UTF16},
      {"\xFE\xFF", UTF16},
      {"ML\xEFR", "this is MLIR bytecode, and passlab reads text; `mlir-opt file.mlirbc` prints it as text"},
      {"define ", LLVM},
      {"declare ", LLVM},
      {"; ModuleID", LLVM},
      {"; Function Attrs", LLVM},
      {"source_filename ", LLVM},
      {"target datalayout", LLVM},
      {"target triple", LLVM},
      {"HloModule ", "this is XLA's HLO text, not MLIR; in JAX, use `lower(...).as_text()` to get StableHLO"},
  };
  if (at >= p->end) return NULL;
  for (uint32_t i = 0; i < COUNT_OF(causes); i++)
    if (str_starts_with(str_between(at, p->end), causes[i].start)) return causes[i].message;
  return *at ? NULL : "this is a zero byte: the file is binary or UTF-16; save it as UTF-8 text";
}

static const struct {
  const char *old, *now;
} renamed_ops[] = {
    {"func", "func.func"},
    {"builtin.func", "func.func"},
    {"constant", "arith.constant"},
    {"select", "arith.select"},
    {"arith.maxf", "arith.maximumf"},
    {"arith.minf", "arith.minimumf"},
    {"maxf", "arith.maximumf"},
    {"minf", "arith.minimumf"},
    {"divi_signed", "arith.divsi"},
    {"divi_unsigned", "arith.divui"},
    {"remi_signed", "arith.remsi"},
    {"remi_unsigned", "arith.remui"},
    {"and", "arith.andi"},
    {"or", "arith.ori"},
    {"xor", "arith.xori"},
    {"shift_left", "arith.shli"},
    {"shift_right_signed", "arith.shrsi"},
    {"shift_right_unsigned", "arith.shrui"},
    {"sexti", "arith.extsi"},
    {"zexti", "arith.extui"},
    {"fpext", "arith.extf"},
    {"fptrunc", "arith.truncf"},
    {"arith.addui_carry", "arith.addui_extended"},
    {"math.abs", "math.absf"},
    {"extract_element", "tensor.extract"},
    {"subtensor", "tensor.extract_slice"},
    {"subtensor_insert", "tensor.insert_slice"},
    {"linalg.init_tensor", "tensor.empty"},
    {"linalg.pad_tensor", "tensor.pad"},
    {"linalg.tensor_expand_shape", "tensor.expand_shape"},
    {"linalg.tensor_collapse_shape", "tensor.collapse_shape"},
    {"tensor.pack", "linalg.pack"},
    {"tensor.unpack", "linalg.unpack"},
    {"linalg.elemwise_unary", "linalg.elementwise"},
    {"linalg.elemwise_binary", "linalg.elementwise"},
    {"linalg.matmul_transpose_a", "linalg.matmul"},
    {"linalg.matmul_transpose_b", "linalg.matmul"},
    {"bufferization.to_memref", "bufferization.to_buffer"},
    {"memref.buffer_cast", "bufferization.to_buffer"},
    {"memref.tensor_load", "bufferization.to_tensor"},
    {"vector.splat", "vector.broadcast"},
    {"vector.extractelement", "vector.extract"},
    {"vector.insertelement", "vector.insert"},
    {"scf.foreach_thread", "scf.forall"},
    {"loop.for", "scf.for"},
    {"loop.if", "scf.if"},
    {"tosa.int_div", "tosa.intdiv"},
    {"tosa.div", "tosa.intdiv"},
    {"mhlo.mul", "mhlo.multiply"},
    {"mhlo.sub", "mhlo.subtract"},
};

static Str new_name_of(Context *ctx, Str name) {
  if (str_starts_with(name, "std.")) name = str_skip(name, 4);
  for (uint32_t i = 0; i < COUNT_OF(renamed_ops); i++)
    if (str_is(name, renamed_ops[i].old)) return str(renamed_ops[i].now);
  // These dialects took over the ops that once needed no prefix.
  static const char *const heirs[] = {"func", "arith", "cf", "memref", "math"};
  for (uint32_t i = 0; i < COUNT_OF(heirs); i++) {
    const OpInfo *info = find_op_info(ctx, format_str(ctx, "%s.%S", heirs[i], name));
    if (info) return info->name;
  }
  return (Str){0};
}

bool report_unknown_op(Parser *p, const char *at, Str name) {
  Context *ctx = p->ctx;
  const char *cause = explain_stray_text(p, at);
  if (cause) return parse_error(p, at, "%s", cause);
  Str now = new_name_of(ctx, name);
  if (now.size) return parse_error(p, at, "'%S' is an old name or lacks its dialect; write '%S'", name, now);

  int64_t dot = str_find(name, str("."));
  Str prefix = {name.data, (uint32_t)MAX(dot, 0)};
  bool is_twin = false;
  const Dialect *own = find_dialect(ctx, prefix, &is_twin);
  Nearest nearest = {.wanted = name};
  for (const Dialect *const *dialect = ctx->services.registry->dialects; *dialect; dialect++)
    for (uint32_t i = 0; (!own || own == *dialect) && i < (*dialect)->links->op_count; i++)
      nearest_consider(
          &nearest, format_str(ctx, "%s.%s", dialect_name(*dialect, is_twin), (*dialect)->links->ops[i]->links->name));
  bool may_be_foreign = dot > 0 && (!own || own->is_partial || is_twin);
  if (nearest.best.size && (!may_be_foreign || nearest.distance == 1))
    return parse_error(p, at, "op '%S' is unknown; did you mean '%S'?", name, nearest.best);
  if (!may_be_foreign) return parse_error(p, at, "op '%S' is unknown", name);
  return parse_error(p, at,
                     "passlab does not know the custom syntax of '%S'; print the IR in generic form, with "
                     "--mlir-print-op-generic, and it is kept as it is",
                     name);
}
