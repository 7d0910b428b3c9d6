"""Jams, and clearing them."""

from rollwright.engine import Name, Referee, Rule, illegal
from rollwright.engine.systems.onlywar.actions import FULL, Deed, take_action
from rollwright.engine.systems.onlywar.d100 import Mishap, take_test
from rollwright.engine.systems.onlywar.modes import Mode
from rollwright.engine.systems.onlywar.sheets import Fighter
from rollwright.engine.systems.onlywar.weapons import Weapon
from rollwright.engine.systems.onlywar.words import Characteristic, Quality

JAM = Rule(
    "onlywar.jam",
    "Jam",
    "A single shot jams on 96 or more and a burst on 94. A jam misses, and the weapon stops until cleared.",
)
RELIABLE = Rule("onlywar.reliable", "Reliable", "The weapon jams only on 100.")
UNRELIABLE = Rule("onlywar.unreliable", "Unreliable", "The weapon jams on 91 or more.")
CLEAR_JAM = Rule(
    "onlywar.clear-jam",
    "Clearing a jam",
    "A full action and a BS test. A pass frees the weapon and empties it.",
)


class ClearJam(Deed, frozen=True, kw_only=True, tag="clear_jam"):
    """Try to clear a jam."""

    checks = ("clear_jam",)

    weapon: Name

    def do(self, table: Referee, actor: Fighter) -> None:
        weapon = actor.sheet.weapon(self.weapon)
        if not actor.has(f"jammed:{self.weapon}"):
            raise illegal(CLEAR_JAM, f"The {self.weapon} is not jammed")
        take_action(actor, "clear_jam", FULL)
        if not take_test("clear_jam", actor, Characteristic.BALLISTIC_SKILL).passed:
            actor.tell("still_jammed", "fails to clear the jam", CLEAR_JAM)
            return
        actor.lose(f"jammed:{self.weapon}", CLEAR_JAM)
        if weapon.clip:
            actor.set_track(f"ammo:{self.weapon}", 0, CLEAR_JAM)


def jams_from(weapon: Weapon, mode: Mode) -> Mishap:
    if Quality.UNRELIABLE in weapon.qualities:
        return Mishap(91, UNRELIABLE)
    if Quality.RELIABLE in weapon.qualities:
        return Mishap(100, RELIABLE)
    return Mishap(96 if mode is Mode.STANDARD else 94, JAM)
