PYTHON ?= python3
PORT ?= 8000
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip --quiet --disable-pip-version-check

.PHONY: run test lint bench pins

run: $(VENV)/.installed
	@exec $(BIN)/anagrid serve --port $(PORT)

# NumPy's spare threads would spin on the other test processes' cores.
test: $(VENV)/.dev
	OPENBLAS_NUM_THREADS=1 PYTHONDONTWRITEBYTECODE= $(BIN)/python -m pytest -n logical --maxprocesses=4 $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# BENCH names a module of benchmarks/. PUZZLES is a folder of published puzzles.
BENCH ?= lookups
bench: $(VENV)/.dev
	$(BIN)/python -m benchmarks.$(BENCH) $(if $(PUZZLES),--puzzles $(PUZZLES)) $(ARGS)

# Each file is held to the pins of the one before it.
COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
pins: $(VENV)/.dev
	$(COMPILE) pyproject.toml -o requirements.txt
	$(COMPILE) pyproject.toml --extra model -c requirements.txt -o requirements-clues.txt
	$(COMPILE) pyproject.toml --extra model --group dev -c requirements-clues.txt -o requirements-dev.txt

$(VENV)/.installed: pyproject.toml requirements.txt requirements-clues.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Anagrid needs Python 3.11 or later. Name one: make PYTHON=python3.12 ...")'
	@echo "Installing into $(VENV)"
	@$(PYTHON) -m venv $(VENV)
	@$(PIP) install -r requirements.txt
	@$(PIP) install --only-binary wordllama,tokenizers,safetensors -r requirements-clues.txt \
		|| echo "The clues extra did not install here, so clues will use the lighter method."
	@$(PIP) install --no-deps --editable .
	@touch $@

$(VENV)/.dev: $(VENV)/.installed requirements-dev.txt
	@$(PIP) install -r requirements-dev.txt
	@touch $@
