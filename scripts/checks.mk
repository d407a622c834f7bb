# Tests, linters and benchmarks. Each installs what it needs.
.PHONY: test lint format bench differential

CLANG_FORMAT ?= clang-format-14
CLANG_TIDY ?= clang-tidy-14
C_FILES = $(shell find core wasm tests -name '*.[ch]')
SCRIPT_FOLDERS := wasm web scripts tests

test: all native $(PROGRAMS:%=build/sanitized/%)
	@scripts/install chromium && scripts/install filecheck
	node --test $(sort $(shell find tests -name '*.test.js'))

build/linters.ready:
	@mkdir -p $(@D) && scripts/install linters && touch $@

build/tidy/wasm/%.done: TIDY_TARGET := --target=wasm32 -ffreestanding
build/tidy/%.done: %.c .clang-tidy | build/linters.ready
	@$(CLANG_TIDY) --quiet $< -- $(filter-out -M%,$(CFLAGS_ALL)) $(TIDY_TARGET) 2>/dev/null
	@mkdir -p $(@D) && touch $@

lint: dist/index.js build/linters.ready $(patsubst %.c,build/tidy/%.done,$(filter %.c,$(C_FILES)))
	@$(CLANG_FORMAT) --dry-run --Werror $(C_FILES)
	node_modules/.bin/prettier --log-level warn --check $(SCRIPT_FOLDERS)
	node_modules/.bin/eslint $(SCRIPT_FOLDERS)
	node_modules/.bin/tsc -p scripts
	node_modules/.bin/tsc -p web --noEmit

format: node_modules/.package-lock.json build/linters.ready
	@$(CLANG_FORMAT) -i $(C_FILES)
	node_modules/.bin/prettier --log-level warn --write $(SCRIPT_FOLDERS)

# BENCH picks scripts of tests/bench, FILES adds inputs for `opt`, and PROGRAMS_TO_RUN is a folder of programs for `run`.
BENCH ?= opt scaling startup kernels run check tosa page
bench differential: export PASSLAB_PYTHON ?= $(CURDIR)/.toolchain/jax/bin/python
bench: all
	@scripts/install references
	@$(foreach name,$(BENCH),node tests/bench/$(name).js $(if $(filter run,$(name)),$(PROGRAMS_TO_RUN),$(if $(filter opt startup,$(name)),$(FILES),$(if $(filter page,$(name)),$(firstword $(FILES))))) &&) true

SEEDS ?= 300
differential: package
	@command -v mlir-opt-22 >/dev/null || scripts/install references
	node tests/differential.js $(SEEDS)

.PHONY: docs
docs: package
	node scripts/dialect-reference.js >docs/dialects.md
	node scripts/pass-reference.js >docs/passes.md
