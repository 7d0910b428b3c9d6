"""Fear tests, and the shock table for those who fail one in combat."""

from typing import Annotated

from msgspec import Meta

from rollwright.engine import (
    Modifier,
    Moment,
    Name,
    Origin,
    Referee,
    Rule,
    abilities_of,
    invalid,
    parse_sum,
    squared_distance,
)
from rollwright.engine.systems.onlywar.character.characteristics import allies_with, knows
from rollwright.engine.systems.onlywar.character.conditions import SHOCK
from rollwright.engine.systems.onlywar.character.sheets import Fighter, find_target
from rollwright.engine.systems.onlywar.character.terms import Characteristic, Talent, Trait
from rollwright.engine.systems.onlywar.checks.d100 import PendingTest, Result, roll_test
from rollwright.engine.systems.onlywar.comrades.cohesion import SHARED_FEAR, follows_leader, share_failure
from rollwright.engine.systems.onlywar.damage.injuries import DROP, EffectTest, apply_effects, end, gain, unless
from rollwright.engine.systems.onlywar.movement.pinning import feels_no_fear
from rollwright.engine.systems.onlywar.turns.actions import CharacterAction
from rollwright.engine.systems.onlywar.vehicles.occupants import position_of

FEAR = Rule(
    "onlywar.fear",
    "Fear",
    "A Willpower test, at -10 for each point of Fear rating above 1. In combat, failing causes shock. Outside combat, "
    "the character is unnerved, and gains 1d5 insanity if it fails by three degrees or more.",
)
JADED = Rule(
    "onlywar.jaded",
    "Jaded",
    "A character with Jaded does not test against Fear 1, and tests as usual against Fear 2 or more.",
    Origin.HOUSE,
)
PUBLISHED_JADED = Rule(
    "onlywar.jaded.published",
    "Jaded as published",
    "A character with Jaded does not test against a horror that the GM calls mundane.",
)

_DAZED = gain("dazed", until=Moment.COMBAT_END)
_SHOCK_UP_TO = (
    (20, (gain("hampered", 1),)),
    (40, (gain("shaken"),)),
    (60, (gain("cowed", until=Moment.COMBAT_END), _DAZED)),
    (80, (gain("frozen"), _DAZED)),
    (100, (gain("routed"),)),
    (120, (gain("unconscious", "1d5"), _DAZED)),
    (130, (gain("frozen", "1d5"), DROP, gain("hampered", until=Moment.COMBAT_END))),
    (140, (gain("berserk"),)),
    (160, (gain("prone"), gain("frozen", "1d5+1"), gain("dazed", level=2, until=Moment.COMBAT_END))),
    (170, (gain("unconscious"),)),
)
_WORST = (unless(Characteristic.TOUGHNESS, gain("dead")), gain("unconscious"))
_SNAPS_OUT_OF = ("shaken", "frozen", "routed", "berserk")


class FearTest(PendingTest, frozen=True, kw_only=True, tag="frightened"):
    """A Willpower test against Fear."""

    def apply_result(self, table: Referee, result: Result) -> None:
        piece = table.piece(self.piece)
        if result.passed:
            piece.tell("unafraid", "is not afraid", FEAR)
        elif table.in_combat:
            shock = piece.roll_sum("shock", parse_sum(f"1d100+{-10 * result.degrees}"))
            apply_effects(piece, next((effects for most, effects in _SHOCK_UP_TO if shock <= most), _WORST), SHOCK)
            share_failure(piece, "routed", result.is_double)
        else:
            piece.gain("unnerved", FEAR)
            if result.degrees <= -3:
                piece.set_track("insanity", piece.track("insanity") + piece.roll("effect", 1, 5)[0], FEAR)


class Fear(CharacterAction, frozen=True, kw_only=True, tag="fear"):
    """Test against Fear of this `rating`, or against the Fear trait of the `source`.

    `mundane` matters only for Jaded, when its house rule is off.
    """

    checks = ("fear", "endure")
    needs_turn = needs_capable_actor = False

    rating: Annotated[int, Meta(ge=1, le=4)] | None = None
    mundane: bool = False
    source: Name | None = None

    def do(self, table: Referee, actor: Fighter) -> None:
        source = find_target(table, self.source) if self.source else None
        if not (rating := self.rating or (source and abilities_of(source).rating(Trait.FEAR))):
            raise invalid("give a rating, or a source that has the Fear trait", "rating")
        face_fear(actor, min(rating, 4), self.mundane)


def face_fear(piece: Fighter, rating: int, mundane: bool = False) -> None:
    table = piece.table
    if follows_leader(piece):
        piece.note("immune", "shares its leader's result, and does not test", SHARED_FEAR)
        return
    jaded, spared = (JADED, rating == 1) if table.option(JADED) else (PUBLISHED_JADED, mundane)
    if immunity := feels_no_fear(piece) or (("jaded", jaded) if spared and knows(piece, Talent.JADED) else None):
        piece.note("immune", f"is {immunity[0]}, and does not need to test", immunity[1])
        piece.tell("unafraid", "is not afraid", FEAR)
        return
    modifiers = Modifier(FEAR, -10 * (rating - 1), f"rating {rating}"), radiant_presence(piece)
    roll_test(table, FearTest(piece=piece.id), "fear", Characteristic.WILLPOWER, modifiers, using=["fear"])


def radiant_presence(piece: Fighter) -> Modifier | None:
    """The bonus against Fear and Intimidate from an inspiring ally nearby."""
    allies = (each for each in allies_with(piece, Talent.RADIANT_PRESENCE) if each is not piece)
    is_near = any((squared_distance(position_of(piece), position_of(each)) or 0) <= 20**2 for each in allies)
    return Modifier(Talent.RADIANT_PRESENCE.rule, +10) if is_near else None


def snap_out(piece: Fighter) -> None:
    """Test Willpower to recover from shock. Conditions that last a set number of rounds are not affected."""
    states = [name for name in _SNAPS_OUT_OF if piece.has(name) and not piece.conditions[name].rounds]
    if states and not follows_leader(piece):
        test = EffectTest(piece=piece.id, rule=SHOCK.id, passed=tuple(map(end, states)))
        roll_test(piece.table, test, "fear", Characteristic.WILLPOWER, [Modifier(SHOCK, 0, "to recover")])
