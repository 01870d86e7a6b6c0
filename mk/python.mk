# The Python package. setup.py builds the library through this Makefile and asks it for the flags.
NEEDS_wheel := py:pip=python3-pip py:setuptools=python3-setuptools py:wheel=python3-wheel \
               python3-config=python3-dev
NEEDS_test-python := $(NEEDS_wheel) py:pandas=python3-pandas py:sklearn=python3-sklearn
# A labelled corpus, label<TAB>text, whose texts Spark scores.
SPARK_CORPUS ?= corpus/sample.tsv

PYTHON_SITE := $(abspath $(BUILD))/python
PIP = $(PYTHON) -m pip --quiet --disable-pip-version-check
PIP_OFFLINE := --no-build-isolation --no-deps --no-index
test_with_package = PYTHONPATH=$(PYTHON_SITE) TWEETSENT=$(abspath $(PROGRAM)) $(PYTHON) -m pytest -q

.PHONY: wheel python-package test-python test-spark
print-%:
	@echo '$($*)'

wheel: | $(AFTER_DEPS)
	$(PIP) wheel $(PIP_OFFLINE) --wheel-dir $(BUILD) .

# Installs into $(PYTHON_SITE), for the tests and benchmarks.
python-package: | $(AFTER_DEPS)
	PIP_ROOT_USER_ACTION=ignore $(PIP) install $(PIP_OFFLINE) --upgrade --target $(PYTHON_SITE) .

test-python: python-package $(PROGRAM)
	$(call require,py:pytest=python3-pytest py:pandas=python3-pandas py:sklearn=python3-sklearn)
	$(test_with_package) tests/python

test-spark: python-package $(PROGRAM)
	SPARK_CORPUS='$(abspath $(SPARK_CORPUS))' $(test_with_package) tests/spark
