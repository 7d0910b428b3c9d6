"""Checking that each roll came from the seed that its session committed to, and that no roll was dropped."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from rollwright.engine.state.dice import SCHEME, SEED_BYTES, commitment, faces_of, lane_for, may_enter_dice
from rollwright.engine.state.evolve import evolve
from rollwright.engine.state.model import Session, TableState
from rollwright.events import catalogue as ev
from rollwright.events.audience import ALL, GM
from rollwright.events.chain import BadEntry
from rollwright.events.entry import Entry
from rollwright.replays.audit.sender import Sender, find_sender
from rollwright.replays.fold import Folded
from rollwright.replays.history import History

# How many public rolls are kept in memory until their seed is revealed. A session with more is read again.
_HELD = 5_000
_Roll = tuple[int, ev.DiceRolled, ev.Draw]

_UNCHECKED = {
    "open": "open rolls in a session that has not ended, so its seed is not revealed",
    "abandoned": "open rolls in a session that was abandoned with no seed revealed",
    "sealed": "secret rolls, whose seed is sealed",
    "entered": "rolls of physical dice that were typed in",
    "imported": "rolls that were imported from another tabletop, and are unverified",
    "kept": "dice that were kept from a roll which this copy does not hold",
    "uncut": "server rolls with no cut, which the host could have foreseen",
}


class DiceAudit:
    """Checks each roll's lane and cut at once, and its faces when the session reveals its seed."""

    name = "dice"

    def __init__(self, history: History) -> None:
        self._history = history
        self._counts: Counter[str] = Counter()
        self._on_trust: Counter[str] = Counter()
        self._rolled: set[ev.DiceKept] = set()
        self._waiting: list[_Roll] = []
        self._sealed: dict[int, str] = {}

    def check(self, step: Folded) -> None:
        state, entry, sender = step.before, step.entry, find_sender(step)
        entered = {key: iter(faces) for key, faces in request.dice.items()} if (request := entry.request) else None
        recorded = next((each for each in entry.events() if isinstance(each, ev.Recorded)), None)
        for audience, event in entry.told():
            if isinstance(event, ev.SessionStarted):
                if state.session or event.session != state.sessions + 1:
                    raise BadEntry(entry.seq, "it opens a session out of turn")
                if event.scheme != SCHEME:
                    raise BadEntry(entry.seq, f"its dice scheme {event.scheme!r} is not that of this log format")
                self._sealed[event.session] = event.sealed
            elif isinstance(event, ev.SessionEnded):
                self._reveal(step, state.session, event.seed)
            elif isinstance(event, ev.SessionReleased) and event.seed:
                self._unseal(entry.seq, state, event.session, event.seed)
            elif isinstance(event, ev.DiceRolled):
                if fault := next(_faults(state.session, event, audience, entry, sender), None):
                    raise BadEntry(entry.seq, f"its {event.purpose} roll {fault}")
                if event.source == "imported" and not (recorded and event.piece is None):
                    raise BadEntry(entry.seq, f"its {event.purpose} roll is imported, but from no record")
                if event.source == "entered" and not _was_entered(step.before, event, sender, entered):
                    raise BadEntry(entry.seq, f"its {event.purpose} roll was not entered with its command")
                self._count(entry.seq, event)
                if event.draw and sender.seat != GM and not request:
                    self._on_trust[sender.seat] += 1
                if entry.seat != GM:
                    self._rolled.add(ev.DiceKept(event.purpose, event.sides, event.faces, event.piece))
            elif isinstance(event, ev.DiceKept) and entry.seat != GM:
                self._counts["kept"] += event not in self._rolled
            state = evolve(state, event)

    def verdict(self) -> str:
        unproved = any(self._counts[kind] for kind in _UNCHECKED if kind != "uncut")
        return "ok" if not unproved else "partly" if self._counts["proved"] else "unchecked"

    def checked(self) -> str:
        return f"no open roll is missing from its lane; rolls recomputed from a revealed seed: {self._counts['proved']}"

    def unchecked(self) -> Iterator[str]:
        yield from (f"{what}: {self._counts[kind]}" for kind, what in _UNCHECKED.items() if self._counts[kind])
        for seat, count in sorted(self._on_trust.items()):
            yield f"the cuts of {seat}'s rolls, which only that seat's copy can confirm: {count}"

    def _count(self, seq: int, dice: ev.DiceRolled) -> None:
        if dice.draw is None:
            self._counts[dice.source] += 1
            return
        self._counts["uncut"] += not dice.draw.cut
        if dice.draw.seed is ev.Seed.SEALED:
            self._counts["sealed"] += 1
        else:
            self._counts["open"] += 1
            if len(self._waiting) < _HELD:
                self._waiting.append((seq, dice, dice.draw))

    def _reveal(self, step: Folded, session: Session | None, seed: str | None) -> None:
        seq, count = step.entry.seq, self._counts.pop("open", 0)
        held, self._waiting = self._waiting, []
        if session is None:
            raise BadEntry(seq, "it ends a session that is not open")
        if seed is None:
            self._counts["abandoned"] += count
            return
        rolls: Iterable[_Roll] = held
        if count > len(held):
            rolls = islice(_rolls(chain(self._history.steps(held[0][0], seq - 1), [step]), ev.Seed.OPEN), count)
        self._prove(seq, seed, session.open, rolls)

    def _unseal(self, seq: int, state: TableState, session: int, seed: str) -> None:
        """Check a released session's secret rolls. They are read again, because most sessions are never released."""
        ends = (0, *state.session_ends)
        steps = self._history.steps(ends[session - 1] + 1, ends[session])
        self._prove(seq, seed, self._sealed.get(session, ""), _rolls(steps, ev.Seed.SEALED))

    def _prove(self, seq: int, seed: str, committed: str, rolls: Iterable[_Roll]) -> None:
        if commitment(seed) != committed or len(seed) != 2 * SEED_BYTES or seed.strip("0123456789abcdef"):
            raise BadEntry(seq, "it reveals another seed than the session committed to")
        for rolled_in, dice, draw in rolls:
            if dice.faces != faces_of(seed, draw, len(dice.faces), dice.sides):
                raise BadEntry(rolled_in, f"its {dice.purpose} roll is not what the session's seed gives")
            self._counts["proved"] += 1
            self._counts["sealed"] -= draw.seed is ev.Seed.SEALED


def _rolls(steps: Iterable[Folded], seed: ev.Seed) -> Iterator[_Roll]:
    for step in steps:
        for event in step.entry.events():
            if isinstance(event, ev.DiceRolled) and event.draw and event.draw.seed is seed:
                yield step.entry.seq, event, event.draw


def _faults(session: Session | None, dice: ev.DiceRolled, audience: str, entry: Entry, sender: Sender) -> Iterator[str]:
    if not dice.faces or not all(1 <= face <= dice.sides for face in dice.faces):
        yield "shows a face that the die does not have"
    if (dice.source == "server") != (dice.draw is not None):
        yield "does not say where it came from"
    if (draw := dice.draw) is None or session is None:
        return
    if (draw.seed is ev.Seed.OPEN) != (audience == ALL):
        yield "uses the wrong one of the two seeds"
    due = session.next_roll(draw.seed, draw.lane)
    if draw.roll < due or (draw.roll > due and (entry.seat == GM or draw.seed is ev.Seed.OPEN)):
        yield f"is number {draw.roll} in its lane, where {due} was due"
    # Before format 3, all of a sender's secret rolls shared one lane.
    if draw.lane != (lane_for(sender.seat, audience) if entry.header.format >= 3 else sender.seat):
        yield "is not in the lane of the command's sender"
    if draw.cut != (session.cut if sender.seat == GM else sender.cut):
        yield "uses the wrong cut"


def _was_entered(
    state: TableState, dice: ev.DiceRolled, sender: Sender, entered: dict[str, Iterator[int]] | None
) -> bool:
    """`entered` has the command's faces, if the reader may see it. Any that did not fit a die were passed over."""
    fits = entered is None or all(face in entered.get(dice.purpose, ()) for face in dice.faces)
    return fits and may_enter_dice(state, sender.seat)
