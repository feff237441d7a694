PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PORT ?= 8501

.PHONY: run test test-install lint

run: $(VENV)/.app
	$(BIN)/svmlab serve --port $(PORT)

test: $(VENV)/.dev
	$(BIN)/pytest -n 2 --dist loadfile

test-install: $(VENV)/.dev
	$(BIN)/pytest -m clean_install tests/test_install.py

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.app: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable .
	$(BIN)/python -m svmcore.workbench.precompile
	touch $@

$(VENV)/.dev: requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet --editable ".[dev]"
	touch $@ $(VENV)/.app
