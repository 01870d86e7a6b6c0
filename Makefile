# Everything built goes to $(BUILD). Targets beyond the build itself are in mk/.
BUILD ?= build
CFLAGS ?= -O3 -g
PKG_CONFIG ?= pkg-config

VERSION := $(shell sed -n 's/^\#define TS_VERSION "\(.*\)"/\1/p' include/tweetsent.h)

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
# Fused multiply-adds round differently, and would make model bytes depend on the compiler.
REQUIRED_CFLAGS := -std=c11 -D_GNU_SOURCE -Iinclude -Isrc -pthread -fPIC -fvisibility=hidden \
                   -ffp-contract=off -fno-math-errno $(WARNINGS)
LIBRARY_LIBS := -lpcre2-8 -lutf8proc -lstemmer -llbfgs -lm -pthread
PROGRAM_LIBS := -ljson-c -lz -linih $(LIBRARY_LIBS)

sources_in = $(sort $(wildcard $(1:%=src/%/*.c)))
objects_of = $(1:%.c=$(BUILD)/%.o)
LIBRARY_SOURCES := $(call sources_in,support preprocess model train validate)
FORMAT_SOURCES := $(call sources_in,records report)
PROGRAM_SOURCES := $(call sources_in,cli) $(FORMAT_SOURCES)
LIBRARY_OBJECTS := $(call objects_of,$(LIBRARY_SOURCES))
PROGRAM_OBJECTS := $(call objects_of,$(PROGRAM_SOURCES))

PROGRAM := $(BUILD)/tweetsent
STATIC_LIBRARY := $(BUILD)/libtweetsent.a

.PHONY: all clean
.DELETE_ON_ERROR:
all: $(PROGRAM) $(STATIC_LIBRARY)

$(PROGRAM): $(PROGRAM_OBJECTS) $(LIBRARY_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(PROGRAM_LIBS)

$(STATIC_LIBRARY): $(LIBRARY_OBJECTS)
	$(RM) $@
	$(AR) rcs $@ $^

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(REQUIRED_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

# Files that TS_EMBED compiles in.
$(BUILD)/src/preprocess/word_lists.o: $(wildcard config/*.txt)
$(BUILD)/src/train/ratings.o: $(wildcard config/ratings/*.txt)
$(BUILD)/src/model/builtin.o: config/english.model
$(BUILD)/src/report/page.o: src/report/page.css

clean:
	$(RM) -r $(BUILD)

# The others use AFTER_DEPS in prerequisites, which make expands as it reads them.
include mk/deps.mk $(filter-out mk/deps.mk,$(sort $(wildcard mk/*.mk)))
-include $(wildcard $(BUILD)/src/*/*.d $(BUILD)/bench/*.d $(BUILD)/tests/*/*.d)
