"""Asking a game what it offers, as a client would."""

from collections.abc import Iterator
from fractions import Fraction
from random import Random

from rollwright.engine.base.fields import Length
from rollwright.engine.decide.system import System
from rollwright.engine.state.model import TableState
from rollwright.engine.state.visibility import sees
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject
from rollwright.replays.controls.actions import actions
from rollwright.replays.controls.status import status


def offered_commands(system: System, state: TableState, rng: Random) -> Iterator[tuple[str, JsonObject]]:
    """The commands that are listed as ready for a random piece, with the seat that they are offered to."""
    if not state.pieces:
        return
    piece = rng.choice(list(state.combat.acting if state.combat and state.combat.acting else sorted(state.pieces)))
    seat, at = state.pieces[piece].owner or GM, state.pieces[piece].at or (0, 0)
    target = rng.choice([each for each in sorted(state.pieces) if sees(state, seat, each)])
    spot = [Length(Fraction(each, system.scale) + rng.randint(-4, 4)) for each in at]
    assert status(system, state, seat)["pieces"][piece]["controlled"]
    listed = (
        *actions(system, state, seat, None),
        *actions(system, state, seat, piece),
        *actions(system, state, seat, piece, target),
        *actions(system, state, seat, piece, to=spot),
        *actions(system, state, seat, piece, point=spot),
    )
    yield from ((seat, each.command) for each in listed if not (each.needs or each.refused))
