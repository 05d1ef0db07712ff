"""Which pairs a training run sees in each epoch, for GPT-2 and the tagger alike."""

import random
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Protocol, TypeVar

from models.errors import GreenroomError
from models.rewriter.augmentation import augmented, swappable_people
from models.rewriter.records import Record
from models.rewriter.rules import rewrite_by_rules

BATCH = 16
HELD_OUT_PAIRS = 600
# Pairs that the rules get right teach little, so an epoch takes no more of them than this.
EASY_PAIRS = 3000


class HasTokens(Protocol):
    @property
    def tokens(self) -> list[int]: ...


Example = TypeVar("Example", bound=HasTokens)


@dataclass(frozen=True)
class Schedule:
    """A run's pairs and budget. `start` is an adapter to go on from."""

    records: list[Record]
    epochs: int
    seed: int = 0
    augment: bool = True
    pairs: int | None = None
    start: Path | None = None

    def __post_init__(self) -> None:
        if all(record.is_held_out for record in self.records):
            raise GreenroomError(
                "There are no pairs to train on; give a corpus with more personas."
            )

    def rate(self, from_scratch: float) -> float:
        return from_scratch * (0.6 if self.start else 1)

    def held_out(self) -> list[Record]:
        return self._sample(
            [record for record in self.records if record.is_held_out], HELD_OUT_PAIRS
        )

    def epoch(self, rng: random.Random) -> list[Record]:
        """Every hard pair and some of the easy ones, many of them with other names."""
        easy, hard = self._easy_and_hard
        records = hard + rng.sample(easy, min(len(easy), EASY_PAIRS))
        if not self.augment:
            return records
        people = swappable_people(records)
        return [augmented(r, people, rng) if rng.random() < 0.6 else r for r in records]

    @cached_property
    def _easy_and_hard(self) -> tuple[list[Record], list[Record]]:
        easy: list[Record] = []
        hard: list[Record] = []
        for record in self._sample([r for r in self.records if not r.is_held_out], self.pairs):
            # The rules change every pronoun, so a marked one is easy only by chance.
            draft = rewrite_by_rules(record.source, record.speaker)
            (easy if record.marked is None and record.accepts(draft) else hard).append(record)
        return easy, hard

    def _sample(self, records: list[Record], size: int | None) -> list[Record]:
        return random.Random(self.seed).sample(records, min(size or len(records), len(records)))


def like_lengths(examples: list[Example], rng: random.Random) -> list[list[Example]]:
    """Batches of like length, so that little is padding, in random order."""
    ordered = sorted(examples, key=lambda example: len(example.tokens) + rng.uniform(0, 6))
    batches = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
    rng.shuffle(batches)
    return batches
