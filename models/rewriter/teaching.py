"""Taking GPT-2 or the tagger through a schedule."""

import random
from collections.abc import Callable
from pathlib import Path
from typing import Any

from models.rewriter.lessons import Example, Schedule, like_lengths
from models.rewriter.records import Record
from models.tuning import fit, torch


def teach(
    model: Any,
    schedule: Schedule,
    out: Path,
    *,
    example: Callable[[Record, random.Random], Example | None],
    score: Callable[[list[Example]], tuple[torch.Tensor, int]],
    rate: float,
) -> None:
    """`score` gives a batch's loss, and how many of its examples are wholly right."""

    def batches(records: list[Record], rng: random.Random) -> list[list[Example]]:
        examples = (example(record, rng) for record in records)
        return like_lengths([one for one in examples if one], rng)

    def report() -> str:
        held_out = batches(schedule.held_out(), random.Random(0))
        right = sum(score(batch)[1] for batch in held_out)
        return f"Held out: {right} of {sum(map(len, held_out))} wholly right"

    fit(
        model,
        batches=lambda rng: batches(schedule.epoch(rng), rng),
        loss=lambda batch: score(batch)[0],
        epochs=schedule.epochs,
        rate=schedule.rate(rate),
        seed=schedule.seed,
        out=out,
        after_epoch=report,
    )
