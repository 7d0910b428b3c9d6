"""Manifesting a power: the focus power test, and what the power then does."""

from collections.abc import Iterable, Sequence
from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from rollwright.engine import (
    Distance,
    Length,
    Modifier,
    Name,
    Names,
    Origin,
    Position,
    Referee,
    Rule,
    Situation,
    Word,
    illegal,
    invalid,
    parse_sum,
    position,
    spoken,
)
from rollwright.engine.systems.onlywar.abilities import HIT_STATS
from rollwright.engine.systems.onlywar.attacks.areas import explode, explode_at
from rollwright.engine.systems.onlywar.attacks.attack_data import PSYCHIC, THROWS, AttackData
from rollwright.engine.systems.onlywar.attacks.hit_count import count_hits, neighbours, score_hits, spread_hits
from rollwright.engine.systems.onlywar.character.characteristics import is_character, knows, psy_rating
from rollwright.engine.systems.onlywar.character.conditions import DEATH
from rollwright.engine.systems.onlywar.character.sheets import Character, Fighter, Target, find_target
from rollwright.engine.systems.onlywar.character.skills import SKILLS
from rollwright.engine.systems.onlywar.character.terms import Characteristic, DamageType, PsykerKind, Talent, Trait
from rollwright.engine.systems.onlywar.checks.d100 import DIFFICULTY, Mishap, PendingTest, Result, roll_test, skill
from rollwright.engine.systems.onlywar.damage.after_hit import FORCE_WOUND, PSYCHIC_ATTACK
from rollwright.engine.systems.onlywar.damage.injuries import add_fatigue
from rollwright.engine.systems.onlywar.damage.wounds import suffer
from rollwright.engine.systems.onlywar.psychic.phenomena import cause_phenomena
from rollwright.engine.systems.onlywar.psychic.powers import HALVES, Power, PowerKind, find_power, power_named
from rollwright.engine.systems.onlywar.psychic.sustaining import sustain, sustained_by
from rollwright.engine.systems.onlywar.turns.actions import ATTACK, CharacterAction, take_action
from rollwright.engine.systems.onlywar.vehicles.occupants import position_of, refuse_if_vehicle_blocks
from rollwright.engine.systems.onlywar.weapons.modes import Mode
from rollwright.engine.systems.onlywar.weapons.qualities import Quality

FOCUS = Rule(
    "onlywar.psychic.focus",
    "Focus power test",
    "The power's test, with its difficulty and +5 for each point of effective psy rating. It fails on 91 or more. If "
    "it is opposed, the psyker needs more degrees than the target's Willpower test.",
    Origin.DEFAULT,
)
LEVELS = Rule(
    "onlywar.psychic.levels",
    "Psychic strength",
    "A fettered power uses half the psy rating, rounded up, and an unfettered one all of it. Pushing adds up to 3, or "
    "5 for an unbound psyker and 4 for a daemon, who cannot be fettered. A double when pushing gives 1 fatigue. The "
    "unbound and daemons add 10 to phenomena when unfettered, and 5 or 10 for each point pushed.",
    Origin.DEFAULT,
)

FOCUS_FAILS_FROM = 91
_MODES = {PowerKind.BARRAGE: Mode.SEMI, PowerKind.STORM: Mode.FULL}
_CHANNEL = Power(opposed=True, damage="1d10", damage_per_degree=True, damage_type=DamageType.ENERGY)


class Level(StrEnum):
    """How much of its strength a psyker uses."""

    FETTERED = auto()
    UNFETTERED = auto()
    PUSH = auto()


class _Limits(NamedTuple):
    """How far a kind of psyker can push, and what it adds to phenomena: unfettered, pushing, and per point pushed."""

    most: int
    unfettered: int
    pushing: int
    per_point: int


_LIMITS = {
    PsykerKind.BOUND: _Limits(3, 0, 10, 0),
    PsykerKind.UNBOUND: _Limits(5, 10, 0, 5),
    PsykerKind.DAEMONIC: _Limits(4, 10, 0, 10),
}


class Manifestation(Struct, frozen=True, omit_defaults=True):
    """A power that has been declared. `rating` is the effective psy rating, and `others` its further targets."""

    psyker: Name
    name: str
    power: Power
    rating: int = 0
    target: Name | None = None
    others: tuple[Name, ...] | None = None
    point: tuple[int, ...] | None = None

    @property
    def involved(self) -> list[str]:
        return list(filter(None, (self.psyker, self.target, *(self.others or ()))))

    def blow(self, degrees: int = 1) -> AttackData | None:
        """The power as an attack, if it is one."""
        if not self.power.is_attack:
            return None
        throws = [THROWS] if 0 < self.power.throws_at <= degrees else []
        mode, weapon = _MODES.get(self.power.kind, Mode.STANDARD), self.power.as_weapon(self.rating)
        shots = 1 if mode is Mode.STANDARD else self.rating
        return AttackData(self.psyker, self.psyker, self.name, weapon, mode, shots, words=(PSYCHIC, "holy", *throws))

    def take_effect(self, table: Referee, result: Result) -> None:
        psyker, power, blow = table.piece(self.psyker), self.power, self.blow(result.degrees)
        target = table.piece(self.target) if self.target else None
        others = None if self.others is None else list(map(table.piece, self.others))
        psyker.tell("manifested", f"manifests {spoken(self.name).title()}{' on' if target else ''}", FOCUS, target)
        if power.text:
            psyker.tell("power", f"has this effect: {power.text}", FOCUS)
        if blow and target and power.kind is PowerKind.BLAST:
            explode(table, blow, target, others)
        elif blow and power.kind is PowerKind.BLAST:
            explode_at(table, blow, self.point, others)
        elif blow and target:
            victims = spread_hits([target, *(others or ())], count_hits(table, blow, result.degrees))
            score_hits(table, blow, result, victims, target, PSYCHIC_ATTACK)
        elif power.damage_per_degree and target and is_character(target):
            total = sum(target.roll_sum("damage", parse_sum(power.damage)) for _ in range(result.degrees))
            suffer(target, FOCUS, total, power.damage_type)
        if power.sustain:
            sustain(psyker, self.name, power, self.rating, [target or psyker, *(others or ())])


class ResistPowerTest(PendingTest, frozen=True, kw_only=True, tag="resisting_power"):
    """The target's Willpower test against an opposed power. `focus` is the psyker's result."""

    manifestation: Manifestation
    focus: Result

    def involved(self) -> Iterable[str]:
        return self.manifestation.involved

    def apply_result(self, table: Referee, result: Result) -> None:
        if self.focus.degrees > result.degrees:
            self.manifestation.take_effect(table, self.focus)
        else:
            table.piece(self.piece).tell("resisted", "resists the power", FOCUS)


class FocusTest(PendingTest, frozen=True, kw_only=True, tag="focusing"):
    """The focus power test. `phenomena` is what is added to a roll for them."""

    manifestation: Manifestation
    level: Level
    phenomena: int

    def involved(self) -> Iterable[str]:
        return self.manifestation.involved

    def apply_result(self, table: Referee, result: Result) -> None:
        psyker, manifestation = table.piece(self.piece), self.manifestation
        if result.passed:
            self._succeed(table, psyker, result)
        else:
            psyker.tell("fizzled", "fails to manifest a power", FOCUS)
        if self.level is Level.PUSH and result.is_double:
            add_fatigue(psyker, 1, LEVELS)
        stirs = self.level is Level.PUSH or (self.level is Level.UNFETTERED and result.is_double)
        if (stirs or psyker.has("tempest")) and not psyker.has("dead"):
            cause_phenomena(psyker, self.phenomena, manifestation.blow())

    def _succeed(self, table: Referee, psyker: Fighter, result: Result) -> None:
        manifestation, power = self.manifestation, self.manifestation.power
        target = table.piece(manifestation.target) if manifestation.target else None
        if target and is_character(target) and power.mental and knows(target, Trait.FROM_BEYOND):
            target.tell("resisted", "resists the power", FOCUS)
            target.note("immune", "has no mind that a power can touch", Trait.FROM_BEYOND.rule)
        elif target and is_character(target) and power.opposed:
            test = ResistPowerTest(piece=target.id, manifestation=manifestation, focus=result)
            words = ["psychic_powers", *(["mental_powers"] if power.mental else [])]
            roll_test(
                table, test, "resist", Characteristic.WILLPOWER, against=None if psyker.hidden else psyker, using=words
            )
        else:
            manifestation.take_effect(table, result)


class FocusAction(CharacterAction, frozen=True, kw_only=True):
    """An action that makes a focus power test."""

    checks = ("focus", "resist", "evade", "endure", "fear", *HIT_STATS)

    level: Level
    push: Annotated[int, Meta(ge=1, le=5)] | None = None

    def strength(self, psyker: Fighter) -> int:
        """The effective psy rating, before any Warp Conduit."""
        rating, limits = psy_rating(psyker), _LIMITS[psyker.sheet.psyker]
        if not rating:
            raise illegal(FOCUS, f"{psyker.name} has no psy rating")
        if psyker.has("powerless"):
            psyker.table.refuse_or_override(psyker, FOCUS, f"{psyker.name} has lost all powers for now")
        if self.push and self.level is not Level.PUSH:
            raise invalid("give it only with the level `push`", "push")
        if (self.push or 1) > limits.most:
            raise illegal(LEVELS, f"{psyker.name} can push by at most {limits.most}")
        if self.level is Level.FETTERED and psyker.sheet.psyker is PsykerKind.DAEMONIC:
            raise illegal(LEVELS, "A daemon cannot fetter its powers")
        return {Level.FETTERED: -(rating // -2), Level.UNFETTERED: rating}.get(self.level, rating + (self.push or 1))

    def focus(self, psyker: Fighter, manifestation: Manifestation) -> None:
        """Roll the test. The action has been spent, and nothing is left to refuse."""
        table, power, limits = psyker.table, manifestation.power, _LIMITS[psyker.sheet.psyker]
        pushed = self.level is Level.PUSH
        phenomena = limits.pushing + limits.per_point * (self.push or 1) if pushed else limits.unfettered
        phenomena += 10 * max(0, len(sustained_by(psyker)) - 1)
        modifiers = [
            Modifier(DIFFICULTY, power.difficulty, spoken(manifestation.name).title()) if power.difficulty else None,
            skill(psyker, power.test) if power.test in SKILLS else None,
            Modifier(
                LEVELS,
                5 * manifestation.rating,
                f"{'pushed' if pushed else self.level}, psy rating {manifestation.rating}",
            ),
        ]
        if pushed and psyker.has("conduit"):
            rule, extra = Talent.WARP_CONDUIT.rule, psyker.roll("effect", 1, 5)[0]
            psyker.lose("conduit", rule)
            modifiers.append(Modifier(rule, 5 * extra, f"{extra} more psy rating"))
            manifestation, phenomena = replace(manifestation, rating=manifestation.rating + extra), phenomena + 30
        test = FocusTest(piece=psyker.id, manifestation=manifestation, level=self.level, phenomena=phenomena)
        target = table.piece(manifestation.target) if manifestation.target else None
        mishap, situation = (
            Mishap(FOCUS_FAILS_FROM, FOCUS.id),
            Situation((manifestation.name, PSYCHIC), using=(self.level,)),
        )
        roll_test(table, test, "focus", power.characteristic, modifiers, target, mishap, situation)


class Manifest(FocusAction, frozen=True, kw_only=True, tag="manifest"):
    """Use a psychic power, at the `level` `fettered`, `unfettered` or `push`. `push` is how much to add, by default 1.

    An attack needs a `target`, or for a blast a `point`. `others` lists the neighbours who share a barrage or storm,
    the others in a blast, or the allies whom a boost helps. `distance` is in metres, as for `attack`.
    """

    power: Word
    target: Name | None = None
    distance: Length | None = None
    point: Position | None = None
    others: Names | None = None

    def foes(self) -> Sequence[str]:
        return (self.target,) if self.target else ()

    def do(self, table: Referee, actor: Fighter) -> None:
        rating, (name, power) = self.strength(actor), find_power(table, self.power)
        if not power_named(name, actor.sheet.powers):
            table.refuse_or_override(actor, FOCUS, f"{actor.name} does not know {spoken(name).title()}")
        target, point = self._aim(table, actor, power), position(table, self.point, "point")
        manifestation = Manifestation(actor.id, name, power, rating, self.target, None, point)
        _require_range(actor, manifestation, position_of(target) if target else point, self.distance, target)
        manifestation = replace(manifestation, others=self._others(table, actor, manifestation, target))
        take_action(actor, ATTACK if power.is_attack else "manifest", HALVES[power.action])
        self.focus(actor, manifestation)

    def _aim(self, table: Referee, actor: Fighter, power: Power) -> Target | None:
        if self.point and (self.target or power.kind is not PowerKind.BLAST):
            raise invalid("only a blast can be aimed at a point, and it then has no target", "point")
        if self.target is None:
            if (power.is_attack or power.opposed) and not self.point:
                raise invalid("this power needs a target", "target")
            return None
        target = find_target(table, self.target) if power.is_attack else table.find(self.target, Character)
        if target.has("dead"):
            raise illegal(DEATH, f"{target.name} is already dead")
        if power.kind is PowerKind.BOOST and target is not actor and (power.allies or not power.range):
            raise invalid("this power is centred on the psyker. List any allies in `others`", "target")
        if power.is_attack:
            refuse_if_vehicle_blocks(actor, target, melee=False)
        return target

    def _others(
        self, table: Referee, actor: Fighter, manifestation: Manifestation, target: Target | None
    ) -> tuple[str, ...] | None:
        power, blow = manifestation.power, manifestation.blow()
        if self.others is None:
            return None
        if power.kind is PowerKind.BLAST:
            return tuple(find_target(table, each).id for each in table.named(self.others))
        if blow and target and power.kind in _MODES:
            return neighbours(table, blow, target, self.others)
        allies = [table.find(each, Character) for each in table.named(self.others) if each != actor.id]
        if len(allies) > (most := manifestation.rating if power.allies else 0):
            raise illegal(FOCUS, f"This power can reach {most or 'no'} others")
        for ally in allies:
            _require_range(actor, manifestation, position_of(ally), None, ally)
        return tuple(ally.id for ally in allies)


class Channel(FocusAction, frozen=True, kw_only=True, tag="channel"):
    """After wounding with a force weapon, pour your will through it, at a `level` as for `manifest`. A half action.

    If you beat the target's Willpower, it takes 1d10 for each of your degrees, which nothing reduces.
    """

    def do(self, table: Referee, actor: Fighter) -> None:
        rating, wounded = self.strength(actor), actor.facts.get(FORCE_WOUND, str)
        if wounded is None or table.find(wounded, Character).has("dead"):
            raise illegal(Quality.FORCE.rule, f"{actor.name} must first wound a living enemy with a force weapon")
        take_action(actor, "manifest", HALVES[_CHANNEL.action])
        actor.facts.clear(FORCE_WOUND)
        self.focus(actor, Manifestation(actor.id, "killing_will", _CHANNEL, rating, wounded))


def _require_range(
    psyker: Fighter,
    manifestation: Manifestation,
    at: tuple[int, ...] | None,
    stated: Length | None,
    target: Target | None,
) -> None:
    most, distance = (
        manifestation.power.range * manifestation.rating,
        Distance.between(psyker.table, position_of(psyker), at, stated),
    )
    if most and distance and not distance.within(most):
        psyker.table.refuse_or_override(
            psyker, FOCUS, f"That is at {distance.label}, and the power reaches only {most} m", target
        )
