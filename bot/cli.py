"""The `greenroom` command. Each subcommand imports what it needs only when it runs."""

import io
import sys

import typer

from bot.commands import authoring, chatting, modelling, rewriting
from models.errors import GreenroomError

app = typer.Typer(
    help="Chat with a persona that says only what its author told it.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(chatting.chat)
app.command()(chatting.serve)
app.command()(chatting.forget)
app.command()(authoring.personas)
app.command("import")(authoring.import_files)
app.command()(authoring.export)
app.command()(rewriting.rephrase)
app.command()(rewriting.review)
app.command()(modelling.derive)
app.command()(modelling.train)
app.command("eval")(modelling.evaluate)


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="surrogateescape")
    try:
        app(prog_name="greenroom")
    except GreenroomError as error:
        sys.exit(str(error))
