"""Greenroom's defaults for plain `rasa` commands, through Rasa's plugin hooks."""

import argparse
import logging
import sys
from pathlib import Path
from typing import Any

import pluggy

from bot.launcher import silence_known_warnings
from models import paths
from models.errors import GreenroomError

LOOPBACK = "127.0.0.1"
hook = pluggy.HookimplMarker("rasa")


@hook
def refine_cli(subparsers: Any) -> None:
    """Rasa listens on every interface unless told otherwise, even for `rasa shell`."""
    for command in ("run", "shell"):
        subparsers.choices[command].set_defaults(interface=LOOPBACK)


@hook
def configure_commandline(cmdline_arguments: argparse.Namespace) -> None:
    """In this project, load the models first, and stand in for a missing or stale `rasa train`."""
    silence_known_warnings()
    options = vars(cmdline_arguments)
    command = options["func"].__module__.rpartition(".")[2]
    if Path.cwd() != paths.PROJECT or command not in ("run", "shell", "test"):
        return
    from bot import patches
    from bot.dialogue_model import dialogue_model
    from bot.startup import load_models

    patches.apply()  # Rasa makes its channels before it loads a model.

    for chatty in ("alembic", "rasa_sdk"):
        logging.getLogger(chatty).setLevel(logging.WARNING)
    if options.get("stories") in (".", "data"):  # In ".", Rasa finds its own examples in .venv.
        options["stories"] = "tests"
    try:
        load_models()
        if options.get("model") in (None, "models", ["models"]) and not _has_fresh_model():
            options["model"] = str(dialogue_model())
    except GreenroomError as error:
        sys.exit(str(error))


def _has_fresh_model() -> bool:
    from bot.dialogue_model import sources

    models = Path("models")
    changed = max(file.stat().st_mtime for file in [*sources(), *models.rglob("adapter_*")])
    return any(model.stat().st_mtime > changed for model in models.glob("*.tar.gz"))
