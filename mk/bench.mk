# Benchmarks. DATA is a folder of NAME.train.tsv and NAME.test.tsv files: see docs/benchmarks.md.
# The peers and the prepared inputs go outside the tree.
BENCH_HOME ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/tweetsent
PEERS ?= $(BENCH_HOME)/peers
BENCH_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard bench/*.c))
BENCHES := bench bench-accuracy bench-wide
$(foreach goal,$(BENCHES),$(eval NEEDS_$(goal) := fasttext=fasttext /usr/bin/time=time))

run_bench = $(PEERS)/bin/python bench/$(1).py --program $(PROGRAM) --work $(BENCH_HOME)/work \
            --data $(or $(DATA),$(error Set DATA to the folder of corpora; see docs/benchmarks.md))

.PHONY: $(BENCHES)
$(BENCHES): $(PROGRAM) | $(PEERS)/bin/python

bench:
	$(call require,$(NEEDS_bench))
	$(call run_bench,speed)

bench-accuracy:
	$(call require,$(NEEDS_bench))
	$(call run_bench,accuracy)

bench-wide: $(BENCH_PROGRAMS)
	$(PEERS)/bin/python -m pip install --quiet --no-build-isolation --no-deps --upgrade \
	    --target $(BUILD)/bench/python .
	PYTHONPATH=$(BUILD)/bench/python $(call run_bench,wide) --callers $(BUILD)/bench

$(BENCH_PROGRAMS:%=%.o): | $(BUILD)/found/LIBRARY
$(BENCH_PROGRAMS): %: %.o $(LIBRARY_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARY_LIBS)

# Vowpal Wabbit's package imports a module that setuptools 80 dropped.
$(PEERS)/bin/python:
	micromamba create --yes --prefix $(PEERS) --channel conda-forge python=3.11 pip wheel \
	    vowpalwabbit 'setuptools<80' scikit-learn vadersentiment
