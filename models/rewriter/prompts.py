"""What GPT-2 reads and what it may write, for training and inference alike."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from models.rewriter import lexicon
from models.rewriter.coreference.resolvers import Odds
from models.rewriter.lattice import Lattice
from models.rewriter.licences import licensed_edits
from models.rewriter.passages import Passage, passages
from models.rewriter.rules import draft_edits
from models.rewriter.speaker import Speaker
from models.rewriter.vocabulary import Vocabulary

SOURCE, REWRITE = " ||", " =>"
CONTEXT_TOKENS = 64
_FILE = "prompt.json"


@dataclass(frozen=True)
class Hints:
    """Which of the paper's hints a prompt holds. An adapter must be given those it learnt with."""

    gender_token: bool = True
    references: bool = True
    coreference_tags: bool = False

    @classmethod
    def of(cls, adapter: Path) -> "Hints":
        file = adapter / _FILE
        return cls(**json.loads(file.read_bytes())) if file.exists() else cls()

    def save(self, adapter: Path) -> None:
        (adapter / _FILE).write_text(json.dumps(asdict(self), indent=2) + "\n")


class Prompter:
    """Turns a text into passages, and a passage into a prompt and a lattice."""

    def __init__(self, folder: Path, hints: Hints) -> None:
        self.vocabulary = Vocabulary(folder)
        self.end_token: int = self.vocabulary.tokenizer.token_to_id("<|endoftext|>")
        self.hints = hints

    def passages(self, text: str, speaker: Speaker, context: str = "") -> Iterator[Passage]:
        return passages(text, speaker, context, self.vocabulary.encode)

    def prompt(self, passage: Passage, odds: Odds) -> list[int]:
        vocabulary, hints, words = self.vocabulary, self.hints, passage.words
        pronouns = (n for n, word in enumerate(words) if word.key in lexicon.SINGULAR)
        tagged = {n for n in pronouns if hints.coreference_tags and odds()[n] > 0}
        return [
            *vocabulary.heading(passage.speaker, gender=hints.gender_token, name=hints.references),
            *vocabulary.context(
                passage.context, passage.speaker, CONTEXT_TOKENS, names=hints.references
            ),
            *vocabulary.encode(SOURCE),
            *vocabulary.tagged(words, passage.names if hints.references else [], tagged)[0],
            *vocabulary.encode(REWRITE),
        ]

    def lattice(self, passage: Passage) -> Lattice:
        about = passage.words, passage.speaker, passage.names
        return Lattice(
            passage.words,
            licensed=licensed_edits(*about),
            drafted=draft_edits(*about),
            encode=self.vocabulary.encode,
            end_token=self.end_token,
        )
