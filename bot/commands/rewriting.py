"""Commands that put facts in the first person."""

import json
from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from models.errors import GreenroomError


class Engine(str, Enum):
    gpt2 = "gpt2"
    rules = "rules"


class BackEnd(str, Enum):
    tagger = "tagger"
    fastcoref = "fastcoref"
    none = "none"


Coref = Annotated[
    BackEnd,
    typer.Option(
        envvar="GREENROOM_COREF", case_sensitive=False, help="What settles who a pronoun means."
    ),
]


def rephrase(
    text: Annotated[str | None, typer.Argument(help="A third-person text.")] = None,
    name: Annotated[str | None, typer.Option(help="Who the text is about.")] = None,
    pronouns: Annotated[str | None, typer.Option(help="he, she, they or it.")] = None,
    alias: Annotated[list[str] | None, typer.Option(help="Another name; may be repeated.")] = None,
    context: Annotated[str, typer.Option(help="The text before TEXT; it is only read.")] = "",
    jsonl: Annotated[
        Path | None, typer.Option(help="Records to rewrite, in place of TEXT.")
    ] = None,
    engine: Engine = Engine.gpt2,
    coref: Coref = BackEnd.tagger,
) -> None:
    """Put a text, or a file of records, in the first person."""
    from models.rewriter.engines import rewrite_all
    from models.rewriter.records import make_record, read_records

    if jsonl and text is None:
        records = read_records(jsonl)
    elif not jsonl and text is not None and name and pronouns:
        about = {"name": name, "pronouns": pronouns, "aliases": alias}
        records = [make_record(about | {"source": text, "context": context})]
    else:
        raise GreenroomError("Give either TEXT with --name and --pronouns, or --jsonl FILE.")
    rewrites = rewrite_all(records, engine.value, coref.value)
    for record, (output, confidence) in zip(records, rewrites, strict=True):
        added = {"output": output, "confidence": confidence and round(confidence, 6)}
        print(json.dumps(record.fields | added, ensure_ascii=False) if jsonl else output)


def review(
    persona: Annotated[str, typer.Argument(help="A name or slug.")],
    limit: Annotated[int, typer.Option(min=1, help="How many facts to show.")] = 20,
) -> None:
    """Show a persona's facts beside their rewrites, the least confident first."""
    from knowledge.names import resolve
    from knowledge.store import Store
    from knowledge.voice import by_doubt

    store = Store()
    for fact, rewrite in by_doubt(store, resolve(store, persona))[:limit]:
        print(f"{rewrite.confidence:4.0%}  {fact.text}\n      {rewrite.text}")
