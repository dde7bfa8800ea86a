PYTHON ?= python3
ifeq ($(OS),Windows_NT)
BIN := .venv/Scripts
else
BIN := .venv/bin
endif

# A folder of saved thread pages, for the rows of `make bench` that need real ones.
PAGES ?= ../shared/cases/pages

.PHONY: demo test lint bench

demo: .venv/installed-demo
	$(BIN)/turnwright demo

test: .venv/installed-test
	$(BIN)/python -m pytest -n auto

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-test .venv/d20/installed
	$(BIN)/python -m benchmarks.pages $(PAGES)
	$(BIN)/python benchmarks/dice.py $(BIN:.venv/%=.venv/d20/%)/python
	$(BIN)/python -m benchmarks.orders
	$(BIN)/python -m benchmarks.declarations
	$(BIN)/python -m benchmarks.wasteland_turn
	$(BIN)/python -m benchmarks.startup
	$(BIN)/python -m benchmarks.service

# d20 would replace our lark with an old one, so it lives apart.
.venv/d20/installed: | .venv/pyvenv.cfg
	$(PYTHON) -m venv .venv/d20
	$(BIN:.venv/%=.venv/d20/%)/python -m pip install --quiet --disable-pip-version-check "d20==1.1.2"
	@$(BIN)/python -c "open('$@', 'w').close()"

.venv/pyvenv.cfg:
	@$(PYTHON) -c "import sys; sys.exit(sys.version_info < (3, 11) and 'Turnwright needs Python 3.11 or newer: make PYTHON=python3.11')"
	$(PYTHON) -m venv .venv

.PRECIOUS: .venv/installed-%
.venv/installed-%: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[$*]"
	@$(BIN)/python -c "open('$@', 'w').close()"
