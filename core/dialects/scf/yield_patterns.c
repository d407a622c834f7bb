// Patterns that follow values through any scf op with regions. They are tried after the op's own.
#include "dialects/scf/scf.h"

ValueFlow scf_value_flow(Op *op) {
  Context *ctx = op_context(op);
  ValueFlow flow = {.channels = {{.receiver_count = 1, .width = op->result_count}}, .count = 1};
  Channel *to_results = &flow.channels[0], *to_start = &flow.channels[1];
  if (op_is(op, &scf_while)) {
    to_results->receivers[to_results->receiver_count++] = (Receiver){op_body(op, 1)};
    PUSH(ctx, to_results->senders, {op_body(op, 0)->last, 1});
    *to_start = (Channel){.receivers = {{op_body(op, 0)}}, .receiver_count = 1, .width = op->operand_count};
    PUSH(ctx, to_start->senders, {op, 0});
    PUSH(ctx, to_start->senders, {op_body(op, 1)->last, 0});
    flow.count = 2;
    return flow;
  }
  if (op_is(op, &scf_for)) {
    to_results->receivers[to_results->receiver_count++] = (Receiver){op_body(op, 0), 1};
    PUSH(ctx, to_results->senders, {op, FOR_FIRST_INIT});
  } else if (!op_is(op, &scf_if) && !op_is(op, &scf_index_switch) && !op_is(op, &scf_execute_region)) {
    flow.count = 0;
  }
  for (uint32_t i = 0; i < op->region_count; i++)
    FOR_EACH_BLOCK (block, &op->regions[i])
      if (op_is(block->last, &scf_yield)) PUSH(ctx, to_results->senders, {block->last, 0});
  return flow;
}

// The channel and position at which `value` is received. False if it is not.
static bool find_position(const ValueFlow *flow, const Value *value, uint32_t *channel, uint32_t *position) {
  for (*channel = 0; value->is_argument && *channel < flow->count; ++*channel)
    for (uint32_t i = 0; i < flow->channels[*channel].receiver_count; i++) {
      Receiver receiver = flow->channels[*channel].receivers[i];
      *position = value->index - receiver.first;
      if (receiver.block == value->block && value->index >= receiver.first) return true;
    }
  return false;
}

// What can arrive at a position: nothing yet, one value, or several.
typedef struct {
  Value *only;
  bool is_mixed;
} Origin;

static bool join(Origin *origin, Origin other) {
  if (origin->is_mixed || (!other.is_mixed && (!other.only || other.only == origin->only))) return false;
  *origin = (Origin){other.only, other.is_mixed || origin->only};
  return true;
}

static void trace_origins(const ValueFlow *flow, Origin *origins[2]) {
  for (bool changed = true; changed;) {
    changed = false;
    for (uint32_t c = 0; c < flow->count; c++)
      for (uint32_t i = 0; i < flow->channels[c].width; i++)
        for (uint32_t s = 0; s < flow->channels[c].senders.count; s++) {
          Value *sent = sent_value(flow->channels[c].senders.items[s], i);
          uint32_t from, position;
          changed |= join(&origins[c][i],
                          find_position(flow, sent, &from, &position) ? origins[from][position] : (Origin){sent});
        }
  }
}

static bool replace_received(Rewriter *rw, Value *received, Value *replacement) {
  bool is_used = received->uses;
  rw_replace_uses(rw, received, replacement);
  return is_used;
}

PATTERN(forward_only_value, "A result or argument that can only ever hold one value is replaced by it.", scf_for,
        scf_while, scf_if, scf_index_switch, scf_execute_region) {
  ValueFlow flow = scf_value_flow(op);
  Origin *origins[] = {TEMP(rw->ctx, Origin, flow.channels[0].width), TEMP(rw->ctx, Origin, flow.channels[1].width)};
  trace_origins(&flow, origins);
  bool changed = false;
  for (uint32_t c = 0; c < flow.count; c++)
    for (uint32_t i = 0; i < flow.channels[c].width; i++) {
      Origin origin = origins[c][i];
      if (origin.is_mixed || !origin.only || is_defined_inside(origin.only, op)) continue;
      for (uint32_t r = 0; r < flow.channels[c].receiver_count; r++)
        changed |= replace_received(rw, received_value(op, flow.channels[c].receivers[r], i), origin.only);
    }
  return changed;
}

static uint32_t hash_column(const Channel *channel, uint32_t position) {
  uint32_t hash = 0;
  for (uint32_t s = 0; s < channel->senders.count; s++)
    hash = hash_pointer(hash, sent_value(channel->senders.items[s], position));
  return hash;
}

static bool same_column(const Channel *channel, uint32_t a, uint32_t b) {
  for (uint32_t s = 0; s < channel->senders.count; s++)
    if (sent_value(channel->senders.items[s], a) != sent_value(channel->senders.items[s], b)) return false;
  return true;
}

static bool merge_duplicates(Rewriter *rw, const Op *op, const Channel *channel, Receiver receiver) {
  Table seen = {0};
  bool changed = false;
  for (uint32_t i = 0; i < channel->width && channel->width > 1; i++) {
    Value *value = received_value(op, receiver, i);

    uint32_t hash = hash_column(channel, i);
    TableSlot *slot = table_first(&rw->ctx->memory, &seen, hash);
    while (slot->item && !same_column(channel, ((Value *)slot->item)->index - receiver.first, i))
      slot = table_next(&seen, slot);
    if (slot->item) changed |= replace_received(rw, value, slot->item);
    else table_fill(&seen, slot, hash, value);
  }
  table_free(&rw->ctx->memory, &seen);
  return changed;
}

PATTERN(merge_duplicate_values, "Results or arguments that always receive the same values become one.", scf_for,
        scf_while, scf_if, scf_index_switch, scf_execute_region) {
  ValueFlow flow = scf_value_flow(op);
  bool changed = false;
  for (const Channel *channel = flow.channels; channel < flow.channels + flow.count; channel++)
    for (uint32_t r = 0; r < channel->receiver_count; r++)
      changed |= merge_duplicates(rw, op, channel, channel->receivers[r]);
  return changed;
}

// `values` without those from `first` on that `is_dead` marks.
static Values without(Context *ctx, Values values, uint32_t first, const bool *is_dead) {
  Values kept = {0};
  for (uint32_t i = 0; i < values.count; i++)
    if (i < first || !is_dead[i - first]) PUSH(ctx, kept, values.items[i]);
  return kept;
}

// Null if none is.
static bool *find_dead_positions(Context *ctx, const Op *op, const Channel *channel) {
  bool *is_dead = NULL;
  for (uint32_t i = 0; i < channel->width; i++) {
    bool is_used = false;
    for (uint32_t r = 0; r < channel->receiver_count; r++)
      is_used |= received_value(op, channel->receivers[r], i)->uses != NULL;
    if (is_used) continue;
    if (!is_dead) is_dead = TEMP(ctx, bool, channel->width);
    is_dead[i] = true;
  }
  return is_dead;
}

PATTERN(drop_unused_values, "Results and loop-carried values that nothing uses are dropped.", scf_for, scf_while,
        scf_if, scf_index_switch, scf_execute_region) {
  Context *ctx = rw->ctx;
  ValueFlow flow = scf_value_flow(op);
  const bool *dead[] = {find_dead_positions(ctx, op, &flow.channels[0]),
                        find_dead_positions(ctx, op, &flow.channels[1])};
  for (uint32_t c = 0; c < flow.count; c++) {
    const Channel *channel = &flow.channels[c];
    for (uint32_t s = 0; dead[c] && s < channel->senders.count; s++) {
      Sender sender = channel->senders.items[s];
      rw_set_operands(rw, sender.op, without(ctx, op_operands(sender.op), sender.first, dead[c]));
    }
    for (const Receiver *receiver = channel->receivers;
         dead[c] && receiver < channel->receivers + channel->receiver_count; receiver++)
      for (uint32_t i = channel->width; receiver->block && i--;)
        if (dead[c][i]) rw_erase_argument(rw, receiver->block, receiver->first + i);
  }
  if (!dead[0]) return dead[1];
  Values results = op_results(op);
  const Op *smaller = rw_rebuild(rw, op, op_operands(op), types_of(ctx, without(ctx, results, 0, dead[0])));
  for (uint32_t i = 0, next = 0; i < results.count; i++) results.items[i] = dead[0][i] ? NULL : result(smaller, next++);
  return rw_replace(rw, op, results);
}
