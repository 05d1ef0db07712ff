"""GAP (Webster et al., 2018): each passage twice, with either candidate as the persona."""

import csv
from collections.abc import Iterator
from pathlib import Path

from models.files import read_text
from models.rewriter.derivation.pairs import Pair, pair
from models.rewriter.edits import Edit, edited
from models.rewriter.references import find_names
from models.rewriter.rules import draft_edits, is_adverb
from models.rewriter.speaker import PRONOUN_FORMS, Speaker
from models.rewriter.words import split


def gap_pairs(path: Path, *, whole: bool) -> Iterator[Pair]:
    """Unless `whole`, the source is the pronoun's sentence, and what precedes it is context."""
    for row in csv.DictReader(read_text(path).split("\n"), delimiter="\t", quoting=csv.QUOTE_NONE):
        text, offset = row["Text"], int(row["Pronoun-offset"])
        pronouns = "he" if row["Pronoun"].lower() in PRONOUN_FORMS["he"] else "she"
        start, end = 0, len(text)
        if not whole:
            words = split(text)
            spots = zip(words.offsets(), words, strict=True)
            openings = [n for n, word in spots if word.opens_sentence and word.space]
            start = max((n for n in openings if n <= offset), default=0)
            end = min((n for n in openings if n > offset), default=end)
        source, offset = text[start:end].rstrip(), offset - start
        if offset not in split(source).offsets():
            continue
        for candidate in "AB":
            speaker = Speaker(row[candidate], pronouns)
            target = _target(source, speaker, offset, changes=row[f"{candidate}-coref"] == "TRUE")
            yield pair(speaker, source, [target], text[:start]) | {"marked": offset}


def _target(source: str, speaker: Speaker, offset: int, *, changes: bool) -> str:
    """The rules' rewrite, with the marked pronoun as labelled."""
    words = split(source)
    marked = words.offsets().index(offset)
    if words[marked].quoted and changes:
        return edited(words, [Edit(marked, marked + 1, "I")])
    edits = draft_edits(words, speaker, find_names(words, speaker))
    if changes:
        return edited(words, edits)
    verb = marked + 1 + is_adverb(words.at(marked + 1))
    return edited(words, (edit for edit in edits if not marked <= edit.start <= verb))
