"""Wikipedia sentences, joined with the labels that the project keeps apart from their text."""

import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from models import paths
from models.cache import fingerprint
from models.files import read_json_lines
from models.rewriter.derivation.pairs import Pair, pair
from models.rewriter.speaker import Speaker

LABELS = paths.DATA / "biography-labels"


def biography_pairs(folder: Path, labels: Path) -> Iterator[Pair]:
    """A pair for each label whose paragraph is in the folder."""
    paragraphs = {
        fingerprint(fields["persona"], fields["text"]): fields
        for file in sorted(folder.glob("*.jsonl"))
        for _, fields in read_json_lines(file)
    }
    for _, label in read_json_lines(labels):
        if paragraph := paragraphs.get(label["text"]):
            text, start = paragraph["text"], label["start"]
            source = text[start : label["end"]]
            speaker = Speaker(paragraph["persona"], paragraph["pronouns"])
            context = paragraph.get("context", "") + text[:start]
            yield pair(speaker, source, _targets(source, label["edits"]), context)


def _targets(source: str, edits: list[list[Any]]) -> Iterator[str]:
    """Each edit is a start, an end, and the texts that may stand there."""
    pieces, done = [], 0
    for start, end, *texts in edits:
        pieces += [[source[done:start]], texts]
        done = end
    return map("".join, itertools.product(*pieces, [source[done:]]))
