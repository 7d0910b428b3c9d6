"""Running all the checks on a log, and saying what holds, where it first goes wrong, and what could not be checked."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from rollwright.engine.decide.system import System
from rollwright.events import catalogue as ev
from rollwright.events.audience import GM
from rollwright.events.chain import RESTORED_OR_REWRITTEN, BadEntry, Receipt
from rollwright.events.entry import Entry
from rollwright.replays.audit.dice import DiceAudit
from rollwright.replays.audit.rules import RulesAudit
from rollwright.replays.audit.sums import SumsAudit
from rollwright.replays.fold import Folded, fold
from rollwright.replays.history import InMemoryHistory

_ADVICE = f"{RESTORED_OR_REWRITTEN}. After a restore, verify with a receipt from before the backup or after the restore"


class Fault(Struct, frozen=True):
    """The entry at which a check failed. `check` is chain, receipts, dice, sums or rules."""

    seq: int
    check: str
    cause: str


class Verdict(Struct, frozen=True):
    """The result of verifying a log. `seq` and `hash` are those of the last entry whose chain is intact.

    `verdicts` has one word for each check: ok, partly, unchecked or failed. For the rules it can also be differs.
    """

    ok: bool
    seat: str
    seq: int
    hash: str
    first_bad: Fault | None
    checked: dict[str, str]
    unchecked: list[str]
    verdicts: dict[str, str]
    counts: dict[str, int]


class Audit(Protocol):
    """One of the checks. It is given each entry in turn."""

    name: str

    def check(self, step: Folded) -> None:
        """Raise `BadEntry` if this entry is wrong, or if it shows that an earlier one was."""

    def verdict(self) -> str: ...

    def checked(self) -> str: ...

    def unchecked(self) -> Iterator[str]: ...


def verify(
    entries: Iterable[Entry],
    receipts: Iterable[Receipt] = (),
    system: System | None = None,
    again: Callable[[], Iterable[Entry]] | None = None,
) -> Verdict:
    """Check a log, and compare it with any receipts that a client kept.

    `system` is used in place of the installed game. If `again` can read the log from its start, little of it is kept in
    memory.
    """
    history, counts = InMemoryHistory(again), Counter(overrides=0, rulings=0, entered=0, uncut=0)
    due = sorted(set(receipts), reverse=True)
    pinned = due[0].seq if due else 0
    audits: list[Audit] = [DiceAudit(history), SumsAudit(), RulesAudit(history, system)]
    faults: list[Fault] = []
    last: Folded | None = None
    withheld = 0
    try:
        for last in fold(entries):
            withheld += last.entry.withheld
            while due and due[-1].seq == last.entry.seq:
                if due.pop().hash != last.entry.hash:
                    faults.append(
                        Fault(last.entry.seq, "receipts", f"the log up to here is not the receipt's. {_ADVICE}")
                    )
            # A revealed seed can expose an earlier entry, so the other audits go on past a fault.
            for audit in list(audits):
                try:
                    audit.check(last)
                except BadEntry as bad:
                    faults.append(Fault(bad.seq, audit.name, bad.cause))
                    audits.remove(audit)
            counts.update(filter(None, map(_counted, last.entry.events())))
            history.add(last)
    except BadEntry as bad:
        faults.append(Fault(bad.seq, "chain", bad.cause))
    seat, seq, head = (last.entry.seat, last.entry.seq, last.entry.hash) if last else (GM, 0, "")
    if last and not faults and seat not in last.after.seats:
        faults.append(Fault(1, "chain", f"it is marked as the copy of {seat!r}, who has no seat at this table"))
    if due:
        faults.append(
            Fault(seq + 1, "receipts", f"it is missing, though there is a receipt for {due[0].seq}. {_ADVICE}")
        )
    verdicts = {"chain": "ok", "receipts": "ok" if pinned == seq else "partly" if pinned else "unchecked"}
    verdicts |= {"dice": "", "sums": "", "rules": ""} | {audit.name: audit.verdict() for audit in audits}
    if any(fault.check == "chain" for fault in faults):
        verdicts = {name: "partly" if word == "ok" else word for name, word in verdicts.items()}
    verdicts |= {fault.check: "failed" for fault in faults}
    if faults:
        return Verdict(False, seat, seq, head, min(faults, key=lambda fault: fault.seq), {}, [], verdicts, dict(counts))
    checked = {
        "chain": "every entry matches its hash and follows the one before",
        "receipts": f"the log up to entry {pinned} is the one that they were given for" if pinned else "",
    } | {audit.name: audit.checked() for audit in audits}
    unchecked = [*_limits(last, pinned, withheld), *(line for audit in audits for line in audit.unchecked())]
    checked = {name: text for name, text in checked.items() if text}
    return Verdict(True, seat, seq, head, None, checked, unchecked, verdicts, dict(counts))


def cut_short(verdict: Verdict, cause: str) -> Verdict:
    """The verdict on a log whose next entry could not be read, for that `cause`. With no cause, it is unchanged."""
    if not cause:
        return verdict
    verdicts = {name: "partly" if word == "ok" else word for name, word in verdict.verdicts.items()}
    bad = verdict.first_bad or Fault(verdict.seq + 1, "chain", cause.removeprefix(f"entry {verdict.seq + 1}: "))
    return replace(verdict, ok=False, first_bad=bad, checked={}, unchecked=[], verdicts=verdicts | {"chain": "failed"})


def _counted(event: ev.Event) -> str | None:
    if isinstance(event, ev.DiceRolled):
        return event.source if event.draw is None else None if event.draw.cut else "uncut"
    if isinstance(event, ev.Ruled):
        return "rulings" if event.entries else None
    return "overrides" if isinstance(event, ev.RuleOverridden) else None


def _limits(last: Folded | None, pinned: int, withheld: int) -> Iterator[str]:
    if not pinned:
        yield "with no receipt the log is self-consistent only: a host could have rewritten it or cut its tail"
    elif last and pinned < last.entry.seq:
        yield f"entries after the last receipt, which are self-consistent only: {last.entry.seq - pinned}"
    if last and last.after.seeded:
        yield "the log is seeded: a script's author chose its seeds and salts"
    if withheld:
        yield f"parts that this seat may not see, known only by their digests: {withheld}"
