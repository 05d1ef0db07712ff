"""A `greenroom serve` of our own, and a client for it."""

import http.client
import json
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from knowledge.rows import Row
from knowledge.store import Store
from models.errors import GreenroomError
from models.matcher.corpus import QuestionSet

READY = "Serving on http://"


class Client:
    """Talks to a server over one kept-alive connection."""

    def __init__(self, address: str, process_id: int) -> None:
        self.address = address
        self.process_id = process_id
        self._connection = http.client.HTTPConnection(address)
        self.log: list[str] = []

    def follow(self, stream: Iterable[str]) -> None:
        """Keep the server's log, and pass it on."""
        for line in stream:
            self.log.append(line)
            sys.stderr.write(line)

    def post(self, path: str, body: dict[str, Any]) -> Any:
        try:
            self._connection.request("POST", path, json.dumps(body))
            answer = self._connection.getresponse()
        except ConnectionError:  # The server closes a connection that has been idle.
            self._connection.close()
            self._connection.request("POST", path, json.dumps(body))
            answer = self._connection.getresponse()
        content = json.load(answer)
        if answer.status != 200:
            raise GreenroomError(f"The server answered {answer.status}: {content}")
        return content

    def start(self, persona: str) -> str:
        return self.post("/v1/conversations", {"persona": persona})["id"]

    def say(self, conversation: str, text: str) -> dict[str, Any]:
        return self.post(f"/v1/conversations/{conversation}/messages", {"text": text})


@contextmanager
def served(url: str, *options: str, **variables: str) -> Iterator[Client]:
    """Serve the store at this address for the length of the block."""
    command = [sys.executable, "-m", "bot", "serve", "--port", "0", *options]
    quiet = {"GREENROOM_PERSONA": "", "GREENROOM_LOG_LEVEL": "warning"}
    environment = {**os.environ, "GREENROOM_DATABASE_URL": url, **quiet, **variables}
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as server:
        assert server.stderr
        try:
            for line in server.stderr:
                if READY in line:
                    break
                sys.stderr.write(line)
            else:
                raise GreenroomError("The server did not start; the lines above say why.")
            client = Client(line.partition(READY)[2].strip(), server.pid)
            threading.Thread(target=client.follow, args=[server.stderr], daemon=True).start()
            yield client
        finally:
            server.terminate()
            server.wait()


def scratch_store(folder: str, sets: Iterable[QuestionSet]) -> str:
    """The address of a new store that holds these personas."""
    url = f"sqlite:///{folder}/greenroom.db"
    store = Store(url)
    store.import_rows(
        Row(one.speaker.name, one.speaker.pronouns, fact, (), "", "", Path(one.speaker.name), row)
        for one in sets
        for row, fact in enumerate(one.facts)
    )
    store.close()
    return url


@contextmanager
def serving(sets: Iterable[QuestionSet]) -> Iterator[Client]:
    """Serve a scratch store that holds these personas."""
    with tempfile.TemporaryDirectory() as folder, served(scratch_store(folder, sets)) as client:
        yield client
