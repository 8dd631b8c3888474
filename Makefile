PYTHON ?= python3

.PHONY: book test

book: .venv/installed
	.venv/bin/bayesbook build

# By default the files with fewest tests go last, and the slowest would then run on one core.
test: .venv/installed
	.venv/bin/python -m pytest -n auto --no-loadscope-reorder

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install -r requirements.txt
	touch $@
