import asyncio
import hmac
import json
import queue
import threading
import time
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import requests

from bot import messages
from bot.evaluation.client import served
from bot.startup import load_models
from knowledge.host import load_host
from knowledge.names import resolve
from knowledge.tables import read_rows


@pytest.fixture(scope="session")
def dialogue(isolated_home, noor_csv):
    from bot.dialogue import Dialogue

    load_models()  # Downloads and compiles, so that later commands can run offline.
    load_host().store.import_rows(read_rows(noor_csv))
    return Dialogue()


@pytest.fixture
def talk(dialogue):
    """Start a conversation through the real Rasa agent; gives a function that says one thing."""

    def start(persona="Noor Valkenburg"):
        sender = f"test:{uuid.uuid4()}"
        if persona:
            asyncio.run(
                messages.start(dialogue.handle_message, sender, resolve(load_host().store, persona))
            )

        def say(text):
            return asyncio.run(messages.say(dialogue.handle_message, sender, text))

        say.sender = sender
        return say

    return start


class SlackStandIn(ThreadingHTTPServer):
    """Takes chat.postMessage as Slack documents it, and any other JSON that is posted."""

    token, secret = "xoxb-not-a-real-token", "not-a-real-secret"

    def __init__(self):
        super().__init__(("127.0.0.1", 0), SlackHandler)
        self.url = f"http://127.0.0.1:{self.server_port}/api/"
        self.posts = queue.Queue()
        self.limit_next = False
        self.variables = {
            "SLACK_BOT_TOKEN": self.token,
            "SLACK_SIGNING_SECRET": self.secret,
            "SLACK_API_URL": self.url,
        }

    def next_post(self):
        return self.posts.get(timeout=30)

    def send(self, client, fields, *, secret=secret, age=0, **headers):
        """Deliver an event to a server, signed as Slack signs it."""
        body, stamp = json.dumps(fields), str(int(time.time()) - age)
        signature = hmac.new(secret.encode(), f"v0:{stamp}:{body}".encode(), "sha256").hexdigest()
        headers |= {
            "Content-Type": "application/json; charset=utf-8",
            "X-Slack-Request-Timestamp": stamp,
            "X-Slack-Signature": f"v0={signature}",
        }
        url = f"http://{client.address}/webhooks/slack/webhook"
        return requests.post(url, body, headers=headers)


class SlackHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        post = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        is_limited, self.server.limit_next = self.server.limit_next, False
        about = {"path": self.path, "key": self.headers["Authorization"], "at": time.monotonic()}
        self.server.posts.put(post | about | {"limited": is_limited})
        answer = {"ok": False, "error": "ratelimited"} if is_limited else {"ok": True}
        self.send_response(429 if is_limited else 200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Retry-After", "1")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def slack():
    with SlackStandIn() as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def database(tmp_path_factory):
    return tmp_path_factory.mktemp("served") / "store.db"


@pytest.fixture(scope="session")
def client(database, slack):
    """One server on loopback, with every channel, for the tests that need no other settings."""
    credentials = database.with_name("credentials.yml")
    credentials.write_text(f"rest:\nsocketio:\ncallback:\n  url: {slack.url}callback\n")
    options = ("--credentials", str(credentials))
    with served(f"sqlite:///{database}", *options, **slack.variables) as client:
        yield client


@pytest.fixture
def http(client):
    return lambda method, path, **options: requests.request(
        method, f"http://{client.address}{path}", **options
    )
