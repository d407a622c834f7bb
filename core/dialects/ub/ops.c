#include "index/ub.h"
#include "ir/rewriter.h"

static Op *materialize(Rewriter *rw, Attr value, Type type) {
  return value->def == &ub_poison_term ? BUILD(rw, &ub_poison, .types = TERMS(type)) : NULL;
}

DIALECT(ub, "Undefined behaviour.", .materialize = materialize);

TERM(ub, poison, .is_type = false);

OP(ub, poison, "A value that makes the program undefined once something depends on it.",
   .signature = "-> result: any; value: #ub.poison = #ub.poison", .format = "%attrs{{ <%full(value)>}} : %type(result)",
   .traits = PURE | CONSTANT);
OP(ub, unreachable, "Ends a block that must never run to its end.", .format = "%attrs", .traits = TERMINATOR);
