import json
import re

import pytest

from knowledge.conversations import Conversations


def test_piped_chat_is_quiet_and_works_offline(dialogue, greenroom, write):
    greenroom(
        "import",
        write("fact\nShe has a \x1b[2Jpet cat.\n"),
        "--persona",
        "Zoë",
        "--pronouns",
        "she",
    )
    done = greenroom("chat", "zoe", stdin="any pets?\n\ntalk to Einstein\n", HF_HUB_OFFLINE="1")
    assert (done.returncode, done.stderr) == (0, "")
    greeting, pets, switched = done.stdout.splitlines()
    assert greeting.startswith("Zoë: Hello") and switched.startswith("Albert Einstein: Hello")
    assert pets == "Zoë: I have a [2Jpet cat."
    assert list(greenroom.folder.iterdir()) == []


def test_piped_chat_refuses_a_long_line_and_goes_on(dialogue, greenroom):
    done = greenroom("chat", stdin="x" * 2001 + "\nwhere were you born?\n")
    assert done.returncode == 1 and "2,000 characters" in done.stderr
    assert done.stdout.endswith("Marie Curie: I was born in Warsaw on 7 November 1867.\n")


@pytest.mark.parametrize("file_format", ["csv", "jsonl"])
def test_an_export_imports_unchanged(greenroom, noor_csv, write, tmp_path, file_format):
    assert (
        greenroom("import", noor_csv).stdout
        == "Noor Valkenburg: 10 added, 0 updated, 0 unchanged\n"
    )
    assert re.search(
        r"noor-valkenburg +Noor Valkenburg +she +10 facts", greenroom("personas").stdout
    )
    exported = greenroom("export", "--format", file_format).stdout
    other_home = {"GREENROOM_HOME": str(tmp_path / "other")}
    greenroom("import", write(exported, f"all.{file_format}"), **other_home)
    assert greenroom("export", "--format", file_format, **other_home).stdout == exported


def test_one_bad_file_stops_them_all(greenroom, noor_csv, write):
    done = greenroom("import", noor_csv, write("persona,pronouns,fact\nA,she,\n"))
    assert done.returncode == 1 and "facts.csv, line 2" in done.stderr
    assert "Noor" not in greenroom("personas").stdout


@pytest.mark.parametrize(
    ("engine", "output"), [("gpt2", "Tom and I sing."), ("rules", "I and Tom sing.")]
)
def test_rephrase_records(greenroom, write, engine, output):
    record = {
        "id": 1,
        "name": "Zoë Li",
        "pronouns": "she",
        "aliases": ["Zed"],
        "source": "Zed and Tom sing.",
    }
    done = greenroom(
        "rephrase", "--jsonl", write(json.dumps(record), "a.jsonl"), "--engine", engine
    )
    said = json.loads(done.stdout)
    confidence = said.pop("confidence")
    assert said == {**record, "output": output}
    assert 0.5 < confidence <= 1 if engine == "gpt2" else confidence is None


def test_rephrase_reads_the_context(greenroom):
    about = ("rephrase", "--name", "Zoë Li", "--pronouns", "she", "She died in 1990.")
    assert greenroom(*about).stdout == "I died in 1990.\n"
    assert greenroom(*about, "--context", "Her mother was a nurse.").stdout == "She died in 1990.\n"


def test_review_puts_the_doubtful_first_and_leaves_out_overrides(greenroom, write):
    table = (
        "fact,first_person,source\nZoë Li was born in Leeds.,,a\nShe rows.,I row!,b\n"
        "Mia and Ann told her aunt that she had lost her hat when they met.,,c\n"
    )
    greenroom("import", write(table), "--persona", "Zoë Li", "--pronouns", "she")
    doubtful, _, *sure = greenroom("review", "zoe li").stdout.splitlines()
    assert doubtful.endswith("when they met.")
    assert sure == ["100%  Zoë Li was born in Leeds.", "      I was born in Leeds."]


def test_eval_rewriter_counts_by_tag_pronoun_and_confidence(greenroom, write):
    about = {"name": "Zoë Li", "pronouns": "she"}
    records = [
        about | {"source": "She sings.", "targets": ["I sing."], "tags": ["agreement"]},
        about | {"source": "She ran.", "targets": ["Wrong on purpose."], "tags": ["plain"]},
    ]
    data = write("\n".join(map(json.dumps, records)), "a.jsonl")
    said = " ".join(greenroom("eval", "--data", data, "--errors").stdout.split())
    assert "pronouns: she 2 50.0% 50.0% tag: agreement 1 100.0% 100.0% tag: plain 1 0.0%" in said
    assert "of GPT-2's 1 errors" in said and said.endswith("output: I ran.")


def test_a_model_that_cannot_be_had_is_named_and_the_rules_do_not_stand_in(greenroom, tmp_path):
    empty = {name: str(tmp_path / name) for name in ("HF_HOME", "HF_HUB_CACHE", "GREENROOM_CACHE")}
    done = greenroom(
        "rephrase", "--name", "A", "--pronouns", "he", "He runs.", HF_HUB_OFFLINE="1", **empty
    )
    assert (done.returncode, done.stdout) == (1, "")
    (sentence,) = done.stderr.splitlines()
    assert "openai-community/gpt2" in sentence and "GREENROOM_GPT2" in sentence


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chat", "Napoleon"], "no persona called 'Napoleon'"),
        (["export", "Curei Marie"], "did you mean Marie Curie"),
        (["import", "absent.csv"], "Cannot read absent.csv"),
        (["train", "encoder", "--data", "."], "no questions to train on"),
        (["derive", ".", "--out", "pairs"], "no known data set"),
        (["train", "tagger", "--start-from", "."], "holds no adapter"),
        (["rephrase", "She runs."], "--name and --pronouns"),
    ],
)
def test_errors_are_one_sentence(greenroom, arguments, cause):
    done = greenroom(*arguments)
    (sentence,) = done.stderr.splitlines()
    assert (done.returncode, done.stdout) == (1, "") and cause in sentence


@pytest.mark.parametrize("arguments", [["--help"], ["personas"], ["export"]])
def test_light_commands_load_no_model_and_no_rasa(greenroom, arguments):
    imports = greenroom(*arguments, PYTHONPROFILEIMPORTTIME="1").stderr
    assert "typer" in imports and not re.search(r"\| +(rasa|onnxruntime|torch)$", imports, re.M)


def test_eval_chat(dialogue, greenroom, noor_csv, write, tmp_path):
    write(noor_csv.read_text(), "facts.csv")
    persona = {"persona": "Noor Valkenburg"}
    # The second label is wrong on purpose, as is the last turn's.
    asked = [("where were you born?", [1]), ("what scares you?", [3])]
    write(
        "\n".join(
            json.dumps({**persona, "question": q, "facts": r, "kind": "a"}) for q, r in asked
        ),
        "questions.jsonl",
    )
    expected = [
        ("any pets?", {"facts": [4]}),
        ("say that again", "same-fact"),
        ("tell me more", "new-fact"),
        ("thanks", "new-fact"),
    ]
    write(
        json.dumps({**persona, "turns": [{"user": u, "expect": e} for u, e in expected]}),
        "conversations.jsonl",
    )
    report = greenroom("eval", "chat", "--data", tmp_path).stdout
    assert re.search(r"Greenroom +50.0% +50.0% +0.0%", report) and "75.0% of 4" in report
    assert "BM25" in report and "Stock MiniLM with reranker" in report


def test_eval_rewriter(greenroom, write):
    record = {
        "name": "Zed",
        "pronouns": "he",
        "source": "Zed and Tom sing.",
        "targets": ["Tom and I sing."],
    }
    report = greenroom("eval", "--data", write(json.dumps(record), "a.jsonl")).stdout
    assert re.search(r"all +1 +100.0% +0.0%", report)


def test_forget(greenroom, tmp_path):
    conversations = Conversations(f"sqlite:///{tmp_path}/home/greenroom.db")
    for key in ("rest:a", "rest:ab", "v1:a", "slack:T:C:1"):
        conversations.put(key, {}, 60)
    assert (
        greenroom("forget", "rest:a").stdout == greenroom("forget", "slack").stdout == "1 deleted\n"
    )
    assert sorted(conversations.keys()) == ["rest:ab", "v1:a"]
    assert greenroom("forget", "all").stdout == "2 deleted\n"


@pytest.mark.parametrize(
    ("name", "value"), [("GREENROOM_ORIGINS", "*"), ("GREENROOM_CONVERSATION_HOURS", "nan")]
)
def test_a_bad_setting_stops_the_server(greenroom, name, value):
    done = greenroom("serve", "--port", "0", **{name: value})
    (sentence,) = done.stderr.splitlines()
    assert done.returncode == 1 and name in sentence
