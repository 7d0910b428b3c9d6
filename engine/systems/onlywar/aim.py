"""Aiming. The condition's level is the number of half actions spent."""

from typing import Literal

from rollwright.engine import Modifier, Referee
from rollwright.engine.systems.onlywar.actions import AIM, FULL, HALF, Deed, take_action
from rollwright.engine.systems.onlywar.sheets import Fighter


class Aim(Deed, frozen=True, kw_only=True, tag="aim"):
    """Aim for a half or a full action."""

    length: Literal["half", "full"] = "half"

    def do(self, table: Referee, actor: Fighter) -> None:
        halves = HALF if self.length == "half" else FULL
        take_action(actor, "aim", halves)
        actor.gain("aiming", AIM, level=halves)


def aim(shooter: Fighter) -> Modifier | None:
    halves = min(shooter.level("aiming"), FULL)
    return Modifier(AIM, 10 * halves, "half" if halves == HALF else "full") if halves else None
