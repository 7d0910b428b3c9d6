"""Deciding a command in the GM's name, within another."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from rollwright.engine.base.parsing import parse_typed, stored, tagged
from rollwright.engine.decide.groups import decide_for_each
from rollwright.engine.decide.piece import Piece
from rollwright.engine.decide.referee import Referee
from rollwright.engine.decide.system import Command, System, by_tag
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject


def parse_command(system: System, command: JsonObject) -> Command:
    return parse_typed(command, tagged(command, _with_the_cores(*system.commands), "type", "command"))


@lru_cache
def _with_the_cores(*commands: type[Command]) -> Mapping[str, type[Command]]:
    # The core's commands include those that come back here.
    from rollwright.engine.commands import CORE_COMMANDS

    return by_tag((*CORE_COMMANDS, *commands))


def as_the_gm(table: Referee, command: JsonObject) -> list[Piece[Any]]:
    """Decide any command as if the GM had sent it, and give the pieces that it brings in. Its dice are the sender's."""
    seat, outer, earlier = table.seat, table.command, len(table.arrivals)
    table.seat, table.command = GM, parse_command(table.system, stored(command))
    try:
        decide_for_each(table, table.command)
    finally:
        table.seat, table.command = seat, outer
    return table.arrivals[earlier:]
