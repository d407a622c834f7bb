#include "api/recorder.h"
#include "api/call.h"
#include "ir/verifier.h"

// Long ops, such as a function of many blocks, are printed again only while an allowance of bytes lasts, which each
// change adds to. That keeps the time linear.
enum { LONG_OP = 1 << 10, FIRST_ALLOWANCE = 8 << 20, ALLOWANCE_PER_CHANGE = 64 };

typedef struct Node {
  Op *op;
  uint32_t id;

  bool is_placed, is_stale;
  char *text;
  uint32_t size;
} Node;

static Node *node_of(Recorder *recorder, Op *op) {
  Node *node = map_get(&recorder->nodes, op);
  if (node) return node;
  *(node = NEW(recorder->ctx, Node, 1)) = (Node){op, recorder->nodes.count};
  map_put(&recorder->ctx->memory, &recorder->nodes, op, node);
  return node;
}

uint32_t recorded_id(Recorder *recorder, Op *op) { return node_of(recorder, op)->id; }

static uint32_t block_id(Recorder *recorder, const Block *block) {
  uintptr_t id = (uintptr_t)map_get(&recorder->block_ids, block);
  if (!id) map_put(&recorder->ctx->memory, &recorder->block_ids, block, (void *)(id = recorder->block_ids.count + 1));
  return (uint32_t)id;
}

static void write_name(void *recorder, const Value *value, Text *out) {
  if (value && value_block(value)) write_stable_name(&((Recorder *)recorder)->names, value, out);
  else text_add(out, "%gone");
}

static uint32_t block_number(void *recorder, const Block *block) {
  return block ? stable_block_number(&((Recorder *)recorder)->names, block) : 0;
}

static void write_hole(void *recorder, const Block *block, uint32_t indent, bool hides_terminator, Text *out) {
  text_format(out, "%c%d,%d,%d%c", 0, block_id(recorder, block), indent, hides_terminator, 0);
}

static void mark_stale(Recorder *recorder, Op *op) {
  Node *node = node_of(recorder, op);
  uint32_t cost = node->size > LONG_OP ? node->size : 0;
  recorder->allowance += ALLOWANCE_PER_CHANGE;
  if (node->is_stale || cost > recorder->allowance) return;
  recorder->allowance -= cost;
  node->is_stale = true;
  HEAP_PUSH(recorder->ctx, recorder->stale, node);
}

static void place(Recorder *recorder, Op *op) {
  Context *ctx = recorder->ctx;
  Node *node = node_of(recorder, op);
  Op *after = op->prev;
  while (after && !node_of(recorder, after)->is_placed) after = after->prev;
  uint32_t position = op->location.position;
  text_format(recorder->out, "[\"place\",%d,%d,%D,%d],", node->id, op->block ? block_id(recorder, op->block) : 0,
              after ? (int64_t)recorded_id(recorder, after) : -1,
              position ? source_locate(&ctx->memory, &ctx->source, position - 1).line : 0);
  node->is_placed = true;
}

// Only ASCII is kept from the old text, so that its lengths are the same in any encoding.
static void record_text(Recorder *recorder, Node *node, bool is_valid) {
  Text *printed = &recorder->printed;
  PrintOptions options = recorder->print;
  options.generic |= !is_valid;
  printed->size = 0;
  print_ir(node->op, &options, printed);
  const char *old = node->text, *new = printed->data;
  uint32_t size = printed->size - 1, shared = MIN(size, node->size), head = 0, tail = 0;

  if (size == node->size && bytes_equal(old, new, size)) return;
  while (head < shared && old[head] == new[head] && (uint8_t)old[head] < 128) head++;
  while (head + tail < shared && old[node->size - 1 - tail] == new[size - 1 - tail] &&
         (uint8_t) new[size - 1 - tail] < 128)
    tail++;
  text_format(recorder->out, "[\"text\",%d,%d,%d,%J],", node->id, head, tail, (Str){new + head, size - head - tail});
  node->text = memcpy(heap_resize(&recorder->ctx->memory, node->text, size), new, size);
  node->size = size;
}

static bool has_all_operands(const Op *op) {
  for (uint32_t i = 0; i < op->operand_count; i++)
    if (!operand(op, i)) return false;
  for (uint32_t i = 0; i < op->successor_count; i++)
    if (!op->successors[i].block) return false;
  return true;
}

// Between two rewrites an op may not yet hold together, and custom syntax assumes that it does.
static bool verifies_quietly(Op *op) {
  Context *ctx = op_context(op);
  uint32_t diagnostics = ctx->diagnostics.count;
  bool hit_limit = ctx->hit_limit, is_valid = verify_op_alone(op);
  ctx->diagnostics.count = diagnostics;
  ctx->hit_limit = hit_limit;
  return is_valid;
}

static void end_rewrite(Recorder *recorder, const Change *change) {
  Memory *memory = &recorder->ctx->memory;
  double start = seconds_now();
  for (uint32_t i = 0; i < recorder->stale.count; i++) {
    Node *node = recorder->stale.items[i];
    Arena mark = scratch_mark(memory);
    node->is_stale = false;
    if (op_contains(recorder->module, node->op) && has_all_operands(node->op))
      record_text(recorder, node, verifies_quietly(node->op));
    scratch_release(memory, mark);
  }
  recorder->stale.count = 0;
  text_format(recorder->out, "[\"rewrite\",%J,%J],", str(change->name), str(change->explanation));
  recorder->seconds += seconds_now() - start;
}

static void note_inserted(Recorder *recorder, Op *root) {
  for (Op *op = root; op; op = walk_next(root, op)) {
    if (op != root && node_of(recorder, op)->is_placed) continue;
    place(recorder, op);
    mark_stale(recorder, op);
  }
}

static void note_moved(Recorder *recorder, Op *op) {
  place(recorder, op);
  if (!names_note_moved(&recorder->names, op)) return;
  for (uint32_t i = 0; i < op->result_count; i++)
    FOR_EACH_USE (use, result(op, i)) mark_stale(recorder, use->owner);
}

static void note_replaced(Recorder *recorder, Op *op, Values values) {
  const Op *last = op;
  for (uint32_t i = 0; i < op->result_count; i++) {
    Op *by = values.items[i] ? defining_op(values.items[i]) : NULL;
    names_note_replaced(&recorder->names, result(op, i), values.items[i]);
    if (!by || by == last) continue;
    text_format(recorder->out, "[\"replace\",%d,%d],", recorded_id(recorder, op), recorded_id(recorder, by));
    last = by;
  }
}

static void on_change(Listener *listener, const Change *change) {
  Recorder *recorder = (Recorder *)listener;
  Op *op = change->op;
  switch (change->kind) {
  case CHANGE_REWRITE_DONE: end_rewrite(recorder, change); return;
  case CHANGE_REPLACED: note_replaced(recorder, op, change->values); return;
  case CHANGE_INSERTED: note_inserted(recorder, op); break;
  case CHANGE_MOVED: note_moved(recorder, op); break;
  case CHANGE_ERASED:
    names_note_erased(&recorder->names, op);
    text_format(recorder->out, "[\"erase\",%d],", recorded_id(recorder, op));
    break;
  default: break;
  }
  mark_stale(recorder, op);
  // The short forms of ops such as reductions depend on their bodies.
  if (op_parent(op) && !op_has(op_parent(op), ISOLATED)) mark_stale(recorder, op_parent(op));
}

void start_recorder(Recorder *recorder, Op *module, const PrintOptions *print, Text *out) {
  Context *ctx = op_context(module);
  *recorder = (Recorder){{on_change}, ctx, module, out, *print, make_stable_names(module), .printed = {&ctx->memory}};
  recorder->allowance = FIRST_ALLOWANCE;
  recorder->print.local_scope = true;
  recorder->print.write_name = write_name;
  recorder->print.block_number = block_number;
  recorder->print.write_body = write_hole;
  recorder->print.state = recorder;
}

uint32_t record_everything(Recorder *recorder) {
  uint32_t count = 0;
  resolve_name_clashes(&recorder->names, recorder->module);
  for (Op *op = recorder->module; op; op = walk_next(recorder->module, op), count++) {
    Node *node = node_of(recorder, op);
    if (!node->is_placed) place(recorder, op);
    record_text(recorder, node, true);
  }
  return count - 1;
}
