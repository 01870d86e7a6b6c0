# What each job needs, as THING=DEBIAN_PACKAGE. A thing is a header, py:MODULE, path or command.
LIBRARY_NEEDS := stdio.h=libc6-dev pcre2.h=libpcre2-dev utf8proc.h=libutf8proc-dev \
                 libstemmer.h=libstemmer-dev lbfgs.h=liblbfgs-dev xxhash.h=libxxhash-dev \
                 simde/x86/sse2.h=libsimde-dev
PROGRAM_NEEDS := json-c/json.h=libjson-c-dev zlib.h=zlib1g-dev ini.h=libinih-dev
MANUAL_NEEDS := scdoc=scdoc
CORPUS_NEEDS := curl=curl unzip=unzip
TEST_NEEDS = check.h=check $(PKG_CONFIG)=pkg-config py:pytest=python3-pytest \
             $(firstword $(CXX))=g++ /usr/share/i18n/locales/de_DE=locales $(MANUAL_NEEDS) $(CORPUS_NEEDS)

# `make deps GOAL` adds NEEDS_GOAL, which is set beside that goal.
NEEDS = cc=gcc https=ca-certificates $(LIBRARY_NEEDS) $(PROGRAM_NEEDS) $(TEST_NEEDS) \
        $(foreach goal,$(MAKECMDGOALS),$(NEEDS_$(goal)))

.PHONY: deps
deps:
	@mk/apt-install.sh $(sort $(foreach need,$(NEEDS),$(lastword $(subst =, ,$(need)))))

# An order-only prerequisite that holds a target back until `deps` is done, even under -j.
AFTER_DEPS := $(filter deps,$(MAKECMDGOALS))

require = @CC='$(CC)' CPPFLAGS='$(CPPFLAGS)' PYTHON='$(PYTHON)' mk/require.sh $(1)

# A file records that the things were found, so that a build looks for them only once.
$(BUILD)/found/%: mk/deps.mk | $(AFTER_DEPS)
	$(call require,$($*_NEEDS))
	@mkdir -p $(@D) && touch $@

# The program's check covers the library too, so that one message names every missing package.
$(BUILD)/found/PROGRAM: PROGRAM_NEEDS += $(LIBRARY_NEEDS)
$(LIBRARY_OBJECTS): | $(BUILD)/found/LIBRARY
$(PROGRAM_OBJECTS): | $(BUILD)/found/PROGRAM
$(call objects_of,$(wildcard tests/unit/*.c)) test-cli: | $(BUILD)/found/TEST
