"""Rolling against a threshold, either once or as an extended test."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rollwright.engine import Modifier, Name, Referee, Rule, counted, parse_sum
from rollwright.engine.systems.sr5.checks.dice import Glitch
from rollwright.engine.systems.sr5.checks.pools import HitsNeeded, PendingTest, RollRecord, roll_test
from rollwright.engine.systems.sr5.checks.setups import TestSetup

THRESHOLD = Rule("sr5.threshold", "Success test", "A test succeeds with at least as many hits as its threshold.")
EXTENDED = Rule(
    "sr5.extended",
    "Extended test",
    "Roll once for each interval, with one die fewer each time, and add up the hits until they reach the threshold. "
    "The test fails on a critical glitch, or when the dice or the time run out. The GM may have a glitch cost 1d6 "
    "hits, and the test then fails if none are left.",
)

MAX_INTERVALS = 50
Intervals = Annotated[int, Meta(ge=1, le=MAX_INTERVALS)]


class SuccessTest(Struct, frozen=True, omit_defaults=True):
    """A test that has been declared. It is extended if it has a number of `intervals` to be finished in."""

    piece: Name
    setup: TestSetup
    threshold: int
    intervals: int | None = None
    setbacks: bool = False

    def roll(self, table: Referee) -> None:
        if self.intervals:
            PendingInterval(piece=self.piece, test=self).roll(table)
            return
        setup, pending = self.setup, PendingSuccessTest(piece=self.piece, threshold=self.threshold)
        modifiers = setup.modifiers(table.piece(self.piece))
        roll_test(table, pending, "test", setup.pool, modifiers, setup.limit, HitsNeeded(self.threshold))


class PendingSuccessTest(PendingTest, frozen=True, kw_only=True, tag="tested"):
    """A test that passes if it reaches the threshold."""

    threshold: int

    def apply_hits(self, table: Referee, hits: int) -> None:
        outcome, text = ("passed", "passes") if hits >= self.threshold else ("failed", "fails")
        table.piece(self.piece).note(outcome, f"{text} the test", THRESHOLD)


class PendingInterval(PendingTest, frozen=True, kw_only=True, tag="interval"):
    """One roll of an extended test, after `earlier` rolls that came to `total` hits."""

    read_by = EXTENDED

    test: SuccessTest
    earlier: int = 0
    total: int = 0

    def roll(self, table: Referee) -> None:
        setup, goal = self.test.setup, HitsNeeded(self.test.threshold - self.total)
        tiring = Modifier(EXTENDED, -self.earlier, f"roll {self.earlier + 1}") if self.earlier else None
        roll_test(
            table, self, "test", setup.pool, [*setup.modifiers(table.piece(self.piece)), tiring], setup.limit, goal
        )

    def apply_roll(self, table: Referee, hits: int, glitch: Glitch) -> None:
        """The hits are counted in `follow_up`, so that only the last roll of the test is left for Edge to change."""

    def follow_up(self, table: Referee, hits: int, rolled: RollRecord) -> None:
        piece, test, total, rolls = table.piece(self.piece), self.test, self.total + hits, self.earlier + 1
        glitch = rolled.glitch
        set_back = test.setbacks and glitch is Glitch.GLITCH
        total -= piece.roll_sum("setback", parse_sum("1d6")) if set_back else 0
        progress = f"{max(0, total)} of {counted(test.threshold, 'hit')} after {counted(rolls, 'interval')}"
        if glitch is Glitch.CRITICAL_GLITCH or (set_back and total <= 0):
            piece.note("failed", f"botches the extended test, with {progress}", EXTENDED)
        elif total >= test.threshold:
            piece.note("passed", f"passes the extended test, with {progress}", EXTENDED)
        elif rolls == test.intervals or rolled.terms.value <= 1:
            lacking = "time" if rolls == test.intervals else "dice"
            piece.note("failed", f"runs out of {lacking} for the extended test, with {progress}", EXTENDED)
        else:
            piece.note("progress", f"has {progress}", EXTENDED)
            replace(self, rolled=None, earlier=rolls, total=total).roll(table)
