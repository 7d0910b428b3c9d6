"""Serving the web page's files, with a content security policy that allows nothing else to load or run."""

from collections.abc import Iterator
from functools import cache
from http import HTTPStatus
from importlib.resources import files
from importlib.resources.abc import Traversable

from websockets.datastructures import Headers
from websockets.http11 import Response

# `mimetypes` is not used, because on Windows it reads the registry, which often lists scripts as plain text.
_TYPES = {"html": "text/html", "js": "text/javascript", "css": "text/css", "svg": "image/svg+xml", "txt": "text/plain"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)


def page(path: str) -> Response | None:
    """Serve a file of the web page. The path is looked up in a fixed dict, so it cannot reach any other file."""
    name = "/index.html" if path == "/" else path
    if (body := _page_files().get(name)) is None:
        return None
    return respond(body, f"{_TYPES[name.rpartition('.')[2]]}; charset=utf-8")


def respond(body: bytes, content_type: str, status: HTTPStatus = HTTPStatus.OK) -> Response:
    headers = {
        "Content-Type": content_type,
        "Content-Length": str(len(body)),
        "Connection": "close",
        "Cache-Control": "no-cache",
        "Content-Security-Policy": _POLICY,
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(status.value, status.phrase, Headers(headers), body)


@cache
def _page_files() -> dict[str, bytes]:
    return dict(walk(files("rollwright.adapters") / "web", "/"))


def walk(folder: Traversable, prefix: str) -> Iterator[tuple[str, bytes]]:
    for each in sorted(folder.iterdir(), key=lambda each: each.name):
        if each.is_dir():
            yield from walk(each, f"{prefix}{each.name}/")
        elif each.name.rpartition(".")[2] in _TYPES:
            yield prefix + each.name, each.read_bytes()
