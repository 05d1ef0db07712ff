"""Two servers on one PostgreSQL and one Redis, which these tests start, stop and kill."""

import asyncio
import os
import shutil
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
import requests

from bot import replicas as shared
from bot.evaluation.client import served

POSTGRES = max(Path("/usr/lib/postgresql").glob("*/bin"), default=None)
pytestmark = pytest.mark.skipif(
    not (POSTGRES and shutil.which("redis-server")),
    reason="Install Debian's postgresql and redis-server, as .ci/run does.",
)


class Services:
    """Both listen only on sockets in a folder of their own."""

    def __init__(self, folder):
        self.folder = folder
        self.database_url = f"postgresql://greenroom@/postgres?host={folder}"
        self.redis_url = f"unix://{folder}/redis"
        self.user = "postgres" if os.getuid() == 0 else None  # PostgreSQL refuses to run as root.
        if self.user:
            shutil.chown(folder, self.user)
        self.run("initdb", "--auth=trust", "--username=greenroom", "--encoding=UTF8", "--no-locale")

    def run(self, program, *arguments):
        command = [POSTGRES / program, "-D", "data", *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, capture_output=True)

    def start_postgres(self):
        self.run("pg_ctl", "--log=log", "-o", f"-c listen_addresses= -k {self.folder}", "start")

    def stop_postgres(self):
        self.run("pg_ctl", "--mode=immediate", "stop")

    def start_redis(self):
        options = ["--port", "0", "--unixsocket", "redis", "--save", ""]
        self.redis = subprocess.Popen(
            ["redis-server", *options], cwd=self.folder, stdout=subprocess.DEVNULL
        )
        while not Path(self.folder, "redis").exists():
            time.sleep(0.02)

    def stop_redis(self):
        self.redis.terminate()
        self.redis.wait()


@pytest.fixture(scope="module")
def services():
    with tempfile.TemporaryDirectory() as folder:
        services = Services(folder)
        services.start_postgres()
        services.start_redis()
        yield services
        services.stop_redis()
        services.stop_postgres()


@pytest.fixture(scope="module")
def replicas(services, slack):
    variables = {"GREENROOM_REDIS_URL": services.redis_url, **slack.variables}
    with (
        served(services.database_url, **variables) as one,
        served(services.database_url, **variables) as other,
    ):
        yield one, other


def send(replica, conversation, text, **options):
    url = f"http://{replica.address}/v1/conversations/{conversation}/messages"
    return requests.post(url, json={"text": text}, **options)


def test_two_replicas_serve_one_conversation(replicas):
    one, other = replicas
    conversation = one.start("albert-einstein")
    born = other.say(conversation, "where were you born?")
    assert "Ulm" in born["text"] and one.say(conversation, "say that again") == born


def test_simultaneous_messages_take_turns(replicas):
    conversation = replicas[0].start("marie-curie")
    with ThreadPoolExecutor(12) as pool:
        answers = pool.map(
            lambda n: send(replicas[n % 2], conversation, "a random fact"), range(12)
        )
    assert len({answer.json()["facts"][0]["id"] for answer in answers}) == 12


def test_turns_go_in_order_of_arrival_and_a_dead_holder_lapses(services, monkeypatch):
    monkeypatch.setattr(shared, "LEASE_SECONDS", 1)

    async def run():
        servers, order = [shared.Replicas(services.redis_url) for _ in range(2)], []

        async def turn(n):
            async with servers[n % 2].turn("a"):
                order.append(n)
                await asyncio.sleep(2.5 if n == 0 else 0)  # Longer than a lease, if not renewed.
                order.append(n)

        keys = "greenroom:queue:{a}", "greenroom:leases:{a}"
        await servers[0]._redis.eval(shared._STEP, 2, *keys, "never heard from again", 1)
        turns = []
        for n in range(6):
            turns.append(asyncio.create_task(turn(n)))
            await asyncio.sleep(0.1)
        await asyncio.gather(*turns)
        return order

    assert asyncio.run(run()) == [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5]


def test_replicas_share_the_rate_limit_and_slack_events(replicas, slack):
    proxied = {"X-Forwarded-For": "192.0.2.1"}
    while time.time() % 60 > 55:  # Keeps the count within one minute.
        time.sleep(0.5)
    answers = [send(replicas[n % 2], "none", "hi", headers=proxied) for n in range(61)]
    assert [answer.status_code for answer in answers] == [404] * 60 + [429]

    event = {"type": "app_mention", "user": "U", "channel": "C", "ts": "1", "text": "hello"}
    for replica in replicas:
        slack.send(replica, {"event": event})
    assert "Hello" in slack.next_post()["text"]
    slack.send(replicas[1], {"event": event | {"ts": "2", "thread_ts": "1", "text": "thank you"}})
    assert "welcome" in slack.next_post()["text"]


@pytest.mark.parametrize("service", ["postgres", "redis"])
def test_a_restart_gives_503s_and_then_passes(replicas, services, service):
    one, _ = replicas
    conversation = one.start("albert-einstein")
    born = one.say(conversation, "where were you born?")
    getattr(services, f"stop_{service}")()
    try:
        health = requests.get(f"http://{one.address}/health")
        for answer in (health, send(one, conversation, "any pets?")):
            assert answer.status_code == 503 and services.folder not in answer.text
    finally:
        getattr(services, f"start_{service}")()
    for replica in replicas:
        assert replica.say(conversation, "say that again") == born


def test_a_killed_replica_loses_no_answered_turn(replicas):
    one, other = replicas
    conversation, told = one.start("marie-curie"), []

    def ask_until_dead():
        with pytest.raises(requests.RequestException):
            while True:
                told.append(send(one, conversation, "a random fact").json()["facts"][0]["id"])

    with ThreadPoolExecutor(1) as pool:
        asking = pool.submit(ask_until_dead)
        while len(told) < 5 and not asking.done():
            time.sleep(0.005)
        psutil.Process(one.process_id).kill()
        asking.result()
    while facts := send(other, conversation, "a random fact").json()["facts"]:
        told.append(facts[0]["id"])
    assert len(told) == len(set(told)) > 20
