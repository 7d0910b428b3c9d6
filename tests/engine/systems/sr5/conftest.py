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
MAGE = {
    "magic": 5, "willpower": 5, "logic": 4, "charisma": 2, "tradition": "hermetic",
    "skills": {"spellcasting": 6, "counterspelling": 4, "summoning": 5},
    "spells": [
        "Manabolt", "Powerbolt", "Stunball", "Flamethrower", "Lightning Bolt", "Fireball", "Heal", "Stabilize", "Armor",
        "Increase Reflexes", "Increase [Attribute] (AGI)", "Combat Sense", "Improved Invisibility",
    ],
}  # fmt: skip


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

    def cast(self, spell, force, hits=3, defence=0, soak=0, drain=9, faces=None, **fields):
        """Mia casts with 11 dice. With the default hits, she resists all the Drain."""
        rolls = {"cast": hits, "defence": defence, "soak": soak, "drain": drain}
        return self.roll("cast", rolls, faces, **{"actor": "mia", "spell": spell, "force": force} | fields)

    def place(self, **positions):
        for piece, at in positions.items():
            self.do("edit_piece", id=piece, at=at)

    def boxes(self, piece):
        return self.track(piece, "physical"), self.track(piece, "stun")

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


@pytest.fixture
def magic(run):
    """The same table, with Bob's mage Mia."""
    run.do("add_piece", id="mia", name="Mia", owner="bob", sheet=MAGE, reactions="never")
    return run
