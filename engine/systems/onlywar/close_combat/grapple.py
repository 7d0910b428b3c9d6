"""What both sides of a grapple can do, and breaking free of a snare."""

from enum import StrEnum, auto

from rollwright.engine import Damage, Modifier, Moment, Referee, illegal, spoken
from rollwright.engine.systems.onlywar.character.characteristics import bonus, score
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.character.terms import Characteristic, DamageType, Location
from rollwright.engine.systems.onlywar.checks.d100 import PendingTest, Result, roll_test, skill
from rollwright.engine.systems.onlywar.checks.skill_tests import Contest, ContestSide
from rollwright.engine.systems.onlywar.close_combat.holds import GRAPPLING, ON_TOP, let_go, partner_of, take_hold
from rollwright.engine.systems.onlywar.damage.after_hit import SNARE_PENALTY
from rollwright.engine.systems.onlywar.damage.hits import Hit
from rollwright.engine.systems.onlywar.damage.injuries import EffectTest, add_fatigue, end, tell
from rollwright.engine.systems.onlywar.damage.wounds import wound
from rollwright.engine.systems.onlywar.movement.moving import half_move
from rollwright.engine.systems.onlywar.movement.prone import prone_rule
from rollwright.engine.systems.onlywar.turns.actions import (
    FREE,
    FULL,
    GRAPPLE,
    HALF,
    CharacterAction,
    refuse_if_incapacitated,
    take_action,
)
from rollwright.engine.systems.onlywar.weapons.qualities import Quality

# The fact that gives one free option to whoever has just taken control.
_FREE_OPTION = "free_option"


class GrappleOption(StrEnum):
    """What to do in a grapple. The last three are the victim's."""

    DAMAGE = auto()
    THROW = auto()
    PUSH = auto()
    HOLD = auto()
    RELEASE = auto()
    BREAK_FREE = auto()
    TAKE_CONTROL = auto()
    SLIP_OUT = auto()


VICTIMS_OPTIONS = (GrappleOption.BREAK_FREE, GrappleOption.TAKE_CONTROL, GrappleOption.SLIP_OUT)


class GrappleContest(Contest, frozen=True, kw_only=True, tag="grappling"):
    """The opposed Strength test in a grapple."""

    option: GrappleOption

    def on_winner(self, table: Referee, first: Fighter, second: Fighter, won: bool, margin: int) -> None:
        assert self.lead is not None
        match self.option if won else None:
            case GrappleOption.DAMAGE:
                damage, die = Damage(first, second), (first.roll("damage", 1, 10, second)[0] + 1) // 2
                damage.add(GRAPPLING, die + bonus(first, Characteristic.STRENGTH) - 3, "1d5-3 and Strength")
                wound(second, Hit(damage, DamageType.IMPACT, Location.BODY))
                add_fatigue(second, 1, GRAPPLING)
            case GrappleOption.THROW:
                second.gain("prone", prone_rule(table))
                first.facts.set(ON_TOP, True)
            case GrappleOption.PUSH:
                metres = min(1 + self.lead.degrees, max(1, int(half_move(first))))
                first.tell("pushed", f"can move up to {metres} m, pushing", GRAPPLING, second)
            case GrappleOption.BREAK_FREE:
                let_go(first)
            case GrappleOption.TAKE_CONTROL:
                take_hold(first, second)
                first.facts.set(_FREE_OPTION, True, until=Moment.TURN_END)


class SlipOutTest(PendingTest, frozen=True, kw_only=True, tag="slipping"):
    """The Acrobatics test to slip out of a grapple."""

    def apply_result(self, table: Referee, result: Result) -> None:
        if result.passed:
            let_go(table.piece(self.piece))
        else:
            table.piece(self.piece).tell("held", "is still held", GRAPPLING)


class Grapple(CharacterAction, frozen=True, kw_only=True, tag="grapple"):
    """Act in a grapple, which an `attack` in the `grapple` mode starts.

    The controller takes a full action to `damage`, `throw` or `push`, or to `hold` on while using an item. It can
    `release` for free. The victim takes a half action to `break_free`, `take_control` or `slip_out`.
    """

    checks = ("test", "resist", "endure")

    option: GrappleOption

    def do(self, table: Referee, actor: Fighter) -> None:
        if (other := partner_of(actor)) is None:
            raise illegal(GRAPPLING, f"{actor.name} is not in a grapple. Start one with an attack in the grapple mode")
        if (self.option in VICTIMS_OPTIONS) != actor.has("grappled"):
            allowed = [each for each in GrappleOption if (each in VICTIMS_OPTIONS) == actor.has("grappled")]
            raise illegal(GRAPPLING, f"{actor.name} can choose only one of these: {spoken(', '.join(allowed))}")
        is_free = self.option is GrappleOption.RELEASE or _FREE_OPTION in actor.facts
        take_action(actor, GRAPPLE, FREE if is_free else HALF if self.option in VICTIMS_OPTIONS else FULL)
        actor.facts.clear(_FREE_OPTION)
        if self.option is GrappleOption.RELEASE or other.has("dead"):
            let_go(actor)
        elif self.option is GrappleOption.HOLD:
            actor.tell("holds", "keeps hold of", GRAPPLING, other)
        elif self.option is GrappleOption.SLIP_OUT:
            roll_test(table, SlipOutTest(piece=actor.id), "test", Characteristic.AGILITY, [skill(actor, "acrobatics")])
        else:
            first, second = _side(actor, other, "test"), _side(other, actor, "resist")
            GrappleContest(piece=actor.id, first=first, second=second, option=self.option).begin(table)


class BreakFree(CharacterAction, frozen=True, kw_only=True, tag="break_free"):
    """Try to escape from a snare, with the better of Strength and Agility. A full action."""

    checks = ("test",)
    needs_capable_actor = False

    def do(self, table: Referee, actor: Fighter) -> None:
        rule = Quality.SNARE.rule
        if not actor.has("snared"):
            raise illegal(rule, f"{actor.name} is not snared")
        refuse_if_incapacitated(actor)
        take_action(actor, "break_free", FULL)
        best = max((Characteristic.STRENGTH, Characteristic.AGILITY), key=lambda each: score(actor, each))
        test = EffectTest(
            piece=actor.id, rule=rule.id, passed=(end("snared"),), failed=(tell("held", "is still caught"),)
        )
        roll_test(table, test, "test", best, [Modifier(rule, actor.facts.get(SNARE_PENALTY, int) or 0)])


def _side(piece: Fighter, other: Fighter, check: str) -> ContestSide:
    advantage = (10 if ON_TOP in piece.facts else 0, max(0, piece.sheet.size - other.sheet.size))
    using = ("against_grapple",) if piece.has("grappled") else ()
    return ContestSide(piece.id, check, Characteristic.STRENGTH, using=using, grapple=advantage)
