"""Searching a log by text, piece, rule, session and kind of result."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rollwright.engine.base.fields import Name, Text, Word
from rollwright.engine.base.normalize import slug
from rollwright.engine.decide.system import System
from rollwright.engine.registry import find_system
from rollwright.engine.state.model import TableState
from rollwright.events import catalogue as ev
from rollwright.replays.explain.narrator import Narrator
from rollwright.replays.fold import Folded
from rollwright.replays.record.book import rules_cited
from rollwright.replays.record.standing import Standing, retold_in

_KINDS = {ev.Noted: "note", ev.Ruled: "ruling", ev.Disputed: "dispute", ev.RuleOverridden: "override"}


class Wanted(Struct, frozen=True, forbid_unknown_fields=True):
    """What to look for. An entry must match everything that is given.

    Every word of `text` must be in the entry's lines. A `kind` of result matches by its start, so `jam` finds `jammed`.
    """

    text: Text = ""
    piece: Name | None = None
    rule: Name | None = None
    session: int | None = None
    kind: Word | None = None


class Found(Struct, frozen=True):
    """An entry that matches. `mark` says whether a ruling has made it void, amended or changed it."""

    seq: int
    headline: str
    session: int
    mark: str = ""


def search(steps: Iterable[Folded], wanted: Wanted) -> list[Found]:
    """The entries that match as they were played, or as a ruling has retold them. Each has its current headline."""
    standing, system = Standing(), None
    found, sessions = dict[int, Found](), dict[int, int]()
    now: dict[int, TableState] = {}
    for before, entry, after in steps:
        system, sessions[entry.seq] = system or find_system(after.system), after.sessions
        events = entry.events()
        standing.add(entry)
        for seq, told in (retold_in(events) | {entry.seq: events}).items():
            if seq != entry.seq:
                now[seq] = before
            if wanted.session in (None, sessions.get(seq)) and (headline := _match(system, before, told, wanted)):
                found.setdefault(seq, Found(seq, headline, sessions.get(seq, 0)))
    for seq in found.keys() & standing.marks.keys():
        retold = standing.retold(seq) if seq in now else None
        headline = Narrator.at(system, now[seq]).summary(retold)[0] if retold else found[seq].headline
        found[seq] = replace(found[seq], headline=headline, mark=standing.marks[seq].word)
    return [found[seq] for seq in sorted(found)]


def kinds_in(events: Sequence[ev.Event]) -> Iterator[str]:
    """The kinds of result in an entry: its outcomes and new conditions, and whether its checks succeeded."""
    for event in events:
        if isinstance(event, ev.OutcomeTold | ev.TableTold):
            yield event.outcome
        elif isinstance(event, ev.ConditionGained):
            yield slug(event.condition.partition(":")[0])
        elif isinstance(event, ev.CheckResolved):
            yield "success" if event.success else "failure"
        elif type(event) in _KINDS:
            yield _KINDS[type(event)]


def _match(system: System | None, state: TableState, events: list[ev.Event], wanted: Wanted) -> str:
    """The entry's headline if it matches, and otherwise nothing. Telling it is the slowest test, so it is last."""
    if wanted.piece:
        named = (getattr(each, field, None) or "" for each in events for field in ("piece", "against"))
        if wanted.piece.casefold() not in map(str.casefold, named):
            return ""
    if wanted.rule and wanted.rule.casefold() not in rules_cited(events):
        return ""
    if wanted.kind and not any(kind.startswith(wanted.kind) for kind in kinds_in(events)):
        return ""
    if words := wanted.text.casefold().split():
        text = "\n".join(Narrator.at(system, state).tell(events)).casefold()
        if not all(word in text for word in words):
            return ""
    return Narrator.at(system, state).summary(events)[0]
