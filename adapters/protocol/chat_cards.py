"""Formatting entries for another tabletop's chat, with the public part separate from the seat's private part."""

from rollwright.engine.decide.system import System
from rollwright.events import catalogue as ev
from rollwright.events.audience import ALL
from rollwright.events.canonical import JsonObject
from rollwright.replays import Folded, Narrator

_ROLLS = (ev.DiceRolled, ev.DiceKept, ev.CheckResolved, ev.RollTotalled)


def card_of(system: System | None, step: Folded, seat: str) -> JsonObject | None:
    """The chat card for an entry, or None if there is nothing to show.

    `own` is set only if the seat sees more than `public`. An entry recorded from Foundry gets no card, because it is
    already in that chat.
    """
    told = step.entry.for_seat(seat).told()
    if any(isinstance(event, ev.Recorded) and event.origin == "foundry" for _, event in told[:3]):
        return None

    def section(events: list[ev.Event]) -> JsonObject | None:
        headline, lines = Narrator.at(system, step.before).summary(events)
        return (
            {"headline": headline, "lines": lines, "rolls": [x for x in events if isinstance(x, _ROLLS)]}
            if lines
            else None
        )

    public, own = section([event for audience, event in told if audience == ALL]), section([event for _, event in told])
    return own and {
        "seq": step.entry.seq,
        "hash": step.entry.hash,
        "public": public,
        "own": None if own == public else own,
    }
