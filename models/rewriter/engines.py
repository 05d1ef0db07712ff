"""Rewriting many records with either engine."""

from collections.abc import Iterator, Sequence

from models.rewriter.records import Record
from models.rewriter.rewrite import Rewrite
from models.rewriter.rules import rewrite_by_rules

ENGINES = ("gpt2", "rules")


def rewrite_all(
    records: Sequence[Record], engine: str = "gpt2", back_end: str | None = None
) -> Iterator[Rewrite]:
    """Each record's source in the first person, in order."""
    if engine == "rules":
        yield from (Rewrite(rewrite_by_rules(r.source, r.speaker), None) for r in records)
        return
    from models.rewriter.gpt2 import load_rewriter
    from models.runtime import on_every_core

    # A fact to a core is as fast as a padded batch, and no fact's result depends on the others.
    rewriter = load_rewriter(back_end, threads=1 if len(records) > 1 else 0)
    yield from on_every_core(lambda r: rewriter.rewrite(r.source, r.speaker, r.context), records)
