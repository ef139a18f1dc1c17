PYTHON ?= python3
# Where torch comes from, if not the default index: see docs/install.md.
TORCH_INDEX ?=
BIN := .venv/bin

.PHONY: run test bench lint format lock

# With a token, in the environment or in .env, serve Telegram; without, chat in the terminal.
run: .venv/installed
	@if $(BIN)/python -c 'from ops.settings import load_settings as s; exit(not s().telegram_token)' 2>/dev/null; \
	then exec $(BIN)/shilian serve; else exec $(BIN)/shilian chat; fi

test: .venv/installed-dev
	$(BIN)/pytest

bench: .venv/installed
	$(BIN)/python benchmarks/latency.py

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/installed-dev
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -c constraints.txt $(if $(TORCH_INDEX),--index-url $(TORCH_INDEX)) torch
	$(BIN)/pip install --quiet -c constraints.txt -e .
	touch $@

.venv/installed-dev: .venv/installed
	$(BIN)/pip install --quiet -c constraints.txt -e '.[dev]'
	touch $@

# Pin what is installed now.
lock:
	$(BIN)/pip freeze --exclude-editable | sed 's/+cpu$$//' > constraints.txt
