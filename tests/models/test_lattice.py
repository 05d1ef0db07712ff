"""Whatever GPT-2 chose at each fork, the text would hold."""

import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.hub import GPT2
from models.rewriter import lexicon
from models.rewriter.prompts import Hints, Prompter
from models.rewriter.records import CORPUS, comparable, read_records
from models.rewriter.speaker import Speaker

NOOR = Speaker("Noor Valkenburg", "she")
LICENSED = set("i me my mine myself we us our ours ourselves m ve am are not and was".split())
AGREED = {"loves": "love", "tries": "try", "says": "say", "doesn": "don"}
# Each x becomes a word that occurs once, and each q such a word in a quotation.
WORDS = st.sampled_from(
    """she She her hers herself Noor Valkenburg Valkenburg's she's they their and nor or , , . !
    says said that the The singer couple loves tries is doesn't never Tom 1873 naïve 🍣 ( ) with
    of both Dr. x x x x q""".split()
)
# What may lead from "the", a possessor or a name to a word that goes with it as one mention.
MENTION = r"(?:\bthe|'s|noor|valkenburg)\b[^!()]*\b{0}\b|\b{0}\b[^!()]*(?:noor|valkenburg|'s)"


@pytest.fixture(scope="module")
def prompter():
    return Prompter(GPT2.folder(), Hints())


def spelt(words):
    fillers = {"x": "zq{}", "q": "“her zq{} she”"}
    return " ".join(fillers.get(word, word).format(n) for n, word in enumerate(words))


@settings(max_examples=600)
@given(st.lists(WORDS, min_size=1, max_size=14).map(spelt), st.randoms(use_true_random=False))
def test_no_walk_invents_a_word_or_loses_one(prompter, source, rng):
    (passage,) = prompter.passages(source, NOOR)
    lattice = prompter.lattice(passage)
    state = lattice.start()
    while choices := lattice.choices(state):
        token = rng.choice(choices)
        state = lattice.advance(state, token)
    assert token == prompter.end_token
    output = lattice.text(state)
    before, after = (Counter(re.findall(r"\w+", text.lower())) for text in (source, output))

    assert set(after - before) <= LICENSED | {AGREED.get(word) for word in before}
    kept = re.findall(r"zq\d+", output.lower())
    assert kept == [word for word in before if word in kept]

    grammar = {*lexicon.SINGULAR, *AGREED, "noor", "valkenburg", "the", "s", "is", "t"}
    reports_and_joints = {"said", "that", "never", "and"}
    lost = set(before - after) - grammar - reports_and_joints
    assert all(re.search(MENTION.format(word), source.lower()) for word in lost)
    if lost:  # A mention goes only where a pronoun comes in its place, or a report goes with it.
        assert set(after - before) & LICENSED or {"says", "said"} & set(before - after)
    else:
        assert re.findall("“.*?”", output) == re.findall("“.*?”", source)


def test_the_licensed_edits_reach_nearly_every_label(prompter):
    def is_reached(record):
        lattice = prompter.lattice(next(prompter.passages(record.source, record.speaker)))
        return any(lattice.spell(target, same=comparable) for target in record.targets)

    corpus = read_records(CORPUS, labelled=True)
    assert len(corpus) >= 6000
    assert sum(map(is_reached, corpus)) / len(corpus) >= 0.99


def test_a_passive_fragment_cannot_become_active(prompter):
    lattice = prompter.lattice(next(prompter.passages("Raised in Delft.", NOOR)))
    assert lattice.spell("I was raised in Delft.", same=comparable)
    assert not lattice.spell("I raised in Delft.", same=comparable)
