"""Choosing at a fork of the lattice: GPT-2 decides, and when in doubt it hears the resolver."""

import numpy as np

from models.rewriter.coreference.resolvers import Odds
from models.rewriter.lattice import Lattice, State

# GPT-2 is in doubt when its first choice leads by fewer log odds than this.
DOUBT = 5.0
RESOLVER_WEIGHT = 1.5


def choose(state: State, logits: np.ndarray, odds: Odds) -> tuple[int, float]:
    """The token to say, and its probability. `logits` are GPT-2's, for the state's choices."""
    choices = Lattice.choices(state)
    second, first = np.sort(logits)[-2:]
    if first - second < DOUBT:
        logits = logits - RESOLVER_WEIGHT * _objections(state, choices, odds())
    best = int(np.argmax(logits))
    return choices[best], float(1 / np.exp(logits - logits[best]).sum())


def _objections(state: State, choices: list[int], odds: np.ndarray) -> np.ndarray:
    """How far the resolver disagrees with the best reading behind each choice."""
    against_keeping, against_changing = np.maximum(odds, 0), np.maximum(-odds, 0)
    least = dict.fromkeys(choices, np.inf)
    for thread, reading in state.items():
        total = against_keeping[list(reading.kept)].sum()
        total += against_changing[list(reading.changed)].sum()
        least[thread.rest[0]] = min(least[thread.rest[0]], total)
    return np.array(list(least.values()))
