// The kernels that only move bits: copy, bitcast, select, and the parts of complex numbers.
#include "kernels/lanes.h"

ALWAYS_INLINE void move_element(void *to, const void *from, uint32_t size) {
  if (size <= 8 && !((uintptr_t)to & (size - 1)) && !((uintptr_t)from & (size - 1)))
    store_word(to, size, load_word(from, size));
  else memmove(to, from, size);
}

static Faults run_copy(const KernelCall *call, void *out, const void *a, const void *b, const void *c) {
  move_element(out, a, call->result.size);
  return 0;
}

static bool copy_lanes(const KernelCall *call, const Lanes *lanes) {
  if (lanes->out != lanes->a) memcpy(lanes->out, lanes->a, lanes->count * call->result.size);
  return true;
}

// Between types whose unused bits are filled differently.
static Faults run_refill(const KernelCall *call, void *out, const void *a, const void *b, const void *c) {
  Arena mark = scratch_mark(call->memory);
  store_limbs(&call->result, out, load_limbs(call->memory, &call->result, a, limb_count(&call->result), false));
  scratch_release(call->memory, mark);
  return 0;
}

static Faults run_select(const KernelCall *call, void *out, const void *a, const void *b, const void *c) {
  move_element(out, *(const uint8_t *)a ? b : c, call->result.size);
  return 0;
}

// Each turn doubles the bytes of every lane of the masks, until the lanes are as large as the elements.
static bool select_lanes(const KernelCall *call, const Lanes *lanes) {
  U8x16 masks[BLOCK_BYTES / 16];
  const I8x16 *conditions = lanes->a;
  FOR_EACH_VECTOR(i, lanes, 1) masks[i] = (U8x16)(conditions[i] != 0);
  for (uint32_t size = 1; size < call->result.size; size *= 2) {
    AS_WRITTEN for (uint32_t i = (lanes->count * size + 15) / 16; i-- > 0;) {
      U8x16 mask = masks[i];
      masks[2 * i] = (U8x16)zip_low_8(mask, mask);
      masks[2 * i + 1] = (U8x16)zip_high_8(mask, mask);
    }
  }
  const U8x16 *if_true = lanes->b, *if_false = lanes->c;
  U8x16 *out = lanes->out;
  FOR_EACH_VECTOR(i, lanes, call->result.size) out[i] = PICK(masks[i], if_true[i], if_false[i]);
  return true;
}

static Faults run_imaginary(const KernelCall *call, void *out, const void *a, const void *b, const void *c) {
  uint32_t size = call->result.size;
  if (call->operands[0].size == size) memset(out, 0, size);
  else move_element(out, (const char *)a + size, size);
  return 0;
}

static Faults run_pair(const KernelCall *call, void *out, const void *a, const void *b, const void *c) {
  uint32_t size = call->operands[0].size;
  move_element(out, a, size);
  move_element((char *)out + size, b, size);
  return 0;
}

static bool use(KernelCall *call, ElementKernel *meaning, LaneKernel *compute) {
  uint32_t size = call->result.size;
  call->meaning = meaning;
  call->compute = size <= 16 && !(size & (size - 1)) ? compute : NULL;
  return true;
}

bool choose_move_kernel(KernelCall *call) {
  const NumberType *from = &call->operands[0], *to = &call->result;
  bool is_complex_source = from->number_class == NUMBER_COMPLEX;
  bool is_same_size = from->size == to->size,
       takes_part = is_complex_source ? from->size == 2 * to->size : is_same_size;
  bool is_filled_alike = from->is_stored_signed == to->is_stored_signed || to->width == 8 * to->size ||
                         is_complex_source || to->number_class == NUMBER_COMPLEX;
  switch (call->kernel) {
  case KERNEL_CONVERT:
  case KERNEL_CONVERT_NEAREST:
    if (from->number_class != to->number_class || from->format != to->format || from->width != to->width) return false;
    // fallthrough
  case KERNEL_COPY:
  case KERNEL_BITCAST:
    // The parts of a complex number are adjacent only if they fill their bytes.
    if (is_complex_source != (to->number_class == NUMBER_COMPLEX) && MAX(from->width, to->width) != 8 * to->size)
      return false;
    return is_same_size && (is_filled_alike ? use(call, run_copy, copy_lanes) : use(call, run_refill, NULL));
  case KERNEL_CONJ: return !is_complex_source && is_same_size && use(call, run_copy, copy_lanes);
  case KERNEL_REAL: return takes_part && use(call, run_copy, NULL);
  case KERNEL_IMAG: return takes_part && use(call, run_imaginary, NULL);
  case KERNEL_COMPLEX:
    return to->size == 2 * from->size && call->operands[1].size == from->size && use(call, run_pair, NULL);
  case KERNEL_SELECT:
    return from->size == 1 && call->operands[1].size == to->size && call->operands[2].size == to->size &&
           use(call, run_select, select_lanes);
  default: return false;
  }
}
