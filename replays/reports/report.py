"""A session's report, as one web page that needs no server and runs no script."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from rollwright.engine.base.printable import printable
from rollwright.engine.base.refusal import invalid
from rollwright.engine.decide.system import System
from rollwright.engine.registry import find_system
from rollwright.engine.state.settings import settings_of
from rollwright.events import catalogue as ev
from rollwright.events.chain import Receipt
from rollwright.events.entry import Entry
from rollwright.replays.audit.verify import cut_short, verify
from rollwright.replays.entries import events_of
from rollwright.replays.explain.narrator import Narrator
from rollwright.replays.explain.phrases import display_name
from rollwright.replays.explain.why import why
from rollwright.replays.fold import Folded, fold
from rollwright.replays.record.standing import Standing
from rollwright.replays.record.stats import StatsCollector
from rollwright.replays.reports.fairness import LEVEL, spreads
from rollwright.replays.reports.house_rule_stats import house_rule_stats

_CHARTED = 24


class Harm(NamedTuple):
    """A piece's damage after each entry that changed it."""

    name: str
    points: list[tuple[int, int]]

    @property
    def most(self) -> int:
        return max(value for _, value in self.points)


def report(
    entries: Sequence[Entry], session: int | None = None, receipts: Sequence[Receipt] = (), fault: str = ""
) -> str:
    """The report of one `session`, or of all of them. `fault` says why the log could not be read past these entries."""
    whole = list(fold(entries))
    last, system = whole[-1], find_system(whole[0].after.system)
    steps = [step for step in whole if session in (None, step.after.sessions)]
    if not steps:
        raise invalid(f"there is no session {session}; the last is {last.after.sessions}", "session")
    first, end = steps[0].entry.seq, steps[-1].entry.seq
    calls = [
        (entry.seq, event)
        for entry in entries
        for event in entry.events()
        if isinstance(event, ev.Disputed | ev.Ruled) and (first <= entry.seq <= end or first <= event.seq <= end)
    ]
    standing = Standing(entries)
    parts = [(heading, [why(system, step) for step in group]) for heading, group in groupby(steps, _heading)]
    times = [part.time for step in (steps[0], steps[-1]) for part, _ in step.entry.parts if part.time]
    return str(
        _template().render(
            game=system.title if system else last.after.system,
            state=last.after,
            seat=last.entry.seat,
            session=session,
            first=first,
            end=end,
            times=times,
            fault=fault,
            verdict=cut_short(verify(entries, receipts), fault),
            stats=StatsCollector(whole, session).stats(),
            now={
                seq: Narrator.at(system, whole[seq - 1].before).tell(standing.retold(seq) or [])
                for seq in standing.marks
                if 0 < seq <= len(whole)
            },
            title=settings_of(last.after).session_titles.get(str(session or last.after.sessions), "")
            if session or last.after.sessions == 1
            else "",
            parts=parts,
            calls=calls,
            marks=_marks(entries, standing),
            uses=house_rule_stats(system, steps),
            harms=sorted(_harms(system, steps), key=lambda harm: -harm.most)[:_CHARTED],
            spreads=spreads(steps),
            level=LEVEL,
        )
    )


@cache
def _template() -> Any:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    def shown(value: object) -> object:
        """Escape characters that could reverse the text. HTML escaping comes after this."""
        return value if hasattr(value, "__html__") else printable(str(value))

    loader = PackageLoader("rollwright.replays.reports", "pages")
    pages = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, finalize=shown, trim_blocks=True, lstrip_blocks=True
    )
    return pages.get_template("report.html")


def _heading(step: Folded) -> str:
    """The section that an entry goes in. An entry that ends a round or a fight belongs to it."""
    combat = step.before.combat or step.after.combat
    return f"Session {step.after.sessions}, " + (f"round {combat.round}" if combat else "outside combat")


def _marks(entries: Sequence[Entry], standing: Standing) -> dict[int, dict[str, int]]:
    """For each entry, whether it was disputed and how it stands, each with the entry that did that."""
    marks = {each.seq: {"disputed": entry.seq} for entry in entries for each in events_of(entry, ev.Disputed)}
    for seq, (word, by) in standing.marks.items():
        marks.setdefault(seq, {})[word] = by
    return marks


def _harms(system: System | None, steps: Sequence[Folded]) -> Iterator[Harm]:
    weights, harms = system.harm if system else {"damage": 1}, dict[str, Harm]()
    for step in steps:
        for key, piece in step.after.pieces.items():
            if key not in harms or piece is not step.before.pieces.get(key):
                value = sum(
                    weight * piece.tracks.get(name, name in piece.conditions) for name, weight in weights.items()
                )
                points = harms.setdefault(key, Harm(display_name(key, piece.name), [])).points
                if not points or points[-1][1] != value:
                    points.append((step.entry.seq, value))
    return (harm for harm in harms.values() if harm.most > 0)
