"""Splitting one pool between several attacks or spells. All the parts are rolled before any is applied."""

from collections.abc import Sequence

from msgspec.structs import replace

from rollwright.engine import Name, Referee, Resume, allow_retake, forget_retake
from rollwright.engine.systems.sr5.checks.pools import (
    USE_CLOSE_CALL,
    PendingTest,
    PlannedRoll,
    RollRecord,
    Share,
    change_roll,
    refuse_if_no_use,
    roll_pool,
    roll_test,
    use_push,
)


class PendingSplit(Resume, frozen=True, kw_only=True):
    """The parts of a split pool, saved together so that one point of Edge changes them all."""

    piece: Name
    rolls: tuple[RollRecord, ...] = ()

    def tests(self) -> Sequence[PendingTest]:
        """What the hits of each part do."""
        raise NotImplementedError

    def apply_rolls(self, table: Referee, results: Sequence[tuple[RollRecord, int]]) -> None:
        for test, (rolled, hits) in zip(self.tests(), results, strict=True):
            test.apply_roll(table, hits, rolled.glitch)

    def resume(self, table: Referee, choice: str) -> None:
        refuse_if_no_use(self.rolls, choice)
        worst = max(range(len(self.rolls)), key=lambda index: self.rolls[index].glitch)
        results = []
        for index, rolled in enumerate(self.rolls):
            use = "" if choice == USE_CLOSE_CALL and index != worst else choice
            results.append(change_roll(table, rolled, use, Share(index, len(self.rolls))))
        self.apply_rolls(table, results)


def roll_split(
    table: Referee, pending: PendingSplit, name: str, plans: Sequence[PlannedRoll], early: bool = False
) -> None:
    """Roll the check called `name` once for each plan. With `early`, the pool is divided before its modifiers."""
    if len(plans) == 1:
        roll_test(table, pending.tests()[0], name, *plans[0])
        return
    piece = table.piece(pending.piece)
    pushed = use_push(piece, name)
    results = [
        roll_pool(piece, name, plan, pushed, Share(index, len(plans), early)) for index, plan in enumerate(plans)
    ]
    forget_retake(piece)
    if pushed or piece.track("edge") <= 0:
        pending.apply_rolls(table, results)
        return
    saved = replace(pending, rolls=tuple(rolled for rolled, _ in results))
    involved = [plan.against.id for plan in plans if plan.against]
    allow_retake(piece, saved, involved, lambda: pending.apply_rolls(table, results), key=name)
