PYTHON ?= python3
CODE ?= code
WITH ?= main
BIN := .venv/bin
INSTALLED := .venv/installed
SURFACE := tests/compatibility/surface.txt

.PHONY: test test-web test-hub test-clients test-windows lint stress demo bench compare reference surface constraints vendor vscode

test: lint
	$(BIN)/pytest -q -n auto

test-web: $(INSTALLED)
	$(BIN)/python tests/chromium.py
	$(BIN)/pytest -q tests/servers/web/browser

test-hub: $(INSTALLED)
	$(BIN)/python tests/postgres.py
	TEST_POSTGRES=1 $(BIN)/pytest -q -n auto tests/hub

# The clients run in a network namespace that has only loopback.
test-clients: $(INSTALLED)
	cd tests/clients && npm install --no-audit --no-fund --no-package-lock
	unshare --map-root-user --net sh -c 'ip link set lo up && $(BIN)/pytest -q tests/clients'

test-windows: $(INSTALLED)
	$(BIN)/python tests/wine.py -q @tests/windows.txt

vendor:
	cd tools/viewer && npm install && npm run vendor

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

stress: $(INSTALLED)
	STRESS_SCALE=25 $(BIN)/pytest -q tests/stress
	$(BIN)/python benchmarks/regex_scaling.py

demo: $(INSTALLED)
	PATH="$(CURDIR)/$(BIN):$$PATH" sh fixtures/demo.sh

bench: $(INSTALLED)
	$(BIN)/python benchmarks/speed.py

compare: $(INSTALLED)
	$(BIN)/python benchmarks/compare.py $(WITH)

reference: $(INSTALLED)
	$(BIN)/python tests/command_reference.py > docs/commands.md

surface: $(INSTALLED)
	$(BIN)/python tests/public_surface.py | LC_ALL=C sort -u -o $(SURFACE) - $(SURFACE)

constraints: $(INSTALLED)
	$(BIN)/uv pip compile -q pyproject.toml --all-extras --universal --python-version 3.11 \
		--no-header --no-annotate -o constraints.txt

vscode:
	cd editors/vscode && npm install --no-audit --no-fund && npm run package
	$(CODE) --install-extension editors/vscode/codemem.vsix --force

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install -q -c constraints.txt uv
	$(BIN)/uv pip install -q --python $(BIN)/python --compile-bytecode -c constraints.txt -e ".[dev]"
	touch $@
