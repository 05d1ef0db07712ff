"""Fine-tuning the tagger on the words that labelled rewrites change."""

import random
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from models.hub import ROBERTA
from models.rewriter.coreference.tagger import CONTEXT_TOKENS, tagger_input
from models.rewriter.lessons import Schedule
from models.rewriter.passages import passages
from models.rewriter.records import Record
from models.rewriter.teaching import teach
from models.rewriter.vocabulary import Vocabulary
from models.tuning import add_adapter, load_base, save_adapter, torch, transformers


@dataclass(frozen=True)
class Example:
    """Tokens, and whether the word at each labelled position changes."""

    tokens: list[int]
    labels: dict[int, bool]


def train_tagger(schedule: Schedule, out: Path) -> None:
    """Train on the personas that are not held out, and write an adapter to `out`."""
    vocabulary = Vocabulary(ROBERTA.folder())
    roberta = load_base(
        transformers.RobertaForTokenClassification,
        ROBERTA,
        num_labels=1,
        hidden_dropout_prob=0.0,
        attention_probs_dropout_prob=0.0,
    )
    model = add_adapter(
        roberta,
        rank=16,
        seed=schedule.seed,
        start=schedule.start,
        target_modules=["query", "key", "value", "dense"],
        modules_to_save=["classifier"],
    )
    example = partial(_example, vocabulary)
    teach(model, schedule, out, example=example, score=partial(_score, roberta), rate=5e-4)
    save_adapter(model, out, base=ROBERTA.name)


def _example(vocabulary: Vocabulary, record: Record, rng: random.Random) -> Example | None:
    cut = list(passages(record.source, record.speaker, record.context, vocabulary.encode))
    if len(cut) != 1:
        return None
    # Far context seldom matters and is slow to read, so most examples get less of it.
    limit = CONTEXT_TOKENS if record.marked is not None or rng.random() < 0.2 else 48
    tokens, positions = tagger_input(vocabulary, cut[0], limit)
    return Example(tokens, {positions[n]: changes for n, changes in record.labels().items()})


def _score(roberta: Any, batch: list[Example]) -> tuple[torch.Tensor, int]:
    """The loss, and how many examples have every word right."""
    rows = [torch.tensor(example.tokens) for example in batch]
    padding = roberta.config.pad_token_id
    ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=padding)
    spots = [(row, *label) for row, one in enumerate(batch) for label in one.labels.items()]
    row_of, position_of, wanted = torch.tensor(spots).T
    odds = roberta(ids, attention_mask=ids != padding).logits[row_of, position_of, 0].float()
    loss = torch.nn.functional.binary_cross_entropy_with_logits(
        odds, wanted.float(), reduction="sum"
    )
    return loss / len(batch), len(batch) - len(set(row_of[(odds > 0) != wanted].tolist()))
