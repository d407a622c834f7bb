#include "run/record.h"
#include "run/literal.h"
#include "run/machine.h"

enum { SHOWN_ELEMENTS = 16, KEPT_ELEMENTS = 64 };

// A light value is kept, and written once at the end. Keeping a larger one would stop it from being updated in place,
// so only its start is copied.
typedef struct Record {
  const Value *value;
  int64_t count;
  Datum *last;
  Text text;
} Record;

// An empty tuple for a value that has no elements to read.
static Datum *first_elements(Interpreter *in, Datum *datum) {
  if (!datum->element || datum->buffer->is_freed || !is_in_bounds(datum)) return new_tuple(in, (Datums){0});
  if (datum->count <= KEPT_ELEMENTS) return dense_copy(in, datum);
  int64_t positions[KEPT_ELEMENTS], at[MAX_RANK] = {0};
  for (uint32_t i = 0; i < KEPT_ELEMENTS; i++, next_indices(at, datum->shape))
    if (!position_of(in, datum, (Ints){at, datum->shape.count}, &positions[i])) return NULL;
  return gather_elements(in, datum, positions, INTS(KEPT_ELEMENTS));
}

void record_value(void *state, Interpreter *in, const Value *value, Datum *datum, uint32_t lanes) {
  Recorder *recorder = state;
  Context *ctx = recorder->ctx;
  Record *record = map_get(&recorder->by_value, value);
  if (!record) {
    record = NEW(ctx, Record, 1);
    *record = (Record){value, .text.memory = &ctx->memory};
    map_put(&ctx->memory, &recorder->by_value, value, record);
    HEAP_PUSH(ctx, recorder->records, record);
  }
  record->count += MAX(lanes, 1);
  if (!is_light_type(value->type)) {
    record->text.size = 0;
    write_datum(&record->text, datum, SHOWN_ELEMENTS);
    in->steps_left -= record->text.size;
    datum = first_elements(in, datum);
  } else if (lanes && datum->shape.count == 1) {
    datum = load_element(in, datum, INTS(datum->count - 1));
  }
  release(in, record->last);
  record->last = retain(datum ? datum : new_tuple(in, (Datums){0}));
}

Datums recorded_values(const Recorder *recorder) {
  Datums values = {0};
  for (uint32_t i = 0; i < recorder->records.count; i++) PUSH(recorder->ctx, values, recorder->records.items[i]->last);
  return values;
}

// As it stands in the source, with its number if it is one of several that share the name.
static void write_name(Context *ctx, const Value *value, Text *out) {
  Str source = ctx->source.text;
  uint32_t start = value->name_position ? value->name_position - 1 : 0, end = start;
  start += value->name_position && source.data[start] == '%';
  for (end = start; value->name_position && end < source.size; end++)
    if (!is_digit(source.data[end]) && !is_letter(source.data[end]) && !strchr("_$.-", source.data[end])) break;
  Str name = {source.data + start, end - start};
  const Op *op = defining_op(value);
  uint32_t first = value->index;
  while (op && first && result(op, first - 1)->name_position == value->name_position) first--;
  bool is_shared =
      first < value->index || (op && first + 1 < op->result_count && value[1].name_position == value->name_position);
  text_format(out, is_shared ? "\"%%%S#%d\"" : "\"%%%S\"", name, value->index - first);
}

void write_records(const Recorder *recorder, Text *out) {
  Context *ctx = recorder->ctx;
  text_char(out, '[');
  for (uint32_t i = 0; i < recorder->records.count; i++) {
    Record *record = recorder->records.items[i];
    uint32_t position =
        record->value->name_position ? record->value->name_position : value_location(record->value).position;
    LineColumn at = position ? source_locate(&ctx->memory, &ctx->source, position - 1) : (LineColumn){0};
    if (!record->text.size) write_datum(&record->text, record->last, SHOWN_ELEMENTS);
    text_format(out, "%s{\"line\":%d,\"column\":%d,\"name\":", i ? "," : "", at.line, at.column);
    write_name(ctx, record->value, out);
    text_format(out, ",\"type\":%J,\"count\":%D,\"text\":%J}", format_str(ctx, "%T", record->value->type),
                record->count, text_view(&record->text));
  }
  text_char(out, ']');
}
