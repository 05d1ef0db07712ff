"""What a conversation remembers between turns, and what a turn gives back."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from knowledge.entities import Fact


@dataclass
class Memory:
    """Each field is a slot of the same name in domain.yml. Facts are given by id."""

    persona: str = ""
    told: list[int] = field(default_factory=list)
    latest: list[int] = field(default_factory=list)  # The facts last told, the best first.
    subject: int | None = None  # The fact that "tell me more" stays close to.
    last_reply: str = ""
    last_reply_facts: list[int] = field(default_factory=list)
    choosing: bool = False  # The personas were just listed, so a bare name picks one.
    uses: dict[str, int] = field(default_factory=dict)  # How often each kind of line was said.

    def hand_to(self, persona: str) -> None:
        """Let this persona speak. What was told before stays told."""
        if persona != self.persona:
            self.persona, self.latest, self.subject, self.uses = persona, [], None, {}
            self.last_reply, self.last_reply_facts = "", []

    def vary(self, kind: str, lines: Sequence[str]) -> str:
        """The next of several ways to say a thing."""
        count = self.uses.get(kind, 0)
        self.uses = {**self.uses, kind: count + 1}
        return lines[count % len(lines)]


@dataclass(frozen=True)
class Reply:
    """What is said, and the stored facts behind it, the best first."""

    text: str
    facts: Sequence[Fact] = ()
    switched: bool = False  # The persona was just asked for, and takes over.
