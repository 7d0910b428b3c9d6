"""Success tests and opposed tests. Neither uses up an action."""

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
from rollwright.engine.systems.sr5.character.attributes import InherentLimit, Limit, inherent_limit
from rollwright.engine.systems.sr5.character.penalties import action_modifiers, injury_modifiers, is_running
from rollwright.engine.systems.sr5.character.sheets import Character, CharacterPiece
from rollwright.engine.systems.sr5.character.skills import SKILLS
from rollwright.engine.systems.sr5.character.terms import Attribute
from rollwright.engine.systems.sr5.checks.pools import (
    HitsNeeded,
    PendingTest,
    Pool,
    build_check,
    push_next,
    refuse_if_untrained,
    roll_test,
    unless_hidden,
)
from rollwright.engine.systems.sr5.turns.actions import CharacterAction, refuse_if_down, reset_recoil_outside_combat
from rollwright.engine.systems.sr5.turns.initiative_score import WOUNDS
from rollwright.engine.systems.sr5.weapons.profile import Adjustment, Rating

THRESHOLD = Rule("sr5.threshold", "Success test", "A test succeeds with at least as many hits as its threshold.")
OPPOSED = Rule(
    "sr5.opposed", "Opposed test", "Both characters roll. The one who acts wins only with more hits than the other."
)
CONDITIONS = Rule("sr5.conditions", "Conditions", "The GM can add or remove dice to suit the circumstances.")
BUYING = Rule(
    "sr5.buying-hits",
    "Buying hits",
    "Instead of rolling, take 1 hit for every 4 full dice in the pool. Bought hits never glitch.",
)
RUNNING = Rule("sr5.running", "Running", "A skill test made while running is at -2.")


class TestSetup(Struct, frozen=True):
    """What one side rolls in a test: its pool, its stated modifier and its limit."""

    pool: Pool
    modifier: int
    limit: Limit | None

    @classmethod
    def of(
        cls,
        piece: CharacterPiece,
        skill: str | None,
        attributes: tuple[Attribute, ...],
        specialised: bool,
        modifier: int,
        limit: int | InherentLimit | None,
        side: str = "",
    ) -> "TestSetup":
        """Check a command's fields and fill in the defaults. `side` is "opponent_" for the opponent's fields."""
        # The opponent's sheet may be secret, so no refusal may depend on which skills it has.
        sheet = Character() if side else piece.sheet
        usual = dict.fromkeys(sheet.knowledge_skills, Attribute.LOGIC) | dict.fromkeys(
            sheet.languages, Attribute.INTUITION
        )
        usual |= SKILLS
        if skill:
            refuse_near_misses("skill", [skill], {*usual, *sheet.skills}, f"{side}skill")
        if not side:
            refuse_if_untrained(piece, skill)
        attributes = attributes or ((usual[skill],) if skill and skill in usual else ())
        if not 1 <= len(attributes) <= (1 if skill else 2):
            raise invalid(
                "give a skill with one attribute, or one or two attributes without a skill", f"{side}attribute"
            )
        if limit is None:
            limit = InherentLimit.of(attributes[0]) if skill else InherentLimit.NONE
        most = Limit(limit, "stated limit") if isinstance(limit, int) else inherent_limit(piece, limit)
        return cls(Pool(attributes, skill, specialised), modifier, most)

    def modifiers(self, piece: CharacterPiece) -> Iterator[Modifier]:
        if self.modifier:
            yield Modifier(CONDITIONS, self.modifier)
        yield from injury_modifiers(piece, WOUNDS)
        if self.pool.skill:
            yield from action_modifiers(piece)
            if is_running(piece):
                yield Modifier(RUNNING, -2)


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

    `edge` spends a point to push the limit. `buy` takes 1 hit for every 4 dice instead of rolling.
    """

    checks = ("test",)
    needs_consciousness = False

    threshold: Rating = 1
    buy: bool = False

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        if self.skill:
            refuse_if_down(actor)
        if self.buy and self.edge:
            raise illegal(BUYING, "Edge cannot be spent on bought hits. Leave out either edge or buy")
        setup, pending = self.setup(actor), PendingSuccessTest(piece=actor.id, threshold=self.threshold)
        if not self.buy:
            roll_test(
                table, pending, "test", setup.pool, setup.modifiers(actor), setup.limit, HitsNeeded(self.threshold)
            )
            return
        forget_retake(actor)
        check = build_check(actor, "test", setup.pool, setup.modifiers(actor))
        limit = setup.limit.hits if setup.limit else None
        hits = max(0, check.value) // 4 if limit is None else min(max(0, check.value) // 4, limit)
        check.resolve(hits, hits >= self.threshold, BUYING, self.threshold, limit)
        pending.apply_hits(table, hits)


class PendingSuccessTest(PendingTest, frozen=True, kw_only=True, tag="tested"):
    """A test that passes if it reaches the threshold."""

    threshold: int

    def apply_hits(self, table: Referee, hits: int) -> None:
        outcome, text = ("passed", "passes") if hits >= self.threshold else ("failed", "fails")
        table.piece(self.piece).note(outcome, f"{text} the test", THRESHOLD)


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
