// The .tosa schema, versions 1.0 and 1.1, as the reader and the writer share it.
#pragma once

#include "dialects/tosa/tosa.h"
#include "tosa_file/flatbuffer.h"

// The fields of each table, in order. A union takes two: its kind and its value.
enum { GRAPH_VERSION, GRAPH_REGIONS_FIELD };
enum { VERSION_MAJOR, VERSION_MINOR, VERSION_PATCH, VERSION_DRAFT };
enum { REGION_NAME, REGION_BLOCKS };
enum { BLOCK_NAME, BLOCK_OPERATORS, BLOCK_TENSORS, BLOCK_INPUTS, BLOCK_OUTPUTS, BLOCK_SHAPES };
enum { OPERATOR_CODE, OPERATOR_ATTRIBUTE_KIND, OPERATOR_ATTRIBUTE, OPERATOR_INPUTS, OPERATOR_OUTPUTS };
enum {
  TENSOR_NAME,
  TENSOR_SHAPE,
  TENSOR_TYPE,
  TENSOR_DATA,
  TENSOR_IS_VARIABLE,
  TENSOR_IS_UNRANKED,
  TENSOR_VARIABLE_NAME,
  TENSOR_OFFSET,
  TENSOR_SIZE
};
enum { SHAPE_NAME, SHAPE_RANK, SHAPE_DATA };

typedef enum {
  FIELD_INT,
  FIELD_BOOL,
  FIELD_OPTIONAL_BOOL, // false is no property
  FIELD_ENUM,          // numbered alike in the file and in the dialect
  FIELD_TYPE,
  FIELD_I64S, // [int32] in the file, as is the next
  FIELD_I32S,
  FIELD_ELEMENT, // the bytes of one element of the result
  FIELD_STRING,
  FIELD_GRAPH, // the name of the region that holds the op's region of the same index
} FieldKind;

// A field of an operator's attribute table, and the property that it holds.
typedef struct {
  const char *property;
  FieldKind kind;
} TosaField;

enum { MOST_ATTRIBUTE_FIELDS = 5 };

typedef struct {
  const OpDef *def;
  uint8_t fields[MOST_ATTRIBUTE_FIELDS];
} TosaOperator;

// An operator's code also tags its attribute table. Null if MLIR 22 has no such op.
const TosaOperator *tosa_operator(uint32_t code);
// 0 if the format has no such op.
uint32_t tosa_operator_code(const OpDef *def);
// The schema's name for an operator that MLIR 22 lacks, or empty.
Str tosa_missing_operator(uint32_t code);
// Null past the last field.
const TosaField *tosa_field(const TosaOperator *operator, uint32_t index);
// Whether it means the same for unsigned elements as for the signless ones that the file holds.
bool tosa_operator_ignores_sign(uint32_t code);

enum { LAST_OPERATOR_OF_1_0 = 75, LAST_TYPE_OF_1_0 = 12, SHAPE_TYPE_CODE = 10 };

// Null or 0 if there is none. Quantized and unsigned elements have the code of their signless storage.
Type tosa_element_type(Context *ctx, uint32_t code);
uint32_t tosa_type_code(Context *ctx, Type element);

// Constant data. Four-bit elements go two to a byte, low half first; all others take whole bytes, little-endian.
uint64_t tosa_data_size(Type element, uint64_t count);
// The constant of a static type. Null unless `data` holds just that many elements, and at most padding besides.
Attr tosa_decode_data(Context *ctx, Type type, Str data);
// Fills tosa_data_size bytes. False if the attribute does not hold its elements.
MUST_USE bool tosa_encode_data(Context *ctx, Attr elements, uint8_t *data);
