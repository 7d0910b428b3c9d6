"""Small questions about one entry: which command it carried out, and who saw it."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from rollwright.engine.base.core_rules import PROPOSAL
from rollwright.events import catalogue as ev
from rollwright.events.audience import ALL, GM, narrowest
from rollwright.events.canonical import JsonObject
from rollwright.events.entry import Entry

E = TypeVar("E")

ANSWERS = ("answer", "cancel_prompt")
NEVER_REWIND = ("create_table", "add_seat", "start_session", "end_session", "release", "dispute")
_NEVER_UNDONE = (ev.TableCreated, ev.SeatAdded, ev.SessionEnded, ev.SessionReleased, ev.Disputed, ev.Noted)


class EntryCommand(NamedTuple):
    """The command that an entry carried out. For a proposal that was agreed, it is the proposed command, sent by the
    GM.
    """

    seat: str
    command: JsonObject

    @property
    def kind(self) -> str:
        return str(self.command["type"])


def events_of(entry: Entry, kind: type[E]) -> list[E]:
    return [event for part, _ in entry.parts for event in part.events if isinstance(event, kind)]


def command_of(entry: Entry) -> EntryCommand | None:
    """None for a ruling or a note, and for an entry that only makes, agrees to or rejects a proposal."""
    if any(isinstance(each, ev.Ruled | ev.Noted) for part, _ in entry.parts for each in part.events):
        return None
    if carried := events_of(entry, ev.ProposalCarried):
        return EntryCommand(GM, carried[0].command)
    if any(each.rule == PROPOSAL.id for each in events_of(entry, ev.TableTold)):
        return None
    request = events_of(entry, ev.CommandAccepted)[0]
    return EntryCommand(request.seat, request.command)


def audience_of(entry: Entry) -> str:
    """The widest audience that saw any part of the entry."""
    audiences = [part.audience for part, _ in entry.parts]
    return ALL if ALL in audiences else narrowest(*set(audiences) - {GM} or [GM])


def is_action(events: Sequence[ev.Event]) -> bool:
    """Whether an entry can be undone or amended, as far as these of its events show. A ruling can only be undone."""
    types = set(map(type, events))
    is_proposal = any(isinstance(each, ev.TableTold) and each.rule == PROPOSAL.id for each in events)
    does_something = bool(types - {ev.CommandAccepted, ev.SessionStarted})
    return does_something and types.isdisjoint(_NEVER_UNDONE) and (ev.ProposalCarried in types or not is_proposal)
