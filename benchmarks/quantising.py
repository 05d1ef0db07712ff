"""What 8-bit integers cost the rewriter in accuracy.

Usage: python -m benchmarks.quantising [RECORDS.jsonl …]
"""

import os
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from benchmarks.baselines import accuracy
from models.adapters import REWRITER
from models.graphs.builder import Graph
from models.rewriter.gpt2 import Gpt2Rewriter
from models.rewriter.records import CORPUS, Record, read_records
from models.runtime import on_every_core


def main() -> None:
    records = [record for record in read_records(CORPUS, labelled=True) if record.is_held_out]
    records += [r for path in sys.argv[1:] for r in read_records(Path(path), labelled=True)]
    rounded = _outputs(records)
    linear = Graph.linear
    with (
        tempfile.TemporaryDirectory() as cache,
        patch.dict(os.environ, GREENROOM_CACHE=cache),
        patch.object(Graph, "linear", lambda graph, x, name, int8=False: linear(graph, x, name)),
    ):
        exact = _outputs(records)
    print(f"{len(records)} facts; {sum(map(str.__ne__, rounded, exact))} outputs differ")
    print(f"int8 {accuracy(records, rounded):.2%}, float32 {accuracy(records, exact):.2%}")


def _outputs(records: list[Record]) -> list[str]:
    rewriter = Gpt2Rewriter(REWRITER.folder(), "tagger", threads=1)
    rewrites = on_every_core(lambda r: rewriter.rewrite(r.source, r.speaker, r.context), records)
    return [rewrite.text for rewrite in rewrites]


if __name__ == "__main__":
    main()
