"""Statistics by character and by player. Each entry counts as the rulings have left it."""

import csv
import io
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rollwright.engine.base.core_rules import BY_HAND, FOLLOWS_SHEET, STARTING_VALUE
from rollwright.engine.decide.system import System
from rollwright.engine.registry import find_system
from rollwright.engine.state.model import TableState
from rollwright.engine.state.odds import Throw
from rollwright.engine.state.settings import seat_name
from rollwright.events import catalogue as ev
from rollwright.events.audience import GM
from rollwright.replays.explain.phrases import display_name
from rollwright.replays.fold import Folded
from rollwright.replays.record.standing import Standing, retold_in

# Chances are summed as whole numbers of this unit, because exact fractions would grow without limit.
_MILLIONTHS = 10**6
_BOOKKEEPING = (BY_HAND.id, FOLLOWS_SHEET.id, STARTING_VALUE.id)
# A spreadsheet runs text that starts with one of these as a formula.
_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


class Figures(Struct, frozen=True):
    """The totals of one piece or seat. The rates are from 0 to 1, and are None if there is nothing to base them on.

    `shots` are attack rolls, in melee too. `luck_spent` is Fate or Edge.
    """

    name: str
    checks: int
    successes: int
    shots: int
    hits: int
    hit_rate: float | None
    expected_hit_rate: float | None
    damage_dealt: int
    damage_taken: int
    luck_spent: int


class CheckRow(NamedTuple):
    """One check, as a row of the CSV. It no longer `counts` if a ruling took it back or replaced it."""

    seq: int
    session: int
    piece: str
    name: str
    seat: str
    check: str
    against: str
    value: int
    score: int
    success: bool
    counts: bool = True


class Stats(Struct, frozen=True):
    """`luck` is the game's name for what `luck_spent` counts."""

    pieces: dict[str, Figures]
    seats: dict[str, Figures]
    luck: str


class _Tally(NamedTuple):
    """What one entry adds to the figures. `counts` is by piece, seat and figure."""

    session: int
    counts: Counter[tuple[str, str, str]]
    rows: list[CheckRow]


class StatsCollector:
    """Goes through a log once, and then gives its `stats` and its `checks`, for one `session` or for all."""

    def __init__(self, steps: Iterable[Folded], session: int | None = None) -> None:
        self._session, self._standing = session, Standing()
        self._system: System | None = None
        self._played: dict[int, _Tally] = {}
        self._retold: dict[int, _Tally] = {}
        self._names: dict[str, str] = {}
        self._attackers: dict[str, str] = {}
        self._undefended: dict[str, ev.CheckResolved] = {}
        self._last = TableState()
        for step in steps:
            self._add(step)

    def stats(self) -> Stats:
        pieces, seats = defaultdict[str, Counter[str]](Counter), defaultdict[str, Counter[str]](Counter)
        for tally in (tally for tally, counts in self._tallies() if counts):
            for (piece, seat, figure), amount in tally.counts.items():
                pieces[piece][figure] += amount
                seats[seat][figure] += amount
        luck = self._system.luck if self._system else ""
        return Stats(
            {key: _figures(self._names.get(key, key), pieces[key]) for key in sorted(pieces)},
            {key: _figures("GM" if key == GM else seat_name(self._last, key), seats[key]) for key in sorted(seats)},
            luck.capitalize(),
        )

    def checks(self) -> list[CheckRow]:
        return [row._replace(counts=counts) for tally, counts in self._tallies() for row in tally.rows]

    def _tallies(self) -> Iterator[tuple[_Tally, bool]]:
        """Each tally, with whether it still counts."""
        for seq, played in self._played.items():
            if self._session in (None, played.session):
                is_replaced = seq in self._retold and self._standing.retold(seq) is not None
                yield played, not (is_replaced or self._standing.is_void(seq))
                yield from [(self._retold[seq], True)] if is_replaced else ()

    def _add(self, step: Folded) -> None:
        before, entry, self._last = step
        self._system, events = self._system or find_system(self._last.system), entry.events()
        self._standing.add(entry)
        is_ruling = ev.Ruled in map(type, events)
        self._played[entry.seq] = self._tally(entry.seq, self._last.sessions, before, [] if is_ruling else events)
        for seq, told in retold_in(events).items():
            if seq in self._played:
                self._retold[seq] = self._tally(seq, self._played[seq].session, before, told)

    def _tally(self, seq: int, session: int, state: TableState, events: Sequence[ev.Event]) -> _Tally:
        system, tally = self._system, _Tally(session, Counter(), [])
        harm, luck = (system.harm, system.luck) if system else ({"damage": 1}, "")
        # A reroll takes back damage that the first roll did. Otherwise, less damage is healing.
        is_reroll = any(isinstance(x, ev.TrackChanged) and x.track == luck and x.after < x.before for x in events)
        is_reroll = is_reroll and ev.CheckResolved in map(type, events)

        def count(piece: str, figure: str, amount: int = 1) -> str:
            known = state.pieces.get(piece) or self._last.pieces.get(piece)
            if known:
                self._names[piece] = display_name(piece, known.name)
            tally.counts[piece, seat := (known and known.owner) or GM, figure] += amount
            return seat

        for index, event in enumerate(events):
            match event:
                case ev.CheckResolved(piece=piece):
                    seat = count(piece, "checks")
                    count(piece, "successes", event.success)
                    name, against = self._names.get(piece, piece), event.against or ""
                    tally.rows.append(
                        CheckRow(
                            seq,
                            session,
                            piece,
                            name,
                            seat,
                            event.check,
                            against,
                            event.value,
                            event.score,
                            event.success,
                        )
                    )
                    for shooter, figure, amount in self._shot(state, events, index, event):
                        count(shooter, figure, amount)
                case ev.OutcomeTold(outcome="hit" | "critical", against=str(target)):
                    self._attackers[target] = event.piece
                    # A blast hits several pieces with one roll.
                    count(
                        event.piece,
                        "hits",
                        not any(key[::2] == (event.piece, "hits") and n for key, n in tally.counts.items()),
                    )
                case ev.TrackChanged() if event.rule in _BOOKKEEPING:
                    pass
                case ev.TrackChanged(piece=piece) if event.track == luck and event.after < event.before:
                    count(piece, "luck_spent", event.before - event.after)
                case ev.TrackChanged(piece=piece) if event.track in harm and (is_reroll or event.after > event.before):
                    count(piece, "damage_taken", event.after - event.before)
                    if piece in self._attackers:
                        count(self._attackers[piece], "damage_dealt", event.after - event.before)
                case ev.ConditionGained(piece=piece) if event.condition in harm:
                    count(piece, "damage_taken")
                    if piece in self._attackers:
                        count(self._attackers[piece], "damage_dealt")
                case ev.CommandAccepted(command={"type": "damage" | "end_turn"}) | ev.TurnStarted():
                    self._attackers.clear()
        return tally

    def _shot(
        self, state: TableState, events: Sequence[ev.Event], index: int, check: ev.CheckResolved
    ) -> Iterator[tuple[str, str, int]]:
        """What a check adds to a piece's shots, and to the hits that were expected of them."""
        if (system := self._system) is None:
            return
        chance: Fraction | None = None
        if check.check in system.attack_checks and _was_rolled(events[:index], check):
            yield check.piece, "shots", 1
            shooter, chance = check.piece, None if system.hit_chance else _chance(system, state, events, index, check)
            self._undefended[check.against or ""] = check
        elif system.hit_chance and (attack := self._undefended.pop(check.piece, None)):
            shooter, chance = attack.piece, system.hit_chance(attack, check)
        if chance is not None:
            yield from ((shooter, "rated", 1), (shooter, "expected", round(_MILLIONTHS * chance)))


def checks_csv(rows: Iterable[CheckRow]) -> str:
    """The checks as CSV. It starts with a byte order mark, without which Excel would not read it as UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([CheckRow._fields, *(map(_cell, row) for row in rows)])
    return "\ufeff" + text.getvalue()


def _cell(value: Any) -> Any:
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS) else value


def _was_rolled(earlier: Sequence[ev.Event], check: ev.CheckResolved) -> bool:
    """Whether its dice were new. Luck can also improve a roll that is kept."""
    return any(isinstance(x, ev.DiceRolled) and (x.purpose, x.piece) == (check.check, check.piece) for x in earlier)


def _chance(
    system: System, state: TableState, events: Sequence[ev.Event], index: int, check: ev.CheckResolved
) -> Fraction | None:
    since = next((at for at in range(index - 1, -1, -1) if isinstance(events[at], ev.CheckResolved)), -1)
    modifiers = [each for each in events[since + 1 : index] if isinstance(each, ev.ModifierApplied)]
    told = next((each for each in events[index + 1 : index + 2] if isinstance(each, ev.NeedsTold)), None)
    conditions = state.pieces[check.piece].conditions if check.piece in state.pieces else {}
    known = replace(check, needs=told.needs) if told else check
    throw = Throw(known, modifiers, (), conditions, (), lambda rule: state.options.get(rule.id, rule.values[0]))
    return odds.chance if system.odds and (odds := system.odds(throw)) else None


def _figures(name: str, counts: Counter[str]) -> Figures:
    shots, rated = counts["shots"], counts["rated"]
    rate = round(min(1, counts["hits"] / shots), 3) if shots else None
    expected = round(counts["expected"] / _MILLIONTHS / rated, 3) if rated else None
    totals = (counts[each] for each in ("damage_dealt", "damage_taken", "luck_spent"))
    return Figures(name, counts["checks"], counts["successes"], shots, counts["hits"], rate, expected, *totals)
