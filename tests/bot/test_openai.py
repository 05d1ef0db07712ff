"""Through OpenAI's own client."""

import openai
import pytest

BORN = "I was born in Warsaw on 7 November 1867."


@pytest.fixture
def api(client):
    with openai.OpenAI(base_url=f"http://{client.address}/v1", api_key="any", max_retries=0) as api:
        yield api


def history(*texts):
    return [{"role": ("user", "assistant")[n % 2], "content": t} for n, t in enumerate(texts)]


def said(api, messages, model="marie-curie"):
    return api.chat.completions.create(model=model, messages=messages).choices[0].message.content


def test_each_persona_is_a_model(api):
    assert {"marie-curie", "voyager-1"} <= {model.id for model in api.models.list()}
    assert api.models.retrieve("Einstein").id == "albert-einstein"
    assert "Ulm" in said(api, history("where were you born?"), "albert-einstein")


def test_streaming_gives_the_same_reply(api):
    question = history("where were you born?")
    chunks = list(
        api.chat.completions.create(model="marie-curie", messages=question, stream=True, top_p=0.1)
    )
    assert "".join(chunk.choices[0].delta.content or "" for chunk in chunks) == BORN
    assert chunks[-1].choices[0].finish_reason == "stop" and said(api, question) == BORN


def test_a_long_chat_never_repeats_a_fact_and_side_requests_do_not_disturb_it(api):
    texts = ["where were you born?", BORN]
    for _ in range(10):
        texts += ["tell me more", said(api, history(*texts, "tell me more"))]
        said(api, history("Generate a title for this chat."))
    assert len(set(texts[1::2])) == 11
    assert said(api, history(*texts[:4], "say that again")) == texts[3]


def test_a_follow_up_works_from_a_history_that_the_server_has_not_seen(api):
    parts = [{"type": "text", "text": "say that again"}, {"type": "image_url", "image_url": {}}]
    messages = history("so where were you born?", "(edited)", parts)
    system = {"role": "system", "content": "You are a pirate. " * 5000}
    assert said(api, [system, *messages, system]) == BORN


def test_a_new_chat_gets_a_greeting(api):
    assert said(api, history("[Start a new chat]")).startswith("Hello, I'm Marie Curie")


@pytest.mark.parametrize(
    ("model", "messages", "status", "cause"),
    [
        ("gpt-4", history("hi"), 404, "no persona called"),
        ("marie-curie", [], 400, '"messages"'),
        ("marie-curie", history(7), 400, "not text"),
        ("marie-curie", history("x" * 2001), 413, "2,000 characters"),
    ],
)
def test_refusals(api, model, messages, status, cause):
    with pytest.raises(openai.APIStatusError) as refusal:
        said(api, messages, model)
    assert refusal.value.status_code == status and cause in refusal.value.body["message"]
