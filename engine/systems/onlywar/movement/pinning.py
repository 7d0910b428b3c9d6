"""Being pinned by enemy fire, and recovering from it."""

from collections.abc import Iterable

from msgspec.structs import asdict

from rollwright.engine import Change, Modifier, Moment, Name, Origin, Referee, Rule, illegal
from rollwright.engine.systems.onlywar.character.boosts import FRENZY
from rollwright.engine.systems.onlywar.character.characteristics import knows
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target
from rollwright.engine.systems.onlywar.character.terms import Characteristic, Talent, Tier, Trait
from rollwright.engine.systems.onlywar.checks.d100 import Result, roll_test
from rollwright.engine.systems.onlywar.comrades.cohesion import (
    comrades_of,
    follows_leader,
    share_failure,
    share_recovery,
)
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
NERVES_OF_STEEL = Rule(
    "onlywar.nerves-of-steel",
    "Nerves of Steel",
    "A failed test against pinning is rerolled, and Intimidate is resisted at +10.",
    changes=(Change(2, "Nerves of Steel helps against Intimidate.", was="A failed test against pinning is rerolled."),),
)
FEARLESS = Rule(
    "onlywar.fearless",
    "Fearless",
    "A character with Fearless never tests against pinning or Fear. It must pass a Willpower test to leave a melee.",
    changes=(
        Change(
            2,
            "A Fearless character needs a Willpower test to leave a melee.",
            was="A character with Fearless never tests against pinning or Fear.",
        ),
    ),
)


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
            share_failure(table.piece(self.piece), "pinned", result.is_double)


class SharedRallyTest(EffectTest, frozen=True, kw_only=True, tag="rallying"):
    """A leader's test to recover from pinning, which its Comrades share."""

    def apply_result(self, table: Referee, result: Result) -> None:
        super().apply_result(table, result)
        if result.passed:
            share_recovery(table.piece(self.piece))


def feels_no_fear(piece: Fighter) -> tuple[str, Rule] | None:
    """What makes the character immune to Fear and pinning, in words, and its rule. None if it is not immune."""
    if knows(piece, Talent.FEARLESS):
        return "fearless", FEARLESS
    if knows(piece, Trait.FROM_BEYOND):
        return "from beyond", Trait.FROM_BEYOND.rule
    return ("in a frenzy", FRENZY) if piece.has("frenzied") else None


def resist_pinning(target: Fighter, shooter: Fighter, fire: Modifier) -> None:
    if follows_leader(target):
        return
    if immunity := feels_no_fear(target):
        target.tell("not_pinned", "is not pinned", PINNING)
        target.note("fearless", f"is {immunity[0]}", immunity[1])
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
    kind = SharedRallyTest if any(map(follows_leader, comrades_of(piece))) else EffectTest
    _test(piece, kind(piece=piece.id, rule=RALLY.id, failed=(stays,), passed=(end("pinned"),)), safety)


def _test(piece: Fighter, test: EffectTest, *modifiers: Modifier | None) -> None:
    nerves = NERVES_OF_STEEL if knows(piece, Talent.NERVES_OF_STEEL) else None
    roll_test(piece.table, test, "pinning", Characteristic.WILLPOWER, modifiers, second_chance=nerves)


def _cover(target: Fighter) -> Modifier | None:
    table = target.table
    if not (cover_of(target) and table.option(PINNING_COVER)):
        return None
    counts = target.sheet.tier is Tier.PC or table.option(PINNING_COVER_NPCS)
    return Modifier(PINNING_COVER, +30).unless(not counts, "only for PCs")
