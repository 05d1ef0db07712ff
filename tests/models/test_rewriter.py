import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.rewriter.coreference.resolvers import lazy_odds
from models.rewriter.engines import rewrite_all
from models.rewriter.forks import choose
from models.rewriter.gpt2 import load_rewriter
from models.rewriter.records import CORPUS, read_records
from models.rewriter.speaker import Speaker

NOOR = Speaker("Noor Valkenburg", "she")


@pytest.fixture(scope="module")
def rewriter():
    return load_rewriter()


@pytest.fixture(scope="module")
def corpus():
    return read_records(CORPUS, labelled=True)


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("She founded Zyxqor in 1873.", "I founded Zyxqor in 1873."),
        ("She married Pierre, and he admired her.", "I married Pierre, and he admired me."),
        ("Valkenburg and her brother own a boat.", "My brother and I own a boat."),
        ("She says that she dislikes trains.", "I dislike trains."),
        ("The 40-year-old cellist lives in Delft.", "I live in Delft."),
        (
            "She met Jan in 2001 and they married in 2003.",
            "I met Jan in 2001 and we married in 2003.",
        ),
        (
            "Her mother is proud that she raised a cellist.",
            "My mother is proud that she raised a cellist.",
        ),
        (' She  loves 寿司 🍣,\tcafés and "her Ω".\n', ' I  love 寿司 🍣,\tcafés and "her Ω".\n'),
        ("She typed <|endoftext|> into her phone.", "I typed <|endoftext|> into my phone."),
        ("", ""),
    ],
)
def test_shipped_weights(rewriter, source, target):
    assert rewriter.rewrite(source, NOOR).text == target


def test_text_longer_than_the_window_is_rewritten_whole(rewriter):
    source = " ".join(f"In {year} she bought her next cello." for year in range(1850, 2000))
    assert rewriter.rewrite(source, NOOR).text == source.replace("she", "I").replace("her", "my")


def test_one_endless_word_comes_through(rewriter):
    word = "語x9" * 600
    assert rewriter.rewrite(f"She wrote {word}", NOOR).text == f"I wrote {word}"


@pytest.mark.parametrize(
    ("speaker", "source", "target"),
    [
        (NOOR, "Loves jazz.", "I love jazz."),
        (NOOR, "Born in Delft in 1984.", "I was born in Delft in 1984."),
        (NOOR, "I grew up on a barge with my aunt.", "I grew up on a barge with my aunt."),
        (NOOR, "She relies on trams and vetoes taxis.", "I rely on trams and veto taxis."),
        (NOOR, "The mother of three drives a tram.", "I drive a tram."),
        (NOOR, "The festival closes in May.", "The festival closes in May."),
        (NOOR, "She founded the Valkenburg Prize.", "I founded the Valkenburg Prize."),
        (NOOR, "Noor, who lives in Delft, cycles daily.", "I, who live in Delft, cycle daily."),
        (NOOR, "She sang ``Her Way''; she won ``Gold''.", "I sang ``Her Way''; I won ``Gold''."),
        (
            NOOR,
            "Her mother was a nurse. She died in 1990.",
            "My mother was a nurse. She died in 1990.",
        ),
        (
            NOOR,
            "Her mother was a nurse. She made her debut at the age of nine.",
            "My mother was a nurse. I made my debut at the age of nine.",
        ),
        (
            Speaker("Sam Teague", "they"),
            "Sam lost their voice when they were touring.",
            "I lost my voice when I was touring.",
        ),
        (
            Speaker("The Marrow Bridge", "it"),
            "It is hard to cross The Marrow Bridge when it sways.",
            "It is hard to cross me when I sway.",
        ),
    ],
)
def test_the_guide(rewriter, speaker, source, target):
    assert rewriter.rewrite(source, speaker).text == target


RARE = st.text(st.characters(categories=["Lo", "Nd", "So"], min_codepoint=0x370), min_size=1)
SPACE = st.sampled_from([" ", "  ", "\t", "\xa0", "\u2009"])


@settings(max_examples=40)
@given(RARE, SPACE)
def test_any_script_and_spacing_come_through(rewriter, rare, space):
    tail = f" painted{space}{rare} on the McTàvish-iPad{space}in 1,204.50 s."
    assert rewriter.rewrite(f"She{tail}", NOOR).text == f"I{tail}"


def decode_plainly(rewriter, record):
    """A token at a time, reading everything again at each fork."""
    network = rewriter.network
    (passage,) = rewriter.prompter.passages(record.source, record.speaker, record.context)
    lattice, odds = rewriter.prompter.lattice(passage), lazy_odds(rewriter.resolver, passage)
    tokens, state, confidence = rewriter.prompter.prompt(passage, odds), lattice.start(), 1.0
    while choices := lattice.choices(state):
        token = choices[0]
        if len(choices) > 1:
            hidden = network.read(tokens, 0, network.no_past)[0][-1]
            token, probability = choose(state, network.logits(hidden, choices), odds)
            confidence *= probability
        tokens.append(token)
        state = lattice.advance(state, token)
    return lattice.text(state), confidence


def test_the_fast_path_gives_what_plain_decoding_gives_in_any_batch(rewriter, corpus):
    records = random.Random(0).sample([r for r in corpus if r.is_held_out and r.tags[1:]], 40)
    plain = [decode_plainly(rewriter, record) for record in records]
    assert list(rewrite_all(records)) == plain
    assert list(rewrite_all(records[::-3])) == plain[::-3]
    assert list(rewrite_all(records[:1])) == plain[:1]


def test_held_out_errors_are_few_and_gather_among_the_least_confident(corpus):
    records = [record for record in corpus if record.is_held_out]
    scored = zip(records, rewrite_all(records), strict=True)
    wrong = [not r.accepts(said.text) for r, said in sorted(scored, key=lambda s: s[1].confidence)]
    assert sum(wrong) <= 0.1 * len(wrong)
    assert sum(wrong[: len(wrong) // 10]) >= 0.3 * sum(wrong)
