"""Which rolls jam a weapon, and clearing a jam."""

from collections.abc import Iterable

from rollwright.engine import Name, Referee, Rule, Situation, Stat, illegal, spoken
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.character.terms import Characteristic, Craftsmanship
from rollwright.engine.systems.onlywar.character.training import item_in_use
from rollwright.engine.systems.onlywar.checks.d100 import Mishap, PendingTest, Result, roll_test
from rollwright.engine.systems.onlywar.turns.actions import FULL, CharacterAction, take_timed_action
from rollwright.engine.systems.onlywar.weapons.dropping import DROPPED_WEAPON, fouled_jams
from rollwright.engine.systems.onlywar.weapons.modes import Mode
from rollwright.engine.systems.onlywar.weapons.profile import Weapon
from rollwright.engine.systems.onlywar.weapons.qualities import Quality
from rollwright.engine.systems.onlywar.weapons.wielded import JAM, WieldedWeapon, weapon_in_hand

CLEAR_JAM = Rule(
    "onlywar.clear-jam",
    "Clearing a jam",
    "A full action, or a half action with Technical Knock, and a BS test. A pass clears the jam, and the ammunition "
    "in the weapon is lost.",
)


class ClearJamTest(PendingTest, frozen=True, kw_only=True, tag="clearing"):
    """The Ballistic Skill test to clear a jam. `holder` is the character or vehicle that has the weapon."""

    holder: Name
    weapon: Name

    def involved(self) -> Iterable[str]:
        return (self.holder,)

    def apply_result(self, table: Referee, result: Result) -> None:
        holder = table.piece(self.holder)
        if not result.passed:
            table.piece(self.piece).tell("still_jammed", "fails to clear the jam", CLEAR_JAM)
            return
        holder.lose(f"jammed:{self.weapon}", CLEAR_JAM)
        if holder.track(f"ammo:{self.weapon}"):
            holder.set_track(f"ammo:{self.weapon}", 0, CLEAR_JAM)


class ClearJam(CharacterAction, frozen=True, kw_only=True, tag="clear_jam"):
    """Try to clear a jammed weapon, which then needs reloading. A full action."""

    checks = ("clear_jam",)

    weapon: Name

    def do(self, table: Referee, actor: Fighter) -> None:
        wielded = weapon_in_hand(actor, self.weapon)
        if not wielded.has("jammed"):
            raise illegal(CLEAR_JAM, f"The {spoken(self.weapon)} is not jammed")
        take_timed_action(actor, "clear_jam", FULL, Situation(using=("clear_jam",), item=item_in_use(wielded)))
        test = ClearJamTest(piece=actor.id, holder=wielded.holder.id, weapon=wielded.name)
        roll_test(table, test, "clear_jam", Characteristic.BALLISTIC_SKILL)


def jams_from(wielded: WieldedWeapon, mode: Mode, situation: Situation) -> Mishap | None:
    """The lowest roll that jams or overheats the weapon in this mode. None for a melee weapon."""
    if wielded.weapon.is_melee:
        return None
    jam = Stat("jam", wielded.wielder, 94 if mode in (Mode.SEMI, Mode.FULL) else 96, None, situation)
    causes = [JAM, *(each.rule for each in jam.modifiers if not each.suppressed)]
    if fouled := fouled_jams(wielded):
        roll = fouled[{Mode.SEMI: 1, Mode.FULL: 2}.get(mode, 0)]
        if roll < jam.value or causes == [JAM]:
            return Mishap(roll, DROPPED_WEAPON.id)
    return Mishap(jam.value, causes[-1].id)


def always_jams(weapon: Weapon) -> bool:
    """Whether every miss jams the weapon."""
    return weapon.craftsmanship is Craftsmanship.POOR and weapon.has(Quality.UNRELIABLE)
