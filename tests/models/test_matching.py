import json
from collections import Counter

import pytest

from models.adapters import ENCODER
from models.matcher import corpus
from models.matcher.articles import second_person, split_articles
from models.matcher.baselines import at_best_threshold
from models.matcher.corpus import CORPUS, Outcome, read_corpus
from models.matcher.followups import FILE, stands_alone, train_followups
from models.matcher.lexical import Bm25
from models.matcher.texts import addressed, antecedents
from models.rewriter.speaker import Speaker

NOOR = Speaker("Noor Valkenburg", "she")


@pytest.mark.parametrize(
    ("question", "read_as"),
    [
        ("how tall is noor valkenburg", "how tall is you"),
        ("Who is Noor's father?", "Who is your father?"),
        ("Who is Jan Valkenburg?", "Who is Jan Valkenburg?"),
    ],
)
def test_the_name_is_read_as_you(question, read_as):
    assert addressed(question, NOOR) == read_as


@pytest.mark.parametrize(
    ("fact", "pronouns", "leans"),
    [
        ("It won three Grammys.", "she", True),
        ("He died in 1990.", "she", True),
        ("They have two sons.", "she", True),
        ("She wrote it in a day.", "she", True),
        ("The album sold well.", "she", True),
        ("Two years later, she left.", "she", True),
        ("She won three Grammys.", "she", False),
        ("It is said that she never slept.", "she", False),
        ("They have two sons.", "they", False),
        ("It weighs a tonne.", "it", False),
    ],
)
def test_facts_that_lean_on_the_one_before(fact, pronouns, leans):
    assert antecedents(["First.", fact], Speaker("Noor", pronouns)) == [None, 0 if leans else None]


def test_a_run_of_leaning_facts_points_to_its_start():
    assert antecedents(["She made Low Tide.", "It sold well.", "It won."], NOOR) == [None, 0, 0]


def test_bm25_prefers_rare_words_and_ignores_endings():
    scores = Bm25(["I play the cello.", "I played chess.", "I own a café."]).scores(
        "playing cellos"
    )
    assert scores[0] > scores[1] > scores[2] == 0


def test_a_baseline_refuses_where_that_suits_it_best():
    right, needless = Outcome("a", ("x",), "x"), Outcome("b", (), "x")
    outcomes = at_best_threshold([(0.2, needless), (0.9, right)])
    assert [outcome.told for outcome in outcomes] == ["x", ""]


def test_the_corpus_is_large_and_apart_from_the_test_set():
    sets, test = corpus.read_corpus(corpus.CORPUS), corpus.read_question_sets(corpus.TEST_SET)
    kinds = Counter(question.kind for one in sets for question in one.questions)
    assert len(sets) >= 150 and kinds.total() >= 8000
    assert (kinds["near-miss"] + kinds["off-topic"]) / kinds.total() >= 1 / 3
    assert not {one.speaker.name for one in sets} & {one.speaker.name for one in test}
    for one in sets + test:
        assert all(row < len(one.facts) for question in one.questions for row in question.rows)


def test_articles_become_sentences_and_second_person_questions(write):
    text = "Dr. Noor Valkenburg is a cellist. She was born in Delft."
    asked = {"question": "Where was she born?", "answers": ["Delft"], "answerable": True}
    record = {"pronouns": "she", "paragraph": text, "questions": [{**asked, "answer_start": 50}]}
    lines = "\n".join(json.dumps({**record, "persona": name}) for name in "ABCDE")
    training, test = split_articles([write(lines, "a.jsonl")])
    assert [[one.speaker.name for one in part] for part in (training, test)] == [
        list("ABDE"),
        ["C"],
    ]
    (question,) = test[0].questions
    assert question.text == "Where were you born?"
    assert [test[0].facts[row] for row in question.rows] == ["She was born in Delft."]
    assert second_person("Who was Valkenburg's teacher?", NOOR) == "Who was your teacher?"


def test_few_follow_ups_are_taken_to_stand_alone():
    questions = [q for one in read_corpus(CORPUS) if one.is_held_out for q in one.questions]
    follow_ups, others = (
        [stands_alone(q.text) for q in questions if (q.after is None) == is_alone]
        for is_alone in (False, True)
    )
    assert sum(follow_ups) < 0.03 * len(follow_ups) and sum(others) > 0.6 * len(others)


def test_the_follow_up_weights_are_what_training_gives(tmp_path):
    train_followups(read_corpus(CORPUS), tmp_path)
    shipped = json.loads((ENCODER.shipped.parent / FILE).read_bytes())
    assert json.loads((tmp_path / FILE).read_bytes()) == pytest.approx(shipped, abs=0.15)
