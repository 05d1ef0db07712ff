"""Commands that train and measure the models."""

import logging
from enum import Enum
from pathlib import Path
from typing import Annotated

import typer

from bot.commands.rewriting import BackEnd, Coref


class Model(str, Enum):
    rewriter = "rewriter"
    tagger = "tagger"
    encoder = "encoder"
    reranker = "reranker"
    followups = "followups"


class Task(str, Enum):
    rewriter = "rewriter"
    chat = "chat"


EPOCHS = {Model.rewriter: 3, Model.tagger: 3, Model.encoder: 2}

Articles = Annotated[
    list[Path] | None, typer.Option(help="Questions on encyclopedia articles; see docs/models.md.")
]


def derive(
    public: Annotated[Path, typer.Argument(help="Public data; see docs/rewriter.md.")],
    out: Annotated[Path, typer.Option(help="Where to write the folders train and test.")],
) -> None:
    """Make labelled pairs for the rewriter from GAP, GUM and other public data."""
    from models.rewriter.derivation.writing import derive_pairs

    _show_progress()
    derive_pairs(public, out)


def train(
    model: Annotated[Model, typer.Argument()] = Model.rewriter,
    data: Annotated[
        Path | None, typer.Option(help="A corpus, in place of the bundled one.")
    ] = None,
    articles: Articles = None,
    out: Annotated[
        Path | None, typer.Option(help="By default, adapters/MODEL in the home folder.")
    ] = None,
    epochs: Annotated[
        int | None, typer.Option(min=1, help="By default, as for the shipped one.")
    ] = None,
    seed: int = 0,
    extra: Annotated[
        list[Path] | None, typer.Option(help="For the rewriter and the tagger: more pairs.")
    ] = None,
    pairs: Annotated[
        int | None, typer.Option(min=1, help="For those two: train on a sample of this size.")
    ] = None,
    start_from: Annotated[
        Path | None, typer.Option(help="For those two: an adapter to go on training.")
    ] = None,
    augment: Annotated[bool, typer.Option(help="For those two: swap names and genders.")] = True,
    gender_token: Annotated[bool, typer.Option(help="Tell the rewriter the gender.")] = True,
    references: Annotated[bool, typer.Option(help="Tag the persona's names for it.")] = True,
    coreference_tags: Annotated[
        bool, typer.Option(help="Tag the pronouns that --coref gives to the persona.")
    ] = False,
    coref: Coref = BackEnd.tagger,
) -> None:
    """Fine-tune a model and write its adapter. An interrupted run resumes at its last epoch."""
    from models import paths

    _show_progress()
    out, epochs = out or paths.home() / "adapters" / model.value, epochs or EPOCHS.get(model, 1)
    if model not in (Model.rewriter, Model.tagger):
        from models.matcher.training import train_matcher

        train_matcher(model.value, data, articles or [], out, epochs=epochs, seed=seed)
    else:
        from models.rewriter.coreference.tagger_training import train_tagger
        from models.rewriter.lessons import Schedule
        from models.rewriter.prompts import Hints
        from models.rewriter.records import CORPUS, read_records
        from models.rewriter.training import train_rewriter

        files = [data or CORPUS, *(extra or [])]
        records = [record for file in files for record in read_records(file, labelled=True)]
        schedule = Schedule(records, epochs, seed, augment, pairs, start_from)
        if model is Model.tagger:
            train_tagger(schedule, out)
        else:
            hints = Hints(gender_token, references, coreference_tags)
            train_rewriter(schedule, hints, out, back_end=coref.value)
    if model is not Model.followups:
        variable = f"GREENROOM_{model.value.upper()}_ADAPTER"
        typer.echo(f"Done. To use it, set {variable} to this folder:", err=True)
    typer.echo(out)


def evaluate(
    task: Annotated[Task, typer.Argument()] = Task.rewriter,
    data: Annotated[
        Path | None, typer.Option(help="A labelled set, in place of the bundled one.")
    ] = None,
    articles: Articles = None,
    scale: Annotated[
        bool, typer.Option(help="For chat: also time a store of 100,000 facts.")
    ] = False,
    errors: Annotated[bool, typer.Option(help="Also print each wrong output.")] = False,
    coref: Coref = BackEnd.tagger,
) -> None:
    """Measure the rewriter, or chat through the HTTP API, beside the baselines."""
    if task is Task.rewriter:
        from models.rewriter.evaluation import report

        lines = report(data, back_end=coref.value, errors=errors)
    else:
        from bot.evaluation.report import report as chat_report

        lines = chat_report(data, articles or [], scale=scale, errors=errors)
    for line in lines:
        typer.echo(line)


def _show_progress() -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("models").setLevel(logging.INFO)
