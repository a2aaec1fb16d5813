PYTHON ?= python3
DATA ?= ../shared/data
BIN := .venv/bin
PYTEST := $(BIN)/pytest --numprocesses=2 --dist=loadfile

.PHONY: demo test lint bench translations install

demo: .venv/installed
	$(BIN)/resort demo $(ARGS)

# The second run is on PostgreSQL, and skips with its reason where that is not installed.
test: .venv/installed-dev
	$(PYTEST) $(ARGS)
	TEST_DATABASE=postgresql $(PYTEST) -m "not own_database" $(ARGS)

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	home=$$(mktemp -d) && trap 'rm -rf $$home' EXIT && export RESORT_HOME=$$home DATABASE_URL= \
		&& $(BIN)/mypy \
		&& $(BIN)/lint-imports \
		&& $(BIN)/resort check --fail-level WARNING \
		&& $(BIN)/resort makemigrations --check --dry-run

bench: .venv/installed-dev
	$(BIN)/python -m tests.support.services $(BIN)/python -m benchmarks.pages $(DATA)

translations: .venv/installed-dev
	$(BIN)/python -m tests.support.translations

install: .venv/installed

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Resort needs Python 3.11 or later.")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@ .venv/installed
