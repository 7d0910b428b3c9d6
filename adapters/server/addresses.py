"""Working out a server's websocket and web page URLs."""

from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr

from rollwright.engine.base.refusal import invalid

_SCHEMES = {"http": "ws", "https": "wss", "ws": "ws", "wss": "wss"}
_ALL_INTERFACES = ("", "0.0.0.0", "::")


def websocket_url(address: str) -> str:
    """Normalize an address as a user typed it. For example, `https://host/rpg` becomes `wss://host/rpg/ws`."""
    try:
        parts = urlsplit(address if "://" in address else f"ws://{address}")
        usable = parts.scheme in _SCHEMES and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise invalid(f"{address!r} is not a server address; expected one like ws://127.0.0.1:8765/ws")
    return f"{_SCHEMES[parts.scheme]}://{parts.netloc}{parts.path.rstrip('/').removesuffix('/ws')}/ws"


def page_url(websocket: str) -> str:
    return "http" + websocket.removeprefix("ws").removesuffix("ws")


def own_url(host: str, port: int, secure: bool) -> str:
    """The websocket URL to use from this machine."""
    host = "::1" if host == "::" else "127.0.0.1" if host in _ALL_INTERFACES else host
    return f"{'wss' if secure else 'ws'}://{f'[{host}]' if ':' in host else host}:{port}/ws"


def shared_pages(host: str, port: int, secure: bool) -> list[str]:
    """The page URLs that other machines can try: one for each network, with home networks first."""
    if host not in _ALL_INTERFACES:
        return [page_url(own_url(host, port, secure))]
    found = {each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)}
    usable = [each for each in found if not (ip_address(each).is_loopback or ip_address(each).is_link_local)]
    ordered = sorted(usable, key=lambda each: (not each.startswith("192.168."), each)) or [host]
    return [page_url(own_url(each, port, secure)) for each in ordered]
