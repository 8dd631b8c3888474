PYTHON ?= python3

.PHONY: book offline-book test

book: .venv/installed
	.venv/bin/bayesbook build

# The same, with the tests' copy of Pyodide in the site.
offline-book: .venv/installed
	folder=$$(.venv/bin/python -m tests.browser.runtime) && .venv/bin/bayesbook build --pyodide "$$folder"

# By default the files with fewest tests go last, and the slowest would then run on one core.
test: .venv/installed
	.venv/bin/python -m pytest -n auto --no-loadscope-reorder

.venv/installed: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	.venv/bin/python -m pip install -r requirements.txt
	touch $@
