// The layout of elements in hexadecimal constants and resource blobs: whole bytes, little-endian, unused bits zero.
#pragma once

#include "ir/attr.h"

// In constants i1 takes one bit, which `packs_bits` selects; in blobs it takes a byte.
uint64_t packed_size(Type element, uint64_t count, bool packs_bits);
// Whether packing changes nothing.
bool is_packed_as_stored(Type element);
void pack_elements(Type element, const void *stored, uint64_t count, bool packs_bits, uint8_t *packed);
void unpack_elements(Type element, const uint8_t *packed, uint64_t count, bool packs_bits, void *stored);
