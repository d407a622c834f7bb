#pragma once

#include "index/sdy.h"

// "[<...>, <...>]": a #sdy.sharding_per_value without its outer brackets.
MUST_USE bool sdy_parse_shardings(Parser *p, Attr *attr);
// How many dimensions a #sdy.sharding describes.
static inline uint32_t sdy_sharding_rank(Attr sharding) { return (uint32_t)sharding->number; }
