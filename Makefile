# make           the package and the playground, in dist/
# make serve     build, then serve the playground on localhost
# make test      every test; needs nothing but this folder
# make lint      formatters, linters and type checks
# make bench     timings beside the reference tools

MAKEFLAGS += --no-builtin-rules -j$(shell getconf _NPROCESSORS_ONLN)
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all package native clean

all: package

EMCC ?= scripts/emcc
WASM_OPTIMIZE ?= -O3
NATIVE_OPTIMIZE ?= -O2

SOURCES := $(sort $(shell find core -name '*.c'))
INDEX := build/generated/index.c
CFLAGS_ALL := -std=gnu17 -Icore -Ibuild/generated -MMD -MP -ffp-contract=off -fno-math-errno -fno-strict-aliasing \
  -fvisibility=hidden -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers -Wno-psabi \
  -Werror=implicit-function-declaration -Werror=incompatible-pointer-types -Werror=unused-result
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all

# Most of the code runs rarely, and is built for size. The engine is built for speed without unrolled loops, and what
# runs for every op or element for speed alone.
ENGINE := core/support/% core/number/float_% core/ir/% core/syntax/% core/passes/greedy.c core/passes/cse.c \
  core/passes/simplify_regions.c core/dialects/arith/fold_% core/run/storage.c core/run/operands.c
RARE := core/ir/affine% core/ir/diagnostic.c core/ir/op_info.c core/syntax/hints.c core/syntax/format_compile.c \
  core/syntax/%_affine.c core/syntax/%_file.c core/syntax/parse_location.c core/syntax/print_aliases.c \
  $(addprefix core/kernels/,special.c float_extended.c integer_wide.c complex.c float_bits.c contract.c convolve.c)
HOT := core/kernels/% core/run/execute.c core/run/move.c core/run/check/search.c core/passes/greedy.c \
  $(addprefix core/support/,base.c table.c text.c) \
  $(addprefix core/ir/,op.c type.c term.c fold.c effects.c verify_op.c verifier.c) \
  $(addprefix core/syntax/,scan.c parse_op.c parse_names.c parse_number.c parse_type.c format_parse.c format_print.c print_names.c)
level = $(if $(filter $(RARE),$1),-Oz,$(if $(filter $(HOT),$1),-O3,$(if $(filter $(ENGINE),$1),-Os,-Oz)))
wasm_optimize = $(if $(filter -O3,$(WASM_OPTIMIZE)),$(level),$(WASM_OPTIMIZE))

objects = $(patsubst %.c,build/$1/%.o,$(SOURCES) $(INDEX) $2)

# The script rewrites only the files whose text changes. They must exist before make reads the dependencies.
ifneq ($(MAKECMDGOALS),clean)
$(shell node scripts/index-tables.js build/generated $(SOURCES))
$(if $(filter-out 0,$(.SHELLSTATUS)),$(error the op tables could not be indexed; is Node 20 or later installed?))
endif

build/wasm/%.o: %.c | build/emcc.ready
	@mkdir -p $(@D)
	@$(EMCC) $(CFLAGS_ALL) $(call wasm_optimize,$<) -msimd128 -mbulk-memory -mnontrapping-fptoint -c $< -o $@

build/native/%.o: %.c
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS_ALL) $(NATIVE_OPTIMIZE) -fPIC -c $< -o $@

build/sanitized/%.o: %.c
	@mkdir -p $(@D)
	@$(CC) $(CFLAGS_ALL) $(SANITIZE) -c $< -o $@

build/emcc.ready:
	@mkdir -p $(@D) && $(EMCC) --version >$@

dist/passlab.wasm: $(call objects,wasm,$(wildcard wasm/*.c))
	@mkdir -p $(@D)
	@$(EMCC) $(WASM_OPTIMIZE:-O3=-Oz) -msimd128 -mbulk-memory -mnontrapping-fptoint --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH \
	  -sMAXIMUM_MEMORY=4GB -sINITIAL_MEMORY=6MB -sSTACK_SIZE=4MB -sERROR_ON_UNDEFINED_SYMBOLS=0 -Wl,--stack-first $^ -o $@

node_modules/.package-lock.json: package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund

dist/index.js: $(shell find wasm -name '*.ts') tsconfig.json | node_modules/.package-lock.json
	node_modules/.bin/tsc -p .
	@chmod +x dist/command/main.js && touch $@

package: dist/passlab.wasm dist/index.js

# One object, so that only the names in passlab.h are visible to a program that links it.
build/libpasslab.a: $(call objects,native)
	@$(LD) -r $^ -o build/native/passlab.o && objcopy --localize-hidden build/native/passlab.o
	@rm -f $@ && $(AR) rcs $@ build/native/passlab.o

native: build/libpasslab.a

# The programs in tests/native: build/native/NAME, and build/sanitized/NAME under ASan and UBSan.
PROGRAMS := $(basename $(notdir $(wildcard tests/native/*.c)))
$(PROGRAMS:%=build/native/%): build/native/%: $(call objects,native) build/native/tests/native/%.o
	@$(CC) $^ -lm -o $@
$(PROGRAMS:%=build/sanitized/%): build/sanitized/%: $(call objects,sanitized) build/sanitized/tests/native/%.o
	@$(CC) $(SANITIZE) $(LINK_FLAGS) $^ -lm -o $@

clean:
	rm -rf build dist

include $(wildcard scripts/*.mk web/*.mk)
-include $(shell find build -name '*.d' 2>/dev/null)
