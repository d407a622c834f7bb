// Finding the references to symbols that ops hold in their attributes.
#pragma once

#include "ir/op.h"

// Those of `op` itself and of the ops inside it, but not inside a symbol table. In TEMP memory, with repeats.
Terms symbol_references(Op *op);
// Whether `op` is a symbol that nothing outside its table can use, or nothing outside the IR if `table_is_hidden`.
bool symbol_is_discardable(const Op *op, bool table_is_hidden);
// Whether nothing outside the IR can name the symbols in `table`, given that of the table around it.
bool table_is_hidden(const Op *table, bool outer_is_hidden);
