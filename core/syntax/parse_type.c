#include "ir/affine.h"
#include "syntax/scan.h"

static bool parse_plain_type(Parser *p, Type *type);

bool parse_types(Parser *p, Terms *types) {
  do {
    Type type;
    if (!parse_type(p, &type)) return false;
    PUSH(p->ctx, *types, type);
  } while (take_char(p, ','));
  return true;
}

static bool parse_parenthesized_types(Parser *p, Terms *types) {
  return expect(p, "(") && (take_char(p, ')') || (parse_types(p, types) && expect(p, ")")));
}

static bool parse_result_types(Parser *p, Terms *types) {
  if (*p->at == '(') return parse_parenthesized_types(p, types);
  Type type;
  if (!parse_plain_type(p, &type)) return false;
  PUSH(p->ctx, *types, type);
  return true;
}

bool parse_optional_arrow_types(Parser *p, Terms *types) { return !take(p, "->") || parse_result_types(p, types); }

bool parse_functional(Parser *p, Terms *inputs, Terms *results) {
  const char *start = p->at;
  Type other;
  if (*start != '(') return parse_type(p, &other) && parse_error(p, start, "expected function type");
  return parse_parenthesized_types(p, inputs) && expect(p, "->") && parse_result_types(p, results);
}

bool parse_function_type(Parser *p, Type *type) {
  Terms inputs = {0}, results = {0};
  if (!enter_nesting(p) || !parse_functional(p, &inputs, &results)) return false;
  p->depth--;
  *type = function_type(p->ctx, inputs, results);
  return check_term_size(p, *type);
}

// Not scan_number, since "0xf32" is a size of 0.
static bool parse_size(Parser *p, int64_t *size) {
  const char *at = p->at;
  if (!is_digit(*at)) return parse_error(p, at, "invalid dimension");
  for (*size = 0; is_digit(*at); at++)
    if (!checked_mul(*size, 10, size) || !checked_add(*size, *at - '0', size))
      return parse_error(p, p->at, "invalid dimension");
  advance(p, at);
  return true;
}

static bool end_dimension(Parser *p, Ints *shape, int64_t size) {
  if (shape->count == MAX_RANK)
    return limit_error(p->ctx, location_at(p, p->at), "rank is above the limit of %d", MAX_RANK);
  PUSH(p->ctx, *shape, size);
  return take_char(p, 'x') || expected(p, "'x' in dimension list");
}

bool parse_dimensions(Parser *p, Ints *shape) {
  while (is_digit(*p->at) || *p->at == '?') {
    int64_t size = DYNAMIC;
    if ((!take_char(p, '?') && !parse_size(p, &size)) || !end_dimension(p, shape, size)) return false;
  }
  return true;
}

static bool is_foreign(Type type) { return type->kind == TYPE_DIALECT || type->kind == TYPE_OPAQUE; }

static bool parse_vector(Parser *p, const char *start, Type *type) {
  Ints shape = {0};
  uint64_t scalable = 0;
  while (is_digit(*p->at) || *p->at == '[') {
    bool is_scalable = take_char(p, '[');
    int64_t size;
    if (!parse_size(p, &size) || (is_scalable && !expect(p, "]")) || !end_dimension(p, &shape, size)) return false;
    if (size == 0) return parse_error(p, start, "vector types must have positive constant sizes but got 0");
    scalable |= (uint64_t)is_scalable << (shape.count - 1);
  }
  Type element;
  if (!parse_type(p, &element)) return false;
  if (!is_scalar_number(element) && element->kind != TYPE_OPAQUE)
    return parse_error(p, start, "vector elements must be integers, indices or floats, but got '%T'", element);
  *type = vector_type(p->ctx, shape, element, scalable);
  return true;
}

static bool parse_shape_and_element(Parser *p, bool *is_unranked, Ints *shape, Type *element) {
  *is_unranked = take_char(p, '*');
  return (*is_unranked ? take_char(p, 'x') || expected(p, "'x' in dimension list") : parse_dimensions(p, shape)) &&
         parse_type(p, element);
}

static bool is_tensor_element(Type type) {
  return is_scalar_number(type) || is_complex(type) || is_vector(type) || is_foreign(type);
}

static bool parse_tensor(Parser *p, const char *start, Type *type) {
  bool is_unranked;
  Ints shape = {0};
  Type element;
  Attr encoding = NULL;
  if (!parse_shape_and_element(p, &is_unranked, &shape, &element)) return false;
  if (take_char(p, ',') && *p->at != '>' && !parse_attr(p, &encoding)) return false;
  if (!is_tensor_element(element)) return parse_error(p, start, "invalid tensor element type '%T'", element);
  if (is_unranked && encoding) return parse_error(p, start, "cannot apply encoding to unranked tensor");
  const TermDef *def = encoding ? encoding->def : NULL;
  const char *fault = def && def->encoding_fault ? def->encoding_fault(encoding, shape) : NULL;
  if (fault) return parse_error(p, start, "%s", fault);
  *type = is_unranked ? unranked_tensor_type(p->ctx, element) : tensor_type(p->ctx, shape, element, encoding);
  return true;
}

static bool parse_memref(Parser *p, const char *start, Type *type) {
  bool is_unranked;
  Ints shape = {0};
  Type element;
  Attr layout = NULL, space = NULL, attr;
  if (!parse_shape_and_element(p, &is_unranked, &shape, &element)) return false;
  if (!is_tensor_element(element) && !is_memref(element)) return parse_error(p, start, "invalid memref element type");
  while (take_char(p, ',')) {
    if (!parse_attr(p, &attr)) return false;
    bool is_layout = attr->kind == ATTR_AFFINE_MAP || attr->kind == ATTR_STRIDED;
    if (space) return parse_error(p, start, "expected memory space to be last attribute in memref type");
    if (is_layout && is_unranked) return parse_error(p, start, "cannot have affine map for unranked memref type");
    *(is_layout ? &layout : &space) = attr;
  }
  if (layout && (layout->kind == ATTR_STRIDED ? term_ints(layout).count : map_dim_count(layout)) != shape.count)
    return parse_error(p, start, "memref layout mismatch: the layout '%T' does not have rank %d", layout, shape.count);
  if (space && space->kind != ATTR_INTEGER && space->kind != ATTR_STRING && space->kind != ATTR_DICTIONARY &&
      space->kind != ATTR_DIALECT && space->kind != ATTR_OPAQUE)
    return parse_error(p, start, "unsupported memory space Attribute");
  *type =
      is_unranked ? unranked_memref_type(p->ctx, element, space) : memref_type(p->ctx, shape, element, layout, space);
  return true;
}

static bool parse_complex(Parser *p, const char *start, Type *type) {
  Type part;
  if (!parse_type(p, &part)) return false;
  if (!is_integer(part) && !is_float(part)) return parse_error(p, start, "invalid element type for complex");
  *type = complex_type(p->ctx, part);
  return true;
}

static bool parse_tuple(Parser *p, const char *start, Type *type) {
  Terms members = {0};
  if (*p->at != '>' && !parse_types(p, &members)) return false;
  *type = tuple_type(p->ctx, members);
  return true;
}

typedef bool ContainerParser(Parser *p, const char *start, Type *type);

static ContainerParser *container_named(Str word) {
  if (str_is(word, "tensor")) return parse_tensor;
  if (str_is(word, "memref")) return parse_memref;
  if (str_is(word, "vector")) return parse_vector;
  if (str_is(word, "complex")) return parse_complex;
  return str_is(word, "tuple") ? parse_tuple : NULL;
}

bool at_type(const Parser *p) {
  Str word = peek_word(p);
  return *p->at == '(' || *p->at == '!' || container_named(word) || scalar_type_named(p->ctx, word) ||
         str_is(word, "none");
}

static bool parse_container(Parser *p, Str word, Type *type) {
  ContainerParser *parse_inside = container_named(word);
  if (!parse_inside) {
    if (word.size > 8 && is_digit(word.data[word.size - 1]) && is_digit(word.data[2]))
      return parse_error(p, p->at, "integer bitwidth is limited to %d bits", MAX_INTEGER_WIDTH);
    *type = none_type(p->ctx);
    return take(p, "none") || expected(p, "non-function type");
  }
  advance(p, word.data + word.size);
  if (!enter_nesting(p) || !expect(p, "<") || !parse_inside(p, word.data, type) || !expect(p, ">")) return false;
  p->depth--;
  return check_term_size(p, *type);
}

static bool parse_plain_type(Parser *p, Type *type) {
  if (*p->at == '!') return parse_extended_term(p, type);
  Str word = peek_word(p);
  if (word.data[word.size] != '<' && (*type = scalar_type_named(p->ctx, word))) {
    advance(p, word.data + word.size);
    return true;
  }
  Str spelling = bracketed_spelling(p, word);
  return take_known_term(p, spelling, type) || (parse_container(p, word, type) && remember_term(p, spelling, *type));
}

bool parse_type(Parser *p, Type *type) {
  return *p->at == '(' ? parse_function_type(p, type) : parse_plain_type(p, type);
}
