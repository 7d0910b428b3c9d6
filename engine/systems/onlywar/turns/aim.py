"""The Aim action. The level of the `aiming` condition is the number of half actions spent."""

from collections.abc import Iterator
from typing import Literal

from rollwright.engine import Modifier, Referee
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.turns.actions import AIM, FULL, HALF, CharacterAction, take_action
from rollwright.engine.systems.onlywar.turns.free_attacks import aim_at_fugitive, fugitive_to_aim_at
from rollwright.engine.systems.onlywar.weapons.qualities import Quality
from rollwright.engine.systems.onlywar.weapons.wielded import WieldedWeapon


class Aim(CharacterAction, frozen=True, kw_only=True, tag="aim"):
    """Aim your next attack: +10 for a half action, or +20 for a full action."""

    length: Literal["half", "full"] = "half"

    def interrupts(self, table: Referee, actor: Fighter) -> bool:
        return super().interrupts(table, actor) or (self.length == "half" and fugitive_to_aim_at(actor) is not None)

    def do(self, table: Referee, actor: Fighter) -> None:
        if self.length == "half" and (fugitive := fugitive_to_aim_at(actor)):
            aim_at_fugitive(actor, fugitive)
        halves = HALF if self.length == "half" else FULL
        take_action(actor, "aim", halves)
        actor.gain("aiming", AIM, level=halves)


def aim(wielded: WieldedWeapon, all_out: bool) -> Iterator[Modifier]:
    """The bonuses to hit for having aimed."""
    if halves := min(wielded.wielder.level("aiming"), FULL):
        modifier = Modifier(AIM, 10 * halves, "half action" if halves == HALF else "full action")
        yield modifier.unless(wielded.weapon.has(Quality.INACCURATE), "the weapon is inaccurate").unless(
            all_out, "an all-out attack"
        )
        if wielded.weapon.has(Quality.ACCURATE):
            yield Modifier(Quality.ACCURATE.rule, +10).unless(all_out, "an all-out attack")
