"""Signed events to a real server, which posts to a local stand-in for Slack's API."""

import itertools
from concurrent.futures import ThreadPoolExecutor

import pytest

from knowledge import wording
from knowledge.store import Store

BORN = "I was born in Warsaw on 7 November 1867."
stamps = (f"1700000000.{n:06}" for n in itertools.count())


def event(text, channel="C1", **fields):
    kind = {"type": "message", "channel_type": "im"} if channel[0] == "D" else {}
    said = {"type": "app_mention", "user": "U1", "channel": channel, "ts": next(stamps)}
    return {
        "type": "event_callback",
        "team_id": "T1",
        "event": said | kind | fields | {"text": text},
    }


@pytest.fixture
def say(client, slack):
    def say(*arguments, **fields):
        assert slack.send(client, event(*arguments, **fields)).status_code == 200
        return slack.next_post()

    yield say
    # Replies in one conversation come in order, so a stray one would be here before this.
    assert "welcome" in say("thank you", f"D{next(stamps)}")["text"] and slack.posts.empty()


def test_the_address_is_verified(client, slack):
    answer = slack.send(client, {"type": "url_verification", "challenge": "<b>"})
    assert answer.json() == {"challenge": "<b>"}


@pytest.mark.parametrize("flaw", [{"secret": "guess"}, {"age": 600}])
def test_a_bad_signature_is_refused(client, slack, say, flaw):
    assert slack.send(client, event("hello"), **flaw).status_code == 401


def test_an_unsigned_request_is_refused(http):
    for stamp in ({}, {"X-Slack-Request-Timestamp": "soon", "X-Slack-Signature": "é"}):
        assert http("POST", "/webhooks/slack/webhook", json={}, headers=stamp).status_code == 401


def test_a_mention_is_answered_in_its_thread_and_a_direct_message_in_place(say, slack):
    post = say("<@U0BOT> where were you born?", "C2", ts="1.1")
    assert post["text"].startswith(BORN) and (post["channel"], post["thread_ts"]) == ("C2", "1.1")
    assert (post["path"], post["key"]) == ("/api/chat.postMessage", f"Bearer {slack.token}")
    assert say("<@U0BOT> say that again", "C2", thread_ts="1.1")["text"] == BORN
    assert "thread_ts" not in say("where were you born?", "D2")


def test_a_persona_is_chosen_for_a_channel_or_for_a_thread(say):
    def who(channel, **fields):
        return say("<@U0BOT> who are you?", channel, **fields)["text"]

    say("<@U0BOT> talk to Einstein", "C3", ts="2.1")
    say("<@U0BOT> talk to Frida Kahlo", "C3", thread_ts="2.2")
    assert "Einstein" in who("C3") and "Einstein" in who("C3", thread_ts="2.1")
    assert "Frida" in who("C3", thread_ts="2.2")
    assert "Marie Curie" in who("C4", thread_ts="2.2")


def test_each_event_is_answered_once(client, slack, say):
    first = event("where were you born?", "D5")
    twin = first | {"event": first["event"] | {"type": "app_mention"}}
    retry = {"X-Slack-Retry-Num": "1", "X-Slack-Retry-Reason": "http_timeout"}
    with ThreadPoolExecutor(4) as pool:
        sent = pool.map(lambda one: slack.send(client, one, **retry), [first, first, twin, first])
    assert {answer.status_code for answer in sent} == {200}
    assert slack.next_post()["text"].startswith(BORN)
    assert "welcome" in say("thank you", "D5")["text"]


@pytest.mark.parametrize(
    "fields",
    [{"bot_id": "B1"}, {"subtype": "channel_join"}, {"channel_type": "channel"}, {"user": None}],
)
def test_what_is_not_a_message_to_the_bot_is_ignored(client, slack, say, fields):
    assert slack.send(client, event("where were you born?", "D6", **fields)).status_code == 200
    assert "Warsaw" not in say("goodbye", "D6")["text"]


def test_a_fact_cannot_ping_anyone_and_markup_is_not_read(say, database, rows):
    fact = "She keeps a pet goat called <!channel> & <http://x|*y*>."
    Store(f"sqlite:///{database}").import_rows(rows(f"persona,pronouns,fact\nQ & A,she,{fact}\n"))
    say("talk to Q &amp; A", "D7")
    post = say("<@U2|sam> do you have a pet?", "D7")
    assert post["text"] == "I keep a pet goat called &lt;!channel&gt; &amp; &lt;http://x|*y*&gt;."
    assert post["mrkdwn"] is post["link_names"] is False
    assert say("x" * 2001, "D7")["text"] == wording.TOO_LONG


def test_a_rate_limit_is_waited_out_and_the_order_kept(client, slack, say):
    slack.limit_next = True
    refused = say("where were you born?", "D8")
    again, following = say("thank you", "D8"), slack.next_post()
    assert refused["limited"] and again["text"] == refused["text"]
    assert again["at"] - refused["at"] >= 1 and "welcome" in following["text"]
