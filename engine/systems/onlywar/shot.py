"""Pulling the trigger: what an aimed attack and suppressing fire share."""

from collections.abc import Sequence
from dataclasses import dataclass

from rollwright.engine import Length, Modifier, illegal, invalid
from rollwright.engine.systems.onlywar.actions import AIM, ATTACK, take_action
from rollwright.engine.systems.onlywar.aim import aim
from rollwright.engine.systems.onlywar.ammunition import spend_shots
from rollwright.engine.systems.onlywar.d100 import Result, take_test
from rollwright.engine.systems.onlywar.hatred import hatred
from rollwright.engine.systems.onlywar.jams import JAM, jams_from
from rollwright.engine.systems.onlywar.modes import PROFILES, Mode
from rollwright.engine.systems.onlywar.ranges import distance_to, range_band
from rollwright.engine.systems.onlywar.sheets import Fighter
from rollwright.engine.systems.onlywar.training import training
from rollwright.engine.systems.onlywar.weapons import Weapon
from rollwright.engine.systems.onlywar.words import Category, Characteristic


@dataclass(frozen=True)
class Shot:
    shooter: Fighter
    name: str
    weapon: Weapon
    mode: Mode
    shots: int
    modifiers: tuple[Modifier | None, ...]

    @classmethod
    def fire(
        cls,
        shooter: Fighter,
        name: str,
        mode: Mode,
        targets: Sequence[Fighter],
        stated: Length | None,
        halves: int,
    ) -> "Shot":
        """Refuse a shot that cannot be made, or spend its action and ammunition. No die is drawn."""
        weapon = shooter.sheet.weapon(name)
        if weapon.category in (Category.MELEE, Category.THROWN):
            raise invalid(f"only guns attack, and the {name} is a {weapon.category} weapon", "weapon")
        if shooter in targets:
            raise illegal(PROFILES[mode].rule, f"{shooter.name} cannot be the target of its own fire")
        if not mode.rate(weapon):
            raise illegal(PROFILES[mode].rule, f"The {name} has no {mode} mode")
        if shooter.has(f"jammed:{name}"):
            raise illegal(JAM, f"The {name} is jammed")
        distances = filter(None, (distance_to(shooter, target, stated) for target in targets))
        band = range_band(weapon, max(distances, default=None))
        take_action(shooter, ATTACK, halves)
        shots = spend_shots(shooter, name, mode.rate(weapon))
        modifiers = (band, aim(shooter), training(shooter, weapon), hatred(shooter, weapon, *targets))
        return cls(shooter, name, weapon, mode, shots, modifiers)

    def roll(self, manner: Modifier, against: Fighter | None) -> Result:
        jam, modifiers = jams_from(self.weapon, self.mode), (manner, *self.modifiers)
        result = take_test("attack", self.shooter, Characteristic.BALLISTIC_SKILL, modifiers, against, jam)
        self.shooter.lose("aiming", AIM)
        if result.roll >= jam.roll:
            # Conditions are public, so this one does not cite the weapon's quality.
            self.shooter.gain(f"jammed:{self.name}", JAM)
        return result
