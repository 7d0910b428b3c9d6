"""Entries for another tabletop's chat, where what is public must stand apart from the seat's own share."""

from rollwright.engine.decide.system import System
from rollwright.events import catalogue as ev
from rollwright.events.audience import ALL
from rollwright.events.canonical import JsonObject
from rollwright.replays import Folded, Narrator

_ROLLS = (ev.DiceRolled, ev.DiceKept, ev.CheckResolved, ev.RollTotalled)


def card_of(system: System | None, step: Folded, seat: str) -> JsonObject | None:
    """`own` is there if it tells more than `public`. What came from another tabletop is in its chat already."""
    told = step.entry.for_seat(seat).told()
    if any(isinstance(event, ev.Recorded) and event.origin == "foundry" for _, event in told[:3]):
        return None

    def telling(events: list[ev.Event]) -> JsonObject | None:
        headline, lines = Narrator(system, step.before.pieces, step.before.rules).summary(events)
        return (
            {"headline": headline, "lines": lines, "rolls": [x for x in events if isinstance(x, _ROLLS)]}
            if lines
            else None
        )

    public, own = telling([event for audience, event in told if audience == ALL]), telling([event for _, event in told])
    return own and {
        "seq": step.entry.seq,
        "hash": step.entry.hash,
        "public": public,
        "own": None if own == public else own,
    }
