"""Building a dice pool, rolling it and applying the result.

A rule calls `roll_test` with a `PendingTest`, whose `apply_hits` says what the hits do. If the roller has Edge, the
pending test is saved. Spending Edge then undoes the result, changes the roll, and calls `apply_hits` again.
"""

from collections.abc import Iterable, Iterator, Sequence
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
    Stat,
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
    attribute_changes,
    augmented_rating,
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
    "A character without the skill rolls the attribute alone, at -1. Exotic weapons, spells, counterspelling "
    "and summoning cannot be used untrained.",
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

SPLIT = Rule(
    "sr5.split-pool",
    "Split pool",
    "Attacking several targets at once also takes a Free Action, and allows one attack for every 2 full points of "
    "skill. The pool is divided evenly after all its modifiers. A magician can cast as many spells as its Magic, and "
    "divides the pool before the modifiers. One point of Edge covers all the parts.",
)

USE_PUSH_THE_LIMIT, USE_SECOND_CHANCE, USE_CLOSE_CALL = "push_the_limit", "second_chance", "close_call"


class Pool(NamedTuple):
    """What a dice pool is made of before modifiers: one or two attributes, and perhaps a skill."""

    attributes: tuple[Attribute, ...]
    skill: str | None = None
    specialised: bool = False


class Share(NamedTuple):
    """One part of a split pool. `early` is whether the pool is divided before its modifiers."""

    part: int = 0
    parts: int = 1
    early: bool = False

    def of(self, dice: int) -> int:
        """This part's dice. The earlier parts get any that are left over."""
        return (dice + self.parts - 1 - self.part) // self.parts


WHOLE = Share()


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
    be changed. `read_by` is the rule that the result of a plain roll cites.
    """

    keeps_earlier_roll: ClassVar[bool] = False
    read_by: ClassVar[Rule] = HITS

    piece: Name
    rolled: RollRecord | None = None

    def apply_hits(self, table: Referee, hits: int) -> None:
        """Carry out the result of the test. `hits` is already capped by the limit."""
        raise NotImplementedError

    def apply_roll(self, table: Referee, hits: int, glitch: Glitch) -> None:
        """Override this instead of `apply_hits` if a glitch changes the result."""
        self.apply_hits(table, hits)

    def follow_up(self, table: Referee, hits: int, rolled: RollRecord) -> None:
        """Do whatever comes after the result and is not undone by Edge. It is called again if Edge is spent."""

    def involved(self) -> Iterable[str]:
        """The other pieces that `apply_hits` uses."""
        return ()

    def resume(self, table: Referee, choice: str) -> None:
        """Change the saved roll by the use of Edge in `choice`, and apply the new result."""
        assert self.rolled is not None
        refuse_if_no_use([self.rolled], choice)
        rolled, hits = change_roll(table, self.rolled, choice)
        self.apply_roll(table, hits, rolled.glitch)
        self.follow_up(table, hits, rolled)


class PlannedRoll(NamedTuple):
    """Everything that goes into a roll, as in the arguments of `roll_test`."""

    pool: Pool
    modifiers: Iterable[Modifier | None] = ()
    limit: Limit | None = None
    goal: HitsNeeded | None = None
    against: CharacterPiece | None = None
    situation: Situation | None = None


def refuse_if_no_use(rolls: Sequence[RollRecord], choice: str) -> None:
    """Refuse a use of Edge that could change none of these rolls."""
    if choice == USE_SECOND_CHANCE and all(hits_in(each.faces) == len(each.faces) for each in rolls):
        raise illegal(SECOND_CHANCE, "That roll has no misses to reroll")
    if choice == USE_CLOSE_CALL and not any(each.glitch for each in rolls):
        raise illegal(CLOSE_CALL, "That roll was not a glitch, so there is nothing for Close Call to cancel")


def change_roll(table: Referee, rolled: RollRecord, choice: str, share: Share = WHOLE) -> tuple[RollRecord, int]:
    """Log a roll again as Edge changes it, and return it with its hits. With no `choice`, it stays as it was."""
    faces, pool, rule = rolled.faces, max(0, rolled.terms.value), HITS
    edge = share.of(base_rating(table.piece(rolled.terms.piece), Attribute.EDGE))
    floor = [Modifier(EMPTY_POOL, pool - rolled.terms.value)] if rolled.terms.value < 0 else []
    added = [*floor, Modifier(PUSH_THE_LIMIT, edge, "after the roll")] if choice == USE_PUSH_THE_LIMIT else []
    check = Check.again(table, rolled.terms, *added)
    check.keep(faces, 6)
    if choice == USE_PUSH_THE_LIMIT:
        faces += exploding(check, edge)
        rolled, rule = replace(rolled, limit=None, faces=faces, glitch=glitch_in(faces, pool + edge)), PUSH_THE_LIMIT
    elif choice == USE_SECOND_CHANCE:
        kept = tuple(face for face in faces if hits_in([face]))
        rolled, rule = replace(rolled, faces=kept + check.roll(len(faces) - len(kept), 6)), SECOND_CHANCE
    elif choice == USE_CLOSE_CALL:
        rolled, rule = replace(rolled, glitch=Glitch(rolled.glitch - 1)), CLOSE_CALL
    return rolled, _record_result(table, check, rolled, rule)


def refuse_if_untrained(piece: CharacterPiece, skill: str | None) -> None:
    if skill and not skill_rating(piece, skill) and (skill.startswith("exotic") or skill == SPELLCASTING):
        raise illegal(DEFAULTING, f"{piece.name} cannot use {spoken(skill)} untrained")


def require_skill(piece: CharacterPiece, skill: str) -> None:
    """Refuse a magical skill to a character who has no rating in it, or no Magic."""
    if not (skill_rating(piece, skill) and piece.sheet.magic):
        raise illegal(DEFAULTING, f"{piece.name} needs Magic and the {spoken(skill).title()} skill for that")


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
    share: Share = WHOLE,
) -> Check:
    """Add up the pool and record its modifiers, without rolling."""
    parts = {attribute.value: base_rating(piece, attribute) for attribute in pool.attributes}
    base = sum(base_rating(piece, attribute) for attribute in pool.attributes)
    if pool.skill:
        parts = {pool.skill: skill_rating(piece, pool.skill)} | parts
        base += skill_rating(piece, pool.skill)
    listed = [*_skill_and_attributes(piece, pool), *filter(None, modifiers)]
    listed += [Modifier(PUSH_THE_LIMIT, edge)] if edge else []
    situation = situation or Situation()
    situation = situation._replace(using=(*situation.using, *parts))
    cap = Cap(EMPTY_POOL, share.of(edge) - base if edge else -(2**50), MAX_POOL - base)
    if share.parts > 1 and share.early:
        listed.insert(0, Modifier(SPLIT, share.of(base + edge) - base - edge))
    elif share.parts > 1:
        dice = share.of(min(max(edge, Stat(name, piece, base, against, situation, listed).value), MAX_POOL))
        cap = Cap(SPLIT, dice - base, dice - base)
    label = " + ".join(spoken(part).title() for part in (*filter(None, [pool.skill]), *pool.attributes))
    return Check(name, piece, base, label, listed, against, cap, situation)


def use_push(piece: CharacterPiece, name: str) -> bool:
    """Whether Edge was paid to push the limit on this check. If so, it is used up."""
    pushed = piece.has(f"pushing:{name}")
    piece.lose(f"pushing:{name}", PUSH_THE_LIMIT)
    return pushed


def roll_pool(
    piece: CharacterPiece, name: str, plan: PlannedRoll, pushed: bool, share: Share = WHOLE, read_by: Rule = HITS
) -> tuple[RollRecord, int]:
    """Roll and log one check, and return it with the hits that count."""
    edge = base_rating(piece, Attribute.EDGE) if pushed else 0
    check = build_check(piece, name, plan.pool, plan.modifiers, plan.against, plan.situation, edge, share)
    faces = exploding(check, check.value) if pushed else check.roll(check.value, 6)
    limit = None if pushed else plan.limit
    rolled = RollRecord(check.terms, plan.goal or HitsNeeded(), limit, faces, glitch_in(faces, check.value))
    rule = PUSH_THE_LIMIT if pushed else read_by if faces else EMPTY_POOL
    return rolled, _record_result(piece.table, check, rolled, rule)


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
    pushed, plan = use_push(piece, name), PlannedRoll(pool, modifiers, limit, goal, against, situation)
    rolled, hits = roll_pool(piece, name, plan, pushed, read_by=pending.read_by)
    if not pending.keeps_earlier_roll:
        forget_retake(piece)
    if pushed or piece.track("edge") <= 0:
        pending.apply_roll(table, hits, rolled.glitch)
    else:
        involved = (*pending.involved(), *filter(None, [rolled.terms.against, rolled.goal.set_by]))
        saved = replace(pending, rolled=rolled)
        allow_retake(piece, saved, involved, lambda: pending.apply_roll(table, hits, rolled.glitch), key=name)
    pending.follow_up(table, hits, rolled)


def _skill_and_attributes(piece: CharacterPiece, pool: Pool) -> Iterator[Modifier]:
    untrained = bool(pool.skill and not skill_rating(piece, pool.skill))
    if untrained:
        yield Modifier(DEFAULTING, -1)
    if pool.specialised:
        yield Modifier(SPECIALISATION, +2).unless(untrained, "the skill is untrained")
    for attribute in pool.attributes:
        yield from attribute_changes(piece, attribute)
    if encumbrance := sum(rating(piece, each) - augmented_rating(piece, each) for each in pool.attributes):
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
