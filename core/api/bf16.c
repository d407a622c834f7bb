#include "kernels/bf16.h"
#include "kernels/kernel.h"
#include "passlab.h"

// These kernels take no memory and compare no types by identity, so they need no context.
static const struct Term bf16 = {.kind = TYPE_FLOAT, .variant = FLOAT_BF16, .number = 16};
static const struct Term i1 = {.kind = TYPE_INTEGER, .variant = SIGNLESS, .number = 1};

static void apply(KernelSpec spec, void *out, KernelInputs in, size_t count) {
  KernelCall call;
  if (kernel_prepare(&call, NULL, &spec)) kernel_run(&call, out, &in, count, NULL);
}

static void apply_binary(Kernel kernel, uint16_t *out, const uint16_t *a, const uint16_t *b, size_t count) {
  apply((KernelSpec){kernel, &bf16}, out, (KernelInputs){{a, b}}, count);
}

void passlab_bf16_from_f32(uint16_t *out, const float *in, size_t count) { bf16_from_f32(out, in, count); }
void passlab_bf16_to_f32(float *out, const uint16_t *in, size_t count) { bf16_to_f32(out, in, count); }

#define BINARY(name, kernel)                                                                                           \
  void passlab_bf16_##name(uint16_t *out, const uint16_t *a, const uint16_t *b, size_t count) {                        \
    apply_binary(kernel, out, a, b, count);                                                                            \
  }
BINARY(add, KERNEL_ADD)
BINARY(sub, KERNEL_SUB)
BINARY(mul, KERNEL_MUL)
BINARY(div, KERNEL_DIV)
BINARY(min, KERNEL_MIN)
BINARY(max, KERNEL_MAX)

void passlab_bf16_compare(uint8_t *out, const uint16_t *a, const uint16_t *b, size_t count, unsigned orders) {
  apply((KernelSpec){KERNEL_COMPARE, &i1, {&bf16}, .orders = orders % ORDER_TOTAL}, out, (KernelInputs){{a, b}}, count);
}

void passlab_bf16_select(uint16_t *out, const uint8_t *condition, const uint16_t *a, const uint16_t *b, size_t count) {
  apply((KernelSpec){KERNEL_SELECT, &bf16, {&i1, &bf16}}, out, (KernelInputs){{condition, a, b}}, count);
}
