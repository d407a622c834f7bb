// Dense, sparse and resource constants. A literal's type follows it, so the literal is skipped, the type read, and the
// literal then read straight into its final buffer.
#include "ir/packed.h"
#include "syntax/scan.h"

typedef struct {
  Parser *p;
  Type element;
  uint32_t stride; // 0 for strings
  Text bytes;
  Terms strings;
  int64_t shape[MAX_RANK];
  uint32_t rank; // 0 until the first element or empty list fixes it
} Literal;

static bool parse_element(Literal *literal) {
  Parser *p = literal->p;
  if (!literal->stride) {
    Str text;
    if (!parse_string(p, &text)) return false;
    PUSH(p->ctx, literal->strings, string_attr(p->ctx, text));
    return true;
  }
  if (literal->bytes.size >= MAX_TENSOR_BYTES)
    return limit_error(p->ctx, location_at(p, p->at), "a constant is limited to %d bytes", MAX_TENSOR_BYTES);
  char *stored = text_reserve(&literal->bytes, literal->stride + 1);
  literal->bytes.size += literal->stride;
  if (!is_complex(literal->element)) return parse_scalar(p, literal->element, stored);
  Type part = literal->element->type;
  return expect(p, "(") && parse_scalar(p, part, stored) && expect(p, ",") &&
         parse_scalar(p, part, stored + literal->stride / 2) && expect(p, ")");
}

static bool uneven(Parser *p) {
  return parse_error(p, p->at, "tensor literal is invalid; ranks are not consistent between elements");
}

static bool parse_list(Literal *literal, uint32_t depth) {
  Parser *p = literal->p;
  if (depth == MAX_RANK) return limit_error(p->ctx, location_at(p, p->at), "rank is above the limit of %d", MAX_RANK);
  bool is_first = !literal->rank;
  advance(p, p->at + 1);
  bool is_innermost = *p->at != '[';
  if (is_innermost && is_first) literal->rank = depth + 1;
  if (literal->rank && is_innermost != (depth + 1 == literal->rank)) return uneven(p);
  int64_t count = 0;
  if (*p->at != ']') do {
      if ((*p->at != '[') != is_innermost) return uneven(p);
      if (!(is_innermost ? parse_element(literal) : parse_list(literal, depth + 1))) return false;
      count++;
    } while (take_char(p, ','));
  if (is_first) literal->shape[depth] = count;
  return (literal->shape[depth] == count || uneven(p)) && expect(p, "]");
}

static bool parse_hex_literal(Parser *p, Type type, Attr *attr) {
  Context *ctx = p->ctx;
  const char *start = p->at;
  uint8_t *packed;
  uint32_t size;
  if (!parse_hex_string(p, &packed, &size)) return false;
  Type element = type->type;
  int64_t count = element_count(type);
  bool is_bits = is_integer(element) && type_width(element) == 1;
  bool is_one =
      size == packed_size(element, 1, true) && (!is_bits || count == 1 || packed[0] == 0 || packed[0] == 0xFF);
  if (!is_one && (count < 0 || count > 8ll * size || size != packed_size(element, count, true)))
    return parse_error(p, start, "elements hex data size is invalid for provided type: '%T'", type);
  if (is_one) count = 1;
  void *stored = packed;
  if (!is_packed_as_stored(element)) {
    stored = heap_alloc(&ctx->memory, count * element_size(element) + 1);
    unpack_elements(element, packed, count, true, stored);
    heap_free(&ctx->memory, packed);
  }
  *attr = is_one ? splat_attr(ctx, type, stored) : dense_attr_adopting(ctx, type, stored);
  if (is_one) heap_free(&ctx->memory, stored);
  return true;
}

static Attr dense_strings(Context *ctx, Type type, Terms strings) {
  bool is_uniform =
      strings.count && terms_equal(SLICE(strings, 0, strings.count - 1), SLICE(strings, 1, strings.count - 1));
  struct Term attr = {.kind = ATTR_DENSE_STRINGS,
                      .variant = is_uniform,
                      .type = type,
                      .items = strings.items,
                      .count = is_uniform ? 1 : strings.count};
  return intern(ctx, &attr);
}

// With a `type` that is unranked, the constant takes the literal's own shape, or `lone_shape` for a single element.
static bool parse_literal(Parser *p, Type type, Ints lone_shape, const char *type_at, Attr *attr) {
  Context *ctx = p->ctx;
  Literal literal;
  literal.p = p;
  literal.element = type->type;
  literal.stride = element_size(type->type);
  literal.bytes = (Text){.memory = &ctx->memory};
  literal.strings = (Terms){0};
  literal.rank = 0;
  bool is_list = *p->at == '[', is_empty = *p->at == '>';
  if (!is_list && !is_ranked(type)) type = with_shape(ctx, type, lone_shape);
  if (*p->at == '"' && literal.stride) return parse_hex_literal(p, type, attr);
  if (is_empty && element_count(type) != 0)
    return parse_error(p, type_at, "parsed zero elements, but type ('%T') expected at least 1", type);
  if (!is_empty && !(is_list ? parse_list(&literal, 0) : parse_element(&literal))) return false;
  Ints shape = {literal.shape, literal.rank, 0};
  if (!is_ranked(type)) type = with_shape(ctx, type, shape);
  if (is_list && !ints_equal(shape, type_shape(type)))
    return parse_error(p, type_at, "inferred shape of elements literal (%T) does not match type '%T'",
                       int_array_attr(ctx, shape), type);
  if (!literal.stride) {
    *attr = dense_strings(ctx, type, literal.strings);
  } else if (is_list || is_empty) {
    *attr = dense_attr_adopting(ctx, type, heap_resize(&ctx->memory, literal.bytes.data, literal.bytes.size + 1));
  } else {
    *attr = splat_attr(ctx, type, literal.bytes.data);
    text_free(&literal.bytes);
  }
  return true;
}

static bool parse_literal_type(Parser *p, Type *type) {
  const char *start = p->at;
  if (!*type && !parse_colon_type(p, type)) return false;
  if (!is_shaped(*type)) return parse_error(p, start, "elements literal must be a shaped type");
  if (!has_static_shape(*type)) return parse_error(p, start, "elements literal type must have static shape");
  Type element = (*type)->type;
  return check_constant_width(p, start, is_complex(element) ? element->type : element);
}

// Stops at the closing '>', or where the literal goes wrong.
static const char *literal_end(const Parser *p) {
  const char *at = p->at;
  if (at[0] == '"' && at[1] == '0' && at[2] == 'x') {
    const char *quote = memchr(at + 1, '"', p->end - at - 1);
    if (quote && quote[-1] != '\\') at = quote + 1;
  }
  for (;;) {
    at = find_any(at, p->end, '>', '"', '/');
    if (*at == '"' && string_end(at)) at = string_end(at) + 1;
    else if (*at == '/' && at[1] == '/') at = find_any(at, p->end, '\n', '\r', '\r');
    else return at;
  }
}

typedef struct {
  const char *literal, *type, *end;
} Places;

static bool skip_to_type(Parser *p, Type *type, Places *places) {
  if (!expect(p, "<")) return false;
  places->literal = p->at;
  const char *close = literal_end(p);
  if (*close != '>') return parse_error(p, p->at, "expected '>' after the elements literal");
  advance(p, close + 1);
  places->type = p->at;
  if (!parse_literal_type(p, type)) return false;
  places->end = p->previous_end;
  p->at = p->previous_end = places->literal;
  return true;
}

static bool resume_after_type(Parser *p, const Places *places) {
  if (!expect(p, ">")) return false;
  advance(p, places->end);
  return true;
}

bool parse_dense(Parser *p, Type type, Attr *attr) {
  Places places;
  return skip_to_type(p, &type, &places) && parse_literal(p, type, (Ints){0}, places.type, attr) &&
         resume_after_type(p, &places);
}

static bool check_sparse(Parser *p, const char *at, Type type, Attr indices, Attr values) {
  Ints index_shape = type_shape(indices->type), shape = type_shape(type);
  bool is_matrix = index_shape.count == 2 && index_shape.items[1] == shape.count;
  if (type_rank(values->type) != 1 || !(is_matrix || (index_shape.count == 1 && shape.count == 1)) ||
      index_shape.items[0] != type_dim(values->type, 0))
    return parse_error(p, at, "sparse indices '%T' and values '%T' do not fit type '%T'", indices->type, values->type,
                       type);
  Ints flat = attr_ints(p->ctx, indices);
  for (uint32_t i = 0; i < flat.count; i++)
    if (flat.items[i] < 0 || flat.items[i] >= shape.items[i % shape.count])
      return parse_error(p, at, "sparse index #%d is not contained within the value shape", i / shape.count);
  return true;
}

bool parse_sparse(Parser *p, Type type, Attr *attr) {
  Context *ctx = p->ctx;
  Places places;
  Attr parts[2];
  if (!skip_to_type(p, &type, &places)) return false;
  bool is_empty = *p->at == '>';
  Type index_type = unranked_tensor_type(ctx, int_type(ctx, 64)), value_type = unranked_tensor_type(ctx, type->type);
  if (!parse_literal(p, index_type, INTS(!is_empty, type_rank(type)), places.type, &parts[0]) ||
      (!is_empty && !expect(p, ",")) ||
      !parse_literal(p, value_type, INTS(type_dim(parts[0]->type, 0)), places.type, &parts[1]) ||
      !check_sparse(p, places.literal, type, parts[0], parts[1]))
    return false;
  *attr = intern(ctx, &(struct Term){.kind = ATTR_SPARSE, .type = type, .items = parts, .count = 2});
  return resume_after_type(p, &places);
}

bool parse_dense_resource(Parser *p, Type type, Attr *attr) {
  Str name;
  if (!expect(p, "<") || !parse_word_or_string(p, &name) || !expect(p, ">")) return false;
  const char *start = p->at;
  if (!type && !parse_colon_type(p, &type)) return false;
  if (!is_shaped(type)) return parse_error(p, start, "`dense_resource` expected a shaped type");
  *attr =
      intern(p->ctx, &(struct Term){.kind = ATTR_DENSE_RESOURCE, .type = type, .data = name.data, .size = name.size});
  return true;
}

bool parse_dense_array(Parser *p, Attr *attr) {
  Context *ctx = p->ctx;
  Type element;
  if (!expect(p, "<")) return false;
  const char *start = p->at;
  if (!parse_type(p, &element) || !check_constant_width(p, start, element)) return false;
  if (!is_integer(element) && !is_float(element))
    return parse_error(p, start, "expected integer or float type, got '%T'", element);
  if (type_width(element) % 8 && type_width(element) != 1)
    return parse_error(p, start, "element type bitwidth must be a multiple of 8");
  bool is_widened = is_integer(element) && type_width(element) <= 64;
  uint32_t stride = is_widened ? 8 : element_size(element), count = 0;
  Text bytes = {.memory = &ctx->memory};
  if (take_char(p, ':')) do {
      char *stored = text_reserve(&bytes, stride);
      if (!parse_scalar(p, element, stored)) return false;
      if (is_widened) *(int64_t *)stored = load_int(element, stored);
      bytes.size += stride;
      count++;
    } while (take_char(p, ','));
  struct Term array = {
      .kind = ATTR_DENSE_ARRAY, .type = element, .data = bytes.data, .size = bytes.size, .number = count};
  *attr = intern(ctx, &array);
  text_free(&bytes);
  return expect(p, ">");
}
