"""Running a command with the GM's authority, as part of another command."""

from typing import Any

from rollwright.engine.base.parsing import stored
from rollwright.engine.decide.groups import decide_for_each
from rollwright.engine.decide.piece import Piece
from rollwright.engine.decide.referee import Referee
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject


def as_the_gm(table: Referee, command: JsonObject) -> list[Piece[Any]]:
    """Run a command, given as JSON, as if the GM had sent it. Returns the pieces that it added or revealed.

    Use it when a player's command must do something that only the GM may, such as adding an army's pieces. Any dice are
    still rolled as the real sender's.
    """
    seat, outer_command, arrived_before = table.seat, table.command, len(table.arrivals)
    table.seat, table.command = GM, table.parse_command(stored(command))
    try:
        decide_for_each(table, table.command)
    finally:
        table.seat, table.command = seat, outer_command
    return table.arrivals[arrived_before:]
