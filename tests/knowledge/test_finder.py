import pytest

from knowledge.finder import Finder
from knowledge.questions import broad_subject, split_questions
from knowledge.store import Store
from knowledge.voice import first_person, leaned_on
from models.matcher.matcher import load_matcher

HEADER = "persona,pronouns,fact,aliases,first_person\n"


def test_an_import_is_answered_at_once(store, rows):
    finder = Finder(store, load_matcher())

    def answer():
        dossier = finder.dossier(store.persona("zed"))
        return [first_person(store, dossier, m.row) for m in finder.answers(dossier, "any pets?")]

    store.import_rows(rows(HEADER + "Zed,he,He was born in Leeds.\n"))
    assert answer() == []
    store.import_rows(rows(HEADER + "Zed,he,Bruno has a pet parrot.\n"))
    assert first_person(store, finder.dossier(store.persona("zed")), 1) == "Bruno has a pet parrot."
    store.import_rows(rows(HEADER + "Zed,he,Bruno has a pet parrot.,Bruno\n"))
    assert answer() == ["I have a pet parrot."]
    store.import_rows(rows(HEADER + 'Zed,he,Bruno has a pet parrot.,,"A parrot, yes!"\n'))
    assert answer() == ["A parrot, yes!"]


def test_memory_is_bounded(rows, tmp_path):
    store = Store(f"sqlite:///{tmp_path}/store.db")
    sizes = {"A": 3, "B": 3, "C": 3, "D": 9}
    store.import_rows(
        rows(HEADER + "".join(f"{p},it,No. {n}\n" for p in sizes for n in range(sizes[p])))
    )
    finder = Finder(store, load_matcher(), capacity=7)
    kept = []
    for slug in "abcd":
        finder.dossier(store.persona(slug))
        kept.append("".join(dossier.persona.name for dossier in finder.dossiers.values()))
    assert kept == ["A", "AB", "BC", "D"]


@pytest.mark.parametrize(
    ("message", "questions"),
    [
        ("Where were you born? Do you have pets?", ["Where were you born?", "Do you have pets?"]),
        ("who is your dad and what does he do", ["who is your dad", "what does he do"]),
        ("When and where were you born?", None),
        ("really? where was that?", None),
        ("did you like salt and pepper", None),
    ],
)
def test_splitting_questions(message, questions):
    assert split_questions(message) == (questions or [message])


def test_broad_requests():
    assert broad_subject("tell me a bit about your childhood").strip() == "your childhood"
    assert broad_subject("What was your school like?").strip() == "school"
    assert broad_subject("what about your dad") == broad_subject("tell me your age") == ""


@pytest.mark.parametrize(
    ("before", "fact", "said", "leans"),
    [
        ("Her mother was a nurse.,a", "She died in 1990.,a", "She died in 1990.", True),
        ("Her mother was a nurse.,a", "She died in 1990.,b", "I died in 1990.", False),
        ("Her mother was a nurse.,", "She is scared of wasps.,", "I am scared of wasps.", False),
        ("Her great rival is Eva Kok.,", "She tore a tendon.,", "I tore a tendon.", False),
    ],
)
def test_a_fact_is_read_after_a_relative_from_the_same_source(
    rows, tmp_path, before, fact, said, leans
):
    store = Store(f"sqlite:///{tmp_path}/store.db")
    store.import_rows(rows(f"fact,source\n{before}\n{fact}", persona="Zed", pronouns="she"))
    dossier = Finder(store, load_matcher()).dossier(store.persona("zed"))
    assert first_person(store, dossier, 1) == said
    assert leaned_on(store, dossier, 1) == (0 if leans else None)
