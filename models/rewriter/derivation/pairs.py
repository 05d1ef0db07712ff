"""A labelled pair, as it is written to a file of records."""

from collections.abc import Iterable
from typing import Any

from models.rewriter.speaker import Speaker

Pair = dict[str, Any]


def pair(speaker: Speaker, source: str, targets: Iterable[str], context: str = "") -> Pair:
    return {
        "name": speaker.name,
        "pronouns": speaker.pronouns,
        "context": context.strip(),
        "source": source,
        "targets": list(dict.fromkeys(targets)),
    }
