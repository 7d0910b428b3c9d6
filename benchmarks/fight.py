"""The workload: five guardsmen keep shooting at five orks, and the GM resets anything that stops them."""

import secrets
from collections.abc import Iterator
from itertools import count, cycle
from typing import Any

from rollwright.adapters.clock import now
from rollwright.engine.base.refusal import Refusal
from rollwright.engine.registry import load_system
from rollwright.engine.table import Request, Table
from rollwright.events.entry import Entry

PLAYERS = ("ann", "bob", "cy", "dee", "eve")
SEATS = ("gm", *PLAYERS)
FATE = 3

_LASGUN = {"category": "basic", "group": "las", "range": 100, "semi": 3, "damage": "1d10+3", "damage_type": "energy"}
_GUARDSMAN = {
    "ballistic_skill": 35,
    "wounds": 12,
    "armour": 4,
    "talents": ["Weapon Training (Las)", "Mighty Shot", "Deadeye Shot", "Marksman", "Rapid Reload", "Hatred (Orks)"],
    "weapons": {"lasgun": _LASGUN | {"clip": 600, "reload": 2, "qualities": ["reliable"]}},
}
_ORK = {"tier": "troop", "toughness": 40, "wounds": 1000, "armour": 2, "tags": ["ork"]}


def attack(player: str) -> dict[str, Any]:
    return {"type": "attack", "actor": player, "target": f"ork-{player}", "weapon": "lasgun"}


def repairs(player: str) -> list[dict[str, Any]]:
    return [
        {"type": "set_condition", "piece": player, "condition": "jammed:lasgun", "active": False},
        {"type": "set_track", "piece": player, "track": "ammo:lasgun", "value": 600},
        {"type": "remove_piece", "id": f"ork-{player}"},
        _ork(player),
    ]


def _ork(player: str) -> dict[str, Any]:
    return {"type": "add_piece", "id": f"ork-{player}", "at": [PLAYERS.index(player), 40], "sheet": _ORK}


class Fight:
    """The workload on an in-memory table, with no server."""

    def __init__(self, table_id: str, fate: int = FATE) -> None:
        self._ids = count()
        self.table, first = Table.create(load_system("onlywar"), table_id, PLAYERS, {}, secrets.token_bytes, now())
        self.opening = [first]
        for place, player in enumerate(PLAYERS):
            sheet = _GUARDSMAN | {"fate": fate}
            guardsman = {"type": "add_piece", "id": player, "owner": player, "at": [place, 0], "sheet": sheet}
            self.opening += [self.do("gm", guardsman), self.do("gm", _ork(player))]

    def do(self, seat: str, command: dict[str, Any]) -> Entry:
        request = Request(seat, f"own{next(self._ids)}", command, cut=secrets.token_hex(16))
        self.table, entry = self.table.submit(request, secrets.token_bytes, now())
        return entry

    def play(self) -> Iterator[Entry]:
        for player in cycle(PLAYERS):
            try:
                yield self.do(player, attack(player))
            except Refusal:
                yield from (self.do("gm", command) for command in repairs(player))
