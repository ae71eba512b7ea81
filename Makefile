PYTHON ?= python3
BIN := .venv/bin
NODE := node_modules/.package-lock.json
INSTALL := $(BIN)/uv pip install --quiet --python $(BIN)/python --compile-bytecode
PIN := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --fork-strategy fewest \
	--no-header --no-annotate pyproject.toml

# `make lab EDITION=fr` opens the French notebooks, under French menus that it keeps to itself.
START := $(if $(filter-out en,$(EDITION)),\
	--LabApp.default_url=/menus/$(EDITION)/notebooks/$(EDITION)/00_start_here.ipynb \
	--LabApp.user_settings_dir=.venv/settings/$(EDITION),\
	--LabApp.default_url=/lab/tree/notebooks/00_start_here.ipynb)

.PHONY: lab update test lint lint-js notebooks exercises catalogues bench site pins

lab: .venv/lab.done
	$(BIN)/jupyter lab $(START) --ServerApp.root_dir=. $(ARGS)

update:
	$(PYTHON) -m tools.update

test: .venv/dev.done
	$(BIN)/pytest -n auto --maxprocesses 4 --dist loadfile $(ARGS)

lint: .venv/dev.done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-js: $(NODE)
	npx --no-install eslint

notebooks: .venv/dev.done
	$(BIN)/python -m tools.execute $(ARGS)

exercises: .venv/dev.done
	$(BIN)/python -m tools.exercises $(ARGS)

catalogues: .venv/dev.done
	$(BIN)/python -m tools.catalogues $(ARGS)

bench: .venv/dev.done
	$(BIN)/python -m benchmarks $(ARGS)

site: .venv/dev.done $(NODE)
	$(BIN)/python -m tools.site

pins: $(BIN)/uv
	$(PIN) --all-extras --output-file requirements/dev.txt
	$(PIN) --extra lab --extra exams --constraint requirements/dev.txt --output-file requirements/lab.txt

$(NODE): package-lock.json
	npm ci --silent

$(BIN)/uv:
	@$(PYTHON) -c 'import sys; sys.exit("Python 3.11 or later is needed: make PYTHON=python3.12" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv

.venv/%.done: requirements/%.txt pyproject.toml | $(BIN)/uv
	$(INSTALL) --requirement $< --editable .
	$(BIN)/python -m compileall -q course_lib
	@touch $@
