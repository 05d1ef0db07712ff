"""Plain `rasa` commands in the repository root."""

import json
import os
import shutil
import socket
import subprocess
import sys

import pexpect
import psutil
import requests

from bot.dialogue_model import dialogue_model, sources
from models import paths

RASA = [sys.executable, "-m", "rasa"]


def rasa(*arguments):
    done = subprocess.run(
        [*RASA, *map(str, arguments)], cwd=paths.PROJECT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done


def test_the_data_is_valid():
    assert "UserWarning" not in rasa("data", "validate").stderr


def test_train_and_test(tmp_path, monkeypatch):
    monkeypatch.setenv("RASA_CACHE_DIRECTORY", str(tmp_path / "cache"))
    rasa("train", "--out", tmp_path)
    rasa(
        "test",
        "core",
        "--model",
        tmp_path,
        "--out",
        tmp_path,
        "--no-plot",
        "--fail-on-prediction-errors",
    )
    report = json.loads((tmp_path / "story_report.json").read_text())
    assert report["conversation_accuracy"]["accuracy"] == 1


def test_shell_needs_no_training_no_second_process_and_stays_on_loopback(dialogue):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    arguments = [*RASA[1:], "shell", "--port", str(port)]
    with pexpect.spawn(
        RASA[0], arguments, cwd=paths.PROJECT, timeout=180, encoding="utf-8"
    ) as shell:
        shell.expect("Your input")
        sockets = psutil.Process(shell.pid).net_connections()
        assert {s.laddr.ip for s in sockets if s.status == "LISTEN"} == {"127.0.0.1"}
        shell.send("where were you born?\r")
        shell.expect("I was born in Warsaw")


def test_telemetry_is_off_in_plain_rasa(tmp_path):
    script = "from rasa import plugin, telemetry as t; plugin.plugin_manager()\n"
    script += "print(t.initialize_telemetry())"
    environment = {**os.environ, "HOME": str(tmp_path)}
    del environment["RASA_TELEMETRY_ENABLED"]
    done = subprocess.run(
        [sys.executable, "-c", script],
        env=environment,
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    assert done.stdout.splitlines()[-1] == "False"


def test_the_dialogue_model_is_rebuilt_only_when_stale(dialogue, tmp_path, monkeypatch):
    (tmp_path / "data").mkdir()
    for file in sources():
        shutil.copy(file, tmp_path / file.relative_to(paths.PROJECT))
    assert dialogue_model(tmp_path) == dialogue_model()
    monkeypatch.setenv("GREENROOM_CACHE", str(tmp_path / "cache"))
    intents = "".join(
        f"- intent: {name}\n  examples: |\n    - {name}\n" for name in ("ask", "more", "greet")
    )
    (tmp_path / "data" / "nlu.yml").write_text(f'version: "3.1"\nnlu:\n{intents}')
    rebuilt = dialogue_model(tmp_path)
    assert (
        rebuilt.is_file() and rebuilt.parent.name != dialogue.agent.processor.model_path.parent.name
    )


def test_rasa_run_has_the_same_guards(dialogue):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    arguments = [*RASA[1:], "run", "--port", str(port)]
    with pexpect.spawn(RASA[0], arguments, cwd=paths.PROJECT, timeout=180) as server:
        server.expect("up and running")

        def send(**headers):
            message = {"sender": "run", "message": "where were you born?"}
            url = f"http://127.0.0.1:{port}/webhooks/rest/webhook"
            return requests.post(url, json=message, headers=headers)

        assert "Warsaw" in send().json()[0]["text"]
        assert send(Origin="https://elsewhere.example").status_code == 403
        assert send(Forwarded="for=192.0.2.1").status_code == 401
