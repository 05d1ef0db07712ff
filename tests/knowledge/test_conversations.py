from concurrent.futures import ThreadPoolExecutor

import pytest

from knowledge.conversations import Conversations
from knowledge.database import Database


@pytest.fixture
def conversations(database_url):
    conversations = Conversations(database_url)
    yield conversations
    conversations.close()


def test_a_value_lasts_until_it_expires(conversations, database_url):
    conversations.put("a", {"told": [1]}, 60)
    conversations.put("a", {"said": "naïve 🍣 '; --"}, 60)
    conversations.put("b", {}, -1)
    assert conversations.get("a") == {"said": "naïve 🍣 '; --"}
    assert (conversations.get("b"), conversations.keys()) == (None, ["a"])
    conversations.sweep()
    assert conversations.delete_all("") == 1


def test_only_one_claim_wins_until_it_expires(conversations):
    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(lambda _: conversations.claim("event", 60), range(12))) == 1
    assert conversations.claim("old", -1) and conversations.claim("old", 60)


def test_an_import_does_not_hold_up_a_conversation(conversations, store, database_url):
    importing = Database(database_url)
    with importing.writing():
        conversations.put("a", {}, 60)
    importing.close()
    assert conversations.get("a") == {}
