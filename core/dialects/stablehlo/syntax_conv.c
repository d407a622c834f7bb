// The syntax of convolutions: [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], and the window.
#include "dialects/stablehlo/hooks.h"

static const Field conv_fields[] = {{"input_batch_dimension", FIELD_INT},
                                    {"input_feature_dimension", FIELD_INT},
                                    {"input_spatial_dimensions"},
                                    {"kernel_output_feature_dimension", FIELD_INT},
                                    {"kernel_input_feature_dimension", FIELD_INT},
                                    {"kernel_spatial_dimensions"},
                                    {"output_batch_dimension", FIELD_INT},
                                    {"output_feature_dimension", FIELD_INT},
                                    {"output_spatial_dimensions"},
                                    {0}};
enum { FIELDS_PER_SIDE = 3 };
#define SIDES (CONV_OUTPUT + 1)
static const char *const letters[SIDES][2] = {{"b", "f"}, {"o", "i"}, {"b", "f"}};

ConvLayout hlo_conv_layout(Attr numbers, ConvSide side) {
  uint32_t first = side * FIELDS_PER_SIDE;
  return (ConvLayout){field_int(numbers, first), field_int(numbers, first + 1), field_ints(numbers, first + 2)};
}

static bool parse_side(Parser *p, ConvSide side, Attr *items) {
  Context *ctx = p->ctx;
  Ints labels = {0}, places = {0};
  int64_t place = 0;
  if (!expect(p, "[")) return false;
  do {
    int64_t label;
    if (at_number(p)) {
      if (!parse_int(p, &label)) return false;
      PUSH(ctx, labels, label);
      PUSH(ctx, places, place);
    } else if (!items[0] && take(p, letters[side][0])) {
      items[0] = i64_attr(ctx, place);
    } else if (!items[1] && take(p, letters[side][1])) {
      items[1] = i64_attr(ctx, place);
    } else if (!take(p, "?")) {
      break;
    }
    place++;
  } while (take(p, ","));
  Ints spatial = {TEMP(ctx, int64_t, labels.count), labels.count};
  bool *seen = TEMP(ctx, bool, labels.count), is_whole = items[0] && items[1] && at_token(p, "]");
  for (uint32_t i = 0; i < labels.count && is_whole; i++) {
    int64_t label = labels.items[i];
    is_whole = label >= 0 && label < labels.count && !seen[label];
    if (!is_whole) break;
    seen[label] = true;
    spatial.items[label] = places.items[i];
  }
  items[2] = i64s_attr(ctx, spatial);
  return is_whole ? expect(p, "]")
                  : parse_error(p, p->at, "expected '%s', '%s' and the spatial dimensions from 0, once each",
                                letters[side][0], letters[side][1]);
}

static bool parse_layouts(Parser *p, struct Term *prototype) {
  Attr *items = TEMP(p->ctx, Attr, SIDES * FIELDS_PER_SIDE);
  prototype->items = items;
  prototype->count = SIDES * FIELDS_PER_SIDE;
  return parse_side(p, CONV_INPUT, items) && expect(p, "x") && parse_side(p, CONV_KERNEL, items + FIELDS_PER_SIDE) &&
         expect(p, "->") && parse_side(p, CONV_OUTPUT, items + 2 * FIELDS_PER_SIDE);
}

// For each place, 0 if no dimension is there, 1 and 2 for the letters, or 3 + the spatial dimension. Empty if the
// dimensions clash or lie far apart, which only the raw form can say.
static Ints labels_of(Context *ctx, ConvLayout layout) {
  uint32_t count = layout.spatial.count + 2, room = count + 64;
  Ints labels = {TEMP(ctx, int64_t, room)};
  for (uint32_t i = 0; i < count; i++) {
    int64_t place = i == 0 ? layout.outer : i == 1 ? layout.feature : layout.spatial.items[i - 2];
    if (place < 0 || place >= room || labels.items[place]) return (Ints){0};
    labels.items[place] = i + 1;
    labels.count = MAX(labels.count, (uint32_t)place + 1);
  }
  return labels;
}

static void print_layouts(Printer *p, Attr numbers) {
  static const char *const openings[] = {"[", "]x[", "]->["};
  for (ConvSide side = 0; side < SIDES; side++) {
    Ints labels = labels_of(p->ctx, hlo_conv_layout(numbers, side));
    print_text(p, openings[side]);
    for (uint32_t i = 0; i < labels.count; i++) {
      int64_t label = labels.items[i];
      print_separator(p, i);
      if (label > 2) print(p, "%D", label - 3);
      else print_text(p, label ? letters[side][label - 1] : "?");
    }
  }
  print_text(p, "]");
}

static bool parse_conv(Parser *p, struct Term *prototype) {
  if (!expect(p, "<")) return false;
  return take(p, "raw") ? hlo_parse_fields(p, conv_fields, prototype) : parse_layouts(p, prototype) && expect(p, ">");
}

static void print_conv(Printer *p, Term numbers) {
  for (ConvSide side = 0; side < SIDES; side++) {
    if (labels_of(p->ctx, hlo_conv_layout(numbers, side)).count) continue;
    print_text(p, "<raw ");
    hlo_print_fields(p, conv_fields, numbers);
    return;
  }
  print_text(p, "<");
  print_layouts(p, numbers);
  print_text(p, ">");
}

TERM(stablehlo, conv, .parse = parse_conv, .print = print_conv);

bool hlo_parse_conv_dims(Parser *p, OpState *state, const Directive *directive) {
  struct Term numbers = {.kind = ATTR_DIALECT, .def = &stablehlo_conv_term, .variant = p->is_twin};
  return parse_layouts(p, &numbers) && (state->props[directive->slots[0]->index] = intern(p->ctx, &numbers));
}

void hlo_print_conv_dims(Printer *p, Op *op, const Directive *directive) {
  print_layouts(p, op->props[directive->slots[0]->index]);
}

// In the order of the directive's arguments.
static const char *const window_keys[] = {"stride", "pad", "lhs_dilate", "rhs_dilate", "reverse"};
enum { KEY_PAD = 1, KEY_REVERSE = 4 };

static bool parse_window_item(Parser *p, uint32_t key, Ints *values) {
  const char *start = p->at;
  uint32_t before = values->count;
  int64_t value = take(p, "true");
  if (key == KEY_PAD && !value)
    return parse_bracketed_ints(p, values) && (values->count == before + 2 || parse_error(p, start, "expected a pair"));
  if (!value && !take(p, "false") && !parse_int(p, &value)) return false;
  PUSH(p->ctx, *values, key == KEY_REVERSE ? value != 0 : value);
  return key != KEY_PAD || parse_error(p, start, "expected a pair");
}

bool hlo_parse_window(Parser *p, OpState *state, const Directive *directive) {
  Context *ctx = p->ctx;
  while (peek_word(p).size) {
    uint32_t key = 0;
    while (key < directive->count && (state->props[directive->slots[key]->index] || !take(p, window_keys[key]))) key++;
    if (key == directive->count) return parse_error(p, p->at, "unexpected or repeated window key '%S'", peek_word(p));
    Ints values = {0};
    if (!expect(p, "=") || !expect(p, "[")) return false;
    for (bool more = !at_token(p, "]"); more; more = take(p, ","))
      if (!parse_window_item(p, key, &values)) return false;
    if (!expect(p, "]")) return false;
    Type element = int_type(ctx, key == KEY_REVERSE ? 1 : 64);
    state->props[directive->slots[key]->index] =
        key == KEY_PAD ? dense_ints_attr(ctx, tensor_type(ctx, INTS(values.count / 2, 2), element, NULL), values)
                       : hlo_list_attr(ctx, element, values, p->is_twin);
    if (!take(p, ",")) break;
  }
  return true;
}

void hlo_print_window(Printer *p, Op *op, const Directive *directive) {
  for (uint32_t key = 0, shown = 0; key < directive->count; key++) {
    Attr attr = op->props[directive->slots[key]->index];
    if (!attr) continue;
    Ints values = attr_ints(p->ctx, attr);
    print_separator(p, shown++);
    print(p, "%s = [", window_keys[key]);
    for (uint32_t i = 0; i < values.count; i += key == KEY_PAD ? 2 : 1) {
      print_separator(p, i);
      if (key == KEY_PAD) print_bracketed_ints(p, SLICE(values, i, 2));
      else if (key == KEY_REVERSE && !op->info->is_twin) print_text(p, values.items[i] ? "true" : "false");
      else print(p, "%D", values.items[i]);
    }
    print_text(p, "]");
  }
}
