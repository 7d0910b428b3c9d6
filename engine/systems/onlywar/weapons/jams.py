"""Jams, and clearing them."""

from collections.abc import Iterable

from rollwright.engine import Name, Referee, Rule, illegal
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.character.terms import Characteristic, Talent
from rollwright.engine.systems.onlywar.character.training import can_use
from rollwright.engine.systems.onlywar.checks.d100 import Mishap, Result, Trial, attempt
from rollwright.engine.systems.onlywar.turns.actions import FULL, HALF, Deed, take_action
from rollwright.engine.systems.onlywar.weapons.dropping import DROPPED_WEAPON, fouled_jams
from rollwright.engine.systems.onlywar.weapons.modes import Mode
from rollwright.engine.systems.onlywar.weapons.qualities import Quality
from rollwright.engine.systems.onlywar.weapons.wielded import JAM, Arm, arm_in_hand

CLEAR_JAM = Rule(
    "onlywar.clear-jam",
    "Clearing a jam",
    "A full action, or a half with Technical Knock, and a BS test. A pass frees the weapon and empties it.",
)


class Clearing(Trial, frozen=True, kw_only=True, tag="clearing"):
    holder: Name
    weapon: Name

    def involved(self) -> Iterable[str]:
        return (self.holder,)

    def settle(self, table: Referee, result: Result) -> None:
        holder = table.piece(self.holder)
        if not result.passed:
            table.piece(self.piece).tell("still_jammed", "fails to clear the jam", CLEAR_JAM)
            return
        holder.lose(f"jammed:{self.weapon}", CLEAR_JAM)
        if holder.track(f"ammo:{self.weapon}"):
            holder.set_track(f"ammo:{self.weapon}", 0, CLEAR_JAM)


class ClearJam(Deed, frozen=True, kw_only=True, tag="clear_jam"):
    """Try to clear a jam."""

    checks = ("clear_jam",)

    weapon: Name

    def do(self, table: Referee, actor: Fighter) -> None:
        arm = arm_in_hand(actor, self.weapon)
        if not arm.has("jammed"):
            raise illegal(CLEAR_JAM, f"The {self.weapon} is not jammed")
        take_action(actor, "clear_jam", HALF if can_use(arm, Talent.TECHNICAL_KNOCK) else FULL)
        trial = Clearing(piece=actor.id, holder=arm.holder.id, weapon=arm.name)
        attempt(table, trial, "clear_jam", Characteristic.BALLISTIC_SKILL)


def jams_from(arm: Arm, mode: Mode) -> Mishap | None:
    weapon = arm.weapon
    if weapon.is_melee:
        return None
    worst = [each for each in (Quality.OVERHEATS, Quality.UNRELIABLE) if weapon.has(each)]
    mishaps = [Mishap(91, quality.rule.id) for quality in worst]
    if fouled := fouled_jams(arm):
        mishaps.append(Mishap(fouled[{Mode.SEMI: 1, Mode.FULL: 2}.get(mode, 0)], DROPPED_WEAPON.id))
    if mishaps:
        return min(mishaps, key=lambda mishap: mishap.roll)
    if weapon.has(Quality.RELIABLE):
        return Mishap(100, Quality.RELIABLE.rule.id)
    return Mishap(94 if mode in (Mode.SEMI, Mode.FULL) else 96, JAM.id)
