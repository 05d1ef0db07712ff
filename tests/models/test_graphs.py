"""The assembled graphs against transformers and peft, with the shipped adapters."""

import random

import numpy as np
import pytest

from models.adapters import ENCODER, RERANKER, REWRITER, TAGGER
from models.graphs.builder import Graph
from models.matcher.encoder import Encoder, load_encoder
from models.matcher.reranker import load_reranker
from models.rewriter.coreference.resolvers import load_resolver
from models.rewriter.coreference.tagger import tagger_input
from models.rewriter.gpt2 import load_rewriter
from models.rewriter.network import Network
from models.rewriter.passages import passages
from models.rewriter.speaker import Speaker
from models.rewriter.vocabulary import Vocabulary
from models.runtime import compiled
from models.tuning import peft, torch, transformers

TEXTS = ["got any pets?", "I keep a tortoise called Presto.", "I was born in Delft, " * 12]


def reference(tuned, kind, **options):
    base = kind.from_pretrained(tuned.base.folder(), **options)
    return peft.PeftModel.from_pretrained(base, str(tuned.folder())).merge_and_unload().eval()


def tokenised(tuned, texts):
    tokenizer = transformers.AutoTokenizer.from_pretrained(tuned.base.folder())
    return tokenizer(texts, padding=True, return_tensors="pt")


def tokenised_by_gpt2(text):
    return list(Vocabulary(REWRITER.base.folder()).encode(text))


@pytest.fixture
def unrounded(tmp_path, monkeypatch):
    """Compile without rounding to 8 bits, which leaves a graph that should be exact."""
    linear = Graph.linear
    monkeypatch.setattr(Graph, "linear", lambda self, x, name, int8=False: linear(self, x, name))
    monkeypatch.setenv("GREENROOM_CACHE", str(tmp_path))


@torch.no_grad()
def test_gpt2(unrounded):
    tokens = tokenised_by_gpt2(" ".join(TEXTS))
    network = Network(compiled(REWRITER.base, REWRITER.folder()))
    gpt2 = reference(REWRITER, transformers.GPT2LMHeadModel).transformer
    expected = gpt2(torch.tensor([tokens])).last_hidden_state[0].numpy()
    _, past = network.read(tokens[:12], 0, network.no_past)
    assert network.read(tokens[7:], 7, past)[0] == pytest.approx(expected[7:], abs=0.01)


def test_a_hidden_state_does_not_depend_on_how_the_tokens_were_read():
    network, tokens = load_rewriter().network, tokenised_by_gpt2(" ".join(TEXTS * 3))
    whole, past = network.read(tokens, 0, network.no_past)
    rng = random.Random(0)
    for start in rng.sample(range(len(tokens) - 2), 20):
        end = rng.randint(start + 2, len(tokens))
        assert (network.read(tokens[start:end], start, past)[0] == whole[start:end]).all()


@torch.no_grad()
def test_tagger(unrounded):
    vocabulary = Vocabulary(TAGGER.base.folder())
    (passage,) = passages("She met her aunt.", Speaker("Noor", "she"), "Hello.", vocabulary.encode)
    tokens, positions = tagger_input(vocabulary, passage)
    model = reference(TAGGER, transformers.RobertaForTokenClassification, num_labels=1)
    expected = model(torch.tensor([tokens])).logits[0, positions, 0].numpy()
    assert load_resolver("tagger").odds(passage) == pytest.approx(expected, abs=0.01)


@torch.no_grad()
def test_encoder(request):
    inputs = tokenised(ENCODER, TEXTS)
    hidden = reference(ENCODER, transformers.AutoModel)(**inputs).last_hidden_state
    expected = torch.nn.functional.normalize((hidden * inputs["attention_mask"][..., None]).sum(1))
    assert (load_encoder().embed(TEXTS) * expected.numpy()).sum(1).min() > 0.985

    # All of that difference is rounding to 8 bits: without it, the graph is exact.
    request.getfixturevalue("unrounded")
    exact = Encoder(compiled(ENCODER.base, ENCODER.folder()))
    assert exact.embed(TEXTS) == pytest.approx(expected.numpy(), abs=1e-4)


@torch.no_grad()
def test_reranker():
    model = reference(RERANKER, transformers.AutoModelForSequenceClassification)
    expected = model(**tokenised(RERANKER, [(TEXTS[0], text) for text in TEXTS])).logits[:, 0]
    assert load_reranker().score(TEXTS[0], TEXTS) == pytest.approx(expected.numpy(), abs=0.3)


def test_an_embedding_does_not_depend_on_its_batch():
    alone = np.vstack([load_encoder().embed([text]) for text in TEXTS])
    assert (alone * load_encoder().embed(TEXTS)).sum(1).min() > 0.999
