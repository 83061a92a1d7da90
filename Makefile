PYTHON ?= python3
LOCALE ?= en-US
BIN := .venv/bin

.PHONY: run restore demo test faults bench catalogues deck picture screenshots

run: .venv/.run
	$(BIN)/crazy-eights run

restore: .venv/.run
	$(BIN)/crazy-eights restore

demo: .venv/.demo
	$(BIN)/crazy-eights demo

test: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest --numprocesses 4 --dist worksteal

faults: .venv/.dev
	WHOLE_MATCHES=1 KILLS=200 STORM_SECONDS=120 $(BIN)/pytest -s tests/process

bench: .venv/.dev
	$(BIN)/python -m tests.bench $(ONLY)

catalogues: .venv/.dev
	$(BIN)/pybabel -q extract -k N_ -k NC_:1c,2 -c NOTE: -s --add-location file --omit-header \
		-w 100 -o bot/locales/messages.pot bot cogs
	$(BIN)/python -m tests.catalogues

deck: .venv/.dev
	$(BIN)/python docs/art/draw_deck.py

picture: .venv/.dev
	$(BIN)/python -m tests.browser.picture docs/game.png

screenshots: .venv/.dev
	$(BIN)/python -m tests.browser.gallery screenshots $(LOCALE)

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/.demo .venv/.dev: .venv/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	touch $@
