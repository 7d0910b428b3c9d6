import pytest

from rollwright.engine.registry import load_system
from tests.bench import Bench

SAM = {
    "agility": 6, "strength": 5, "body": 4, "skills": {"pistols": 6, "automatics": 6, "blades": 6},
    "weapons": {
        "pistol": {"category": "heavy_pistol", "accuracy": 5, "damage": 8, "ap": -1, "modes": ["sa"], "clip": 15},
        "rifle": {"like": "ares_alpha", "smartgun": False, "damage": 10, "modes": ["ss", "sa", "bf", "fa"]},
        "katana": "katana",
    },
}  # fmt: skip
GUARD = {"body": 4, "reaction": 4, "intuition": 4, "armour": 12, "edge": 2}


class ShadowrunBench(Bench):
    """A Shadowrun table, with shortcuts for a fight between Sam and a guard."""

    def roll(self, type, /, hits=None, faces=None, **fields):
        """Send a command with scripted dice. `hits` says how many hits each check rolls; `faces` gives exact dice."""
        dice = {purpose: [5] * count + [2] * 60 for purpose, count in (hits or {}).items()}
        return self.do(type, dice=dice | (faces or {}), **fields)

    def fire(self, attack=1, defence=2, soak=0, faces=None, **fields):
        """Sam shoots with 12 dice against the guard's 8, at short range. With the default hits, he misses."""
        shot = {"actor": "sam", "target": "guard", "weapon": "pistol", "distance": 5} | fields
        return self.roll("attack", {"attack": attack, "defence": defence, "soak": soak}, faces, **shot)

    def slash(self, *hits, **fields):
        return self.fire(*hits, **{"weapon": "katana", "distance": None} | fields)

    def no_shot(self, **fields):
        return self.refused("attack", **{"actor": "sam", "target": "guard", "weapon": "pistol"} | fields)

    def set(self, piece, **tracks):
        for track, value in tracks.items():
            self.do("set_track", piece=piece, track=track, value=value)

    def start(self, sam=6, guard=1):
        """Start combat with these initiative dice. Sam adds 6 to his, and the guard adds 8."""
        return self.do("start_combat", pieces=["sam", "guard"], dice={"initiative": [sam, guard]})

    @property
    def turn(self):
        combat = self.state.combat
        return combat.round, combat.phase, *combat.acting


@pytest.fixture
def run():
    run = ShadowrunBench(load_system("sr5"))
    run.do("add_piece", id="sam", name="Sam", owner="ann", sheet=SAM, reactions="never")
    run.do("add_piece", id="guard", name="Guard", sheet=GUARD)
    return run
