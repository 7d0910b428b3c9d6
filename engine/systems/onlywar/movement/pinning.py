"""Being pinned by enemy fire, and recovering from it."""

from collections.abc import Iterable

from msgspec.structs import asdict

from rollwright.engine import Modifier, Moment, Name, Origin, Referee, Rule, illegal
from rollwright.engine.systems.onlywar.character.characteristics import knows
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target
from rollwright.engine.systems.onlywar.character.terms import Characteristic, Talent, Tier
from rollwright.engine.systems.onlywar.checks.d100 import Result, roll_test
from rollwright.engine.systems.onlywar.damage.injuries import EffectTest, end, gain, tell
from rollwright.engine.systems.onlywar.movement.cover import cover_of
from rollwright.engine.systems.onlywar.movement.free_round import FLEEING_AS_WRITTEN, PINNED_BY
from rollwright.engine.systems.onlywar.turns.actions import CharacterAction

PINNING = Rule("onlywar.pinning", "Pinning", "A character who fails a Willpower test under fire is pinned.")
PINNING_COVER = Rule(
    "onlywar.pinning-cover", "Cover against pinning", "A PC in cover has +30 to resist pinning.", Origin.HOUSE
)
PINNING_COVER_NPCS = Rule(
    "onlywar.pinning-cover.npcs",
    "Cover against pinning, for NPCs",
    "NPCs in cover have the +30 too.",
    Origin.HOUSE,
    values=(False, True),
)
RALLY = Rule(
    "onlywar.rally",
    "Recovering from pinning",
    "A pinned character tests Willpower at the end of its turn. It has +30 if it is in cover, or has not been shot at "
    "since its last turn.",
)
NERVES_OF_STEEL = Rule("onlywar.nerves-of-steel", "Nerves of Steel", "A failed test against pinning is rerolled.")
FEARLESS = Rule("onlywar.fearless", "Fearless", "A character with Fearless never tests against pinning or Fear.")


class Rally(CharacterAction, frozen=True, kw_only=True, tag="rally"):
    """Outside combat, test Willpower to stop being pinned. In combat, the test is made when your turn ends."""

    checks = ("pinning",)

    def do(self, table: Referee, actor: Fighter) -> None:
        if table.in_combat:
            raise illegal(RALLY, "In combat, end the turn to make this test")
        if not actor.has("pinned"):
            raise illegal(RALLY, f"{actor.name} is not pinned")
        if actor.has("fleeing"):
            raise illegal(RALLY, f"{actor.name} has fled, and must regroup")
        rally(actor)


class PinningTest(EffectTest, frozen=True, kw_only=True, tag="under_fire"):
    """A test against pinning. It records the shooter, so that a pinned character knows which way to flee."""

    shooter: Name

    def involved(self) -> Iterable[str]:
        return (self.shooter,)

    def apply_result(self, table: Referee, result: Result) -> None:
        super().apply_result(table, result)
        if not result.passed:
            table.piece(self.piece).facts.set(PINNED_BY, self.shooter, about=self.shooter)


def resist_pinning(target: Fighter, shooter: Fighter, fire: Modifier) -> None:
    if knows(target, Talent.FEARLESS):
        target.tell("not_pinned", "is not pinned", PINNING)
        target.note("fearless", "is fearless", FEARLESS)
        return
    holds = () if target.has("pinned") else (tell("not_pinned", "is not pinned"),)
    test = EffectTest(piece=target.id, rule=PINNING.id, failed=(gain("pinned"),), passed=holds)
    if target.table.has_fix(FLEEING_AS_WRITTEN):
        test = PinningTest(**asdict(test), shooter=shooter.id)
    _test(target, test, fire, _cover(target))
    come_under_fire(target)


def come_under_fire(target: Target) -> None:
    """Record that a pinned character was shot at, which makes it harder to recover."""
    if target.has("pinned"):
        target.facts.set("shot_at", True, until=Moment.TURN_END)


def rally(piece: Fighter) -> None:
    if cover_of(piece):
        safety = Modifier(RALLY, +30, "in cover")
    else:
        safety = Modifier(RALLY, +30, "not under fire").unless("shot_at" in piece.facts, "shot at since its last turn")
    stays = tell("still_pinned", "stays pinned")
    _test(piece, EffectTest(piece=piece.id, rule=RALLY.id, failed=(stays,), passed=(end("pinned"),)), safety)


def _test(piece: Fighter, test: EffectTest, *modifiers: Modifier | None) -> None:
    nerves = NERVES_OF_STEEL if knows(piece, Talent.NERVES_OF_STEEL) else None
    roll_test(piece.table, test, "pinning", Characteristic.WILLPOWER, modifiers, second_chance=nerves)


def _cover(target: Fighter) -> Modifier | None:
    table = target.table
    if not (cover_of(target) and table.option(PINNING_COVER)):
        return None
    counts = target.sheet.tier is Tier.PC or table.option(PINNING_COVER_NPCS)
    return Modifier(PINNING_COVER, +30).unless(not counts, "only for PCs")
