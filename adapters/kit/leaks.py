"""Detecting secrets in what a player is shown."""

from msgspec.structs import replace

from rollwright.engine.base.refusal import Refusal
from rollwright.engine.decide.system import System
from rollwright.engine.state.model import TableState
from rollwright.engine.state.visibility import sees, sheet_audience
from rollwright.engine.table import decide
from rollwright.events import catalogue as ev
from rollwright.events.audience import ALL, GM
from rollwright.events.entry import Entry
from rollwright.replays.audit.rules import LoggedDice

_PROBE_INCREASE = 4


def named_secrets(text: str, seat: str, before: TableState, after: TableState) -> list[str]:
    """The ids and names of hidden pieces that appear in `text`. A name that a visible piece shares is ignored."""
    pieces = before.pieces | after.pieces
    unseen = [key for key in pieces if not (sees(before, seat, key) or sees(after, seat, key))]
    shared = [piece.name for key, piece in pieces.items() if key not in unseen]
    own = (pieces[key].name for key in unseen if pieces[key].name != key)
    names = [name for name in own if not any(name in each for each in shared)]
    ids = [key for key in unseen if any(f"{start}{key}{end}" in text for start, end in ('""', ':"', "''"))]
    return ids + [name for name in names if any(name + end in text for end in "\"' ,.;)?")]


def leaked_number(system: System, before: TableState, entry: Entry) -> str | None:
    """Describe a public number that reveals part of a target's closed sheet, or return None.

    Each number on the sheet is changed in turn, and the command is run again with the same dice. If a public target
    number or damage step changes too, it is a leak.
    """
    request, told = entry.events()[0], [event for audience, event in entry.told() if audience == ALL]
    assert isinstance(request, ev.CommandAccepted)
    if any(isinstance(each, ev.Ruled) for each in entry.events()):
        return None
    for key in sorted({each.against for each in told if isinstance(each, ev.CheckResolved) and each.against}):
        if (piece := before.pieces.get(key)) is None or sheet_audience(before, piece) != GM:
            continue
        for field, value in piece.sheet.items():
            if type(value) is not int:
                continue
            other = replace(
                before,
                pieces=before.pieces | {key: replace(piece, sheet=piece.sheet | {field: value + _PROBE_INCREASE})},
            )
            try:
                again = decide(system, other, request, LoggedDice(entry)).told
            except Refusal:
                continue
            for old, new in zip(told, (event for audience, event in again if audience == ALL), strict=False):
                if _number_changed(old, new):
                    return f"{old} gives away {key}'s {field}"
                if old != new:
                    break
    return None


def _number_changed(old: ev.Event, new: ev.Event) -> bool:
    if isinstance(old, ev.CheckResolved) and isinstance(new, ev.CheckResolved):
        return (old.check, old.piece) == (new.check, new.piece) and old.needs != new.needs
    if isinstance(old, ev.DamageStepped) and isinstance(new, ev.DamageStepped):
        return (old.piece, old.step, old.rule) == (new.piece, new.step, new.rule) and old.value != new.value
    return False
