"""Subjects that a persona can offer, each checked by asking about it."""

from collections.abc import Collection

from knowledge.finder import Dossier, Finder

# Each subject, with how many facts must answer. One record does not make music a boxer's subject.
OF_PEOPLE = {
    **dict.fromkeys(["discoveries", "music", "paintings", "films", "books"], 3),
    **dict.fromkeys(["family", "childhood", "awards", "career", "hobbies", "education"], 1),
    **dict.fromkeys(["pets", "friends", "home", "birth", "favourite food"], 1),
}
OF_THINGS = {
    "discoveries": 3,
    **dict.fromkeys(["size", "construction", "purpose", "visitors", "maker", "launch"], 1),
    **dict.fromkeys(["weight", "speed", "location", "name", "repairs", "age"], 1),
}
# An offer promises an answer, so it takes a surer match than a reply does.
SURE = 4.5
OFFERED = 2


def offer(
    finder: Finder, dossier: Dossier, *, told: Collection[int], skip: int, count: int = OFFERED
) -> list[str]:
    """Subjects with an answer, after the first `skip`; if possible, answers not yet `told`."""
    fresh: dict[int, str] = {}
    stale: dict[int, str] = {}
    for subject, needed in (OF_THINGS if dossier.persona.pronouns == "it" else OF_PEOPLE).items():
        if subject not in dossier.subjects:
            matches = finder.answers(dossier, f"tell me about your {subject}")
            is_sure = sum(match.score > SURE for match in matches) >= needed
            dossier.subjects[subject] = matches[0].row if is_sure else None
        if (row := dossier.subjects[subject]) is not None:
            (stale if row in told else fresh).setdefault(row, subject)
        if len(fresh) == skip + count:
            break
    subjects = list(fresh.values() or stale.values())
    return [subjects[(skip + n) % len(subjects)] for n in range(min(count, len(subjects)))]
