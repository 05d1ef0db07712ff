import json
import random

import numpy as np
import pytest
from safetensors.numpy import load_file

from models.adapters import TAGGER
from models.hub import GPT2
from models.matcher.training import train_matcher
from models.rewriter.augmentation import augmented
from models.rewriter.coreference.resolvers import lazy_odds, load_resolver
from models.rewriter.coreference.tagger_training import train_tagger
from models.rewriter.gpt2 import load_rewriter
from models.rewriter.lessons import Schedule
from models.rewriter.prompts import Hints, Prompter
from models.rewriter.records import make_record
from models.rewriter.speaker import Speaker
from models.tuning import fit, torch


def has_learnt(adapter):
    weights = load_file(adapter / "adapter_model.safetensors")
    assert {array.dtype for array in weights.values()} == {np.dtype("float16")}
    return any(array.any() for name, array in weights.items() if "lora_B" in name)


def test_the_train_command_teaches_gpt2(greenroom, write, tmp_path):
    """The labels contradict the shipped model, so only new weights can give them."""
    source = "She keeps her bees."
    record = {"name": "Noor Valkenburg", "pronouns": "she", "source": source}
    record["targets"] = ["I keeps her bees."]
    assert not make_record(record).is_held_out
    data = write(json.dumps(record), "pairs.jsonl")
    switches = ("--no-gender-token", "--no-references", "--coreference-tags", "--no-augment")
    out = tmp_path / "adapter"
    trained = greenroom("train", "--data", data, "--epochs", 25, "--out", out, *switches)
    assert trained.returncode == 0, trained.stderr
    assert Hints.of(out) == Hints(gender_token=False, references=False, coreference_tags=True)
    said = greenroom(
        *("rephrase", "--name", record["name"], "--pronouns", "she", source),
        GREENROOM_REWRITER_ADAPTER=trained.stdout.strip(),
        GREENROOM_CACHE=str(tmp_path / "cache"),
    )
    assert said.stdout == "I keeps her bees.\n"


@pytest.mark.parametrize(
    ("hints", "prompt"),
    [
        (Hints(False, False, False), ": Noor sang. || Noor met Jan, and he liked her. =>"),
        (Hints(True, False, False), " female: Noor sang. || Noor met Jan, and he liked her. =>"),
        (
            Hints(True, True, True),
            " female Noor Valkenburg: [[ Noor]] sang. || [[ Noor]] met Jan, and he liked @ her. =>",
        ),
    ],
)
def test_each_switch_adds_its_hint(hints, prompt):
    prompter = Prompter(GPT2.folder(), hints)
    speaker = Speaker("Noor Valkenburg", "she")
    (passage,) = prompter.passages("Noor met Jan, and he liked her.", speaker, "Noor sang.")
    tokens = prompter.prompt(passage, lazy_odds(load_rewriter().resolver, passage))
    assert prompter.vocabulary.tokenizer.decode(tokens) == prompt


def test_the_tagger_goes_on_learning_from_the_shipped_one(tmp_path, monkeypatch):
    """The label contradicts the shipped tagger."""
    fields = {"name": "Noor Valkenburg", "pronouns": "she", "source": "She keeps her bees."}
    record = make_record(fields | {"targets": ["I keep her bees."]})
    train_tagger(Schedule([record], epochs=15, start=TAGGER.folder()), tmp_path / "adapter")
    (passage,) = load_rewriter().prompter.passages(record.source, record.speaker)
    assert list(load_rewriter().resolver.odds(passage) > 0) == [True, True, True, False, False]
    monkeypatch.setenv("GREENROOM_TAGGER_ADAPTER", str(tmp_path / "adapter"))
    monkeypatch.setenv("GREENROOM_CACHE", str(tmp_path / "cache"))
    assert list(load_resolver("tagger").odds(passage) > 0) == [True, True, False, False, False]


@pytest.mark.parametrize(
    ("source", "target", "swapped"),
    [
        ("Jan Bos lost his hat.", "I lost my hat.", "Eva Kok lost her hat."),
        ("The Bos Prize amuses him.", "The Bos Prize amuses me.", "The Kok Prize amuses her."),
        ("Bos met Tom, and he smiled.", "I met Tom, and he smiled.", None),
        ("Bos has a wife.", "I have a wife.", None),
        ("Janneman rows.", "I row.", None),
    ],
)
def test_augmentation_swaps_only_what_keeps_the_label_true(source, target, swapped):
    fields = {"name": "Jan Bos", "pronouns": "he", "source": source, "targets": [target]}
    record = augmented(make_record(fields), [Speaker("Eva Kok", "she")], random.Random(0))
    assert record.source == (swapped or source)
    assert record.targets == (target.replace("Bos", "Kok"),)


@pytest.mark.parametrize("model", ["encoder", "reranker"])
def test_the_matcher_trains(model, noor_csv, write, tmp_path):
    write(noor_csv.read_text(), "facts.csv")
    asked = [("any pets", [4], "answerable"), ("how tall are you", [], "off-topic")]
    records = [
        {"persona": "Noor Valkenburg", "question": q, "facts": r, "kind": k} for q, r, k in asked
    ]
    write("\n".join(map(json.dumps, records)), "questions.jsonl")
    train_matcher(model, tmp_path, [], tmp_path / "adapter", epochs=1, seed=0)
    assert has_learnt(tmp_path / "adapter")


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path):
    def run(out, fail_at=None):
        torch.manual_seed(0)
        model, calls = torch.nn.Linear(2, 1), []

        def loss(batch):
            calls.append(batch)
            if len(calls) == fail_at:
                raise KeyboardInterrupt
            return model(torch.ones(2) * batch).float().square().sum()

        fit(
            model,
            batches=lambda rng: [rng.random()],
            loss=loss,
            epochs=3,
            rate=0.1,
            seed=0,
            out=out,
        )
        return model.weight.tolist(), len(calls)

    whole, _ = run(tmp_path / "whole")
    with pytest.raises(KeyboardInterrupt):
        run(tmp_path / "broken", fail_at=3)
    assert run(tmp_path / "broken") == (whole, 1)
