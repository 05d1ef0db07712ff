"""The rewriter against transformers and CTranslate2, with the same weights and the same prompts.

Usage: python -m benchmarks.rewriting [RECORDS.jsonl]
"""

import random
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.baselines import (
    accuracy,
    merged_gpt2,
    rewrite_freely,
    with_ctranslate2,
    with_transformers,
)
from models.adapters import REWRITER
from models.rewriter.engines import rewrite_all
from models.rewriter.gpt2 import load_rewriter
from models.rewriter.records import CORPUS, Record, read_records

ONE_BY_ONE, AT_ONCE, BATCH = 100, 1000, 64
FAST = "Greenroom"

System = Callable[[list[Record]], list[str]]


def main() -> None:
    path = Path(sys.argv[1]) if sys.argv[1:] else None
    records = [r for r in read_records(path or CORPUS, labelled=True) if path or r.is_held_out]
    random.Random(0).shuffle(records)
    records = (records * AT_ONCE)[:AT_ONCE]  # Nothing is remembered, so repeats are as slow.
    model = merged_gpt2(REWRITER.folder())
    free = partial(rewrite_freely, rewriter=load_rewriter(), batch=BATCH)
    greedy, ctranslate2 = with_transformers(model), with_ctranslate2(model)
    lookup = with_transformers(model, prompt_lookup_num_tokens=10)
    systems: dict[str, System] = {
        "transformers, greedy": lambda some: free(greedy, records=some),
        "CTranslate2, int8": lambda some: free(ctranslate2, records=some),
        FAST: lambda some: [rewrite.text for rewrite in rewrite_all(some)],
    }
    with_lookup = {"transformers, prompt lookup": lambda some: free(lookup, records=some)}
    _compare("one fact", with_lookup | systems, [[record] for record in records[:ONE_BY_ONE]])
    _compare(f"{AT_ONCE:,} facts at once", systems, [records])


def _compare(title: str, systems: dict[str, System], calls: list[list[Record]]) -> None:
    results = {name: _measure(system, calls) for name, system in systems.items()}
    print(f"\n{title:30}{'median':>13}{'mean':>13}{'accuracy':>10}{'ratio':>8}")
    for name, (median, mean, right) in results.items():
        ratio = median / results[FAST][0]
        print(f"{name:30}{median:10.1f} ms{mean:10.1f} ms{right:10.1%}{ratio:8.1f}", flush=True)


def _measure(system: System, calls: list[list[Record]]) -> tuple[float, float, float]:
    system(calls[0][:2])
    times, outputs = [], []
    for records in calls:
        started = time.perf_counter()
        outputs += system(records)
        times.append(1000 * (time.perf_counter() - started))
    right = accuracy([record for records in calls for record in records], outputs)
    return statistics.median(times), statistics.mean(times), right


if __name__ == "__main__":
    main()
