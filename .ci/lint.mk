# make format rewrites the layout; make lint checks it and runs the linters.
# FILES='src/nav tests/nav' limits either to those files and folders.

FILES ?= .ci include src tests report models
C_FILES = $(call files_under,$(FILES),*.[ch]) $(call files_under,$(FILES),*.cpp)
PYTHON_FILES = $(call files_under,$(FILES),*.py)
TYPED_PYTHON_FILES = $(filter-out tests/e2e/%,$(PYTHON_FILES))

.PHONY: format lint lint-structure lint-format lint-tidy lint-python

format: | packages-lint
	@clang-format -i $(C_FILES)

lint: lint-structure lint-format lint-tidy lint-python

lint-structure: | packages-test
	@python3 .ci/structure.py

lint-format: | packages-lint
	@clang-format --dry-run --Werror $(C_FILES)

# The browser's back end needs Emscripten's headers, so web-lint has it.
lint-tidy: $(patsubst %,$(BUILD)/tidy/%.ok, \
    $(filter-out src/platform/browser/%,$(filter %.c %.cpp,$(C_FILES))))

lint-python: | packages-lint
	@$(if $(PYTHON_FILES),/usr/bin/flake8 --max-line-length 100 $(PYTHON_FILES))
	@$(if $(TYPED_PYTHON_FILES),/usr/bin/mypy --strict --cache-dir $(BUILD)/mypy $(TYPED_PYTHON_FILES))

# The analyser's shallow mode keeps the whole tree within CI's time.
TIDY = clang-tidy --quiet $< -- -fno-caret-diagnostics -Xclang -analyzer-config -Xclang mode=shallow

$(BUILD)/tidy/%.c.ok: %.c .clang-tidy | packages-build packages-test packages-lint
	@$(TIDY) $(LANGUAGE) $(LIBRARY_FLAGS) -Itests
	@mkdir -p $(@D) && touch $@

$(BUILD)/tidy/%.cpp.ok: %.cpp .clang-tidy | packages-bench packages-lint
	@$(TIDY) -Iinclude -Isrc -Itests $(PEER_FLAGS)
	@mkdir -p $(@D) && touch $@
