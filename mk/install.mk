PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
LDCONFIG ?= ldconfig

# Before 1.0 a minor version may change the public structs, so it is part of the soname.
SONAME := libtweetsent.so.$(basename $(VERSION))
SHARED_LIBRARY := $(BUILD)/libtweetsent.so.$(VERSION)
MANUAL := $(BUILD)/tweetsent.1
NOTICES := LICENSE NOTICE NOTICE.libraries
CONFIG_FILES := $(wildcard config/*.ini)

all: $(SHARED_LIBRARY)

$(SHARED_LIBRARY): $(LIBRARY_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME) -o $@ $^ $(LIBRARY_LIBS)

# scdoc would stamp today's date.
$(MANUAL): docs/tweetsent.1.scd | $(BUILD)/found/MANUAL
	SOURCE_DATE_EPOCH=$${SOURCE_DATE_EPOCH:-$$(date -r $< +%s)} scdoc <$< >$@

define PKG_CONFIG_FILE
prefix=$(PREFIX)
libdir=$(LIBDIR)
includedir=$(INCLUDEDIR)

Name: tweetsent
Description: Tweet sentiment by logistic regression
Version: $(VERSION)
Cflags: -I"$${includedir}"
Libs: -L"$${libdir}" -ltweetsent
Libs.private: $(LIBRARY_LIBS)
endef

refresh_linker_cache = $(if $(DESTDIR),,[ "$$(id -u)" != 0 ] || PATH="$$PATH:/sbin" $(LDCONFIG))

.PHONY: install uninstall
install: export PKG_CONFIG_FILE := $(PKG_CONFIG_FILE)
install: all $(MANUAL)
	install -D -m 755 -t "$(DESTDIR)$(BINDIR)" $(PROGRAM)
	install -D -m 644 -t "$(DESTDIR)$(INCLUDEDIR)" include/tweetsent.h
	install -D -m 644 -t "$(DESTDIR)$(LIBDIR)" $(STATIC_LIBRARY) $(SHARED_LIBRARY)
	ln -sf $(notdir $(SHARED_LIBRARY)) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libtweetsent.so"
	install -D -m 644 /dev/null "$(DESTDIR)$(LIBDIR)/pkgconfig/tweetsent.pc"
	printf '%s\n' "$$PKG_CONFIG_FILE" >"$(DESTDIR)$(LIBDIR)/pkgconfig/tweetsent.pc"
	install -D -m 644 -t "$(DESTDIR)$(DATADIR)/man/man1" $(MANUAL)
	install -D -m 644 -t "$(DESTDIR)$(DATADIR)/tweetsent" $(CONFIG_FILES) corpus/sample.tsv
	install -D -m 644 -t "$(DESTDIR)$(DATADIR)/doc/tweetsent" $(NOTICES) $(wildcard docs/*.md)
	$(refresh_linker_cache)

# Only what `install` wrote: a user's own files in these folders stay.
remove_from = $(foreach name,$(notdir $(2)),"$(DESTDIR)$(1)/$(name)")
uninstall:
	$(RM) $(call remove_from,$(BINDIR),$(PROGRAM)) \
	    $(call remove_from,$(INCLUDEDIR),tweetsent.h) \
	    $(call remove_from,$(LIBDIR),$(STATIC_LIBRARY) $(SHARED_LIBRARY) $(SONAME) libtweetsent.so) \
	    $(call remove_from,$(LIBDIR)/pkgconfig,tweetsent.pc) \
	    $(call remove_from,$(DATADIR)/man/man1,$(MANUAL)) \
	    $(call remove_from,$(DATADIR)/tweetsent,$(CONFIG_FILES) sample.tsv) \
	    $(call remove_from,$(DATADIR)/doc/tweetsent,$(NOTICES) $(wildcard docs/*.md))
	for folder in "$(DESTDIR)$(DATADIR)/tweetsent" "$(DESTDIR)$(DATADIR)/doc/tweetsent"; do \
	    [ ! -d "$$folder" ] || rmdir --ignore-fail-on-non-empty "$$folder"; done
	$(refresh_linker_cache)
