import sqlite3
from concurrent.futures import ThreadPoolExecutor

import jsonschema
import openapi_spec_validator
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from knowledge import wording
from knowledge.store import Store

REST = "/webhooks/rest/webhook"


def test_it_listens_on_loopback_only(client):
    sockets = psutil.Process(client.process_id).net_connections()
    assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}


def test_a_conversation(client, http):
    started = client.post("/v1/conversations", {"persona": "Marie Curie"})
    assert set(started) == {"id", "text"} and len(started["id"]) >= 32
    assert "Marie Curie" in started["text"]
    reply = client.say(started["id"], "where were you born?")
    assert reply["text"] == "I was born in Warsaw on 7 November 1867."
    (fact,) = reply["facts"]
    assert fact == {
        "id": fact["id"],
        "fact": "Marie Curie was born in Warsaw on 7 November 1867.",
        "source": "https://en.wikipedia.org/wiki/Marie_Curie",
    }
    assert client.say(started["id"], "thank you")["facts"] == []
    assert "marie-curie" in [persona["slug"] for persona in http("GET", "/v1/personas").json()]


def test_an_import_is_seen_while_serving_and_its_text_stays_text(client, database, rows):
    fact = "She keeps a pet goat called {name} <b>1990[1]</b> %s."
    Store(f"sqlite:///{database}").import_rows(rows(f"persona,pronouns,fact\nZ {{0}},she,{fact}\n"))
    reply = client.say(client.start("Z {0}"), "do you have a pet?")
    assert reply["text"] == fact.replace("She keeps", "I keep")


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/v1/conversations", '{"persona": "Napoleon"}', 404, "no persona called 'Napoleon'"),
        ("/v1/conversations", "{}", 400, 'no "persona"'),
        ("/v1/conversations", '{"persona": 1}', 400, "not text"),
        ("/v1/conversations", "{", 400, "not valid JSON"),
        ("/v1/conversations", b"\xff\xfe\xfd", 400, "not valid JSON"),
        ("/v1/conversations", "[" * 20_000, 400, "not valid JSON"),
        ("/v1/conversations/guess/messages", '{"text": "hi"}', 404, "no such conversation"),
        ("messages", '["hi"]', 400, "not an object"),
        ("messages", '{"text": null}', 400, 'no "text"'),
        ("messages", '{"text": " "}', 400, "empty"),
        ("messages", '{"text": "\\ud800"}', 400, "broken character"),
        ("messages", '{"text": "%s"}' % ("x" * 2001), 413, "2,000 characters"),
        ("messages", '{"text": "%s"}' % ("x" * 70_000), 413, "2,000 characters"),
        (REST, '{"sender": "a", "message": 7}', 400, "not text"),
        (REST, '{"message": "hi"}', 400, '"sender"'),
        (REST, '{"sender": "a", "message": "hi", "metadata": {"persona": "Nemo"}}', 404, "Nemo"),
        ("/webhook", "{}", 404, "not found"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_refusals(client, http, path, body, status, cause):
    if path == "messages":
        path = f"/v1/conversations/{client.start('marie-curie')}/messages"
    answer = http("POST", path, data=body)
    assert answer.status_code == status and cause in answer.json()["error"]


def test_the_rest_channel_cannot_reach_a_v1_conversation(client):
    conversation = client.start("albert-einstein")
    for sender in (conversation, f"v1:{conversation}"):
        (reply,) = client.post(REST, {"sender": sender, "message": "who are you?"})
        assert reply["recipient_id"] == sender and "Marie Curie" in reply["text"]


def test_rest_clients_can_name_the_persona_in_every_message(client):
    def say(text):
        return client.post(
            REST, {"sender": 7, "message": text, "metadata": {"persona": "einstein"}}
        )[0]["text"]

    assert "Ulm" in say("where were you born?")
    assert "Ulm" in say("say that again")


def test_simultaneous_messages_each_get_a_new_fact(client, http):
    path = f"/v1/conversations/{client.start('marie-curie')}/messages"
    with ThreadPoolExecutor(6) as pool:
        replies = pool.map(
            lambda _: http("POST", path, json={"text": "a random fact"}).json(), range(6)
        )
    assert len({reply["facts"][0]["id"] for reply in replies}) == 6


def test_health_follows_the_store(client, http, database):
    conversation = client.start("marie-curie")
    assert http("GET", "/health").status_code == 200
    with sqlite3.connect(database, isolation_level=None) as connection:
        connection.execute("ALTER TABLE personas RENAME TO away")
        try:
            broken = http("GET", "/health")
            assert broken.status_code == 503 and str(database) not in broken.text
            path = f"/v1/conversations/{conversation}/messages"
            assert http("POST", path, json={"text": "where were you born?"}).status_code == 503
        finally:
            connection.execute("ALTER TABLE away RENAME TO personas")
    assert http("GET", "/health").status_code == 200


def test_a_conversation_can_be_looked_up_and_deleted(client, http):
    path = f"/v1/conversations/{client.start('marie-curie')}"
    switched = http("POST", f"{path}/messages", json={"text": "let me talk to Einstein"})
    assert switched.headers["Greenroom-Persona"] == "albert-einstein"
    assert http("GET", path).json()["persona"] == "albert-einstein"
    assert [http("DELETE", path).status_code for _ in range(2)] == [204, 404]
    assert http("POST", f"{path}/messages", json={"text": "hi"}).status_code == 404


def test_a_rest_conversation_can_be_deleted(client, http):
    client.post(REST, {"sender": "a b/c", "message": "talk to Einstein"})
    assert http("DELETE", "/webhooks/rest/conversations/a%20b%2Fc").status_code == 204
    (reply,) = client.post(REST, {"sender": "a b/c", "message": "who are you?"})
    assert "Marie Curie" in reply["text"]


def test_every_suggested_question_gets_a_fact(client, http):
    for persona in http("GET", "/v1/personas").json()[::3]:
        conversation = client.start(persona["slug"])
        suggestions = http("GET", f"/v1/personas/{persona['slug']}").json()["suggestions"]
        assert [q for q in suggestions if not client.say(conversation, q)["facts"]] == []


def test_the_openapi_description_is_valid_and_true(client, http):
    description = http("GET", "/v1/openapi.json").json()
    openapi_spec_validator.validate_spec(description)
    message = {"role": "user", "content": "where were you born?"}
    bodies = {
        "/v1/conversations": {"persona": "marie-curie"},
        "/v1/conversations/{id}/messages": {"text": message["content"]},
        "/v1/chat/completions": {"model": "marie-curie", "messages": [message]},
    }
    for path, methods in description["paths"].items():
        for method in sorted(methods.keys() - {"parameters"}):
            url = path.format(id=client.start("marie-curie"), name="marie-curie")
            answer = http(method, url, json=bodies.get(path))
            assert answer.ok, (path, answer.text)
            if content := methods[method]["responses"][str(answer.status_code)].get("content"):
                schema = content["application/json"]["schema"]
                jsonschema.validate(
                    answer.json(), schema | {"components": description["components"]}
                )


def test_metrics_count_turns(client, http):
    def told():
        families = text_string_to_metric_families(http("GET", "/metrics").text)
        samples = [sample for family in families for sample in family.samples]
        return sum(s.value for s in samples if s.name == "greenroom_turns_total")

    conversation, before = client.start("marie-curie"), told()
    client.say(conversation, "where were you born?")
    assert told() == before + 1
    assert conversation not in http("GET", "/metrics").text


def test_a_rasa_connector_gets_the_same_guards(client, http, slack):
    def say(sender, text):
        http("POST", "/webhooks/callback/webhook", json={"sender": sender, "message": text})
        return slack.next_post()

    conversation = client.start("albert-einstein")
    reply = say(f"v1:{conversation}", "who are you?")
    assert reply["recipient_id"] == f"v1:{conversation}" and "Marie Curie" in reply["text"]
    assert say("a", "x" * 2001)["text"] == wording.TOO_LONG
    assert "empty" in say("a", " ")["text"]
