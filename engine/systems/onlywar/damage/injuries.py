"""What a table of results can do to a character, as data."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from rollwright.engine import Modifier, Moment, Prose, Referee, Rule, parse_sum
from rollwright.engine.systems.onlywar.character.characteristics import armour_at, bonus, score
from rollwright.engine.systems.onlywar.character.conditions import FATIGUE
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target
from rollwright.engine.systems.onlywar.character.terms import Characteristic, Location
from rollwright.engine.systems.onlywar.checks.d100 import Result, Trial, attempt
from rollwright.engine.systems.onlywar.weapons.dropping import force_drop

ROUNDS_IN_A_MINUTE = 12


class Effect(Struct, frozen=True, omit_defaults=True):
    """`amount` is a sum of dice: rounds, levels or points.

    `name` may be several with spaces between, and an `@` in it stands for the location hit. A `test` that is
    failed leads to `then`, and so does `bare` if that location has no armour.
    """

    kind: Literal["gain", "end", "fatigue", "lose", "halve", "drop", "tell", "test", "bare"]
    name: str = ""
    amount: str = ""
    text: Prose = ""
    level: int | None = None
    until: Moment | None = None
    modifier: int = 0
    then: tuple["Effect", ...] = ()


def gain(name: str, rounds: int | str = "", level: int | None = None, until: Moment | None = None) -> Effect:
    return Effect("gain", name, str(rounds), level=level, until=until)


def end(condition: str) -> Effect:
    return Effect("end", condition)


def fatigue(levels: int | str) -> Effect:
    return Effect("fatigue", amount=str(levels))


def lose(points: int | str, *characteristics: Characteristic) -> Effect:
    return Effect("lose", " ".join(characteristics), str(points))


def tell(outcome: str, text: str, amount: str = "") -> Effect:
    """A `#` in the text stands for the amount."""
    return Effect("tell", outcome, amount, text)


def unless(characteristic: Characteristic, *then: Effect, modifier: int = 0) -> Effect:
    """Pass a test, or suffer these."""
    return Effect("test", characteristic, modifier=modifier, then=then)


DROP = Effect("drop")


class Endure(Trial, frozen=True, kw_only=True, tag="endure"):
    """A test whose outcomes are effects, on `on` or else on the piece that makes it."""

    checks = ("endure",)

    rule: str
    failed: tuple[Effect, ...] = ()
    passed: tuple[Effect, ...] = ()
    location: str = ""
    on: str | None = None

    def involved(self) -> Iterable[str]:
        return filter(None, [self.on])

    def settle(self, table: Referee, result: Result) -> None:
        effects = self.passed if result.passed else self.failed
        suffer(table.piece(self.on or self.piece), effects, table.rule(self.rule), self.location)


def suffer(piece: Fighter, effects: Iterable[Effect], rule: Rule, location: str = "") -> None:
    for effect in effects:
        if not piece.has("dead"):
            _apply(piece, effect, rule, location)


def afflict(
    piece: Target,
    condition: str,
    rule: Rule,
    rounds: int | None = None,
    level: int | None = None,
    until: Moment | None = None,
) -> None:
    """Gain a condition without cutting short one that the piece already has."""
    old = piece.conditions.get(condition)
    if old is None or (old.rounds and (rounds is None or rounds > old.rounds)) or (level or 0) > (old.level or 1):
        piece.gain(condition, rule, level, until, rounds)


def tire(piece: Fighter, levels: int, rule: Rule) -> None:
    piece.set_track("fatigue", piece.track("fatigue") + levels, rule)
    if piece.track("fatigue") > (most := bonus(piece, Characteristic.TOUGHNESS)):
        # Conditions are public, so the count of rounds tells a sharp player the bonus, as watching would.
        afflict(piece, "unconscious", FATIGUE, max(1, 10 - most) * ROUNDS_IN_A_MINUTE)
        piece.set_track("fatigue", most, FATIGUE)


def _apply(piece: Fighter, effect: Effect, rule: Rule, location: str) -> None:
    name = effect.name.replace("@", location)
    amount = piece.roll_sum("effect", parse_sum(effect.amount)) if effect.amount else None
    match effect.kind:
        case "gain":
            for condition in name.split():
                afflict(piece, condition, rule, amount, effect.level, effect.until)
        case "end":
            piece.lose(name, rule)
        case "fatigue":
            tire(piece, amount or 0, rule)
        case "lose" | "halve":
            for each in map(Characteristic, name.split()):
                points = min(amount or score(piece, each) // 2, score(piece, each))
                piece.set_track(f"lost:{each}", piece.track(f"lost:{each}") + points, rule)
        case "drop":
            force_drop(piece, destroy=name == "destroyed")
        case "bare" if not armour_at(piece, Location(location)):
            suffer(piece, effect.then, rule, location)
        case "tell":
            piece.tell(name, effect.text.replace("#", str(amount)), rule)
        case "test":
            trial = Endure(piece=piece.id, rule=rule.id, failed=effect.then, location=location)
            attempt(piece.table, trial, "endure", Characteristic(name), [Modifier(rule, effect.modifier)])
