# Checks beyond `make test`. Each instrumented build has a folder of its own in $(BUILD).
RUFF ?= ruff
JOBS = $(shell nproc)
sources_like = $(sort $(shell find $(wildcard include src tests bench mk corpus .ci) -name '$(1)'))

NEEDS_test-clang := clang=clang
NEEDS_coverage := gcovr=gcovr
NEEDS_lint := clang-format=clang-format clang-tidy=clang-tidy shellcheck=shellcheck py:mypy=mypy \
              python3-config=python3-dev

# $(call build_in,FOLDER,CFLAGS): make, with warnings as errors.
build_in = $(MAKE) --no-print-directory BUILD=$(BUILD)/$(1) CFLAGS='-g -Werror $(2)'
# A finding must not look like the program's own exit status 1, which many tests expect.
SANITIZED := TWEETSENT_SANITIZED=1 CK_TIMEOUT_MULTIPLIER=5 ASAN_OPTIONS=exitcode=99 \
             UBSAN_OPTIONS=exitcode=99:print_stacktrace=1 TSAN_OPTIONS=halt_on_error=1

.PHONY: test-sanitized test-threads test-clang coverage lint lint-c lint-scripts
test-sanitized: | $(AFTER_DEPS)
	+$(SANITIZED) $(call build_in,asan,-O1 -fsanitize=address -fsanitize=undefined \
	    -fno-sanitize-recover=all -fno-omit-frame-pointer) test-unit test-cli

# The suites that mention threads, and the program tests with "thread" in their name.
THREADED_SUITES = $(shell grep -lE 'thread|parallel' $(UNIT_SOURCES))
test-threads: | $(AFTER_DEPS)
	+$(SANITIZED) PYTEST_ADDOPTS='-k thread' $(call build_in,tsan,-O1 -fsanitize=thread) \
	    UNIT_TESTS='$(THREADED_SUITES:%.c=$(BUILD)/tsan/%)' test-unit test-cli

test-clang: | $(AFTER_DEPS)
	$(call require,$(NEEDS_test-clang))
	+$(call build_in,clang,-O2) CC=clang all test-unit

# src/python is left out: it is built by pip and tested by `make test-python`.
coverage: | $(AFTER_DEPS)
	$(call require,$(NEEDS_coverage))
	@mkdir -p $(BUILD)/coverage/html
	find $(BUILD)/coverage -name '*.gcda' -delete
	+$(call build_in,coverage,-O1 --coverage -fprofile-update=atomic) test-unit test-cli
	gcovr --root . --filter src/ --txt --html-details $(BUILD)/coverage/html/index.html \
	    --fail-under-line 90 $(BUILD)/coverage

lint: lint-c lint-scripts

lint-c: | $(AFTER_DEPS)
	$(call require,$(NEEDS_lint))
	@echo clang-format; clang-format --dry-run --Werror $(call sources_like,*.[ch])
	@echo clang-tidy; printf '%s\n' $(call sources_like,*.c) | \
	    xargs -P $(JOBS) -I FILE clang-tidy --quiet FILE -- $(REQUIRED_CFLAGS) \
	    -fno-caret-diagnostics \
	    -isystem $$($(PYTHON) -c 'import sysconfig; print(sysconfig.get_path("include"))')

lint-scripts: | $(AFTER_DEPS)
	$(call require,$(NEEDS_lint))
	shellcheck .ci/run $(call sources_like,*.sh)
	$(RUFF) check .
	$(RUFF) format --check .
	$(PYTHON) -m mypy
