# Any Python from 3.11 up will do. Name your own with `make run PYTHON=/path/to/python`.
PYTHON ?= $(shell for name in python3 python3.14 python3.13 python3.12 python3.11 python; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $$name && break; done)
BIN := .venv/bin

.PHONY: run test lint

# Open the dashboard. Options go in ARGS, as in `make run ARGS="--port 8600"`.
run: .venv/requirements.done
	$(BIN)/assay $(ARGS)

test: .venv/requirements-dev.done
	$(BIN)/pytest $(ARGS)

lint: .venv/requirements-dev.done
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/%.done: %.txt requirements.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --disable-pip-version-check -r $<
	@touch $@

$(BIN)/pip:
	$(if $(PYTHON),,$(error Assay needs Python 3.11 or newer, and none is on PATH))
	$(PYTHON) -m venv .venv
