
#include "api/call.h"
#include "syntax/printer.h"
#include "tosa_file/tosa_file.h"

static Status from_tosa(Call *call, const void *arguments) {
  Context *ctx = &call->ctx;
  const PasslabText *file = arguments;
  if (!set_source(ctx, &(PasslabSource){*file})) return STATUS_LIMIT;
  Op *module = read_tosa_file(ctx, file->data, (uint32_t)file->size);
  if (!module) return STATUS_INVALID_IR;
  // Weights print as two digits a byte.
  text_reserve(&call->text, 2ull * file->size);
  print_ir(module, &(PrintOptions){0}, &call->text);
  return STATUS_OK;
}

PasslabResult *passlab_from_tosa(const void *bytes, size_t size) {
  return run_call(NULL, from_tosa, &(PasslabText){bytes, size});
}

typedef struct {
  const char *entry, *version;
} Request;

static Status to_tosa(Call *call, const void *arguments) {
  Context *ctx = &call->ctx;
  const Request *request = arguments;
  TosaVersion version = !request->version                      ? TOSA_OLDEST_THAT_FITS
                        : str_is(str(request->version), "1.0") ? TOSA_VERSION_1_0
                                                               : TOSA_VERSION_1_1;
  if (version == TOSA_VERSION_1_1 && !str_is(str(request->version), "1.1")) {
    report(ctx, SEVERITY_ERROR, (Location){0}, "passlab writes TOSA 1.0 and 1.1, not '%s'", request->version);
    return STATUS_BAD_OPTION;
  }
  Op *module = read_source(ctx);
  if (!module) return STATUS_INVALID_IR;
  text_reserve(&call->text, ctx->source.text.size / 2);
  if (write_tosa_file(module, str(request->entry ? request->entry : ""), version, &call->text)) return STATUS_OK;
  call->text.size = 0;
  return STATUS_INVALID_IR;
}

PasslabResult *passlab_to_tosa(const PasslabSource *source, const char *entry, const char *version) {
  return run_call(source, to_tosa, &(Request){entry, version});
}
