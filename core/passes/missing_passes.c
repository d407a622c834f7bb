// Refusing a pass that passlab lacks, by name.
#include "passes/pipeline.h"

// Most of MLIR's passes are named after their dialect or start with a verb. An entry that ends in '-' is such a family.
static const char upstream_passes[] =
    "acc- affine- amdgpu- arith- arm- async- buffer- bufferization- chlo- convert- emitc- gpu- hlo- linalg- llvm- lower- "
    "math- memref- mhlo- nvgpu- nvvm- omp- quant- rocdl- scf- sdy- shape- shard- sparse- spirv- stablehlo- tensor- test- "
    "tosa- transform- vector- vhlo- xegpu- bubble-down-memory-space-casts composite-fixed-point-pass control-flow-sink "
    "drop-equivalent-buffer-results duplicate-function-elimination eliminate-empty-tensors empty-tensor-to-alloc-tensor "
    "expand-realloc expand-strided-metadata finalize-memref-to-llvm flatten-memref fold-memref-alias-ops "
    "fold-tensor-subset-ops generate-runtime-verification int-range-optimizations lift-cf-to-scf "
    "loop-invariant-subset-hoisting mem2reg normalize-memrefs one-shot-bufferize optimize-allocation-liveness "
    "ownership-based-buffer-deallocation print-ir print-op-stats promote-buffers-to-stack reconcile-unrealized-casts "
    "reify-result-shapes remove-dead-values resolve-ranked-shaped-type-result-dims resolve-shaped-type-result-dims "
    "snapshot-op-locations sparsification sparsifier sroa symbol-privatize topological-sort view-op-graph";

static bool is_upstream(Str name) {
  for (EnumCase entry = {0}; enum_next(&(Enum){upstream_passes}, &entry);) {
    bool is_family = entry.name.data[entry.name.size - 1] == '-' && name.size > entry.name.size;
    if (str_equal(entry.name, is_family ? (Str){name.data, entry.name.size} : name)) return true;
  }
  return false;
}

bool report_unknown_pass(Context *ctx, Str name, const char *noun, Nearest nearest) {
  for (const PassDef *const *def = all_passes; *def; def++) nearest_consider(&nearest, str((*def)->name));
  bool is_close = nearest.best.size && nearest.distance <= 2;
  if (!is_close && is_upstream(name))
    return report(ctx, SEVERITY_ERROR, (Location){0},
                  "passlab does not have MLIR's pass '%S'; `passlab opt --help` lists the passes that it has", name);
  return report(ctx, SEVERITY_ERROR, (Location){0},
                nearest.best.size ? "unknown %s '%S'; did you mean '%S'?" : "unknown %s '%S'", noun, name,
                nearest.best);
}
