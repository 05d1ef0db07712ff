"""Training and starting the stock bot."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

from models.cache import cached_folder, fingerprint
from models.matcher.corpus import TEST_SET, QuestionSet, read_question_sets

PROJECT = Path(__file__).parent
ENVIRONMENT = os.environ | {
    "RASA_TELEMETRY_ENABLED": "false",
    "SANIC_HOST": "127.0.0.1",
    "PYTHONPATH": str(PROJECT.parents[1]),  # pysbd installs a `benchmarks` package of its own.
}


def question_sets() -> list[QuestionSet]:
    """Personas and questions that no model was trained or tuned on."""
    return read_question_sets(TEST_SET)


def stock_model() -> Path:
    def train(folder: Path) -> None:
        shutil.copytree(PROJECT, folder, dirs_exist_ok=True)  # Rasa writes to config.yml.
        command = [sys.executable, "-m", "rasa", "train"]
        subprocess.run(command, cwd=folder, env=ENVIRONMENT, check=True, capture_output=True)

    name = f"stock-{fingerprint(*sorted(PROJECT.rglob('*.yml')))}"
    return cached_folder(name, train, activity="Training the stock bot") / "models"


@contextmanager
def stock_bot(action: str) -> Iterator[tuple[str, list[psutil.Process]]]:
    """Rasa's address, once it and its action server listen, and their processes."""
    port, action_port = _free_port(), _free_port()
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        endpoint = f"action_endpoint:\n  url: http://127.0.0.1:{action_port}/webhook\n"
        Path(folder, "endpoints.yml").write_text(endpoint)
        commands = {
            port: ["rasa", "run", "--model", str(stock_model()), "--interface", "127.0.0.1"],
            action_port: ["rasa_sdk", "--actions", f"{__package__}.{action}"],
        }
        processes = []
        for number, command in commands.items():
            process = psutil.Popen(
                [sys.executable, "-m", *command, "--port", str(number)],
                cwd=folder,
                env=ENVIRONMENT,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            stack.callback(process.kill)
            processes.append(process)
        for number, process in zip(commands, processes, strict=True):
            while not _is_listening(number):
                if process.poll() is not None:
                    raise RuntimeError(f"{commands[number]} stopped; run it to see why.")
                time.sleep(0.05)
        yield f"127.0.0.1:{port}", processes


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
