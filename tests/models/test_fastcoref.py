"""The fastcoref back end, on a tiny F-coref model that its own trainer fits to three texts."""

import json
import re

import pytest

from models.hub import ROBERTA
from models.rewriter.coreference.fcoref import ODDS, FastCoref
from models.rewriter.gpt2 import load_rewriter
from models.rewriter.speaker import Speaker
from models.tuning import transformers

NOOR = Speaker("Noor Valkenburg", "she")
# Each mention is followed by the number of its cluster.
TEXTS = [
    "[Noor Valkenburg]1: [Her]1 aunt met [Eva]2. [She]2 smiled.",
    "[Noor Valkenburg]1: [Eva]2 met [her]1 at home. [She]2 sang.",
    "[Noor Valkenburg]1: [Eva]2 lost [her]2 hat. [She]1 found one.",
]


def document(marked):
    text, clusters = "", {}
    for plain, mention, cluster in re.findall(r"([^\[]*)(?:\[(.*?)\](\d))?", marked):
        text += plain + mention
        if mention:
            clusters.setdefault(cluster, []).append([len(text) - len(mention), len(text)])
    return json.dumps({"text": text, "clusters": list(clusters.values())})


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    import fastcoref
    import spacy

    folder = tmp_path_factory.mktemp("fcoref")
    transformers.set_seed(0)
    sizes = {"hidden_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2}
    sizes |= {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
    config = transformers.RobertaConfig(intermediate_size=64, max_position_embeddings=514, **sizes)
    transformers.RobertaModel(config).save_pretrained(folder / "base")
    tokenizer = transformers.RobertaTokenizerFast(
        tokenizer_file=str(ROBERTA.folder() / "tokenizer.json")
    )
    tokenizer.save_pretrained(folder / "base")
    texts = folder / "texts.jsonl"
    texts.write_text("\n".join(map(document, TEXTS)))
    options = fastcoref.TrainingArgs(
        str(folder / "base"),
        "trained",  # It is also the name of a wandb project, so it cannot be a path.
        learning_rate=3e-3,
        head_learning_rate=3e-3,
        dropout_prob=0.0,
        epochs=300,
        eval_steps=50,
        ffnn_size=64,
        max_span_length=5,
        top_lambda=5.0,  # Keeps nearly every span, or a random start never sees the true ones.
        cache_dir=str(folder / "cache"),
        device="cpu",
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("WANDB_MODE", "disabled")
        patch.setenv("WANDB_ERROR_REPORTING", "false")
        fastcoref.CorefTrainer(options, str(texts), str(texts), nlp=spacy.blank("en")).train()
    return str(folder / "trained" / "model")


def test_clusters_become_odds(model):
    resolver, prompter = FastCoref(model), load_rewriter().prompter
    (passage,) = prompter.passages("Eva lost her hat. She found one.", NOOR)
    assert list(resolver.odds(passage)) == [0, 0, -ODDS, 0, 0, ODDS, 0, 0, 0]
    (passage,) = prompter.passages("She smiled.", NOOR, "Her aunt met Eva.")
    assert list(resolver.odds(passage)) == [-ODDS, 0, 0]


def test_rephrase_follows_it(model, greenroom):
    about = ("--name", NOOR.name, "--pronouns", "she", "--coref", "fastcoref")
    done = greenroom(
        "rephrase", *about, "Eva met her at home. She sang.", GREENROOM_FASTCOREF=model
    )
    assert (done.stdout, done.stderr) == ("Eva met me at home. She sang.\n", "")


def test_a_missing_model_is_named(greenroom):
    about = ("--name", NOOR.name, "--pronouns", "she", "She sang.")
    done = greenroom("rephrase", *about, GREENROOM_COREF="fastcoref", HF_HUB_OFFLINE="1")
    (sentence,) = done.stderr.splitlines()
    assert done.returncode == 1 and "biu-nlp/f-coref" in sentence
