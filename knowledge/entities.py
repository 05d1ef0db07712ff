"""Personas and facts, and how their names are compared."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Any

from models.rewriter.references import unaccented
from models.rewriter.speaker import Speaker


@dataclass(frozen=True)
class Persona:
    id: int
    slug: str
    name: str
    pronouns: str
    aliases: tuple[str, ...]
    edition: int

    @property
    def speaker(self) -> Speaker:
        return Speaker(self.name, self.pronouns, self.aliases)

    def details(self) -> dict[str, Any]:
        """What anyone may know."""
        return {key: getattr(self, key) for key in ("slug", "name", "pronouns", "aliases")}


@dataclass(frozen=True)
class Fact:
    id: int
    text: str
    source: str
    override: str


def name_key(name: str) -> str:
    """Names that differ only in letter case or spacing are one persona's."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def slugify(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", unaccented(name).casefold()))
