"""Deciding a command in the GM's name, within another."""

from typing import Any

from rollwright.engine.base.parsing import stored
from rollwright.engine.decide.groups import decide_for_each
from rollwright.engine.decide.piece import Piece
from rollwright.engine.decide.referee import Referee
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject


def as_the_gm(table: Referee, command: JsonObject) -> list[Piece[Any]]:
    """Decide any command as if the GM had sent it, and give the pieces that it brings in. Its dice are the sender's."""
    seat, outer, earlier = table.seat, table.command, len(table.arrivals)
    table.seat, table.command = GM, table.parse_command(stored(command))
    try:
        decide_for_each(table, table.command)
    finally:
        table.seat, table.command = seat, outer
    return table.arrivals[earlier:]
