"""The widgets' protocol: by polling with python-socketio's client, and over a WebSocket."""

import asyncio
import json

import pytest
import socketio
import websockets

from bot.channels.socketio import SocketChannel
from knowledge import wording
from models.errors import GreenroomError


@pytest.fixture
def connect(client):
    opened = []

    def connect():
        socket = socketio.SimpleClient()
        socket.connect(f"http://{client.address}", transports=["polling"])
        opened.append(socket)

        def ask(event, data):
            socket.emit(event, data)
            return socket.receive(timeout=30)[1]

        return ask

    yield connect
    for socket in opened:
        socket.client.eio.disconnect(abort=True)


def test_a_session_can_be_resumed(connect):
    ask = connect()
    session = ask("session_request", {"session_id": None})
    asked = {"message": "where were you born?", "customData": {"persona": "einstein"}}
    born = ask("user_uttered", asked | {"session_id": session})
    assert "Ulm" in born["text"] and born["facts"]
    later = connect()
    assert later("session_request", {"session_id": session}) == session
    assert later("user_uttered", {"message": "say that again"})["text"] == born["text"]


def test_a_client_cannot_choose_its_id(connect, client):
    one, other = connect(), connect()
    assert one("session_request", {"session_id": "me"}) != "me"
    one("user_uttered", {"message": "talk to Einstein", "session_id": "me"})
    for ask, session in ((other, "me"), (connect(), client.start("albert-einstein"))):
        said = ask("user_uttered", {"message": "who are you?", "session_id": session})
        assert "Marie Curie" in said["text"]


def test_bad_input_gets_a_sentence(connect):
    ask = connect()
    assert ask("user_uttered", {"message": "x" * 2001})["text"] == wording.TOO_LONG
    assert 'no "message"' in ask("user_uttered", "hello")["text"]


def test_a_websocket_opens_only_for_its_own_origin(client):
    url = f"ws://{client.address}/socket.io/?EIO=4&transport=websocket"

    async def chat(origin):
        async with websockets.connect(url, origin=origin) as socket:
            for frame in ("40", '42["user_uttered", {"message": "where were you born?"}]'):
                await socket.recv()
                await socket.send(frame)
            return json.loads((await socket.recv())[2:])

    event, reply = asyncio.run(chat(f"http://{client.address}"))
    assert event == "bot_uttered" and "Warsaw" in reply["text"]
    with pytest.raises(websockets.InvalidStatusCode, match="403"):
        asyncio.run(chat("https://elsewhere.example"))


def test_a_setting_that_would_be_ignored_is_refused():
    with pytest.raises(GreenroomError, match="jwt_key"):
        SocketChannel.from_credentials({"session_persistence": True, "jwt_key": "k"})
