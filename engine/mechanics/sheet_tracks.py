"""Keeping a piece's shape and tracks in line with its sheet."""

from collections.abc import Mapping
from typing import Any

from rollwright.engine.base.core_rules import FOLLOWS_SHEET, STARTING_VALUE
from rollwright.engine.decide.piece import Piece
from rollwright.engine.decide.system import system_of
from rollwright.events.canonical import JsonObject
from rollwright.events.catalogue import Forgotten


def apply_sheet(piece: Piece[Any]) -> None:
    """Set the piece's shape from its sheet, and add any starting tracks that it does not have yet."""
    if shape := piece.sheet.shape():
        piece.facts.set("shape", shape, public=True)
    for track, value in sorted(piece.sheet.starting_tracks().items()):
        if track not in piece.state.tracks:
            piece.set_track(track, system_of(piece.table).by_hand.starting_value(piece, track, value), STARTING_VALUE)


def starting_values(piece: Piece[Any]) -> dict[str, int]:
    hooks = system_of(piece.table).by_hand
    return {track: hooks.starting_value(piece, track, value) for track, value in piece.sheet.starting_tracks().items()}


def follow_sheet(piece: Piece[Any], old_sheet: JsonObject, old_values: Mapping[str, int]) -> None:
    """Bring the tracks in line with an edited sheet. `old_values` are the `starting_values` before the edit."""
    system, values = system_of(piece.table), starting_values(piece)
    gone = old_sheet.get(system.items, {}).keys() - piece.state.sheet.get(system.items, {}).keys()
    for track, now in sorted(piece.tracks.items()):
        old, new = old_values.get(track, 0), values.get(track)
        if new is None and (track in old_values or track.partition(":")[2] in gone):
            piece.set_track(track, 0, FOLLOWS_SHEET)
            piece.table.emit(piece.sheet_audience, Forgotten("track", track, piece.id))
        elif new is not None and new != old:
            value = new if now > old else now + new - old if new > old else min(now, new)
            most = system.by_hand.track_range(piece, track)[1]
            piece.set_track(track, value if most is None else min(value, most), FOLLOWS_SHEET)
    for condition in sorted(piece.conditions):
        if condition.partition(":")[2] in gone:
            piece.lose(condition, FOLLOWS_SHEET)
