"""What an operator watches: /health and /metrics."""

import asyncio

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from sanic import Blueprint, Request, response
from sanic.response import HTTPResponse

from bot.replicas import load_replicas
from bot.serving.access import require_key
from knowledge.conversations import load_conversations
from knowledge.store import Store


def health(store: Store) -> Blueprint:
    routes = Blueprint("health")

    async def check(request: Request) -> HTTPResponse:
        # The models are loaded before the port opens, which leaves the stores to go wrong.
        await asyncio.to_thread(store.check)
        await asyncio.to_thread(load_conversations().get, "")
        if replicas := load_replicas():
            await replicas.check()
        return response.json({"status": "ok"})

    async def metrics(request: Request) -> HTTPResponse:
        require_key(request)
        return response.raw(generate_latest(), content_type=CONTENT_TYPE_LATEST)

    routes.add_route(check, "/health")
    routes.add_route(metrics, "/metrics")
    return routes
