# make fuzz TARGET=text|flags|tosa|passes MINUTES=20 SEED_FOLDERS=...
.PHONY: fuzz

FUZZ_CC ?= clang-22
TARGET ?= text
MINUTES ?= 20

build/fuzz/ready:
	@mkdir -p $(@D) && { [ "$(FUZZ_CC)" != clang-22 ] || scripts/install fuzzer; } && touch $@

build/fuzz/%.o: %.c | build/fuzz/ready
	@mkdir -p $(@D)
	@$(FUZZ_CC) $(CFLAGS_ALL) -fsanitize=fuzzer-no-link $(SANITIZE) -c $< -o $@

build/fuzz/fuzzer: $(call objects,fuzz,tests/fuzz/main.c)
	@$(FUZZ_CC) $(SANITIZE) -fsanitize=fuzzer $^ -lm -o $@

fuzz: build/fuzz/fuzzer
	@mkdir -p build/fuzz/inputs/$(TARGET)
	FUZZ_TARGET=$(TARGET) $< -max_total_time=$$((60 * $(MINUTES))) -max_len=8192 -mutate_depth=2 -entropic=0 -timeout=20 -rss_limit_mb=6000 \
	  -artifact_prefix=build/fuzz/ build/fuzz/inputs/$(TARGET) $(wildcard tests/fuzz/$(TARGET)) $(SEED_FOLDERS) \
	  $(if $(filter text passes,$(TARGET)),tests/dialects tests/cases)

build/sanitized/out_of_memory: LINK_FLAGS := -Wl,--wrap=realloc
