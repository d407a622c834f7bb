#include "api/observers.h"
#include "ir/symbol.h"

static void dump(const Dumper *dumper, const Pass *pass, const char *when) {
  Text *log = &dumper->call->log;
  Op *op = pass->op;
  PrintOptions options = dumper->flags->print;
  log_diagnostics(dumper->call);
  text_format(log, "// -----// IR Dump %s %s (%s)", when, pass->def->title, pass->def->name);
  if (dumper->flags->prints_module_scope) {
    text_format(log, symbol_name(op) ? " ('%S' operation: @%S)" : " ('%S' operation)", op->info->name,
                term_text(symbol_name(op)));
    while (op_parent(op)) op = op_parent(op);
  }
  text_add(log, " //----- //\n");
  options.local_scope |= op->block != NULL;
  print_ir(op, &options, log);
  text_add(log, op->block ? "\n" : "\n\n");
}

static void dump_before(PassObserver *observer, const Pass *pass) {
  const Dumper *dumper = (Dumper *)observer;
  if (dumper->flags->prints_before_all) dump(dumper, pass, "Before");
}

static bool dump_after(PassObserver *observer, const Pass *pass, bool changed) {
  const Dumper *dumper = (Dumper *)observer;
  if (dumper->flags->prints_only_changes ? changed : dumper->flags->prints_after_all) dump(dumper, pass, "After");
  return true;
}

Dumper make_dumper(Call *call, const Flags *flags) { return (Dumper){{dump_before, dump_after}, call, flags}; }

void timer_lap(Timer *timer, const char *name) {
  double now = seconds_now();
  uint32_t step = 0;
  while (step < timer->steps.count && strcmp(timer->steps.items[step].name, name) != 0) step++;
  if (step == timer->steps.count) HEAP_PUSH(timer->ctx, timer->steps, {name, 0});
  timer->steps.items[step].seconds += now - timer->since;
  timer->since = now;
}

static bool time_pass(PassObserver *observer, const Pass *pass, bool changed) {
  timer_lap((Timer *)observer, pass->def->title);
  return true;
}

Timer make_timer(Context *ctx) { return (Timer){{.after = time_pass}, ctx, seconds_now()}; }

// Right-aligned in `width`, with `places` decimals.
static void write_fixed(Text *out, double value, int places, int width) {
  char digits[24], *end = digits + sizeof digits, *start = end;
  for (int i = 0; i < places; i++) value *= 10;
  for (uint64_t rest = (uint64_t)(value + 0.5); rest || end - start <= places + 1; rest /= 10) {
    if (end - start == places) *--start = '.';
    *--start = (char)('0' + rest % 10);
  }
  text_repeat(out, ' ', MAX(width, end - start) - (uint32_t)(end - start));
  text_str(out, str_between(start, end));
}

static void write_row(Text *out, const char *name, double seconds, double total) {
  write_fixed(out, seconds, 4, 10);
  text_add(out, " (");
  write_fixed(out, total > 0 ? 100 * seconds / total : 0, 1, 5);
  text_format(out, "%%)  %s\n", name);
}

void write_timings(const Timer *timer, Text *out) {
  double total = 0;
  for (uint32_t i = 0; i < timer->steps.count; i++) total += timer->steps.items[i].seconds;
  text_add(out, "===--- Execution time report ---===\n  ----Wall Time----  ----Name----\n");
  for (uint32_t i = 0; i < timer->steps.count; i++)
    write_row(out, timer->steps.items[i].name, timer->steps.items[i].seconds, total);
  write_row(out, "Total", total, total);
}
