HOST ?= 127.0.0.1
PORT ?= 8000
# The Pythons for which every pinned package has wheels. With another, pip would need compilers.
SUITABLE = import ensurepip, sys, sysconfig; sys.exit(not (3, 11) <= sys.version_info < (3, 15) \
	or sys.implementation.name != "cpython" or bool(sysconfig.get_config_var("Py_GIL_DISABLED")))
PYTHON ?= $(shell for p in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$p -c '$(SUITABLE)' 2>/dev/null && echo $$p && break; done)
BIN = .venv/bin
# Files go in order, the slow ones first. Tests often wait, so it takes three to fill two cores,
# and four where they wait for servers too.
IN_PARALLEL = -n 3 --dist loadfile --no-loadscope-reorder
INSTALL = $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt

# Some shells export HOST as the machine's name. Only `make run HOST=...` opens the site to others.
ifeq ($(origin HOST),environment)
HOST = 127.0.0.1
endif

# Runs a command on each file of a JavaScript library, and on its copy in static/vendor.
EACH_VENDORED = for file in idiomorph/LICENSE idiomorph/dist/idiomorph.esm.js; do \
	$(1) node_modules/$$file static/vendor/idiomorph/$$(basename $$file) || exit 1; done; \
	for file in LICENSE _md.js _u64.js hmac.js sha2.js utils.js; do \
	$(1) node_modules/@noble/hashes/$$file static/vendor/noble-hashes/$$file || exit 1; done

.PHONY: run test test-quick test-scaled lint translations vendor

run: .venv/for-running $(if $(filter postgres%,$(DATABASE_URL)),.venv/for-postgresql)
	@exec $(BIN)/bgsite serve --host $(HOST) --port $(PORT)

test: .venv/for-testing
	$(BIN)/python -m pytest $(IN_PARALLEL) $(ARGS)

test-quick: .venv/for-testing
	$(BIN)/python -m pytest --quick -q $(IN_PARALLEL) $(ARGS)

test-scaled: .venv/for-testing
	$(BIN)/python -m tests.scaled $(IN_PARALLEL) -n 4 $(ARGS)

lint: .venv/for-linting node_modules/.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/djlint templates --check
	@! LC_ALL=C.UTF-8 grep -rnE --include="*.html" "^.{121,}" templates || { echo "These lines pass 120 characters."; exit 1; }
	$(BIN)/lint-imports --no-logo
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings
	$(BIN)/python -m tools.translations --check
	@$(call EACH_VENDORED,cmp)
	node_modules/.bin/tsc
	$(BIN)/mypy

translations: .venv/for-running
	$(BIN)/python -m tools.translations $(LANGUAGES)

vendor: node_modules/.installed
	@$(call EACH_VENDORED,cp)

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "bgsite needs Python 3.11 to 3.14, with its venv module."; exit 1; }
	$(PYTHON) -m venv .venv

.venv/for-running: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing bgsite into .venv. This takes a minute, once."
	@$(INSTALL) -e . && touch $@

.venv/for-postgresql: .venv/for-running
	@$(INSTALL) -e '.[postgresql]' && touch $@

.venv/for-testing: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e '.[test]' && touch $@ .venv/for-running

.venv/for-linting: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e '.[dev]' && touch $@ .venv/for-running .venv/for-testing

node_modules/.installed: package.json
	npm install --silent --no-package-lock --no-audit --no-fund && touch $@
