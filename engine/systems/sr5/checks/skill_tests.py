"""Simple and opposed tests, which take no action."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from rollwright.engine import (
    GM,
    Modifier,
    Name,
    Referee,
    Rule,
    Word,
    forget_retake,
    illegal,
    invalid,
    refuse_near_misses,
)
from rollwright.engine.systems.sr5.character.attributes import Inherent, Limit, inherent_limit
from rollwright.engine.systems.sr5.character.penalties import distractions, injuries, is_running
from rollwright.engine.systems.sr5.character.sheets import Character, Runner
from rollwright.engine.systems.sr5.character.terms import SKILLS, Attribute
from rollwright.engine.systems.sr5.checks.pools import (
    Goal,
    Pool,
    Trial,
    attempt,
    gather,
    if_in_sight,
    push_next,
    refuse_if_untrained,
)
from rollwright.engine.systems.sr5.turns.actions import Deed, pause_fire, refuse_if_down
from rollwright.engine.systems.sr5.turns.initiative_score import WOUNDS
from rollwright.engine.systems.sr5.weapons.profile import Change, Rating

THRESHOLD = Rule("sr5.threshold", "Success test", "A test succeeds with at least as many hits as its threshold.")
OPPOSED = Rule("sr5.opposed", "Opposed test", "Both roll, and the one who acts needs more hits than the other.")
CONDITIONS = Rule("sr5.conditions", "Conditions", "The GM adds dice to a test, or takes them away, as things stand.")
BUYING = Rule(
    "sr5.buying-hits", "Buying hits", "Instead of rolling, take a hit for every 4 full dice, and never glitch."
)
RUNNING = Rule("sr5.running", "Running", "A skill test made at a run is at -2.")


class Task(Struct, frozen=True):
    pool: Pool
    modifier: int
    limit: Limit | None

    @classmethod
    def of(
        cls,
        piece: Runner,
        skill: str | None,
        attributes: tuple[Attribute, ...],
        specialised: bool,
        modifier: int,
        limit: int | Inherent | None,
        side: str = "",
    ) -> "Task":
        # An opponent's skills may be secret, so nothing is refused on their account.
        if skill:
            refuse_near_misses("skill", [skill], {*SKILLS, *(() if side else piece.sheet.skills)}, f"{side}skill")
        if not side:
            refuse_if_untrained(piece, skill)
        attributes = attributes or ((SKILLS[skill],) if skill and skill in SKILLS else ())
        if not 1 <= len(attributes) <= (1 if skill else 2):
            raise invalid("a test is a skill and its attribute, or one or two attributes", f"{side}attribute")
        if limit is None:
            limit = Inherent.of(attributes[0]) if skill else Inherent.NONE
        most = Limit(limit, "stated limit") if isinstance(limit, int) else inherent_limit(piece, limit)
        return cls(Pool(attributes, skill, specialised), modifier, most)

    def modifiers(self, piece: Runner) -> Iterator[Modifier]:
        if self.modifier:
            yield Modifier(CONDITIONS, self.modifier)
        yield from injuries(piece, WOUNDS)
        if self.pool.skill:
            yield from distractions(piece)
            if is_running(piece):
                yield Modifier(RUNNING, -2)


class Testing(Deed, frozen=True, kw_only=True):
    needs_turn = False

    skill: Word | None = None
    attribute: tuple[Attribute, ...] = ()
    specialised: bool = False
    modifier: Change = 0
    limit: Rating | Inherent | None = None
    edge: bool = False

    def task(self, actor: Runner) -> Task:
        task = Task.of(actor, self.skill, self.attribute, self.specialised, self.modifier, self.limit)
        pause_fire(actor)
        if self.edge:
            push_next(actor, "test")
        return task


class Test(Testing, frozen=True, kw_only=True, tag="test"):
    """Roll a `skill` and its `attribute`, or one or two attributes, for `threshold` hits. `edge` pushes the limit."""

    checks = ("test",)
    needs_wits = False

    threshold: Rating = 1
    buy: bool = False

    def do(self, table: Referee, actor: Runner) -> None:
        if self.skill:
            refuse_if_down(actor)
        if self.buy and self.edge:
            raise illegal(BUYING, "Edge needs a roll")
        task, trial = self.task(actor), Tested(piece=actor.id, threshold=self.threshold)
        if not self.buy:
            attempt(table, trial, "test", task.pool, task.modifiers(actor), task.limit, Goal(self.threshold))
            return
        forget_retake(actor)
        check = gather(actor, "test", task.pool, task.modifiers(actor))
        limit = task.limit.hits if task.limit else None
        hits = max(0, check.value) // 4 if limit is None else min(max(0, check.value) // 4, limit)
        check.resolve(hits, hits >= self.threshold, BUYING, self.threshold, limit)
        trial.settle(table, hits)


class Tested(Trial, frozen=True, kw_only=True, tag="tested"):
    threshold: int

    def settle(self, table: Referee, hits: int) -> None:
        outcome, text = ("passed", "passes") if hits >= self.threshold else ("failed", "fails")
        table.piece(self.piece).note(outcome, f"{text} the test", THRESHOLD)


class OpposedTest(Testing, frozen=True, kw_only=True, tag="opposed_test"):
    """As `test`, against an `opponent`, who rolls the same unless its own skill or attributes are given."""

    checks = ("test", "resist")

    opponent: Name
    opponent_skill: Word | None = None
    opponent_attribute: tuple[Attribute, ...] = ()
    opponent_modifier: Change = 0
    opponent_limit: Rating | Inherent | None = None

    def do(self, table: Referee, actor: Runner) -> None:
        opponent = table.find(self.opponent, Character)
        if opponent is actor:
            raise illegal(OPPOSED, f"{actor.name} needs another to test against")
        refuse_if_down(opponent)
        if (self.opponent_modifier or self.opponent_limit is not None) and table.seat not in (GM, opponent.owner):
            raise illegal(OPPOSED, f"Only the GM may set {opponent.name}'s modifier or limit")
        own = self.opponent_skill or self.opponent_attribute
        skill, attributes = (self.opponent_skill, self.opponent_attribute) if own else (self.skill, self.attribute)
        resistance = Task.of(
            opponent, skill, attributes, False, self.opponent_modifier, self.opponent_limit, "opponent_"
        )
        task, trial = self.task(actor), Challenge(piece=actor.id, opponent=opponent.id, resistance=resistance)
        attempt(table, trial, "test", task.pool, task.modifiers(actor), task.limit, against=opponent)


class Challenge(Trial, frozen=True, kw_only=True, tag="challenge"):
    opponent: Name
    resistance: Task

    def settle(self, table: Referee, hits: int) -> None:
        actor, opponent, task = table.piece(self.piece), table.piece(self.opponent), self.resistance
        trial = Resistance(piece=opponent.id, challenger=actor.id, hits=hits)
        seen = if_in_sight(actor)
        attempt(table, trial, "resist", task.pool, task.modifiers(opponent), task.limit, Goal(hits, actor.id), seen)


class Resistance(Trial, frozen=True, kw_only=True, tag="resistance"):
    challenger: Name
    hits: int

    def involved(self) -> Iterable[str]:
        return (self.challenger,)

    def settle(self, table: Referee, hits: int) -> None:
        outcome, text = (
            ("won", "beats")
            if self.hits > hits
            else ("tied", "ties with")
            if self.hits == hits
            else ("lost", "loses to")
        )
        table.piece(self.challenger).tell(outcome, text, OPPOSED, table.piece(self.piece))
