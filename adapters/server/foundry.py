"""Serving the Foundry module's manifest and zip file. Both contain the address they were downloaded from."""

import json
import re
from importlib.metadata import version
from importlib.resources import files
from io import BytesIO
from zipfile import ZipFile, ZipInfo

from websockets.http11 import Request, Response

from rollwright.adapters.server.static import respond, walk

_SHARED = re.compile(r"web/(client/(connection|patch|hashes|names|storage)|vendor/(hashes/\w+|licences))\.\w+")
_HOST = re.compile(r"[\w.-]+(:\d+)?|\[[\da-fA-F:]+\](:\d+)?")


def foundry_file(path: str, request: Request, public_page: str | None, secure: bool) -> Response | None:
    if path not in ("/foundry/module.json", "/foundry/module.zip"):
        return None
    host = next(filter(_HOST.fullmatch, request.headers.get_all("Host")), "127.0.0.1")
    manifest = _manifest(public_page or f"{'https' if secure else 'http'}://{host}/")
    return (
        respond(manifest, "application/json") if path.endswith("json") else respond(_zip(manifest), "application/zip")
    )


def _manifest(page: str) -> bytes:
    manifest = {
        "id": "rollwright",
        "title": "Rollwright",
        "description": "Rolls and attacks through a Rollwright server, which applies the rules and keeps the record.",
        "version": version("rollwright"),
        "compatibility": {"minimum": "13"},
        "esmodules": ["foundry/main.js"],
        "styles": ["foundry/card.css"],
        "manifest": f"{page}foundry/module.json",
        "download": f"{page}foundry/module.zip",
    }
    return json.dumps(manifest, indent=2).encode()


def _zip(manifest: bytes) -> bytes:
    folder, packed = files("rollwright.adapters"), BytesIO()
    shared = (each for each in walk(folder / "web", "web/") if _SHARED.fullmatch(each[0]))
    with ZipFile(packed, "w") as archive:
        for name, body in (("module.json", manifest), *walk(folder / "foundry", "foundry/"), *shared):
            archive.writestr(info := ZipInfo(name), body)
            info.external_attr = 0o644 << 16
    return packed.getvalue()
