#include "run/eval.h"
#include "dialects/cf/cf.h"

// Like the ops that it guards, it may be given a block of lanes.
EVAL(cf_assert, cf_assert) {
  Ints conditions;
  if (!read_int_values(in, input(in, 0), &conditions)) return false;
  for (uint32_t i = 0; i < conditions.count; i++)
    if (!conditions.items[i]) return assertion_failed(in, "failed: %S", term_text(op_prop(step->op, "msg")));
  return true;
}

EVAL(cf_br, cf_br) {
  take_successor(in, 0);
  return true;
}

EVAL(cf_cond_br, cf_cond_br) {
  int64_t condition;
  if (!input_int(in, 0, &condition)) return false;
  take_successor(in, !condition);
  return true;
}

EVAL(cf_switch, cf_switch) {
  int64_t low_bits;
  if (!input_int(in, 0, &low_bits)) return false;
  if (!step->prepared) step->prepared = (void *)array_attr(run_context(in), switch_cases(step->op));
  Terms cases = term_items(step->prepared);
  const Datum *flag = input(in, 0);
  uint32_t match = 0;
  while (match < cases.count && !bytes_equal(cases.items[match]->data, flag->data, flag->size)) match++;
  take_successor(in, match < cases.count ? match + 1 : 0);
  return true;
}
