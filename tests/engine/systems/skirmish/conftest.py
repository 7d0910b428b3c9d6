from itertools import product

import pytest

from rollwright.engine.registry import load_system
from tests.bench import Bench

ROLLS = [list(faces) for faces in product(range(1, 7), repeat=2)]
TROOPER = {"side": "blue", "weapons": ["rifle", "pistol", "shotgun", "long_rifle", "launcher", "grenades", "blade"]}


class Field(Bench):
    """A test table with shortcuts for this game."""

    def shoot(self, power=(1, 1), damage=(1, 1), more=None, **fields):
        """Shoot with these dice. By default, the trooper fires a rifle of Power 5 at the raider, whose AC is 12."""
        aimed = {} if {"point", "under"} & fields.keys() else {"target": "raider"}
        dice = {"power": list(power) * 9, "damage": list(damage) * 9} | (more or {})
        return self.do("shoot", dice=dice, **{"actor": "trooper", "weapon": "rifle"} | aimed | fields)

    def no(self, type, /, actor="trooper", **fields):
        """Send a command that must be refused, and return the id of the rule that refuses it."""
        return self.refused(type, actor=actor, **fields).rule

    def put(self, piece, *at):
        self.do("edit_piece", id=piece, at=list(at) or None)

    def wall(self, *at, id="wall", **sheet):
        sheet = {"kind": "terrain", "cover": "heavy", "width": 10, "depth": 1, "height": 2} | sheet
        self.do("add_piece", id=id, at=list(at), sheet=sheet)

    def unit(self, id, side, *at, **sheet):
        self.do("add_piece", id=id, at=list(at) or None, sheet={"side": side} | sheet)

    def at(self, piece="trooper"):
        return self.state.pieces[piece].at

    def marker(self, piece="raider"):
        return " ".join(sorted(self.conditions(piece)))

    def caught(self, done):
        return [each["against"] for each in done.events("check_resolved") if each["check"] == "power"]

    def begin(self):
        """Blue starts."""
        return self.do(
            "start_combat", pieces=sorted(self.units(), key=lambda x: x != "trooper"), dice={"initiative": [1]}
        )

    def units(self):
        return [key for key, piece in self.state.pieces.items() if piece.sheet["kind"] == "unit"]


@pytest.fixture
def field():
    """A blue trooper and a red raider, with their bases 17.5 cm apart."""
    field = Field(load_system("skirmish"))
    field.do("add_piece", id="trooper", owner="ann", at=[10, 10], sheet=TROOPER)
    field.do("add_piece", id="raider", owner="bob", at=[10, 30], sheet={"side": "red", "weapons": ["knife", "maul"]})
    return field
