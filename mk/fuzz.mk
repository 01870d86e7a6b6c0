# libFuzzer on each tests/fuzz/NAME.c, under ASan and UBSan. A finding is saved in $(BUILD)/fuzz.
FUZZ_SECONDS ?= 600
FUZZ_NAMES := $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_RUNS := $(FUZZ_NAMES:%=fuzz-%)
NEEDS_fuzz := clang=clang sanitizer/asan_interface.h=libclang-rt-dev

.PHONY: fuzz fuzzers $(FUZZ_RUNS)
fuzz: $(FUZZ_RUNS)

fuzzers: | $(AFTER_DEPS)
	+$(call build_in,fuzz,-O1 -fsanitize=fuzzer-no-link -fsanitize=address -fsanitize=undefined \
	    -fno-sanitize-recover=all) CC=clang $(FUZZ_NAMES:%=$(BUILD)/fuzz/tests/fuzz/%)

$(FUZZ_NAMES:%=$(BUILD)/tests/fuzz/%): %: %.o $(call objects_of,$(FORMAT_SOURCES)) $(LIBRARY_OBJECTS)
	$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(PROGRAM_LIBS)

$(FUZZ_RUNS): fuzz-%: fuzzers
	tests/fuzz/seed.sh $* $(BUILD)/fuzz/inputs/$*
	$(BUILD)/fuzz/tests/fuzz/$* -max_total_time=$(FUZZ_SECONDS) -timeout=10 -print_final_stats=1 \
	    -artifact_prefix=$(BUILD)/fuzz/$*- $(BUILD)/fuzz/inputs/$*
