"""When a weapon lets its user down."""

from msgspec.structs import replace

from rollwright.engine import Referee, Resume, ask
from rollwright.engine.systems.onlywar.attacks.areas import explode
from rollwright.engine.systems.onlywar.attacks.attack_data import Blow, Volley
from rollwright.engine.systems.onlywar.character.terms import Category, Location
from rollwright.engine.systems.onlywar.checks.d100 import Mishap
from rollwright.engine.systems.onlywar.damage.damage_roll import land
from rollwright.engine.systems.onlywar.weapons.dropping import DROPPED_WEAPON, drop
from rollwright.engine.systems.onlywar.weapons.modes import Mode
from rollwright.engine.systems.onlywar.weapons.qualities import Quality
from rollwright.engine.systems.onlywar.weapons.wielded import JAM

LET_GO = "drop"


class Overheat(Resume, frozen=True, tag="overheat"):
    checks = ("endure",)

    blow: Blow

    def resume(self, table: Referee, choice: str) -> None:
        blow = self.blow
        if choice == LET_GO:
            drop(blow.arm(table))
            return
        heat = Blow(
            blow.attacker, blow.holder, blow.name, replace(blow.weapon, penetration=0, qualities=()), Mode.STANDARD
        )
        land(table, Volley(heat, blow.attacker, (Location.RIGHT_ARM,), meets_cover=False))


def suffer_mishap(table: Referee, blow: Blow, mishap: Mishap) -> None:
    arm, weapon = blow.arm(table), blow.weapon
    if weapon.has(Quality.OVERHEATS):
        if table.in_combat:
            arm.holder.gain(arm.key("overheated"), Quality.OVERHEATS.rule, rounds=2)
        arm.wielder.tell("overheated", "has a weapon overheat", Quality.OVERHEATS.rule)
        if not arm.is_mounted:
            ask(arm.wielder, "Drop it, or be burnt?", [LET_GO], Overheat(blow))
    elif weapon.has(Quality.BLAST) and (weapon.category is Category.THROWN or weapon.group == "launcher"):
        if arm.wielder.roll("mishap", 1, 10)[0] < 10:
            arm.wielder.tell("dud", "has a dud", JAM)
        else:
            arm.wielder.tell("misfire", "has it go off too soon", JAM)
            explode(table, replace(blow, evadable=False, location=None), arm.holder, None)
    elif weapon.category is not Category.THROWN:
        # Conditions are public, so this one cites no quality of the weapon.
        arm.holder.gain(arm.key("jammed"), DROPPED_WEAPON if mishap.rule == DROPPED_WEAPON.id else JAM)
