BIN := .venv/bin
UV := $(or $(shell command -v uv),.tools/bin/uv)
INSTALL := $(UV) pip install --python $(BIN)/python --constraint constraints.txt --editable

.PHONY: chat test install lint bench constraints

chat: .venv/chat.stamp
	@$(BIN)/greenroom chat

test: install
	$(BIN)/pytest

# Adds what training, testing and linting need; chatting does without torch.
install: .venv/dev.stamp

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: install
	$(BIN)/python -m benchmarks.rewriting
	$(BIN)/python -m benchmarks.serving

constraints: | $(UV)
	$(UV) pip compile --quiet --python-version 3.10 --no-header --no-annotate \
		--extra dev --output-file constraints.txt pyproject.toml

.venv/chat.stamp: pyproject.toml constraints.txt | .venv/pyvenv.cfg $(UV)
	@echo "Installing Greenroom into .venv…" >&2
	@$(INSTALL) . >&2
	@touch $@

.venv/dev.stamp: .venv/chat.stamp | $(UV)
	@$(INSTALL) '.[dev]' >&2
	@touch $@

.venv/pyvenv.cfg: | $(UV)
	@$(UV) venv --quiet --python 3.10 .venv

# Outside the checkout, so that pyenv does not insist on the version in .python-version.
.tools/bin/uv:
	@cd / && python3 -m pip install --quiet --target "$(CURDIR)/.tools" uv >&2
