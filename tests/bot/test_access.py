"""A server that is open to the network; and the one on loopback, when a proxy stands before it."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
import requests

from bot.evaluation.client import served

KEY, MUSEUM = "key-for-these-tests", "https://museum.example"
WITH_KEY = {"Authorization": f"Bearer {KEY}"}
BODY = {"POST": {"sender": "a", "message": "hi", "model": "marie-curie", "messages": [{}]}}
CHOSEN_IDS = [
    ("POST", "/webhooks/rest/webhook"),
    ("GET", "/v1/models"),
    ("POST", "/v1/chat/completions"),
    ("GET", "/metrics"),
]


@pytest.fixture(scope="module")
def public(tmp_path_factory, slack):
    variables = {
        "GREENROOM_API_KEY": KEY,
        "GREENROOM_ORIGINS": f"{MUSEUM.upper()}:443/",
        "GREENROOM_PROXIES": "1",
        "GREENROOM_MAX_WAITING": "4",
        "GREENROOM_CONVERSATION_HOURS": "0.001",
        "GREENROOM_LOG_LEVEL": "debug",
    }
    url = f"sqlite:///{tmp_path_factory.mktemp('public')}/store.db"
    with served(url, "--host", "0.0.0.0", **variables, **slack.variables) as client:
        client.address = client.address.replace("0.0.0.0", "127.0.0.1")
        client.start("marie-curie")
        yield client


@pytest.fixture
def call(public):
    return lambda method, path, **options: requests.request(
        method, f"http://{public.address}{path}", **options
    )


@pytest.mark.parametrize(("method", "path"), CHOSEN_IDS)
def test_the_key_is_needed(call, method, path):
    keys = [{}, {"Authorization": "Bearer güess"}, WITH_KEY]
    assert [call(method, path, json=BODY.get(method), headers=k).status_code for k in keys] == [
        401,
        401,
        200,
    ]


@pytest.mark.parametrize("header", [{"X-Forwarded-For": "192.0.2.1"}, {"Host": "rebound.example"}])
@pytest.mark.parametrize(("method", "path"), [*CHOSEN_IDS, ("POST", "/webhooks/callback/webhook")])
def test_without_a_key_only_this_machine_may_call(http, method, path, header):
    answer = http(method, path, json=BODY.get(method), headers=header)
    assert answer.status_code == 401 and "GREENROOM_API_KEY" in answer.text


def test_public_chat_is_limited_for_each_client(call):
    def send(address, **headers):
        headers["X-Forwarded-For"] = address
        return call("POST", "/v1/conversations/none/messages", json={"text": "hi"}, headers=headers)

    # What a client puts before the proxy's own entry counts for nothing. A minute may end once.
    answers = [send(f"10.0.0.{n}, 2001:db8::{n}") for n in range(125)]
    assert {answer.status_code for answer in answers[:60]} == {404}
    limited = next(answer for answer in answers if answer.status_code == 429)
    assert 0 < int(limited.headers["Retry-After"]) <= 60
    assert send("192.0.2.7").status_code == send("2001:db8::1", **WITH_KEY).status_code == 404


def test_only_listed_origins_may_call(call):
    def start(origin, method="POST"):
        data = '{"persona": "marie-curie"}' if method == "POST" else None
        return call(method, "/v1/conversations", data=data, headers={"Origin": origin})

    for answer in (start(MUSEUM, "OPTIONS"), start(MUSEUM)):
        assert answer.ok and answer.headers["Access-Control-Allow-Origin"] == MUSEUM
        assert "Access-Control-Allow-Credentials" not in answer.headers
    for origin in ("null", f"{MUSEUM}.evil.example", "http://museum.example"):
        refused = start(origin)
        assert refused.status_code == 403 and "Access-Control-Allow-Origin" not in refused.headers


def test_a_conversation_expires(public, call):
    path = f"/v1/conversations/{public.start('marie-curie')}"
    assert call("GET", path).status_code == 200
    time.sleep(3.7)
    assert call("POST", f"{path}/messages", json={"text": "hi"}).status_code == 404


def test_overload_is_refused_and_passes(call):
    def send(n):
        message = {"sender": n, "message": f"where did you live in {1880 + n}?"}
        return call("POST", "/webhooks/rest/webhook", json=message, headers=WITH_KEY)

    with ThreadPoolExecutor(40) as pool:
        answers = list(pool.map(send, range(40)))
    assert {answer.status_code for answer in answers} == {200, 503}
    assert all(answer.ok or answer.headers["Retry-After"] for answer in answers)
    assert send(0).ok


def test_stopping_finishes_the_work_and_the_log_holds_no_secret(public, call, slack):
    conversation = public.start("marie-curie")
    public.say(conversation, "did you visit Zanzibar?")
    call("POST", f"/webhooks/rest/webhook?token={KEY}", json={"message": "Zanzibar"})
    call("GET", "/Zanzibar")
    slack.limit_next = True
    event = {"type": "app_mention", "user": "U", "channel": "C", "ts": "1", "text": "Zanzibar?"}
    slack.send(public, {"event": event})
    assert slack.next_post()["limited"]
    server = psutil.Process(public.process_id)
    server.terminate()
    assert server.wait(timeout=30) == 0
    assert not slack.next_post()["limited"]
    lines = [json.loads(line) for line in public.log]
    assert lines[-1]["event"] == "stopped"
    assert [line for line in lines if line["level"] not in ("debug", "info")] == []
    assert any(line.get("route", "").endswith("/messages") for line in lines)
    for secret in (KEY, slack.token, slack.secret, conversation, "Zanzibar"):
        assert secret not in str(lines)
