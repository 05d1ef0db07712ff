"""Table 4 of "Taking Things Personally", on the corpus, with one small budget for every row.

Usage: python -m benchmarks.ablation FOLDER

The adapters are kept in FOLDER, and a row whose adapter is there is not trained again.
"""

import sys
from pathlib import Path

from benchmarks.baselines import accuracy, merged_gpt2, rewrite_freely, with_transformers
from models.adapters import REWRITER, is_adapter
from models.rewriter.gpt2 import Gpt2Rewriter
from models.rewriter.lessons import Schedule
from models.rewriter.prompts import Hints
from models.rewriter.records import CORPUS, Record, read_records
from models.rewriter.rules import rewrite_by_rules
from models.rewriter.training import train_rewriter
from models.tuning import mixed_precision

PAIRS, EPOCHS = 1000, 2
# The paper's numbers for its models: gender token, references, coreference tags, augmentation.
ROWS = {
    1: (False, False, False, False),
    2: (True, False, False, False),
    4: (True, True, True, False),
    3: (True, True, False, False),
    5: (True, True, False, True),
    6: (True, True, True, True),
}


def main() -> None:
    corpus = read_records(CORPUS, labelled=True)
    training = [record for record in corpus if not record.is_held_out]
    test = [record for record in corpus if record.is_held_out]
    print(f"{f'{len(test)} facts':12}{'free':>12}{'restricted':>12}")
    by_rules = accuracy(test, [rewrite_by_rules(r.source, r.speaker) for r in test])
    print(f"{'#0':12}{by_rules:12.1%}")
    for number, (gender, references, tags, augment) in ROWS.items():
        adapter = Path(sys.argv[1]) / str(number)
        if not is_adapter(adapter):
            schedule = Schedule(training, EPOCHS, augment=augment, pairs=PAIRS)
            train_rewriter(schedule, Hints(gender, references, tags), adapter, back_end="tagger")
        _print_row(f"#{number}", adapter, "tagger" if tags else "none", test)
    _print_row("shipped", REWRITER.folder(), "tagger", test)


def _print_row(title: str, adapter: Path, back_end: str, test: list[Record]) -> None:
    rewriter = Gpt2Rewriter(adapter, back_end)
    with mixed_precision():
        free = rewrite_freely(with_transformers(merged_gpt2(adapter)), rewriter, test, batch=64)
    restricted = [rewriter.rewrite(r.source, r.speaker, r.context).text for r in test]
    print(f"{title:12}{accuracy(test, free):12.1%}{accuracy(test, restricted):12.1%}", flush=True)


if __name__ == "__main__":
    main()
