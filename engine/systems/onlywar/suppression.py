"""Suppressing fire."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from rollwright.engine import Length, Modifier, Name, Referee, Rule, illegal, narrowest
from rollwright.engine.systems.onlywar.actions import FULL, Deed
from rollwright.engine.systems.onlywar.damage import Volley
from rollwright.engine.systems.onlywar.evasion import offer_evasion
from rollwright.engine.systems.onlywar.locations import first_location, locations
from rollwright.engine.systems.onlywar.modes import Mode, hits_for
from rollwright.engine.systems.onlywar.pinning import resist_pinning
from rollwright.engine.systems.onlywar.sheets import Character, Fighter
from rollwright.engine.systems.onlywar.shot import Shot
from rollwright.engine.systems.onlywar.wounds import DEATH

SUPPRESSING_FIRE = Rule(
    "onlywar.suppressing-fire",
    "Suppressing fire",
    "A full action. All in the zone test against pinning, at -10 for semi-auto or -20 for full auto. "
    "A BS test at -20 hits one of them at random, and another per two further degrees.",
)

_DEGREES_PER_HIT = 2


class Suppress(Deed, frozen=True, kw_only=True, tag="suppress"):
    """Lay suppressing fire on all in a zone. Without `distance`, the farthest target gives the range."""

    checks = ("attack", "pinning", "evade")

    weapon: Name
    mode: Literal["semi", "full"]
    targets: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=100)]
    distance: Length | None = None

    def do(self, table: Referee, actor: Fighter) -> None:
        named = [table.find(target, Character) for target in dict.fromkeys(self.targets)]
        if not (targets := [target for target in named if not target.has("dead")]):
            raise illegal(DEATH, "All in that zone are already dead")
        shot = Shot.fire(actor, self.weapon, Mode(self.mode), targets, self.distance, FULL)
        actor.tell("suppressed", "lays down suppressing fire", SUPPRESSING_FIRE)
        for target in targets:
            resist_pinning(target, Modifier(SUPPRESSING_FIRE, -10 if self.mode == "semi" else -20, self.mode))
        result = shot.roll(Modifier(SUPPRESSING_FIRE, -20), targets[0] if len(targets) == 1 else None)
        if not (hits := hits_for(result.degrees, _DEGREES_PER_HIT, shot.shots)):
            actor.tell("missed", "hits nobody", SUPPRESSING_FIRE)
        victims = _at_random(actor, targets, hits)
        for target in dict.fromkeys(victims):
            where = locations(first_location(result.roll), victims.count(target))
            swap = result.degrees if target is victims[0] else 0
            actor.tell("hit", "hits" if len(where) == 1 else f"scores {len(where)} hits on", SUPPRESSING_FIRE, target)
            offer_evasion(table, Volley(actor.id, target.id, shot.weapon, where, _DEGREES_PER_HIT, swap))


def _at_random(shooter: Fighter, targets: Sequence[Fighter], hits: int) -> list[Fighter]:
    if len(targets) == 1:
        return [targets[0]] * hits
    # The die's size would give away a hidden target.
    audience = narrowest(*(shooter.audience_against(target) for target in targets))
    return [targets[face - 1] for face in shooter.table.roll("stray", hits, len(targets), audience, shooter.id)]
