"""Success tests and opposed tests. Neither uses up an action."""

from collections.abc import Iterable

from rollwright.engine import (
    GM,
    Name,
    Names,
    Referee,
    Rule,
    Situation,
    Stat,
    Word,
    forget_retake,
    illegal,
    invalid,
)
from rollwright.engine.systems.sr5.character.attributes import InherentLimit
from rollwright.engine.systems.sr5.character.sheets import Character, CharacterPiece
from rollwright.engine.systems.sr5.character.terms import Attribute
from rollwright.engine.systems.sr5.checks.pools import (
    HitsNeeded,
    PendingTest,
    build_check,
    push_next,
    roll_test,
    unless_hidden,
)
from rollwright.engine.systems.sr5.checks.setups import TestSetup
from rollwright.engine.systems.sr5.checks.teamwork import find_assistants, roll_as_team
from rollwright.engine.systems.sr5.checks.thresholds import MAX_INTERVALS, Intervals, PendingSuccessTest, SuccessTest
from rollwright.engine.systems.sr5.turns.actions import CharacterAction, refuse_if_down, reset_recoil_outside_combat
from rollwright.engine.systems.sr5.weapons.profile import Adjustment, Rating

OPPOSED = Rule(
    "sr5.opposed", "Opposed test", "Both characters roll. The one who acts wins only with more hits than the other."
)
BUYING = Rule(
    "sr5.buying-hits",
    "Buying hits",
    "Instead of rolling, take 1 hit for every 4 full dice in the pool. Bought hits never glitch.",
)


class BaseTest(CharacterAction, frozen=True, kw_only=True):
    """The fields that success tests and opposed tests share."""

    needs_turn = False

    skill: Word | None = None
    attribute: tuple[Attribute, ...] = ()
    specialised: bool = False
    modifier: Adjustment = 0
    limit: Rating | InherentLimit | None = None
    edge: bool = False

    def setup(self, actor: CharacterPiece) -> TestSetup:
        setup = TestSetup.of(actor, self.skill, self.attribute, self.specialised, self.modifier, self.limit)
        reset_recoil_outside_combat(actor)
        if self.edge:
            push_next(actor, "test")
        return setup


class Test(BaseTest, frozen=True, kw_only=True, tag="test"):
    """Make a success test: roll a `skill` with its `attribute`, or one or two attributes, and get `threshold` hits.

    `edge` spends a point to push the limit. `buy` takes 1 hit for every 4 dice instead of rolling. `assistants` roll
    first and add to your dice. An `extended` test keeps rolling until the hits add up to the threshold, for at most
    `intervals` rolls. With `setbacks`, each glitch in it costs 1d6 hits.
    """

    checks = ("test", "assist")
    needs_consciousness = False

    threshold: Rating = 1
    buy: bool = False
    assistants: Names = ()
    extended: bool = False
    intervals: Intervals | None = None
    setbacks: bool = False

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        if self.skill:
            refuse_if_down(actor)
        if self.buy and self.edge:
            raise illegal(BUYING, "Edge cannot be spent on bought hits. Leave out either edge or buy")
        if self.buy and (self.assistants or self.extended):
            raise illegal(BUYING, "Hits can be bought only on a single test with no assistants")
        if (self.intervals or self.setbacks) and not self.extended:
            raise invalid("only an extended test has intervals and setbacks", "extended")
        setup = self.setup(actor)
        using = Situation(using=(self.skill or "", *setup.pool.attributes))
        changed = Stat("threshold", actor, self.threshold, situation=using)
        changed.note()
        threshold = max(0, changed.value)
        if self.buy:
            self._buy(actor, setup, threshold)
            return
        assistants = [
            (each.id, TestSetup.of(each, self.skill, setup.pool.attributes, False, self.modifier, self.limit))
            for each in find_assistants(actor, self.assistants)
        ]
        intervals = (self.intervals or MAX_INTERVALS) if self.extended else None
        roll_as_team(table, SuccessTest(actor.id, setup, threshold, intervals, self.setbacks), assistants)

    def _buy(self, actor: CharacterPiece, setup: TestSetup, threshold: int) -> None:
        forget_retake(actor)
        check = build_check(actor, "test", setup.pool, setup.modifiers(actor))
        limit = setup.limit.hits if setup.limit else None
        hits = max(0, check.value) // 4 if limit is None else min(max(0, check.value) // 4, limit)
        check.resolve(hits, hits >= threshold, BUYING, threshold, limit)
        PendingSuccessTest(piece=actor.id, threshold=threshold).apply_hits(actor.table, hits)


class OpposedTest(BaseTest, frozen=True, kw_only=True, tag="opposed_test"):
    """Roll against an `opponent`, and win with more hits.

    The opponent rolls the same skill and attributes as you, unless you name others for them.
    """

    checks = ("test", "resist")

    opponent: Name
    opponent_skill: Word | None = None
    opponent_attribute: tuple[Attribute, ...] = ()
    opponent_modifier: Adjustment = 0
    opponent_limit: Rating | InherentLimit | None = None

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        opponent = table.find(self.opponent, Character)
        if opponent is actor:
            raise illegal(OPPOSED, f"{actor.name} cannot be their own opponent. Choose another character")
        refuse_if_down(opponent)
        if (self.opponent_modifier or self.opponent_limit is not None) and table.seat not in (GM, opponent.owner):
            raise illegal(OPPOSED, f"Only the GM may set {opponent.name}'s modifier or limit")
        own = self.opponent_skill or self.opponent_attribute
        skill, attributes = (self.opponent_skill, self.opponent_attribute) if own else (self.skill, self.attribute)
        resistance = TestSetup.of(
            opponent, skill, attributes, False, self.opponent_modifier, self.opponent_limit, "opponent_"
        )
        setup, pending = (
            self.setup(actor),
            PendingOpposedTest(piece=actor.id, opponent=opponent.id, resistance=resistance),
        )
        roll_test(table, pending, "test", setup.pool, setup.modifiers(actor), setup.limit, against=opponent)


class PendingOpposedTest(PendingTest, frozen=True, kw_only=True, tag="challenge"):
    """The actor's roll in an opposed test. The opponent rolls next."""

    opponent: Name
    resistance: TestSetup

    def apply_hits(self, table: Referee, hits: int) -> None:
        actor, opponent, setup = table.piece(self.piece), table.piece(self.opponent), self.resistance
        pending = PendingOpposingRoll(piece=opponent.id, challenger=actor.id, hits=hits)
        seen = unless_hidden(actor)
        roll_test(
            table,
            pending,
            "resist",
            setup.pool,
            setup.modifiers(opponent),
            setup.limit,
            HitsNeeded(hits, actor.id),
            seen,
        )


class PendingOpposingRoll(PendingTest, frozen=True, kw_only=True, tag="resistance"):
    """The opponent's roll in an opposed test, against the challenger's `hits`."""

    challenger: Name
    hits: int

    def involved(self) -> Iterable[str]:
        return (self.challenger,)

    def apply_hits(self, table: Referee, hits: int) -> None:
        if self.hits > hits:
            outcome, text = "won", "beats"
        elif self.hits == hits:
            outcome, text = "tied", "ties with"
        else:
            outcome, text = "lost", "loses to"
        table.piece(self.challenger).tell(outcome, text, OPPOSED, table.piece(self.piece))
