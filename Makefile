# Needs only make and Python 3.11 or later. Each target installs what it uses into .venv.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint format clean

demo: .venv/installed
	@mkdir -p demo
	$(BIN)/paralign cite examples/meeting/notes.md examples/meeting/meeting.vtt -o demo/claims.json
	$(BIN)/paralign export demo/claims.json
	$(BIN)/paralign export demo/claims.json -o demo/claims.html
	$(BIN)/paralign align examples/meeting/notes.md examples/meeting/meeting.vtt -o demo/meeting.html
	$(BIN)/paralign index examples/archive/meetings -o demo/allotments.db
	$(BIN)/paralign search demo/allotments.db "when did we decide about the padlock?"
	$(BIN)/paralign export demo/allotments.db -o demo/site
	$(BIN)/paralign learn examples/paraphrase/a.txt examples/paraphrase/b.txt -o demo/model.json
	$(BIN)/paralign paraphrase demo/model.json "At Oban, they played a programme of jazz." --explain
	$(BIN)/paralign export demo/model.json -o demo/templates.html
	$(BIN)/paralign pairs examples/translation/ferry.en.txt examples/translation/ferry.de.txt --order same -o demo/translation.html
	@echo
	@echo "Open these pages in a browser:"
	@echo "  demo/claims.html       each claim of the notes, checked: one number is wrong, and one line invented"
	@echo "  demo/meeting.html      the notes beside the meeting"
	@echo "  demo/site/index.html   an archive of meetings, to search"
	@echo "  demo/templates.html    the paraphrase templates that were learned"
	@echo "  demo/translation.html  a text beside its translation, which splits, joins and adds sentences"

test: .venv/installed-dev
	$(BIN)/python -m pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

format: .venv/installed-dev
	$(BIN)/ruff format .

clean:
	rm -rf demo dist .mypy_cache .pytest_cache .ruff_cache

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Python 3.11 or later is needed; name one, as in: make PYTHON=python3.12 demo")'
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@touch $@ .venv/installed
