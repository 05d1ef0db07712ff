"""Commands for visitors: chat and serve; and forgetting them."""

import sys
from enum import Enum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from knowledge.entities import Persona
    from knowledge.store import Store


def chat(
    persona: Annotated[
        str | None, typer.Argument(help="A name or slug; left out, you pick one.")
    ] = None,
) -> None:
    """Chat in the terminal. Also reads piped lines."""
    import asyncio

    from bot.startup import load_dialogue
    from knowledge.host import default_persona
    from knowledge.names import resolve
    from knowledge.store import Store

    store = Store()
    chosen = resolve(store, persona) if persona else default_persona(store)
    if not persona and sys.stdin.isatty():
        chosen = _pick(store, chosen)
    dialogue = load_dialogue()

    from bot.channels import terminal

    if not asyncio.run(terminal.chat(dialogue, store, chosen)):
        raise typer.Exit(1)


def _pick(store: "Store", first: "Persona") -> "Persona":
    import questionary

    everyone = [first, *(persona for persona in store.personas() if persona != first)]
    choices = [questionary.Choice(persona.name, persona) for persona in everyone]
    return questionary.select("Who would you like to talk to?", choices).unsafe_ask()


class LogLevel(str, Enum):
    debug = "debug"
    info = "info"
    warning = "warning"


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 5005,
    credentials: Annotated[
        Path | None,
        typer.Option(help="Rasa's channels, in place of the project's credentials.yml."),
    ] = None,
    log_level: Annotated[
        LogLevel, typer.Option(envvar="GREENROOM_LOG_LEVEL", case_sensitive=False)
    ] = LogLevel.info,
) -> None:
    """Serve the web page, the /v1 API, the OpenAI protocol, Slack and Rasa's channels."""
    from bot.settings import settings
    from bot.startup import load_dialogue
    from knowledge.host import default_persona, load_host
    from models import paths

    settings()  # Refuses a bad one before the models load.
    dialogue = load_dialogue()
    default_persona(load_host().store)  # Refuses a GREENROOM_PERSONA that names nobody.

    from bot.serving import server

    server.serve(
        dialogue,
        load_host(),
        address=host,
        port=port,
        credentials=credentials or paths.PROJECT / "credentials.yml",
        log_level=log_level.value,
    )


def forget(
    which: Annotated[
        str, typer.Argument(help='"all", a channel such as "slack", or CHANNEL:ID for one.')
    ],
) -> None:
    """Delete conversations."""
    from knowledge.conversations import load_conversations
    from models.files import checked_text

    conversations, which = load_conversations(), checked_text(which, "WHICH")
    below = "" if which == "all" else f"{which}:"
    typer.echo(f"{conversations.delete(which) + conversations.delete_all(below)} deleted")
