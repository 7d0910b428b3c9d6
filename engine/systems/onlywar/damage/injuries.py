"""Effects as data, so that critical effects and shock can be written as tables."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rollwright.engine import Modifier, Moment, Prose, Referee, Rule, parse_sum
from rollwright.engine.systems.onlywar.character.characteristics import armour_at, bonus, is_character, knows, score
from rollwright.engine.systems.onlywar.character.conditions import FATIGUE, feels_no_pain
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target
from rollwright.engine.systems.onlywar.character.terms import Characteristic, Location, Talent
from rollwright.engine.systems.onlywar.checks.d100 import PendingTest, Result, roll_test
from rollwright.engine.systems.onlywar.weapons.dropping import force_drop

ROUNDS_IN_A_MINUTE = 12


class Effect(Struct, frozen=True, omit_defaults=True):
    """One thing that happens to a character. Build one with the functions below.

    `amount` is a dice expression for the rounds, levels or points. `name` can be several names separated by spaces, and
    `@` in it stands for the location that was hit. The effects in `then` apply if a `test` is failed or, for `bare`, if
    the location has no armour. In their amounts, `#` stands for the degrees of failure. `using` has words for what the
    test resists. `one_of` applies one of `then` at random, and `all` applies all of them.
    """

    kind: Literal["gain", "end", "fatigue", "lose", "halve", "drop", "tell", "test", "bare", "track", "one_of", "all"]
    name: str = ""
    amount: str = ""
    text: Prose = ""
    level: int | None = None
    until: Moment | None = None
    modifier: int = 0
    then: tuple["Effect", ...] = ()
    using: tuple[str, ...] = ()

    def failed_by(self, degrees: int) -> "Effect":
        """The effect with the degrees of failure filled in. A further test fills in its own."""
        then = self.then if self.kind == "test" else tuple(each.failed_by(degrees) for each in self.then)
        return replace(self, amount=self.amount.replace("#", str(degrees)), then=then)


def gain(name: str, rounds: int | str = "", level: int | None = None, until: Moment | None = None) -> Effect:
    return Effect("gain", name, str(rounds), level=level, until=until)


def end(condition: str) -> Effect:
    return Effect("end", condition)


def fatigue(levels: int | str) -> Effect:
    return Effect("fatigue", amount=str(levels))


def lose(points: int | str, *characteristics: Characteristic) -> Effect:
    return Effect("lose", " ".join(characteristics), str(points))


def tell(outcome: str, text: str, amount: str = "") -> Effect:
    """Tell the table something. `#` in the text is replaced by the rolled amount."""
    return Effect("tell", outcome, amount, text)


def unless(characteristic: Characteristic, *then: Effect, modifier: int = 0, using: tuple[str, ...] = ()) -> Effect:
    """Apply these effects unless the character passes a test of this characteristic."""
    return Effect("test", characteristic, modifier=modifier, then=then, using=using)


def add(points: int | str, track: str) -> Effect:
    return Effect("track", track, str(points))


def one_of(*rows: Iterable[Effect]) -> Effect:
    """Roll a die with a side for each row, and apply that row."""
    return Effect("one_of", then=tuple(Effect("all", then=tuple(row)) for row in rows))


DROP = Effect("drop")


class EffectTest(PendingTest, frozen=True, kw_only=True, tag="endure"):
    """A test with a list of effects for passing and another for failing.

    They apply to the piece `on`, or by default to the piece that makes the test.
    """

    checks = ("endure",)

    rule: str
    failed: tuple[Effect, ...] = ()
    passed: tuple[Effect, ...] = ()
    location: str = ""
    on: str | None = None

    def involved(self) -> Iterable[str]:
        return filter(None, [self.on])

    def apply_result(self, table: Referee, result: Result) -> None:
        effects = self.passed if result.passed else [each.failed_by(-result.degrees) for each in self.failed]
        apply_effects(table.piece(self.on or self.piece), effects, table.rule(self.rule), self.location)


def apply_effects(piece: Fighter, effects: Iterable[Effect], rule: Rule, location: str = "") -> None:
    for effect in effects:
        if not piece.has("dead"):
            _apply(piece, effect, rule, location)


def gain_or_extend(
    piece: Target,
    condition: str,
    rule: Rule,
    rounds: int | None = None,
    level: int | None = None,
    until: Moment | None = None,
) -> None:
    """Give the piece a condition, without shortening one that it already has."""
    old = piece.conditions.get(condition)
    if old is None or (old.rounds and (rounds is None or rounds > old.rounds)) or (level or 0) > (old.level or 1):
        piece.gain(condition, rule, level, until, rounds)
    if condition == "stunned" and old is None and is_character(piece) and knows(piece, Talent.IRON_JAW):
        test = EffectTest(piece=piece.id, rule=Talent.IRON_JAW.rule.id, passed=(end("stunned"),))
        roll_test(piece.table, test, "endure", Characteristic.TOUGHNESS, [Modifier(Talent.IRON_JAW.rule, 0)])


def add_fatigue(piece: Fighter, levels: int, rule: Rule) -> None:
    """Add fatigue. More fatigue than its Toughness bonus knocks the character out."""
    piece.set_track("fatigue", piece.track("fatigue") + levels, rule)
    if piece.track("fatigue") > (most := bonus(piece, Characteristic.TOUGHNESS)) and not feels_no_pain(piece):
        # The number of rounds is public and reveals the Toughness bonus. So would timing it at a real table.
        gain_or_extend(piece, "unconscious", FATIGUE, max(1, 10 - most) * ROUNDS_IN_A_MINUTE)
        piece.set_track("fatigue", most, FATIGUE)


def _apply(piece: Fighter, effect: Effect, rule: Rule, location: str) -> None:
    name = effect.name.replace("@", location)
    amount = piece.roll_sum("effect", parse_sum(effect.amount)) if effect.amount else None
    match effect.kind:
        case "gain":
            for condition in name.split():
                gain_or_extend(piece, condition, rule, amount, effect.level, effect.until)
        case "end":
            piece.lose(name, rule)
        case "fatigue":
            add_fatigue(piece, amount or 0, rule)
        case "lose" | "halve":
            for each in map(Characteristic, name.split()):
                points = min(amount or score(piece, each) // 2, score(piece, each))
                piece.set_track(f"lost:{each}", piece.track(f"lost:{each}") + points, rule)
        case "drop":
            force_drop(piece, destroy=name == "destroyed")
        case "bare" if not armour_at(piece, Location(location)):
            apply_effects(piece, effect.then, rule, location)
        case "tell":
            piece.tell(name, effect.text.replace("#", str(amount)), rule)
        case "test":
            test = EffectTest(piece=piece.id, rule=rule.id, failed=effect.then, location=location)
            roll_test(
                piece.table, test, "endure", Characteristic(name), [Modifier(rule, effect.modifier)], using=effect.using
            )
        case "track":
            piece.change_track(name, amount or 0, rule)
        case "one_of":
            _apply(piece, effect.then[piece.roll("effect", 1, len(effect.then))[0] - 1], rule, location)
        case "all":
            apply_effects(piece, effect.then, rule, location)
