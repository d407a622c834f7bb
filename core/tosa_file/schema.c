#include "tosa_file/schema.h"

// clang-format off
enum {
  NO_FIELD, AXIS, NAN_MODE, KERNEL, STRIDE, PAD, OUT_PAD, DILATION, PERMS, ACC_TYPE, LOCAL_BOUND, INVERSE, MIN_VAL,
  MAX_VAL, ROUND, MODE, SCALE32, ROUNDING_MODE, PER_CHANNEL, INPUT_UNSIGNED, OUTPUT_UNSIGNED, OPERATOR_NAME,
  DOMAIN_NAME, IMPLEMENTATION, GRAPH, BLOCK_SIZE,
};

static const TosaField fields[] = {
    [AXIS]            = {"axis",                 FIELD_INT},
    [NAN_MODE]        = {"nan_mode",             FIELD_ENUM},
    [KERNEL]          = {"kernel",               FIELD_I64S},
    [STRIDE]          = {"stride",               FIELD_I64S},
    [PAD]             = {"pad",                  FIELD_I64S},
    [OUT_PAD]         = {"out_pad",              FIELD_I64S},
    [DILATION]        = {"dilation",             FIELD_I64S},
    [PERMS]           = {"perms",                FIELD_I32S},
    [ACC_TYPE]        = {"acc_type",             FIELD_TYPE},
    [LOCAL_BOUND]     = {"local_bound",          FIELD_OPTIONAL_BOOL},
    [INVERSE]         = {"inverse",              FIELD_BOOL},
    [MIN_VAL]         = {"min_val",              FIELD_ELEMENT},
    [MAX_VAL]         = {"max_val",              FIELD_ELEMENT},
    [ROUND]           = {"round",                FIELD_BOOL},
    [MODE]            = {"mode",                 FIELD_ENUM},
    [SCALE32]         = {"scale32",              FIELD_BOOL},
    [ROUNDING_MODE]   = {"rounding_mode",        FIELD_ENUM},
    [PER_CHANNEL]     = {"per_channel",          FIELD_BOOL},
    [INPUT_UNSIGNED]  = {"input_unsigned",       FIELD_BOOL},
    [OUTPUT_UNSIGNED] = {"output_unsigned",      FIELD_BOOL},
    [OPERATOR_NAME]   = {"operator_name",        FIELD_STRING},
    [DOMAIN_NAME]     = {"domain_name",          FIELD_STRING},
    [IMPLEMENTATION]  = {"implementation_attrs", FIELD_STRING},
    [GRAPH]           = {"graph",                FIELD_GRAPH},
    [BLOCK_SIZE]      = {"block_size",           FIELD_ENUM},
};

// By code. Operands and results are in the same order in the file as in the op.
static const TosaOperator operators[] = {
    [1] = {&tosa_argmax,           {AXIS, NAN_MODE}},
    {&tosa_avg_pool2d,             {KERNEL, STRIDE, PAD, ACC_TYPE}},
    {&tosa_conv2d,                 {PAD, STRIDE, DILATION, LOCAL_BOUND, ACC_TYPE}},
    {&tosa_conv3d,                 {PAD, STRIDE, DILATION, LOCAL_BOUND, ACC_TYPE}},
    {&tosa_depthwise_conv2d,       {PAD, STRIDE, DILATION, LOCAL_BOUND, ACC_TYPE}},
    {&tosa_fft2d,                  {INVERSE, LOCAL_BOUND}},
    {&tosa_matmul},
    {&tosa_max_pool2d,             {KERNEL, STRIDE, PAD, NAN_MODE}},
    {&tosa_rfft2d,                 {LOCAL_BOUND}},
    {&tosa_transpose_conv2d,       {OUT_PAD, STRIDE, LOCAL_BOUND, ACC_TYPE}},
    [11] = {&tosa_clamp,           {MIN_VAL, MAX_VAL, NAN_MODE}},
    {&tosa_erf}, {&tosa_sigmoid}, {&tosa_tanh},
    [15] = {&tosa_add},
    {&tosa_arithmetic_right_shift, {ROUND}},
    {&tosa_bitwise_and}, {&tosa_bitwise_or}, {&tosa_bitwise_xor}, {&tosa_intdiv}, {&tosa_logical_and},
    {&tosa_logical_left_shift}, {&tosa_logical_right_shift}, {&tosa_logical_or}, {&tosa_logical_xor},
    {&tosa_maximum,                {NAN_MODE}},
    {&tosa_minimum,                {NAN_MODE}},
    {&tosa_mul}, {&tosa_pow}, {&tosa_sub}, {&tosa_table},
    [32] = {&tosa_abs}, {&tosa_bitwise_not}, {&tosa_ceil}, {&tosa_clz}, {&tosa_cos}, {&tosa_exp}, {&tosa_floor},
    {&tosa_log}, {&tosa_logical_not}, {&tosa_negate}, {&tosa_reciprocal}, {&tosa_rsqrt}, {&tosa_sin},
    [45] = {&tosa_select}, {&tosa_equal}, {&tosa_greater}, {&tosa_greater_equal},
    [49] = {&tosa_reduce_all,      {AXIS}},
    {&tosa_reduce_any,             {AXIS}},
    {&tosa_reduce_max,             {AXIS, NAN_MODE}},
    {&tosa_reduce_min,             {AXIS, NAN_MODE}},
    {&tosa_reduce_product,         {AXIS}},
    {&tosa_reduce_sum,             {AXIS}},
    [55] = {&tosa_concat,          {AXIS}},
    {&tosa_pad}, {&tosa_reshape},
    {&tosa_reverse,                {AXIS}},
    {&tosa_slice}, {&tosa_tile},
    {&tosa_transpose,              {PERMS}},
    {&tosa_gather}, {&tosa_scatter},
    [64] = {&tosa_resize,          {MODE}},
    {&tosa_cast},
    [66] = {&tosa_rescale,         {SCALE32, ROUNDING_MODE, PER_CHANNEL, INPUT_UNSIGNED, OUTPUT_UNSIGNED}},
    {&tosa_const}, {&tosa_identity},
    {&tosa_custom,                 {OPERATOR_NAME, DOMAIN_NAME, IMPLEMENTATION}},
    {&tosa_cond_if,                {GRAPH, GRAPH}},
    {&tosa_while_loop,             {GRAPH, GRAPH}},
    {&tosa_variable}, {&tosa_variable_write}, {&tosa_variable_read},
    [LAST_OPERATOR_OF_1_0] = {&tosa_const_shape},
    {&tosa_matmul_t_block_scaled,  {BLOCK_SIZE}},
    {&tosa_cast_from_block_scaled, {BLOCK_SIZE}},
    {&tosa_cast_to_block_scaled,   {BLOCK_SIZE}},
    [79] = {&tosa_dim,             {AXIS}},
    {&tosa_concat_shape}, {&tosa_add_shape}, {&tosa_sub_shape}, {&tosa_mul_shape}, {&tosa_slice_shape},
    {&tosa_exp2_shape}, {&tosa_log2_ceil_shape}, {&tosa_log2_floor_shape}, {&tosa_max_shape}, {&tosa_min_shape},
    {&tosa_mod_shape}, {&tosa_div_ceil_shape}, {&tosa_div_floor_shape},
};
// clang-format on

static const Enum missing_operators = {
    "ASSERT_EQUAL_SHAPE=93 CONV2D_BLOCK_SCALED MAX_POOL2D_ADAPTIVE AVG_POOL2D_ADAPTIVE"};

// By the names that MLIR gives them.
static const Enum element_types = {"i1=1 i4 i8 i16 i32 i48 f32 f16 bf16 f8E4M3FN=11 f8E5M2 f6E2M3FN f6E3M2FN f4E2M1FN "
                                   "f8E8M0FNU i64"};
enum { MXINT8_TYPE_CODE = 18 };

const TosaOperator *tosa_operator(uint32_t code) {
  return code && code < COUNT_OF(operators) ? &operators[code] : NULL;
}

uint32_t tosa_operator_code(const OpDef *def) {
  for (uint32_t code = 1; code < COUNT_OF(operators); code++)
    if (operators[code].def == def) return code;
  return 0;
}

Str tosa_missing_operator(uint32_t code) { return enum_case_name(&missing_operators, code); }

const TosaField *tosa_field(const TosaOperator *operator, uint32_t index) {
  return index < MOST_ATTRIBUTE_FIELDS && operator->fields[index] ? &fields[operator->fields[index]] : NULL;
}

// From concat on, nearly all only move elements. rescale has its own flags for signs.
bool tosa_operator_ignores_sign(uint32_t code) {
  const OpDef *def = operators[code].def;
  return code >= tosa_operator_code(&tosa_concat) && def != &tosa_resize && def != &tosa_cast;
}

Type tosa_element_type(Context *ctx, uint32_t code) {
  if (code == MXINT8_TYPE_CODE) return tosa_mxint8_type(ctx);
  Str name = enum_case_name(&element_types, code);
  return name.size ? scalar_type_named(ctx, name) : NULL;
}

uint32_t tosa_type_code(Context *ctx, Type element) {
  if (term_has_def(element, &tosa_mxint8_term)) return MXINT8_TYPE_CODE;
  Type stored = stored_type(element);
  if (is_unsigned(stored)) stored = int_type(ctx, type_width(stored));
  for (EnumCase entry = {0}; enum_next(&element_types, &entry);)
    if (scalar_type_named(ctx, entry.name) == stored) return (uint32_t)entry.value;
  return 0;
}
