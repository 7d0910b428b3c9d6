"""Suppressing fire."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from rollwright.engine import Length, Modifier, Name, Referee, Rule, illegal
from rollwright.engine.systems.onlywar.abilities import HIT_STATS
from rollwright.engine.systems.onlywar.attacks.resolve import AttackTest, prepare_attack, refuse_bad_target, roll_to_hit
from rollwright.engine.systems.onlywar.attacks.snap_fire import snap
from rollwright.engine.systems.onlywar.character.conditions import DEATH
from rollwright.engine.systems.onlywar.character.sheets import Character, Fighter
from rollwright.engine.systems.onlywar.movement.pinning import resist_pinning
from rollwright.engine.systems.onlywar.turns.actions import ATTACK, FULL, CharacterAction, take_action
from rollwright.engine.systems.onlywar.weapons.ammunition import choose_load
from rollwright.engine.systems.onlywar.weapons.modes import Mode
from rollwright.engine.systems.onlywar.weapons.ranges import distance_to, range_band, range_modifier
from rollwright.engine.systems.onlywar.weapons.wielded import find_weapon

SUPPRESSING_FIRE = Rule(
    "onlywar.suppressing-fire",
    "Suppressing fire",
    "A full action. Everyone in the zone tests against pinning, at -10 for semi-auto or -20 for full auto. A BS test "
    "at -20 hits one of them at random, and scores another hit for every two further degrees.",
)

_MODE_NAMES = {"semi": "semi-auto", "full": "full auto"}


class Suppress(CharacterAction, frozen=True, kw_only=True, tag="suppress"):
    """Lay down suppressing fire on the pieces and groups in a zone. A full action.

    Leave out `distance` to use the range of the farthest target.
    """

    checks = ("attack", "pinning", "evade", "endure", *HIT_STATS)

    weapon: Name
    mode: Literal["semi", "full"]
    targets: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=100)]
    distance: Length | None = None
    snap: bool = False

    def foes(self) -> Sequence[str]:
        return self.targets

    def affected(self, table: Referee) -> Sequence[str]:
        return table.named(self.targets)

    def do(self, table: Referee, actor: Fighter) -> None:
        named = [table.find(target, Character) for target in table.named(self.targets)]
        if not (targets := [target for target in named if not target.has("dead")]):
            raise illegal(DEATH, "Everyone in that zone is already dead")
        wielded = choose_load(find_weapon(actor, self.weapon), None)
        for target in targets:
            refuse_bad_target(wielded, target, called=True)
        distance = max(filter(None, (distance_to(actor, target, self.distance) for target in targets)), default=None)
        take_action(actor, ATTACK, FULL)
        attack = prepare_attack(wielded, Mode(self.mode))
        attack = replace(attack, band=range_band(attack.wielded_weapon(table), distance), suppressing=True)
        declared = (
            Modifier(SUPPRESSING_FIRE, -20),
            range_modifier(attack.band, distance),
            snap(wielded) if self.snap else None,
        )
        actor.tell("suppressed", "lays down suppressing fire", SUPPRESSING_FIRE)
        for target in targets:
            resist_pinning(
                target, actor, Modifier(SUPPRESSING_FIRE, -10 if self.mode == "semi" else -20, _MODE_NAMES[self.mode])
            )
        ids = tuple(target.id for target in targets)
        roll_to_hit(
            table, AttackTest(piece=actor.id, blow=attack, rule=SUPPRESSING_FIRE.id, targets=ids), declared, distance
        )
