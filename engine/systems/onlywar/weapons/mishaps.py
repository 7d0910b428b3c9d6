"""What happens on a jam roll: the weapon jams, overheats, is a dud or explodes early."""

from msgspec.structs import replace

from rollwright.engine import Referee, Resume, ask
from rollwright.engine.systems.onlywar.attacks.areas import explode
from rollwright.engine.systems.onlywar.attacks.attack_data import AttackData, Volley
from rollwright.engine.systems.onlywar.character.terms import Category, Location
from rollwright.engine.systems.onlywar.checks.d100 import Mishap
from rollwright.engine.systems.onlywar.damage.damage_roll import apply_hits
from rollwright.engine.systems.onlywar.weapons.dropping import DROPPED_WEAPON, drop
from rollwright.engine.systems.onlywar.weapons.modes import Mode
from rollwright.engine.systems.onlywar.weapons.qualities import Quality
from rollwright.engine.systems.onlywar.weapons.wielded import JAM

DROP_CHOICE = "drop"


class OverheatPrompt(Resume, frozen=True, tag="overheat"):
    """Asks whether to drop an overheating weapon or be burnt by it."""

    checks = ("endure",)

    blow: AttackData

    def resume(self, table: Referee, choice: str) -> None:
        attack = self.blow
        if choice == DROP_CHOICE:
            drop(attack.wielded_weapon(table))
            return
        heat = AttackData(
            attack.attacker,
            attack.holder,
            attack.name,
            replace(attack.weapon, penetration=0, qualities=()),
            Mode.STANDARD,
        )
        apply_hits(table, Volley(heat, attack.attacker, (Location.RIGHT_ARM,), meets_cover=False))


def resolve_mishap(table: Referee, attack: AttackData, mishap: Mishap) -> None:
    wielded, weapon = attack.wielded_weapon(table), attack.weapon
    if weapon.has(Quality.OVERHEATS):
        if table.in_combat:
            wielded.holder.gain(wielded.key("overheated"), Quality.OVERHEATS.rule, rounds=2)
        wielded.wielder.tell("overheated", "has a weapon overheat", Quality.OVERHEATS.rule)
        if not wielded.is_mounted:
            ask(
                wielded.wielder,
                "Drop the overheating weapon, or be burnt by it?",
                [DROP_CHOICE],
                OverheatPrompt(attack),
            )
    elif weapon.is_blast and (weapon.category is Category.THROWN or weapon.group == "launcher"):
        if wielded.wielder.roll("mishap", 1, 10)[0] < 10:
            wielded.wielder.tell("dud", "finds that the explosive is a dud", JAM)
        else:
            wielded.wielder.tell("misfire", "sets off the explosive too soon", JAM)
            explode(table, replace(attack, evadable=False, location=None), wielded.holder, None)
    elif weapon.category is not Category.THROWN:
        # Conditions are public, so citing Unreliable here would reveal a quality on a closed sheet.
        wielded.holder.gain(wielded.key("jammed"), DROPPED_WEAPON if mishap.rule == DROPPED_WEAPON.id else JAM)
