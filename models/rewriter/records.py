"""Rewriting records: the format of the corpus, of test sets and of `greenroom rephrase --jsonl`."""

import zlib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from models import paths
from models.errors import GreenroomError
from models.files import at_line, read_json_lines, text_field, text_list
from models.rewriter.alignment import changed_words
from models.rewriter.speaker import Speaker, parse_pronouns
from models.rewriter.words import split, straighten

CORPUS = paths.DATA / "rewrites"


@dataclass(frozen=True)
class Record:
    """A text to rewrite and, in a labelled set, its acceptable rewrites, the preferred first.

    Where only one word's fate is known, as in GAP, `marked` is that word's index, and the rest of
    the target is a guess.
    """

    speaker: Speaker
    source: str
    context: str
    targets: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    fields: dict[str, Any] = field(default_factory=dict)
    marked: int | None = None

    def accepts(self, output: str) -> bool:
        if self.marked is None:
            return comparable(output) in map(comparable, self.targets)
        is_changed = self.marked in changed_words(split(self.source), output)
        return is_changed == self.labels()[self.marked]

    def labels(self) -> dict[int, bool]:
        """Whether each word changes, for the words on which the targets agree."""
        words = split(self.source)
        changes = [changed_words(words, target) for target in self.targets]
        known = range(len(words)) if self.marked is None else [self.marked]
        return {n: n in changes[0] for n in known if len({n in one for one in changes}) == 1}

    @property
    def is_held_out(self) -> bool:
        """A tenth of the corpus's personas are never trained on."""
        return zlib.crc32(self.speaker.name.encode()) % 10 == 0


def comparable(text: str) -> str:
    """A text as it is scored: quotes made straight, runs of white space collapsed."""
    return " ".join(straighten(text).split())


def read_records(path: Path, *, labelled: bool = False) -> list[Record]:
    """Read a JSON Lines file, or all those in a folder."""
    records = []
    for file in sorted(path.glob("*.jsonl")) if path.is_dir() else [path]:
        for line, fields in read_json_lines(file):
            with at_line(file, line):
                records.append(make_record(fields, labelled=labelled))
    return records


def make_record(fields: dict[str, Any], *, labelled: bool = False) -> Record:
    for key in ("name", "pronouns", "source", *(["targets"] if labelled else [])):
        if fields.get(key) is None:
            raise GreenroomError(f'The record has no "{key}"; add it.')
    pronouns = parse_pronouns(text_field(fields, "pronouns"))
    return Record(
        Speaker(text_field(fields, "name"), pronouns, text_list(fields, "aliases")),
        source=text_field(fields, "source"),
        context=text_field(fields, "context"),
        targets=text_list(fields, "targets"),
        tags=text_list(fields, "tags"),
        fields=fields,
        marked=_marked_word(fields) if labelled else None,
    )


def _marked_word(fields: dict[str, Any]) -> int | None:
    if (offset := fields.get("marked")) is None:
        return None
    offsets = split(fields["source"]).offsets()
    if offset not in offsets or len(text_list(fields, "targets")) != 1:
        raise GreenroomError('"marked" needs one target, and the offset of a word of the source.')
    return offsets.index(offset)
