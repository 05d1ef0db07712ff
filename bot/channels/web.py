"""The chat page's files, and the description of /v1."""

from mimetypes import guess_type
from pathlib import Path

import yaml
from sanic import Blueprint, Request, response
from sanic.exceptions import NotFound
from sanic.response import HTTPResponse

FILES = Path(__file__).parents[1] / "web"
OPENAPI = Path(__file__).with_name("openapi.yml")


def web() -> Blueprint:
    routes = Blueprint("web")
    files = {path.name: path.read_bytes() for path in FILES.iterdir()}

    async def file(request: Request, name: str) -> HTTPResponse:
        if name not in files:
            raise NotFound("There is no such file")
        return response.raw(files[name], content_type=f"{guess_type(name)[0]}; charset=utf-8")

    async def page(request: Request) -> HTTPResponse:
        return await file(request, "index.html")

    async def embed(request: Request) -> HTTPResponse:
        return await file(request, "embed.js")

    async def description(request: Request) -> HTTPResponse:
        return response.json(yaml.load(OPENAPI.read_bytes(), yaml.CSafeLoader))

    routes.add_route(page, "/")
    routes.add_route(embed, "/embed.js")
    routes.add_route(file, "/web/<name>")
    routes.add_route(description, "/v1/openapi.json")
    return routes
