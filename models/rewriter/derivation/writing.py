"""Writing every derived set, for training and for measuring."""

import json
import logging
import random
from collections.abc import Iterable
from pathlib import Path

from models.errors import GreenroomError
from models.rewriter.derivation.biographies import LABELS, biography_pairs
from models.rewriter.derivation.first_person import first_person_pairs
from models.rewriter.derivation.gap import gap_pairs
from models.rewriter.derivation.pairs import Pair
from models.rewriter.records import CORPUS, read_records

FIRST_PERSON_PAIRS = 500  # From each file. They are easy, so more would only slow training.
logger = logging.getLogger(__name__)


def derive_pairs(public: Path, out: Path) -> None:
    """Write `out/train` and `out/test` from whichever of the data sets `public` holds."""
    sets: dict[str, Iterable[Pair]] = {}
    if (file := public / "coreference" / "gap" / "gap-development.tsv").exists():
        sets["train/gap"] = gap_pairs(file, whole=False)
    if (file := public / "coreference" / "gap" / "gap-validation.tsv").exists():
        sets["test/gap"] = gap_pairs(file, whole=True)
    for file in sorted(public.glob("coreference/gum/*.conllu")):
        from models.rewriter.derivation.gum import gum_pairs

        sets[f"train/gum-{file.stem}"] = gum_pairs(file)
    speakers = list(dict.fromkeys(r.speaker for r in read_records(CORPUS) if not r.is_held_out))
    for file in sorted(public.glob("first-person/*.jsonl")):
        rng = random.Random(0)
        pairs = list(first_person_pairs(file, speakers, rng))
        sets[f"train/{file.stem}"] = rng.sample(pairs, min(len(pairs), FIRST_PERSON_PAIRS))
    if (folder := public / "biographies").is_dir():
        sets["train/biographies"] = biography_pairs(folder, LABELS / "train.jsonl")
        sets["test/biographies-studied"] = biography_pairs(folder, LABELS / "studied.jsonl")
        sets["test/biographies"] = biography_pairs(folder, LABELS / "test.jsonl")
    if not sets:
        raise GreenroomError(
            f"{public} holds no known data set; lay it out as docs/rewriter.md describes."
        )
    for name, found in sets.items():
        lines = [json.dumps(one, ensure_ascii=False) + "\n" for one in found]
        file = out / f"{name}.jsonl"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("".join(lines), encoding="utf-8")
        logger.info("%s: %d pairs", file, len(lines))
