// Symbols and the ops that hold tables of them.
#pragma once

#include "ir/op.h"

// The string that names `op` in its symbol table, or null.
Attr symbol_name(const Op *op);
// "public", "private" or "nested".
Str symbol_visibility(const Op *op);
// Looks in the block of `table` only. `name` is a string.
Op *symbol_in_table(Op *table, Attr name);
// Resolves a symbol reference from the nearest symbol table at or around `from`. Null if there is no such symbol.
Op *lookup_symbol(Op *from, Attr reference);
// Enters the symbols of `table` into the context's index, and gives the first op that repeats a name, if any.
Op *index_symbols(Op *table);
// Enters one op. The rewriter does this for every symbol that it inserts or renames.
void index_symbol(Op *op);
