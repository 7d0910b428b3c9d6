"""Building a dice pool, rolling it and applying the result.

A rule calls `roll_test` with a `PendingTest`, whose `apply_hits` says what the hits do. If the roller has Edge, the
pending test is saved. Spending Edge then undoes the result, changes the roll, and calls `apply_hits` again.
"""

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
    counted,
    forget_retake,
    illegal,
    spoken,
)
from rollwright.engine.systems.sr5.character.attributes import (
    ENCUMBRANCE,
    LIMIT,
    Limit,
    base_rating,
    rating,
    skill_rating,
)
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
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
    "A character without the skill rolls the attribute alone, at -1. Exotic weapons and spells cannot be used "
    "untrained.",
)
SPECIALISATION = Rule("sr5.specialisation", "Specialisation", "A trained skill gets +2 within its specialisation.")
EDGE = Rule(
    "sr5.edge",
    "Edge",
    "A character starts with as many points as its Edge attribute. Each use costs one point, and at most one can be "
    "spent on a test.",
)
PUSH_THE_LIMIT = Rule(
    "sr5.edge.push-the-limit",
    "Push the Limit",
    "Add as many dice as the Edge attribute, and ignore the limit. Every 6 adds another die. If Edge is spent after "
    "the roll, only sixes on the added dice do so.",
)
SECOND_CHANCE = Rule(
    "sr5.edge.second-chance",
    "Second Chance",
    "Reroll, once, every die that was not a hit. The limit and any glitch still apply.",
)
CLOSE_CALL = Rule(
    "sr5.edge.close-call", "Close Call", "Cancel a glitch, or turn a critical glitch into an ordinary one."
)

USE_PUSH_THE_LIMIT, USE_SECOND_CHANCE, USE_CLOSE_CALL = "push_the_limit", "second_chance", "close_call"


class Pool(NamedTuple):
    """What a dice pool is made of before modifiers: one or two attributes, and perhaps a skill."""

    attributes: tuple[Attribute, ...]
    skill: str | None = None
    specialised: bool = False


class HitsNeeded(Struct, frozen=True):
    """The number of hits that a roll needs to succeed.

    If the number comes from another piece's roll, `set_by` names that piece, so that a secret roll is not given away.
    """

    hits: int = 1
    set_by: Name | None = None


class RollRecord(Struct, frozen=True):
    """A roll that has been made, with everything that Edge needs in order to change it."""

    terms: Terms
    goal: HitsNeeded
    limit: Limit | None
    faces: tuple[int, ...] = ()
    glitch: Glitch = Glitch.NONE


class PendingTest(Resume, frozen=True, kw_only=True):
    """A test that `piece` makes, with a subclass for each kind that says what its hits do.

    It is plain data, so that it can be saved and applied again when Edge changes the roll. A new roll normally ends the
    chance to spend Edge on the one before. With `keeps_earlier_roll` it does not: after a soak, the defence can still
    be changed.
    """

    keeps_earlier_roll: ClassVar[bool] = False

    piece: Name
    rolled: RollRecord | None = None

    def apply_hits(self, table: Referee, hits: int) -> None:
        """Carry out the result of the test. `hits` is already capped by the limit."""
        raise NotImplementedError

    def involved(self) -> Iterable[str]:
        """The other pieces that `apply_hits` uses."""
        return ()

    def resume(self, table: Referee, choice: str) -> None:
        """Change the saved roll by the use of Edge in `choice`, and apply the new result."""
        rolled, piece = self.rolled, table.piece(self.piece)
        assert rolled is not None
        faces, pool = rolled.faces, max(0, rolled.terms.value)
        if choice == USE_PUSH_THE_LIMIT:
            edge = base_rating(piece, Attribute.EDGE)
            floor = [Modifier(EMPTY_POOL, pool - rolled.terms.value)] if rolled.terms.value < 0 else []
            check = Check.again(table, rolled.terms, *floor, Modifier(PUSH_THE_LIMIT, edge, "after the roll"))
            check.keep(faces, 6)
            faces += exploding(check, edge)
            glitch = glitch_in(faces, pool + edge)
            rolled, rule = replace(rolled, limit=None, faces=faces, glitch=glitch), PUSH_THE_LIMIT
        elif choice == USE_SECOND_CHANCE:
            if hits_in(faces) == len(faces):
                raise illegal(SECOND_CHANCE, "That roll has no misses to reroll")
            check = Check.again(table, rolled.terms)
            check.keep(faces, 6)
            kept = tuple(face for face in faces if hits_in([face]))
            rolled, rule = replace(rolled, faces=kept + check.roll(len(faces) - len(kept), 6)), SECOND_CHANCE
        else:
            if not rolled.glitch:
                raise illegal(CLOSE_CALL, "That roll was not a glitch, so there is nothing for Close Call to cancel")
            check = Check.again(table, rolled.terms)
            check.keep(faces, 6)
            rolled, rule = replace(rolled, glitch=Glitch(rolled.glitch - 1)), CLOSE_CALL
        self.apply_hits(table, _record_result(table, check, rolled, rule))


def refuse_if_untrained(piece: CharacterPiece, skill: str | None) -> None:
    if skill and not skill_rating(piece, skill) and (skill.startswith("exotic") or skill == SPELLCASTING):
        raise illegal(DEFAULTING, f"{piece.name} cannot use {spoken(skill)} untrained")


def pay_edge(piece: CharacterPiece, rule: Rule) -> None:
    if piece.track("edge") <= 0:
        raise illegal(EDGE, f"{piece.name} has no Edge left")
    piece.change_track("edge", -1, rule)


def push_next(piece: CharacterPiece, check: str) -> None:
    """Pay a point of Edge now to Push the Limit on the piece's next roll of this check."""
    if not piece.has(f"pushing:{check}"):
        pay_edge(piece, PUSH_THE_LIMIT)
        piece.gain(f"pushing:{check}", PUSH_THE_LIMIT)


def unless_hidden(other: CharacterPiece) -> CharacterPiece | None:
    """The opponent to name on a roll, or None if it is hidden.

    A roll against a hidden piece would be secret, and players must still see their own rolls.
    """
    return None if other.hidden else other


def build_check(
    piece: CharacterPiece,
    name: str,
    pool: Pool,
    modifiers: Iterable[Modifier | None] = (),
    against: CharacterPiece | None = None,
    situation: Situation | None = None,
    edge: int = 0,
) -> Check:
    """Add up the pool and record its modifiers, without rolling."""
    parts = {attribute.value: base_rating(piece, attribute) for attribute in pool.attributes}
    base = sum(base_rating(piece, attribute) for attribute in pool.attributes)
    if pool.skill:
        parts = {pool.skill: skill_rating(piece, pool.skill)} | parts
        base += skill_rating(piece, pool.skill)
    listed = [*_skill_and_encumbrance(piece, pool), *modifiers, Modifier(PUSH_THE_LIMIT, edge) if edge else None]
    situation = situation or Situation()
    situation = situation._replace(using=(*situation.using, *parts))
    cap = Cap(EMPTY_POOL, edge - base if edge else -(2**50), MAX_POOL - base)
    return Check(name, piece, base, " + ".join(spoken(part).title() for part in parts), listed, against, cap, situation)


def roll_test(
    table: Referee,
    pending: PendingTest,
    name: str,
    pool: Pool,
    modifiers: Iterable[Modifier | None] = (),
    limit: Limit | None = None,
    goal: HitsNeeded | None = None,
    against: CharacterPiece | None = None,
    situation: Situation | None = None,
) -> None:
    """Roll the check called `name` and apply its hits. Save the test if Edge can still be spent on it."""
    piece: CharacterPiece = table.piece(pending.piece)
    pushed = piece.has(f"pushing:{name}")
    piece.lose(f"pushing:{name}", PUSH_THE_LIMIT)
    edge = base_rating(piece, Attribute.EDGE) if pushed else 0
    check = build_check(piece, name, pool, modifiers, against, situation, edge)
    faces = exploding(check, check.value) if pushed else check.roll(check.value, 6)
    rolled = RollRecord(
        check.terms, goal or HitsNeeded(), None if pushed else limit, faces, glitch_in(faces, check.value)
    )
    hits = _record_result(table, check, rolled, PUSH_THE_LIMIT if pushed else HITS if faces else EMPTY_POOL)
    if not pending.keeps_earlier_roll:
        forget_retake(piece)
    if pushed or piece.track("edge") <= 0:
        pending.apply_hits(table, hits)
        return
    involved = (*pending.involved(), *filter(None, [check.terms.against, rolled.goal.set_by]))
    allow_retake(piece, replace(pending, rolled=rolled), involved, lambda: pending.apply_hits(table, hits), key=name)


def _skill_and_encumbrance(piece: CharacterPiece, pool: Pool) -> Iterator[Modifier]:
    untrained = bool(pool.skill and not skill_rating(piece, pool.skill))
    if untrained:
        yield Modifier(DEFAULTING, -1)
    if pool.specialised:
        yield Modifier(SPECIALISATION, +2).unless(untrained, "the skill is untrained")
    if encumbrance := sum(rating(piece, each) - base_rating(piece, each) for each in pool.attributes):
        yield Modifier(ENCUMBRANCE, encumbrance)


def _record_result(table: Referee, check: Check, rolled: RollRecord, rule: Rule) -> int:
    """Log the result of the roll, and return the hits that count."""
    piece, limit, goal = table.piece(rolled.terms.piece), rolled.limit, rolled.goal
    against, set_by = (table.piece(each) if each else None for each in (rolled.terms.against, goal.set_by))
    shown = hits_in(rolled.faces)
    hits = min(shown, limit.hits) if limit else shown
    check.resolve(hits, hits >= goal.hits, rule, goal.hits, limit.hits if limit else None, set_by)
    if limit and hits < shown:
        piece.note("limited", f"rolls {counted(shown, 'hit')}, but the limit is {hits} ({limit.label})", LIMIT, against)
    if rolled.glitch:
        outcome = rolled.glitch.name.lower()
        piece.note(outcome, f"suffers a {spoken(outcome)}", GLITCH, against)
    return hits
