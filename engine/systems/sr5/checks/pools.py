"""A test from its pool to what follows from its hits, and again if Edge is spent on it."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rollwright.engine import (
    Cap,
    Check,
    Modifier,
    Name,
    Referee,
    Resume,
    Rule,
    Situation,
    Terms,
    allow_retake,
    forget_retake,
    illegal,
    spoken,
)
from rollwright.engine.systems.sr5.character.attributes import ENCUMBRANCE, LIMIT, Limit, natural, rating
from rollwright.engine.systems.sr5.character.sheets import Runner
from rollwright.engine.systems.sr5.character.terms import SPELLCASTING, Attribute
from rollwright.engine.systems.sr5.checks.dice import (
    EMPTY_POOL,
    GLITCH,
    HITS,
    MAX_POOL,
    Glitch,
    exploding,
    glitch_in,
    hits_in,
)

DEFAULTING = Rule(
    "sr5.defaulting",
    "Defaulting",
    "Without the skill, roll the attribute alone at -1. Exotic weapons and spells cannot be used untrained.",
)
SPECIALISATION = Rule("sr5.specialisation", "Specialisation", "A trained skill gets +2 within its specialisation.")
EDGE = Rule("sr5.edge", "Edge", "A character has its Edge in points. Each use costs one, and a test takes one at most.")
PUSH_THE_LIMIT = Rule(
    "sr5.edge.push-the-limit",
    "Push the Limit",
    "Add Edge in dice and ignore the limit. Every 6 brings another die: in the whole pool if this is done before the "
    "roll, and among the added dice if after.",
)
SECOND_CHANCE = Rule(
    "sr5.edge.second-chance",
    "Second Chance",
    "Roll again, once, all dice that were not hits. The limit and any glitch stay.",
)
CLOSE_CALL = Rule("sr5.edge.close-call", "Close Call", "A glitch goes away, or a critical glitch becomes a plain one.")

PUSH, REROLL, SAVE = "push_the_limit", "second_chance", "close_call"


class Pool(NamedTuple):
    """What a test starts from: attributes, and perhaps a skill."""

    attributes: tuple[Attribute, ...]
    skill: str | None = None
    specialised: bool = False


class Goal(Struct, frozen=True):
    """The hits that succeed. `set_by` is the piece whose roll made them so many."""

    hits: int = 1
    set_by: Name | None = None


class Rolled(Struct, frozen=True):
    terms: Terms
    goal: Goal
    limit: Limit | None
    faces: tuple[int, ...] = ()
    glitch: Glitch = Glitch.NONE


class Trial(Resume, frozen=True, kw_only=True):
    """What hangs on one of a piece's tests. It is data, so that Edge can settle it again with other hits.

    With `follows`, the piece's roll before it stays open to Edge as well.
    """

    follows: ClassVar[bool] = False

    piece: Name
    rolled: Rolled | None = None

    def settle(self, table: Referee, hits: int) -> None:
        raise NotImplementedError

    def involved(self) -> Iterable[str]:
        """The other pieces that `settle` needs."""
        return ()

    def resume(self, table: Referee, choice: str) -> None:
        rolled, piece = self.rolled, table.piece(self.piece)
        assert rolled is not None
        faces, pool = rolled.faces, max(0, rolled.terms.value)
        if choice == PUSH:
            edge = natural(piece, Attribute.EDGE)
            floor = [Modifier(EMPTY_POOL, pool - rolled.terms.value)] * (rolled.terms.value < 0)
            check = Check.again(table, rolled.terms, *floor, Modifier(PUSH_THE_LIMIT, edge, "after the roll"))
            check.keep(faces, 6)
            faces += exploding(check, edge)
            glitch = glitch_in(faces, pool + edge)
            rolled, rule = replace(rolled, limit=None, faces=faces, glitch=glitch), PUSH_THE_LIMIT
        elif choice == REROLL:
            if hits_in(faces) == len(faces):
                raise illegal(SECOND_CHANCE, "That roll has no die to roll again")
            check = Check.again(table, rolled.terms)
            check.keep(faces, 6)
            kept = tuple(face for face in faces if hits_in([face]))
            rolled, rule = replace(rolled, faces=kept + check.roll(len(faces) - len(kept), 6)), SECOND_CHANCE
        else:
            if not rolled.glitch:
                raise illegal(CLOSE_CALL, "That roll was no glitch")
            check = Check.again(table, rolled.terms)
            check.keep(faces, 6)
            rolled, rule = replace(rolled, glitch=Glitch(rolled.glitch - 1)), CLOSE_CALL
        self.settle(table, _read(table, check, rolled, rule))


def refuse_if_untrained(piece: Runner, skill: str | None) -> None:
    if skill and not piece.sheet.skills.get(skill) and (skill.startswith("exotic") or skill == SPELLCASTING):
        raise illegal(DEFAULTING, f"{piece.name} cannot use {spoken(skill)} untrained")


def pay_edge(piece: Runner, rule: Rule) -> None:
    if piece.track("edge") <= 0:
        raise illegal(EDGE, f"{piece.name} has no Edge left")
    piece.change_track("edge", -1, rule)


def push_next(piece: Runner, check: str) -> None:
    """Pay now to Push the Limit on the piece's next such check."""
    if not piece.has(f"pushing:{check}"):
        pay_edge(piece, PUSH_THE_LIMIT)
        piece.gain(f"pushing:{check}", PUSH_THE_LIMIT)


def if_in_sight(other: Runner) -> Runner | None:
    """Whom a piece resists. A roll against a hidden piece is secret, and a player must still see their own."""
    return None if other.hidden else other


def gather(
    piece: Runner,
    name: str,
    pool: Pool,
    modifiers: Iterable[Modifier | None] = (),
    against: Runner | None = None,
    situation: Situation | None = None,
    edge: int = 0,
) -> Check:
    """The check, with every modifier recorded and no die rolled."""
    parts = {attribute.value: natural(piece, attribute) for attribute in pool.attributes}
    base = sum(natural(piece, attribute) for attribute in pool.attributes)
    if pool.skill:
        parts = {pool.skill: piece.sheet.skills.get(pool.skill, 0)} | parts
        base += piece.sheet.skills.get(pool.skill, 0)
    listed = [*_training(piece, pool), *modifiers, Modifier(PUSH_THE_LIMIT, edge) if edge else None]
    situation = situation or Situation()
    situation = situation._replace(using=(*situation.using, *parts))
    cap = Cap(EMPTY_POOL, edge - base if edge else -(2**50), MAX_POOL - base)
    return Check(name, piece, base, " + ".join(map(spoken, parts)), listed, against, cap, situation)


def attempt(
    table: Referee,
    trial: Trial,
    name: str,
    pool: Pool,
    modifiers: Iterable[Modifier | None] = (),
    limit: Limit | None = None,
    goal: Goal | None = None,
    against: Runner | None = None,
    situation: Situation | None = None,
) -> None:
    """Make the check `name` and settle the trial."""
    piece: Runner = table.piece(trial.piece)
    pushed = piece.has(f"pushing:{name}")
    piece.lose(f"pushing:{name}", PUSH_THE_LIMIT)
    check = gather(piece, name, pool, modifiers, against, situation, natural(piece, Attribute.EDGE) * pushed)
    faces = exploding(check, check.value) if pushed else check.roll(check.value, 6)
    rolled = Rolled(check.terms, goal or Goal(), None if pushed else limit, faces, glitch_in(faces, check.value))
    hits = _read(table, check, rolled, PUSH_THE_LIMIT if pushed else HITS if faces else EMPTY_POOL)
    if not trial.follows:
        forget_retake(piece)
    if pushed or piece.track("edge") <= 0:
        trial.settle(table, hits)
        return
    involved = (*trial.involved(), *filter(None, [check.terms.against, rolled.goal.set_by]))
    allow_retake(piece, replace(trial, rolled=rolled), involved, lambda: trial.settle(table, hits), key=name)


def _training(piece: Runner, pool: Pool) -> Iterator[Modifier]:
    untrained = bool(pool.skill and not piece.sheet.skills.get(pool.skill))
    if untrained:
        yield Modifier(DEFAULTING, -1)
    if pool.specialised:
        yield Modifier(SPECIALISATION, +2).unless(untrained, "the skill is untrained")
    if burden := sum(rating(piece, each) - natural(piece, each) for each in pool.attributes):
        yield Modifier(ENCUMBRANCE, burden)


def _read(table: Referee, check: Check, rolled: Rolled, rule: Rule) -> int:
    piece, limit, goal = table.piece(rolled.terms.piece), rolled.limit, rolled.goal
    against, set_by = (table.piece(each) if each else None for each in (rolled.terms.against, goal.set_by))
    shown = hits_in(rolled.faces)
    hits = min(shown, limit.hits) if limit else shown
    check.resolve(hits, hits >= goal.hits, rule, goal.hits, limit.hits if limit else None, set_by)
    if limit and hits < shown:
        piece.note("limited", f"has {shown} hits, of which {hits} count ({limit.label})", LIMIT, against)
    if rolled.glitch:
        outcome = rolled.glitch.name.lower()
        piece.note(outcome, f"suffers a {spoken(outcome)}", GLITCH, against)
    return hits
