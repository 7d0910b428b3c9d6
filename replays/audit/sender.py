"""Working out who sent an entry, which fixes the lane and the cut of all its dice.

A player sees only their own commands. For the others, everything in the entry that names its sender must agree.
Otherwise a host could try lanes and cuts until the seed gave the face that it wanted.
"""

from collections.abc import Iterator
from typing import NamedTuple

from rollwright.engine.base.core_rules import NO_GM
from rollwright.engine.state.dice import sender_of
from rollwright.events import catalogue as ev
from rollwright.events.audience import GM
from rollwright.events.chain import BadEntry
from rollwright.replays.entries import events_of
from rollwright.replays.fold import Folded


class Sender(NamedTuple):
    seat: str
    cut: str


def find_sender(step: Folded) -> Sender:
    """Raises `BadEntry` if the entry has dice and contradicts itself. If nothing names a sender, it is the GM."""
    entry = step.entry
    if request := entry.request:
        return Sender(request.seat, request.cut)
    draws = (each.draw for each in events_of(entry, ev.DiceRolled) if each.draw)
    by_lane = (Sender(sender_of(draw.lane), draw.cut) for draw in draws)
    sender = next(by_lane, Sender(next(_named(step), GM), ""))
    if not any(isinstance(each, ev.DiceRolled | ev.DiceKept) for each in entry.events()):
        return sender
    if sender.seat not in step.before.seats:
        raise BadEntry(entry.seq, f"its dice are those of {sender.seat!r}, who has no seat at this table")
    if sender.seat == entry.seat:
        raise BadEntry(entry.seq, f"its dice are those of {sender.seat!r}, but that seat's command is missing")
    if other := next((seat for seat in _named(step) if seat != sender.seat), None):
        raise BadEntry(entry.seq, f"it says that {other!r} sent it, but its dice are those of {sender.seat!r}")
    return sender


def _named(step: Folded) -> Iterator[str]:
    """Each seat that the entry's events give as its sender."""
    previous: ev.Event | None = None
    for event in step.entry.events():
        match event:
            # The rest is decided in the GM's name. With no GM, any player may have been the last to agree.
            case ev.ProposalCarried() if step.before.options.get(NO_GM.id):
                return
            # The rest retells other seats' entries, and a ruling's own dice come before this event.
            case ev.Ruled():
                yield GM
                return
            case ev.ProposalCarried():
                yield GM
            case ev.RollTotalled(seat=str()) if isinstance(previous, ev.DiceKept):
                raise BadEntry(step.entry.seq, "it keeps old faces for a new roll")
            case ev.RollTotalled(seat=str(seat)) | ev.PromptClosed(seat=seat) | ev.Recorded(seat=seat):
                yield seat
        previous = event
