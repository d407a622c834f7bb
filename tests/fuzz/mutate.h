// Changes MLIR text so that it still parses, which changed bytes seldom do: the aim is to reach verifiers, folds and
// the interpreter. Most mutations suit any text; those of an op's operands need its generic form.
#pragma once

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TEXT = 1 << 16, MOST_ITEMS = 64, MOST_PIECE = 512 };

typedef struct {
  int start, end;
} Range;

typedef struct {
  char text[MOST_TEXT]; // ends with a zero byte
  int size;
  unsigned seed;
} Draft;

#define ANY_OF(draft, choices) ((choices)[below(draft, sizeof(choices) / sizeof *(choices))])

// clang-format off
static const char *const numbers[] = {
    "0", "0", "1", "1", "2", "3", "4", "-1", "-1", "-2", "7", "8", "32", "63", "64", "65", "255", "65536", "2147483647",
    "-2147483648", "4294967296", "1000000000000", "4611686018427387904", "9223372036854775807", "-9223372036854775807",
    "-9223372036854775808"};
static const char *const dimensions[] = {
    "", "", "0x", "1x", "1x", "2x", "3x", "4x", "?x", "?x", "*x", "[4]x", "1x1x", "4294967296x", "9223372036854775807x"};
static const char *const scalars[] = {
    "i0", "i1", "i4", "i8", "i16", "i32", "i48", "i64", "i65", "i128", "i300", "ui8", "ui64", "si32", "index", "f16",
    "bf16", "f32", "f64", "f80", "f128", "tf32", "f8E4M3FN", "f8E8M0FNU", "f4E2M1FN", "complex<f32>", "complex<f16>",
    "complex<i8>", "vector<2xf32>", "!x.t", "!quant.uniform<i8:f32, 0.5:1>"};
static const char *const types[] = {
    "i1", "i32", "index", "f32", "none", "tuple<>", "tuple<tensor<f32>>", "tensor<f32>", "tensor<i1>", "tensor<i32>",
    "tensor<*xf32>", "tensor<0xi64>", "tensor<?xindex>", "vector<f32>", "vector<2xi1>", "vector<[2]xf32>", "memref<f32>",
    "memref<*xf32>", "memref<2xf32, strided<[?], offset: ?>>", "memref<4xf32, affine_map<(d0) -> (d0 mod 2)>>",
    "!tosa.shape<0>", "!stablehlo.token"};
static const char *const attributes[] = {
    "unit", "true", "0", "-1 : i32", "1.0 : f32", "\"\"", "@main", "[]", "[[]]", "[0]", "{}", "i32", "array<i64>",
    "array<i32: 0>", "array<i64: -1>", "dense<> : tensor<0xi64>", "dense<1> : tensor<i64>",
    "dense<0> : tensor<1000000000000xi64>", "dense_resource<r> : tensor<2xi64>", "affine_map<() -> ()>",
    "affine_map<(d0)[s0] -> (d0 floordiv s0)>"};
static const char *const containers[] = {"tensor", "vector", "memref"};
// clang-format on

static int below(Draft *draft, int bound) { return bound > 0 ? rand_r(&draft->seed) % bound : 0; }
static bool is_word(char c) { return isalnum((unsigned char)c) || c == '_' || c == '.'; }

// Valid until the enclosing block ends.
#define COPY(draft, range) copy_into((char[MOST_PIECE]){0}, draft, range)
static char *copy_into(char *piece, const Draft *draft, Range range) {
  snprintf(piece, MOST_PIECE, "%.*s", range.end - range.start, draft->text + range.start);
  return piece;
}

static void replace(Draft *draft, Range range, const char *piece) {
  int size = (int)strlen(piece), growth = size - (range.end - range.start);
  if (draft->size + growth >= MOST_TEXT) return;
  memmove(draft->text + range.end + growth, draft->text + range.end, draft->size - range.end + 1);
  memcpy(draft->text + range.start, piece, size);
  draft->size += growth;
}

// Changing every occurrence keeps definitions and uses in step.
static void replace_all(Draft *draft, Range range, const char *piece) {
  const char *old = COPY(draft, range);
  int size = (int)strlen(old);
  for (int at = draft->size - size; size && at >= 0; at--)
    if (draft->text[at] == *old && strncmp(draft->text + at, old, size) == 0) {
      replace(draft, (Range){at, at + size}, piece);
      at -= size - 1;
    }
}

// The comma or closing bracket that ends the list item at `at`.
static int item_end(const Draft *draft, int at) {
  for (int depth = 0; at < draft->size; at++) {
    char c = draft->text[at];
    if (c == '-' && draft->text[at + 1] == '>') at++;
    else if (strchr("([{<", c)) depth++;
    else if (strchr(")]}>", c) ? depth-- == 0 : c == ',' && !depth) break;
  }
  return at;
}

// There is always one item, which may be empty.
static int list_items(const Draft *draft, int opening, Range *items) {
  for (int count = 0, at = opening;; count++) {
    items[count] = (Range){at + 1, item_end(draft, at + 1)};
    at = items[count].end;
    if (draft->text[at] != ',' || count + 1 == MOST_ITEMS) return count + 1;
  }
}

static int after_list(const Draft *draft, int at) {
  do at = item_end(draft, at + 1);
  while (draft->text[at] == ',');
  return at + (at < draft->size);
}

// The line break before `at`, or 0.
static int line_start(const Draft *draft, int at) {
  while (at && draft->text[at] != '\n') at--;
  return at;
}

// Each gives the end of such a thing if one starts at `at`, else 0.
typedef int Finder(const Draft *draft, int at);

static int word_at(const Draft *draft, int at) {
  if (!is_word(draft->text[at]) || (at && is_word(draft->text[at - 1]))) return 0;
  while (is_word(draft->text[at])) at++;
  return at;
}

static int number_at(const Draft *draft, int at) {
  if (!at || !strchr(" [<(", draft->text[at - 1])) return 0;
  int first = at + (draft->text[at] == '-'), end = first + (int)strspn(draft->text + first, "0123456789");
  return end > first && draft->text[end] != 'x' ? end : 0;
}

static int dimension_at(const Draft *draft, int at) {
  if (!at || !strchr("x<", draft->text[at - 1])) return 0;
  int end = at + (int)strspn(draft->text + at, "0123456789?*[]");
  return end > at && draft->text[end] == 'x' ? end + 1 : 0;
}

static int scalar_at(const Draft *draft, int at) {
  const char *text = draft->text + at;
  if (!at || !strchr("x< (", text[-1])) return 0;
  if (strncmp(text, "index", 5) == 0) return at + 5;
  int prefix = (int)strspn(text, "biuf"), end = at + prefix;
  if (!prefix || !isdigit((unsigned char)text[prefix])) return 0;
  while (is_word(draft->text[end])) end++;
  return end;
}

static int shaped_at(const Draft *draft, int at) {
  for (int i = 0; i < 3; i++)
    if (draft->text[at] == *containers[i] && strncmp(draft->text + at, containers[i], 6) == 0 &&
        draft->text[at + 6] == '<')
      return after_list(draft, at + 6);
  return 0;
}

static int value_at(const Draft *draft, int at) { return draft->text[at] == '%' ? word_at(draft, at + 1) : 0; }
static int list_at(const Draft *draft, int at) { return strchr("([{<", draft->text[at]) ? at + 1 : 0; }
static int attribute_at(const Draft *draft, int at) {
  bool follows_name = at > 2 && strncmp(draft->text + at - 2, "= ", 2) == 0 && draft->text[at] != '"';
  return follows_name ? item_end(draft, at) : 0;
}
static int operands_at(const Draft *draft, int at) {
  return at && draft->text[at] == '(' && draft->text[at - 1] == '"' ? at + 1 : 0;
}
static int line_at(const Draft *draft, int at) {
  const char *end = !at || draft->text[at - 1] == '\n' ? strchr(draft->text + at, '\n') : NULL;
  return end ? (int)(end - draft->text) + 1 : 0;
}

// Any one of those in `within`; empty if there is none.
static Range find_in(Draft *draft, Range within, Finder *finder) {
  Range found = {0};
  for (int at = within.start, count = 0, end; at < within.end; at++)
    if ((end = finder(draft, at)) && !below(draft, ++count)) found = (Range){at, end};
  return found;
}
static Range find(Draft *draft, Finder *finder) { return find_in(draft, (Range){0, draft->size}, finder); }

static void change(Draft *draft, Finder *finder, const char *piece, bool everywhere) {
  Range range = find(draft, finder);
  if (range.end) (everywhere ? replace_all : replace)(draft, range, piece);
}

static void vary_type(Draft *draft, char *type) {
  static Draft part;
  part.size = snprintf(part.text, MOST_TEXT, " %s", type);
  part.seed = rand_r(&draft->seed);
  int kind = below(draft, 8), opening = (int)strcspn(part.text, "<");
  if (kind < 3) change(&part, dimension_at, ANY_OF(draft, dimensions), false);
  else if (kind < 5) change(&part, scalar_at, ANY_OF(draft, scalars), false);
  else if (kind == 7 || opening == part.size) replace(&part, (Range){1, part.size}, ANY_OF(draft, types));
  else if (kind == 5) replace(&part, (Range){opening + 1, opening + 1}, ANY_OF(draft, dimensions));
  else replace(&part, (Range){1, opening}, ANY_OF(draft, containers));
  copy_into(type, &part, (Range){1, part.size});
}

static void change_type(Draft *draft) {
  Range range = find(draft, shaped_at);
  char *type = COPY(draft, range);
  vary_type(draft, type);
  if (range.end) (below(draft, 8) ? replace_all : replace)(draft, range, type);
}

static int result_at(const Draft *draft, int at) {
  return at > 3 && strncmp(draft->text + at - 3, "-> ", 3) == 0 ? shaped_at(draft, at) : 0;
}

// Changes a type only where it is a result or is returned.
static void change_result(Draft *draft) {
  const char *old = COPY(draft, find(draft, result_at));
  int size = (int)strlen(old);
  char *type = strcpy((char[MOST_PIECE]){0}, old);
  vary_type(draft, type);
  for (int at = draft->size - size; size && at > 4; at--) {
    if (strncmp(draft->text + at, old, size) != 0) continue;
    int line = line_start(draft, at);
    if (memchr(draft->text + at - 3, '>', 2) ||
        strncmp(draft->text + line + strspn(draft->text + line, " \n"), "return", 6) == 0)
      replace(draft, (Range){at, at + size}, type);
  }
}

static void drop_item(Draft *draft, const Range *items, int count, int index) {
  replace(draft, (Range){items[index].start - (index > 0), items[index].end + (!index && count > 1)}, "");
}

static void repeat_item(Draft *draft, Range item) {
  const char *text = COPY(draft, item);
  replace(draft, (Range){item.start, item.start}, ",");
  replace(draft, (Range){item.start, item.start}, text);
}

// Properties, regions, block arguments, array items and so on.
static void change_list(Draft *draft) {
  Range list = find(draft, list_at), items[MOST_ITEMS];
  if (!list.end) return;
  int count = list_items(draft, list.start, items), index = below(draft, count), kind = below(draft, 6);
  if (kind < 2) drop_item(draft, items, count, index);
  else if (kind < 4) repeat_item(draft, items[index]);
  else if (kind == 4) replace(draft, items[index], COPY(draft, items[below(draft, count)]));
  else replace(draft, (Range){items[0].start, items[count - 1].end}, "");
}

// Defines a new value, on the line before the op or as an argument of @main, and passes it as an operand.
static void give_new_operand(Draft *draft, Range operand, Range type_range) {
  char *type = COPY(draft, type_range), name[16], line[3 * MOST_PIECE];
  if (below(draft, 2)) vary_type(draft, type);
  snprintf(name, sizeof name, "%%new%d", below(draft, 1000));
  bool is_shaped = strchr(type, '<'), is_float = strpbrk(type, "f");
  bool is_constant = !strstr(type, "memref") && !strpbrk(type, "?*!");
  if (!is_constant || !below(draft, 8)) snprintf(line, sizeof line, "\n%s = ub.poison : %s", name, type);
  else
    snprintf(line, sizeof line, "\n%s = \"arith.constant\"() <{value = %s%s%s%s : %s}> : () -> %s", name,
             is_shaped ? "dense<" : "", ANY_OF(draft, numbers), is_float ? ".0" : "", is_shaped ? ">" : "", type, type);
  replace(draft, type_range, type);
  replace(draft, operand, name);
  int at = line_start(draft, operand.start);
  const char *entry = strstr(draft->text, "@main(");
  if (entry && (!is_constant || !below(draft, 4))) {
    at = (int)(entry - draft->text) + 6;
    snprintf(line, sizeof line, "%s: %s%s", name, type, draft->text[at] == ')' ? "" : ", ");
  }
  replace(draft, (Range){at, at}, line);
}

// Changes an operand together with its type.
static void change_operands(Draft *draft) {
  Range list = find(draft, operands_at), operands[MOST_ITEMS], their_types[MOST_ITEMS];
  int at = list.start;
  while (at < draft->size && draft->text[at] != ':') at = list_at(draft, at) ? after_list(draft, at) : at + 1;
  if (!list.end || strncmp(draft->text + at, ": (", 3) != 0) return;
  int count = list_items(draft, list.start, operands), index = below(draft, count), kind = below(draft, 6);
  if (list_items(draft, at + 2, their_types) != count) return;
  if (kind == 0) {
    drop_item(draft, their_types, count, index);
    drop_item(draft, operands, count, index);
  } else if (kind == 1) {
    repeat_item(draft, their_types[index]);
    repeat_item(draft, operands[index]);
  } else {
    give_new_operand(draft, operands[index], their_types[index]);
  }
}

// Puts one such thing in the place of another.
static void borrow(Draft *draft, Finder *finder) { change(draft, finder, COPY(draft, find(draft, finder)), false); }

static void mutate(Draft *draft) {
  switch (below(draft, 24)) {
  case 0 ... 4: change(draft, number_at, ANY_OF(draft, numbers), false); break;
  case 5 ... 7: change_type(draft); break;
  case 8 ... 10: change_operands(draft); break;
  case 11 ... 14: change_list(draft); break;
  case 15: change(draft, scalar_at, ANY_OF(draft, scalars), true); break;
  case 16: change(draft, attribute_at, ANY_OF(draft, attributes), false); break;
  case 17: change(draft, line_at, "", false); break;
  case 20 ... 21: change_result(draft); break;
  case 22 ... 23: change(draft, dimension_at, ANY_OF(draft, dimensions), true); break;
  case 18: borrow(draft, value_at); break;
  default: borrow(draft, below(draft, 2) ? word_at : line_at);
  }
}
