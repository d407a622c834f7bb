// What the op tables of StableHLO and CHLO refer to.
#pragma once

#include "dialects/stablehlo/shapes.h"
#include "kernels/kernel.h"
#include "syntax/format.h"

extern const NamedConstraint hlo_constraints[];
extern const DirectiveDef hlo_directives[];

#define MEANS(name) .kernel = KERNEL_TOTAL | KERNEL_##name

#define HLO_DIRECTIONS "EQ NE GE GT LE LT"
#define HLO_COMPARISON_TYPES "NOTYPE FLOAT TOTALORDER SIGNED UNSIGNED"
#define HLO_PRECISIONS "DEFAULT HIGH HIGHEST"

// A record is an attribute written as <name = value, ...>. Its `data` lists the fields, ending with a null name.
typedef enum { FIELD_DIMS, FIELD_INT, FIELD_FLOAT, FIELD_BOOL, FIELD_TYPE, FIELD_ATTR } FieldKind;
typedef struct {
  const char *name;
  FieldKind kind;
  bool is_required; // else it is left out when empty or zero
} Field;
// Reads the fields and the closing bracket.
MUST_USE bool hlo_parse_fields(Parser *p, const Field *fields, struct Term *prototype);
void hlo_print_fields(Printer *p, const Field *fields, Term record);
bool hlo_parse_record(Parser *p, struct Term *prototype);
void hlo_print_record(Printer *p, Term record);
#define RECORD(fields) .parse = hlo_parse_record, .print = hlo_print_record, .data = (fields)

bool hlo_parse_conv_dims(Parser *p, OpState *state, const Directive *directive);
void hlo_print_conv_dims(Printer *p, Op *op, const Directive *directive);
bool hlo_parse_window(Parser *p, OpState *state, const Directive *directive);
void hlo_print_window(Printer *p, Op *op, const Directive *directive);

bool hlo_parse_constant(Parser *p, OpState *state);
void hlo_print_constant(Printer *p, Op *op);
void hlo_name_constant(Op *op, Value *value, Text *name);
bool hlo_parse_reduce(Parser *p, OpState *state);
void hlo_print_reduce(Printer *p, Op *op);
bool hlo_parse_while(Parser *p, OpState *state);
void hlo_print_while(Printer *p, Op *op);
bool hlo_while_changes_types(Op *op);
void hlo_name_loop_value(Op *op, Value *value, Text *name);

bool hlo_has_static_operands(Op *op);
bool hlo_verify_composite(Op *op);
bool hlo_evaluate_quantized(Interpreter *in, Step *step);
