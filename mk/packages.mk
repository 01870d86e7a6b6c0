# The source tarball and the Debian package, and the tests of every way to install.
RELEASE := tweetsent-$(VERSION)
DEB_WORK := $(BUILD)/deb
DEB_MAINTAINER ?= The tweetsent authors <tweetsent@example.org>

NEEDS_dist := git=git
NEEDS_deb := dpkg-shlibdeps=dpkg-dev

.PHONY: dist deb test-install test-packages
dist: | $(AFTER_DEPS)
	$(call require,$(NEEDS_dist))
	@mkdir -p $(BUILD)
	@git diff --quiet HEAD || echo "The tarball holds the last commit, without your changes." >&2
	git archive --prefix=$(RELEASE)/ -o $(BUILD)/$(RELEASE).tar.gz HEAD

deb: all $(MANUAL)
	$(call require,$(NEEDS_deb))
	$(RM) -r $(DEB_WORK)
	$(MAKE) install DESTDIR=$(abspath $(DEB_WORK))/debian/tweetsent PREFIX=/usr \
	    LIBDIR=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH)
	mk/deb.sh $(DEB_WORK) $(VERSION) '$(DEB_MAINTAINER)'
	mv $(DEB_WORK)/*.deb $(BUILD)

# These tests run make themselves, on the same build folder and with the same compilers.
test_packaging = BUILD=$(BUILD) TWEETSENT=$(abspath $(PROGRAM)) CC='$(CC)' CXX='$(CXX)' \
                 $(PYTHON) -m pytest -q $(1:%=tests/packaging/test_%.py)

test: test-install
test-install: all $(MANUAL) | $(BUILD)/found/TEST
	$(call test_packaging,deps download install)

NEEDS_test-packages = $(NEEDS_dist) $(NEEDS_deb) $(NEEDS_wheel) py:build=python3-build
test-packages: all $(MANUAL) | $(BUILD)/found/TEST
	$(call require,$(NEEDS_test-packages))
	$(call test_packaging,packages)
