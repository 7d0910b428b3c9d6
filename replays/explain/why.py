"""Explaining an entry, or how a track or a condition came to be what it is."""

from collections.abc import Iterable, Iterator
from functools import reduce
from json import dumps

from msgspec import Struct

from rollwright.engine.base.json_values import merged
from rollwright.engine.base.refusal import invalid, unknown
from rollwright.engine.decide.system import System
from rollwright.engine.mechanics.prompts import opened_in
from rollwright.events import catalogue as ev
from rollwright.events.canonical import JsonObject
from rollwright.events.entry import Entry
from rollwright.replays.entries import events_of, is_action
from rollwright.replays.explain.breakdown import (
    Breakdown,
    CheckBreakdown,
    Cited,
    HitBreakdown,
    Thrown,
    cite,
    rules_in_force,
)
from rollwright.replays.explain.narrator import Narrator
from rollwright.replays.fold import Folded
from rollwright.replays.record.standing import Standing


class Why(Struct, frozen=True):
    """The explanation of one entry.

    `story` tells the entry, `since` has the later disputes and rulings about it, and `limits` says what this seat
    cannot see. `action` is the entry whose prompt this one answers, or else `seq`. `amended_command` is the command as
    rulings have left it, and `now` tells the entry as they have left it, if they changed it.
    """

    seq: int
    seat: str | None
    command: JsonObject | None
    story: list[str]
    checks: list[CheckBreakdown]
    hits: list[HitBreakdown]
    dice: list[Thrown]
    rules: list[Cited]
    options: dict[str, ev.OptionValue]
    changed_options: list[str]
    since: list[str]
    limits: list[str]
    action: int = 0
    is_action: bool = False
    amended_command: JsonObject | None = None
    now: list[str] = []
    notes: list[ev.Noted] = []

    def lines(self) -> Iterator[str]:
        asked = (
            f", sent by {self.seat}: {dumps(self.command, ensure_ascii=False, sort_keys=True)}" if self.command else ""
        )
        yield f"Entry {self.seq}{asked}"
        yield from (f"  {line}" for line in self.story)
        for check in self.checks:
            yield ""
            yield from check.lines()
        for hit in self.hits:
            yield from ("", hit.title, *(f"  {step}" for step in hit.steps))
        shown = [
            key for key in self.options if key in self.changed_options or any(key == rule.id for rule in self.rules)
        ]
        options = [f"{key} = {str(self.options[key]).lower()}" for key in shown]
        sections = (
            ("Rules", self.rules),
            ("Options then in force", [*options, "all others at their defaults" if shown else "all at their defaults"]),
            ("Since then", self.since),
            ("As it stands now", self.now),
            ("Notes", [f"{each.seat}: {each.text}" for each in self.notes]),
            ("Not shown", self.limits),
        )
        for heading, items in sections:
            yield from ("", heading, *(f"  {item}" for item in items)) if items else ()


class Cause(Struct, frozen=True):
    """One entry that changed a track or a condition."""

    seq: int
    change: str
    rule: Cited | None


class Origin(Struct, frozen=True):
    """The history of a track or a condition. `value` is the track's number, or whether the piece has the condition."""

    piece: str
    name: str
    value: int | bool
    causes: list[Cause]
    limits: list[str]

    def lines(self) -> Iterator[str]:
        yield f"{self.piece}: {self.name} is {str(self.value).lower()}"
        for each in self.causes:
            yield f"  entry {each.seq}: {each.change}" + (f" ({each.rule.title}, {each.rule.id})" if each.rule else "")
        yield from (f"Not shown: {limit}" for limit in self.limits)


def why(system: System | None, step: Folded, later: Iterable[Entry] = ()) -> Why:
    """Explain an entry. Pass `step` and the `later` entries already filtered for the seat that asks."""
    entry, state, events = step.entry, step.before, step.entry.events()
    # A ruling retells an action under the rules that first decided it.
    rules = next((each.rules for each in events_of(entry, ev.Ruled) if each.rules), entry.rules)
    parts, request = Breakdown(system, state, events, rules), entry.request
    options = {key: parts.option(rule) for key, rule in sorted(parts.rulebook.items()) if rule.values}
    standing, since, limits = Standing(), list[str](), []
    for each in later:
        standing.add(each)
        since += _said_of(entry.seq, each)
    first = next((each for each in events if not isinstance(each, ev.CommandAccepted | ev.SessionStarted)), None)
    command = next((each.command for each in events_of(entry, ev.ProposalCarried)), request and request.command)
    if entry.withheld:
        what = "the rest of this entry" if entry.parts else "this entry"
        limits.append(
            f"{entry.seat} may not see {what}: the sender's command, and any rolls or numbers of closed pieces"
        )
    return Why(
        entry.seq,
        request.seat if request else None,
        request.command if request else None,
        Narrator.at(system, state).lines(entry),
        parts.checks,
        parts.hits,
        parts.dice,
        parts.rules,
        options,
        [key for key, value in options.items() if value != parts.rulebook[key].values[0]],
        since,
        limits,
        opened_in(first.prompt) if isinstance(first, ev.PromptClosed) and first.choice else entry.seq,
        is_action(events),
        reduce(merged, standing.amendments(entry.seq), command) if command else None,
        Narrator.at(system, state).tell(standing.retold(entry.seq) or []),
        [each for each in standing.notes if each.seq == entry.seq],
    )


def _said_of(seq: int, entry: Entry) -> Iterator[str]:
    for event in (event for part, _ in entry.parts for event in part.events):
        reason = f": {event.reason}" if isinstance(event, ev.Disputed | ev.Ruled) and event.reason else ""
        match event:
            case ev.Disputed() if event.seq == seq:
                yield f"{event.seat} disputes it in entry {entry.seq}{reason}"
            case ev.Ruled() if seq in event.entries:
                what = "insert an action before" if event.verdict is ev.Verdict.INSERT else event.verdict
                yield f"the ruling in entry {entry.seq} is to {what} it{reason}"
            case ev.Ruled() if seq in (*event.fell, *event.restored):
                now = "no longer counts" if seq in event.fell else "counts again"
                yield f"it {now} after the ruling in entry {entry.seq}"
            case ev.Ruled() if seq in event.changed:
                yield f"it turns out differently after the ruling in entry {entry.seq}"
            case ev.PromptClosed() if event.choice and opened_in(event.prompt) == seq:
                yield f"it goes on in entry {entry.seq}, with the answer {event.choice}"


def origin(system: System | None, steps: Iterable[Folded], piece: str, name: str, is_track: bool) -> Origin:
    """List the changes to a track or a condition. `steps` must come from the copy of the seat that asks."""
    causes: list[Cause] = []
    step = None
    for step in steps:
        for event in step.entry.events():
            if getattr(event, "piece", None) != piece:
                continue
            causes = [] if isinstance(event, ev.PieceAdded) else causes
            if change := _change(event, name, is_track, bool(causes)):
                rule = getattr(event, "rule", None)
                cited = cite(rules_in_force(system, step.after.rules, step.entry.rules), rule) if rule else None
                causes.append(Cause(step.entry.seq, change, cited))
    pieces = step.view()["pieces"] if step else {}
    if piece not in pieces:
        raise unknown("piece", piece, pieces, "piece")
    if is_track and "sheet" not in pieces[piece]:
        raise invalid(f"you cannot see {pieces[piece]['name']}'s tracks; ask about a condition instead", "track")
    held = pieces[piece]["tracks" if is_track else "conditions"]
    if name not in held and not causes and (is_track or name not in (system.conditions if system else ())):
        raise unknown("track" if is_track else "condition", name, held)
    has_gaps = step is not None and step.entry.withheld and any(each.rule is None for each in causes)
    return Origin(
        piece,
        name,
        held.get(name, 0) if is_track else name in held,
        causes,
        ["what happened while the piece was out of this seat's sight"] if has_gaps else [],
    )


def _change(event: ev.Event, name: str, is_track: bool, known: bool) -> str | None:
    match event:
        case ev.TrackChanged() if is_track and event.track == name:
            return f"{event.before} -> {event.after}"
        case ev.SheetShown() if is_track and name in dict(event.tracks):
            return f"shown at {dict(event.tracks)[name]}"
        case ev.ConditionGained() if not is_track and event.condition == name:
            return "gained" + (f" at level {event.level}" if event.level else "")
        case ev.ConditionLost() if not is_track and event.condition == name:
            return "lost"
        case ev.PieceShown() if not is_track and (known or name in dict(event.conditions)):
            return f"shown {'with' if name in dict(event.conditions) else 'without'} it"
    return None
