"""Pairs from each public format, on small files written for these tests."""

import json
import random

import pytest

from models.cache import fingerprint
from models.rewriter.derivation.biographies import biography_pairs
from models.rewriter.derivation.first_person import first_person_pairs
from models.rewriter.derivation.gum import gum_pairs
from models.rewriter.records import read_records
from models.rewriter.speaker import Speaker

GAP = (
    "ID\tText\tPronoun\tPronoun-offset\tA\tA-offset\tA-coref\tB\tB-offset\tB-coref\tURL\n"
    "1\tEva taught Noor. She says so.\tShe\t17\tEva\t0\tTRUE\tNoor\t11\tFALSE\t\n"
)
GUM = """\
# newdoc id = cellist
# global.Entity = GRP-etype-link
# sent_id = 1
# text = Eva taught Noor.
1 Eva Eva PROPN NNP _ 2 nsubj _ Entity=(1-person-coref)
2 taught teach VERB VBD _ 0 root _ _
3 Noor Noor PROPN NNP _ 2 obj _ Entity=(2-person-coref)|SpaceAfter=No
4 . . PUNCT . _ 2 punct _ _

# sent_id = 2
# text = She rows and likes her.
1 She she PRON PRP _ 2 nsubj _ Entity=(1-person-ana)
2 rows row VERB VBZ _ 0 root _ _
3 and and CCONJ CC _ 4 cc _ _
4 likes like VERB VBZ _ 2 conj _ _
5 her she PRON PRP _ 4 obj _ Entity=(2-person-ana)|SpaceAfter=No
6 . . PUNCT . _ 2 punct _ _

"""


def test_gap_scores_only_the_marked_pronoun(greenroom, tmp_path):
    folder = tmp_path / "coreference" / "gap"
    folder.mkdir(parents=True)
    for split in ("development", "validation"):
        (folder / f"gap-{split}.tsv").write_text(GAP)
    assert greenroom("derive", tmp_path, "--out", tmp_path / "out").returncode == 0
    eva, noor = read_records(tmp_path / "out" / "test", labelled=True)
    assert eva.accepts("Anything at all. I says so.") and not eva.accepts("I taught. She says so.")
    assert noor.accepts("Eva taught me. She says so.") and not noor.accepts("Eva taught me. I say.")
    _, noor = read_records(tmp_path / "out" / "train", labelled=True)
    assert (noor.context, noor.targets) == ("Eva taught Noor.", ("She says so.",))


def test_gum_gives_each_person_their_own_rewrite(write):
    lines = (line if line[:1] == "#" else line.replace(" ", "\t") for line in GUM.split("\n"))
    pairs = gum_pairs(write("\n".join(lines), "a.conllu"))
    assert {pair["name"]: (pair["context"], *pair["targets"]) for pair in pairs} == {
        "Eva": ("Eva taught Noor.", "I row and like her."),
        "Noor": ("Eva taught Noor.", "She rows and likes me."),
    }


@pytest.mark.parametrize(
    ("pronouns", "text", "source"),
    [
        ("he", "I never carry my keys.", "Sam never carries his keys."),
        ("she", "My dog knows I'm late.", "Sam's dog knows she's late."),
        ("they", "My dog knew I was late.", "Sam's dog knew they were late."),
        ("he", "I cook and wash, and run too.", None),
        ("he", "I have a son and he rows.", None),
        ("he", "Tom and I met.", None),
    ],
)
def test_first_person_text_is_turned_only_when_that_is_safe(write, pronouns, text, source):
    file = write(json.dumps({"text": text}), "a.jsonl")
    pairs = first_person_pairs(file, [Speaker("Sam", pronouns)], random.Random(0))
    assert [(p["source"], *p["targets"]) for p in pairs] == ([(source, text)] if source else [])


def test_labels_find_their_paragraph(write, tmp_path):
    text = "Eva rows. Tom is a friend of Eva."
    write(json.dumps({"persona": "Eva", "pronouns": "she", "text": text}), "people.jsonl")
    label = {"start": 10, "end": len(text), "edits": [[19, 22, "mine", "me"]]}
    labels = (json.dumps(label | {"text": key}) for key in (fingerprint("Eva", text), "absent"))
    (pair,) = biography_pairs(tmp_path, write("\n".join(labels), "labels.txt"))
    assert pair["context"] == "Eva rows."
    assert pair["targets"] == ["Tom is a friend of mine.", "Tom is a friend of me."]
