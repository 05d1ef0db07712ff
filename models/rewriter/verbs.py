"""Making a verb agree with "I" or "we"."""

import re

_IRREGULAR = {
    "is": "am",
    "isn't": "am not",
    "has": "have",
    "hasn't": "haven't",
    "doesn't": "don't",
    "doesnt": "dont",
    "hasnt": "havent",
    "relies": "rely",
    "skis": "ski",
    "taxis": "taxi",
    "quizzes": "quiz",
}
_TO_THIRD_PERSON = {first: third for third, first in _IRREGULAR.items()}
# For a persona who goes by "they".
FROM_PLURAL = {"are": "am", "aren't": "am not", "were": "was", "weren't": "wasn't", "'re": "'m"}
# For "the couple is", which becomes "we are".
TO_PLURAL = {"is": "are", "isn't": "aren't", "was": "were", "wasn't": "weren't"}

_DROPS_S_ONLY = re.compile(
    r"((^|-)(un|re|under|over|out|be)?[dltv]ie|(^c?|belly)ache|noe|^s?hoe|^(tip)?toe|^axe"
    r"|birdie|boogie|caddie|stymie)s$"
)
_DROPS_ES = re.compile(r"(ch|sh|ss|x|zz|tz|o|focus|caucus|chorus|canvas|^bias|^bus|^gas)es$")
_NOT_A_VERB = re.compile(
    r"(ss|[^a]us|is|'s|selves|(to|after|back|up|down|on)wards)$"
    r"|^(was|as|yes|always|sometimes|perhaps|besides|whereas|its|hers|theirs|y?ours)$"
)


def first_person(verb: str) -> str | None:
    """The form that goes with "I", if this lower-case word could be a third-person verb."""
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if (
        len(verb) < 3
        or not verb.endswith("s")
        or not verb[-2].isalpha()
        or _NOT_A_VERB.search(verb)
    ):
        return None
    if _DROPS_S_ONLY.search(verb):
        return verb[:-1]
    if verb.endswith("ies"):
        return verb[:-3] + "y"
    return verb[:-2] if _DROPS_ES.search(verb) else verb[:-1]


def third_person(verb: str) -> str:
    """The form that goes with "she", of a verb in the present tense."""
    if verb in _TO_THIRD_PERSON:
        return _TO_THIRD_PERSON[verb]
    if re.search("[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("ch", "sh", "s", "x", "z", "o")) else "s")
