# Each tests/unit/test_NAME.c is a Check program; each tests/cli/test_NAME.py drives the program.
# The system's own Python is the one that sees the packages of `make deps`.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
UNIT_SOURCES := $(sort $(wildcard tests/unit/test_*.c))
UNIT_TESTS := $(UNIT_SOURCES:%.c=$(BUILD)/%)
UNIT_SHARED := $(call objects_of,$(filter-out $(UNIT_SOURCES),$(wildcard tests/unit/*.c)))

.PHONY: test test-unit test-cli
test: test-unit test-cli

$(UNIT_TESTS): %: %.o $(UNIT_SHARED) $(call objects_of,$(FORMAT_SOURCES)) $(LIBRARY_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(PROGRAM_LIBS) $$($(PKG_CONFIG) --libs check)

test-unit: $(UNIT_TESTS)
	@set -e; for suite in $^; do $$suite; done

test-cli: $(PROGRAM)
	TWEETSENT=$(abspath $(PROGRAM)) $(PYTHON) -m pytest -q tests/cli
