# make web-test  drives the site in headless Chromium, and leaves screenshots in build/web-test.
# make web-lint  runs ESLint and TypeScript's checker over the page.

WEB_TOOLS := tests/web/node_modules
WEB_TEST := $(BUILD)/web-test

.PHONY: web-test web-lint

# ONLY=link runs the tests whose name holds that text.
web-test: web $(WEB_TEST)/golden.js $(BUILD)/hover $(WEB_TOOLS)/.package-lock.json
	BUILD=$(BUILD) node tests/web/site.test.js $(ONLY)

web-lint: $(WEB_TOOLS)/.package-lock.json
	@$(WEB_TOOLS)/.bin/eslint --config tests/web/eslint.config.js $(PAGE) tests/web
	@$(WEB_TOOLS)/.bin/tsc --project $(PAGE)/jsconfig.json

# Debian's npm conflicts with other packages of Node.js, which bring their own.
$(WEB_TOOLS)/.package-lock.json: tests/web/package-lock.json | packages-web-test
	@command -v npm > /dev/null || src/packaging/ensure-packages npm
	@cd tests/web && npm ci --silent --no-audit --no-fund --ignore-scripts

$(WEB_TEST)/golden.js: $(call wasm_objects_of,$(GOLDEN_SOURCES))
	@echo "link    $@" && mkdir -p $(@D)
	@$(WASM_LINK) -sEXPORTED_RUNTIME_METHODS=callMain $^ -o $@
