"""Sentence accuracy of both engines, overall, by tag and by pronoun."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from models.errors import GreenroomError
from models.rewriter.engines import ENGINES, rewrite_all
from models.rewriter.records import CORPUS, Record, read_records
from models.rewriter.rewrite import Rewrite


def report(
    data: Path | None, *, back_end: str | None = None, errors: bool = False
) -> Iterator[str]:
    """Lines of a table, on the given set or else on the corpus's held-out personas."""
    records = [r for r in read_records(data or CORPUS, labelled=True) if data or r.is_held_out]
    if not records:
        raise GreenroomError(f"{data} holds no records; give a JSON Lines file with targets.")
    rewrites = {engine: list(rewrite_all(records, engine, back_end)) for engine in ENGINES}
    right = {
        engine: [r.accepts(rewrite.text) for r, rewrite in zip(records, made, strict=True)]
        for engine, made in rewrites.items()
    }
    yield f"{'':24}{'records':>8}" + "".join(f"{engine:>8}" for engine in ENGINES)
    for group, members in sorted(_groups(records).items()):
        shares = (sum(right[engine][n] for n in members) / len(members) for engine in ENGINES)
        yield f"{group:24}{len(members):8}" + "".join(f"{share:8.1%}" for share in shares)
    by_doubt = sorted(range(len(records)), key=lambda n: rewrites["gpt2"][n].confidence or 0)
    wrong = [n for n in by_doubt if not right["gpt2"][n]]
    caught = sum(not right["gpt2"][n] for n in by_doubt[: len(records) // 10])
    yield f"\nThe least confident tenth holds {caught} of GPT-2's {len(wrong)} errors."
    if errors:
        yield from (_error(records[n], rewrites["gpt2"][n]) for n in wrong)


def _groups(records: list[Record]) -> dict[str, list[int]]:
    groups = defaultdict(list)
    for n, record in enumerate(records):
        tags = (f"tag: {tag}" for tag in record.tags)
        for group in ("all", f"pronouns: {record.speaker.pronouns}", *tags):
            groups[group].append(n)
    return groups


def _error(record: Record, rewrite: Rewrite) -> str:
    return (
        f"\npersona: {record.speaker.name}, with confidence {rewrite.confidence:.2f}"
        + (f"\ncontext: {record.context}" if record.context else "")
        + f"\nsource: {record.source}\nwanted: {record.targets[0]}\noutput: {rewrite.text}"
    )
