"""What an engine makes of a text."""

from typing import NamedTuple


class Rewrite(NamedTuple):
    """A text in the first person.

    `confidence` is the product of the probabilities of GPT-2's choices; the rules have none.
    """

    text: str
    confidence: float | None
