"""The GPT-2 rewriter: check the rules' draft in one pass, and pass again only after a rejection.

This is aggressive decoding (Ge et al., 2022) over the lattice of licensed edits. It gives the
text that token-by-token greedy decoding would give under the same restrictions.
"""

from dataclasses import replace
from functools import cache
from pathlib import Path

from models.adapters import REWRITER, TAGGER, adapter_version
from models.cache import fingerprint
from models.rewriter.coreference.resolvers import (
    chosen_back_end,
    lazy_odds,
    load_resolver,
    resolver_version,
)
from models.rewriter.forks import choose
from models.rewriter.lattice import Lattice, State
from models.rewriter.network import Network
from models.rewriter.passages import Passage
from models.rewriter.prompts import Hints, Prompter
from models.rewriter.rewrite import Rewrite
from models.rewriter.speaker import Speaker
from models.runtime import compiled


class Gpt2Rewriter:
    """Fine-tuned GPT-2 on ONNX Runtime. Threads may share one."""

    def __init__(self, adapter: Path, back_end: str, *, threads: int = 0) -> None:
        folder = compiled(REWRITER.base, adapter)
        self.prompter = Prompter(folder, Hints.of(adapter))
        self.network = Network(folder, threads=threads)
        self.resolver = load_resolver(back_end, threads=threads)

    def rewrite(self, text: str, speaker: Speaker, context: str = "") -> Rewrite:
        """The text in the first person. `context` is the text before it: read, not rewritten."""
        pieces: list[str] = []
        confidence = 1.0
        previous: Passage | None = None
        for passage in self.prompter.passages(text, speaker, context):
            if previous:
                passage = replace(passage, context=previous.context_after(pieces[-1]))
            said, probability = self._decode(passage)
            pieces.append(said)
            previous, confidence = passage, confidence * probability
        return Rewrite("".join(pieces) + text[len(text.rstrip()) :], confidence)

    def _decode(self, passage: Passage) -> tuple[str, float]:
        lattice, odds = self.prompter.lattice(passage), lazy_odds(self.resolver, passage)
        tokens, state = self.prompter.prompt(passage, odds), lattice.start()
        past, known, confidence = self.network.no_past, 0, 1.0
        while True:
            forks, finished = _draft(lattice, state, tokens)
            if not forks:
                return lattice.text(finished), confidence
            # What follows the last fork is forced, so GPT-2 need not read it.
            hidden, past = self.network.read(tokens[known : max(forks)], known, past)
            for position, state in forks.items():
                logits = self.network.logits(hidden[position - 1 - known], lattice.choices(state))
                best, probability = choose(state, logits, odds)
                confidence *= probability
                if best != tokens[position]:
                    break
            else:
                return lattice.text(finished), confidence
            tokens[position:] = [best]
            # Going back one token more than is needed makes every pass two tokens or longer.
            state, known = lattice.advance(state, best), position - 1


def _draft(lattice: Lattice, state: State, tokens: list[int]) -> tuple[dict[int, State], State]:
    """Add the rules' choices to `tokens`; give the state at each fork, and the final one."""
    forks = {}
    while choices := lattice.choices(state):
        if len(choices) > 1:
            forks[len(tokens)] = state
        tokens.append(choices[0])
        state = lattice.advance(state, choices[0])
    return forks, state


@cache
def load_rewriter(back_end: str | None = None, *, threads: int = 0) -> Gpt2Rewriter:
    """The process's one rewriter with these settings."""
    return Gpt2Rewriter(REWRITER.folder(), back_end or chosen_back_end(), threads=threads)


def compile_rewriter() -> None:
    """Download and compile what `load_rewriter` will need, without loading it."""
    for tuned in (REWRITER, TAGGER) if chosen_back_end() == "tagger" else (REWRITER,):
        compiled(tuned.base, tuned.folder())


@cache
def rewriter_version() -> str:
    """What stored rewrites are keyed by: the weights, and the code that restricts them."""
    code, back_end = sorted(Path(__file__).parent.rglob("*.py")), chosen_back_end()
    weights = adapter_version(REWRITER.folder()), back_end, resolver_version(back_end)
    return f"gpt2-{fingerprint(*weights, *code)}"
