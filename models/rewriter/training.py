"""Fine-tuning GPT-2 on labelled pairs."""

import random
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from models.hub import GPT2
from models.rewriter.coreference.resolvers import Resolver, lazy_odds, load_resolver
from models.rewriter.lessons import Schedule
from models.rewriter.prompts import Hints, Prompter
from models.rewriter.records import Record, comparable
from models.rewriter.teaching import teach
from models.tuning import add_adapter, load_base, save_adapter, torch, transformers

# Of the tokens that the lattice forces, the language-model loss is taken on one in this many.
FORCED_EVERY = 3


@dataclass(frozen=True)
class Example:
    """A prompt and its rewrite as tokens, with the choices at each position to be learnt."""

    tokens: list[int]
    choices: dict[int, list[int]]
    is_exact: bool  # False if the label says only whether a word changes.


def train_rewriter(schedule: Schedule, hints: Hints, out: Path, *, back_end: str) -> None:
    """Train on the personas that are not held out, and write an adapter to `out`."""
    prompter = Prompter(GPT2.folder(), hints)
    resolver = load_resolver(back_end if hints.coreference_tags else "none")
    gpt2 = load_base(
        transformers.GPT2LMHeadModel,
        GPT2,
        activation_function="gelu_pytorch_tanh",
        attn_pdrop=0.0,
        resid_pdrop=0.0,
        embd_pdrop=0.05,
    )
    model = add_adapter(
        gpt2,
        rank=16,
        seed=schedule.seed,
        start=schedule.start,
        target_modules=["c_attn", "c_proj", "c_fc"],
        fan_in_fan_out=True,
    )
    example = partial(_example, prompter, resolver)
    teach(model, schedule, out, example=example, score=partial(_score, gpt2), rate=8e-4)
    save_adapter(model, out, base=GPT2.name)
    hints.save(out)


def _example(
    prompter: Prompter, resolver: Resolver, record: Record, rng: random.Random
) -> Example | None:
    """None if the pair is too long, or needs an edit that is not licensed."""
    passages = list(prompter.passages(record.source, record.speaker, record.context))
    if len(passages) != 1:
        return None
    lattice = prompter.lattice(passages[0])
    spellings = (lattice.spell(target, same=comparable) for target in record.targets)
    if not (rewrite := next(filter(None, spellings), None)):
        return None
    prompt = prompter.prompt(passages[0], lazy_odds(resolver, passages[0]))
    learnt, state = {}, lattice.start()
    for position, token in enumerate(rewrite, len(prompt)):
        choices = lattice.choices(state)
        if record.marked is None:
            if len(choices) > 1 or rng.randrange(FORCED_EVERY) == 0:
                learnt[position] = choices
        elif len(choices) > 1 and any(record.marked in one.kept[-1:] for one in state.values()):
            # Which new form is right was only guessed, so it is set against the copy alone.
            copies = {t.rest[0] for t, one in state.items() if record.marked in one.kept[-1:]}
            learnt[position] = choices if token in copies else [token, *copies]
            break
        state = lattice.advance(state, token)
    if not learnt:
        return None
    return Example([*prompt, *rewrite][: max(learnt) + 1], learnt, record.marked is None)


def _score(gpt2: Any, batch: list[Example]) -> tuple[torch.Tensor, int]:
    """The loss, and how many examples have every fork right.

    The loss at the forks is what inference depends on. The ordinary language-model loss keeps the
    weights usable with unrestricted decoding too.
    """
    rows = [torch.tensor(example.tokens) for example in batch]
    ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True)
    hidden = gpt2.transformer(ids[:, :-1], use_cache=False).last_hidden_state
    spots = [(row, position) for row, example in enumerate(batch) for position in example.choices]
    row_of, position_of = torch.tensor(spots).T
    logits = gpt2.lm_head(hidden[row_of, position_of - 1]).float()
    wanted = ids[row_of, position_of]
    options = [torch.tensor(batch[row].choices[position]) for row, position in spots]
    allowed = torch.nn.utils.rnn.pad_sequence(options, True, -1)
    restricted = logits.gather(1, allowed.clamp(min=0)).masked_fill(allowed < 0, -torch.inf)
    choice = (allowed == wanted[:, None]).int().argmax(1)
    exact = torch.tensor([example.is_exact for example in batch])[row_of]
    cross_entropy = partial(torch.nn.functional.cross_entropy, reduction="sum")
    free = cross_entropy(logits[exact], wanted[exact])
    loss = (0.5 * free + cross_entropy(restricted, choice)) / len(batch)
    return loss, len(batch) - len(set(row_of[restricted.argmax(1) != choice].tolist()))
