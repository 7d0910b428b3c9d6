"""Adding, editing and removing pieces."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from rollwright.engine import combat
from rollwright.engine.core_rules import PROMPT, STARTING_VALUE
from rollwright.engine.exposure import facts_about, show_again
from rollwright.engine.facts import Facts
from rollwright.engine.fields import Length, Name, Text
from rollwright.engine.limits import MAX_PIECES, MAX_SHEET_BYTES
from rollwright.engine.parsing import stored
from rollwright.engine.piece import Piece
from rollwright.engine.prompts import ASK, AUTO, DECLINE, NEVER
from rollwright.engine.referee import Referee
from rollwright.engine.refusal import Code, Refusal, illegal, invalid, unknown
from rollwright.engine.state import PieceState
from rollwright.engine.system import Command
from rollwright.engine.visibility import face_audience
from rollwright.events import catalogue as ev
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject, canonical

Position = Annotated[tuple[Length, ...], Meta(min_length=2, max_length=3)]


class AddPiece(Command, frozen=True, tag="add_piece"):
    """Put a piece on the table. In combat it joins the turn order, unless it is hidden."""

    gm_only = True

    id: Name
    sheet: JsonObject
    name: Text = ""
    owner: Name | None = None
    hidden: bool = False
    open: bool = False
    at: Position | None = None
    reactions: Name | None = None

    def decide(self, table: Referee) -> None:
        if self.id in table.state.pieces:
            raise invalid(f"there is already a piece {self.id!r}", "id")
        if len(table.state.pieces) >= MAX_PIECES:
            raise Refusal(Code.TOO_LARGE, f"a table holds at most {MAX_PIECES} pieces")
        new = PieceState(
            self.id,
            self.name or self.id,
            _owner(table, self.owner),
            self.hidden,
            self.open,
            _at(table, self.at),
        )
        table.emit(face_audience(new), ev.PieceAdded(new.id, new.name, new.owner, new.hidden, new.open, new.at))
        piece = table.piece(self.id)
        table.emit(piece.sheet_audience, ev.SheetSet(self.id, _sheet(table, self.sheet)))
        if self.reactions is not None:
            table.emit(piece.sheet_audience, ev.ReactionsSet(self.id, _reactions(table, self.reactions)))
        _start_tracks(piece)
        combat.join(table, piece)


class EditPiece(Command, frozen=True, tag="edit_piece"):
    """Change a piece, keeping its tracks and conditions. A player may set only their own piece's `reactions`.

    `sheet` is merged in, and a null in it removes that key.
    """

    id: Name
    sheet: JsonObject | UnsetType = UNSET
    name: Text | UnsetType = UNSET
    owner: Name | UnsetType | None = UNSET
    hidden: bool | UnsetType = UNSET
    open: bool | UnsetType = UNSET
    at: Position | UnsetType | None = UNSET
    reactions: Name | UnsetType = UNSET

    def decide(self, table: Referee) -> None:
        piece = table.controlled(self.id)
        if table.seat != GM and self != EditPiece(self.id, reactions=self.reactions):
            raise Refusal(Code.FORBIDDEN, "only the GM may edit more of a piece than its reactions")
        old = piece.state
        new = self._edited(table, old)
        if face_audience(old) != face_audience(new) and table.state.is_held(self.id):
            raise illegal(PROMPT, f"Who sees {piece.name} cannot change until an open choice is made")
        if (old.owner, old.hidden, old.open) != (new.owner, new.hidden, new.open):
            show_again(table, new)
        else:
            _tell_changes(piece, new)
        _start_tracks(piece)
        if old.hidden:
            combat.join(table, piece)

    def _edited(self, table: Referee, old: PieceState) -> PieceState:
        sheet = old.sheet if self.sheet is UNSET else _sheet(table, _merged(old.sheet, self.sheet))
        if sheet["kind"] != old.sheet["kind"]:
            raise invalid("a piece keeps its kind; remove it and add another", "sheet", "kind")
        return replace(
            old,
            sheet=sheet,
            name=old.name if self.name is UNSET else self.name or old.id,
            owner=old.owner if self.owner is UNSET else _owner(table, self.owner),
            hidden=old.hidden if self.hidden is UNSET else self.hidden,
            open=old.open if self.open is UNSET else self.open,
            at=old.at if self.at is UNSET else _at(table, self.at),
            reactions=old.reactions if self.reactions is UNSET else _reactions(table, self.reactions),
        )


class RemovePiece(Command, frozen=True, tag="remove_piece"):
    """Take a piece off the table. Its id is free again."""

    gm_only = True

    id: Name

    def decide(self, table: Referee) -> None:
        piece = table.visible(self.id)
        if table.state.is_held(self.id):
            raise illegal(PROMPT, f"{piece.name} must stay until an open choice is made or cancelled")
        combat.leave(table, self.id)
        for holder, name, _ in facts_about(table.state, self.id):
            Facts(table, holder).clear(name)
        table.emit(piece.face_audience, ev.PieceRemoved(self.id))


def _tell_changes(piece: Piece[Any], new: PieceState) -> None:
    old, emit = piece.state, piece.table.emit
    if new.name != old.name:
        emit(piece.face_audience, ev.PieceRenamed(new.id, new.name))
    if new.at != old.at:
        emit(piece.face_audience, ev.PieceMoved(new.id, new.at))
    if new.sheet != old.sheet:
        emit(piece.sheet_audience, ev.SheetSet(new.id, new.sheet))
    if new.reactions and new.reactions != old.reactions:
        emit(piece.sheet_audience, ev.ReactionsSet(new.id, new.reactions))


def _start_tracks(piece: Piece[Any]) -> None:
    for track, value in sorted(piece.sheet.starting_tracks().items()):
        if track not in piece.state.tracks:
            piece.set_track(track, value, STARTING_VALUE)


def _sheet(table: Referee, typed: JsonObject) -> JsonObject:
    """The sheet with every default written out, so that a later change of default cannot alter it."""
    if len(canonical(typed)) > MAX_SHEET_BYTES:
        raise Refusal(Code.TOO_LARGE, f"a sheet may be at most {MAX_SHEET_BYTES} bytes")
    parsed = table.system.parse_sheet(typed)
    parsed.check()
    sheet: JsonObject = stored(parsed)
    return sheet


def _merged(old: object, new: Any) -> Any:
    """RFC 7396."""
    if not isinstance(new, dict):
        return new
    kept = old if isinstance(old, dict) else {}
    changed = {key: _merged(kept.get(key), value) for key, value in new.items() if value is not None}
    return {key: value for key, value in kept.items() if key not in new} | changed


def _owner(table: Referee, seat: str | None) -> str | None:
    if seat is not None and seat not in table.state.seats:
        raise unknown("seat", seat, table.state.seats, "owner")
    return None if seat == GM else seat


def _at(table: Referee, position: tuple[Length, ...] | None) -> tuple[int, ...] | None:
    if position is None:
        return None
    scale, unit = table.system.scale, table.system.unit
    if any((length * scale).denominator != 1 for length in position):
        raise invalid(f"positions go in steps of {Length(1, scale).stored()} {unit}", "at")
    return tuple(int(length * scale) for length in position)


def _reactions(table: Referee, reactions: str) -> str:
    if reactions not in (known := (ASK, AUTO, NEVER, DECLINE, *table.system.choices)):
        raise unknown("reaction", reactions, known, "reactions")
    return reactions
