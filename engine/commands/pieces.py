"""Adding, editing and removing pieces."""

from itertools import count, islice, repeat
from typing import Annotated, Any

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from rollwright.engine.base.core_rules import COPY_WARNING, HIDDEN, NO_GM, PROMPT
from rollwright.engine.base.fields import Name, Position, Text, Word
from rollwright.engine.base.limits import MAX_COPIES, MAX_NAME, MAX_PIECES
from rollwright.engine.base.refusal import Code, Refusal, illegal, invalid, unknown, within
from rollwright.engine.commands.seats import LENT_BY
from rollwright.engine.decide.piece import COPIES, GROUPS, Piece
from rollwright.engine.decide.referee import Command, Referee
from rollwright.engine.decide.system import system_of
from rollwright.engine.mechanics.catalogue import Catalogue
from rollwright.engine.mechanics.positions import free_spots, position
from rollwright.engine.mechanics.prompts import ASK, AUTO, DECLINE, NEVER
from rollwright.engine.mechanics.reveal import show_again, take_off
from rollwright.engine.mechanics.sheet_tracks import apply_sheet, follow_sheet, starting_values
from rollwright.engine.mechanics.warnings import WARNING, warn_of_unapplied
from rollwright.engine.state.model import PieceState
from rollwright.engine.state.visibility import visible_to
from rollwright.events import catalogue as ev
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject

Groups = Annotated[tuple[Name, ...], Meta(max_length=20)]

_SKIPPED_NUMBERS = (
    "Warning: the numbers of the new copies of {} skip those of hidden ones, so players can tell that there are more. "
    "Give hidden copies an id of their own"
)


class AddPiece(Command, frozen=True, tag="add_piece"):
    """Put a piece on the table. During a combat it joins the turn order, unless it is hidden.

    `sheet` is a full sheet or a name from the roster. `owner` is the player who controls it, and `open` lets players
    see the sheet of a GM's piece. `count` adds that many numbered copies, and `id` then names the whole group. `groups`
    puts it in other groups, so that the GM can command several pieces at once. With `spread`, each
    piece takes the nearest free spot to `at`.
    """

    gm_only = True

    id: Name
    sheet: JsonObject | Name
    name: Text = ""
    owner: Name | None = None
    hidden: bool = False
    open: bool = False
    at: Position | None = None
    reactions: Word | None = None
    count: Annotated[int, Meta(ge=1, le=MAX_COPIES)] | None = None
    groups: Groups = ()
    spread: bool = False

    def decide(self, table: Referee) -> None:
        pieces, name = table.state.pieces, self.name or self.id
        _check_hiding(table, self.hidden)
        if self.id in pieces:
            raise invalid(f"there is already a piece {self.id!r}; choose another id", "id")
        if self.count and len(self.id) > MAX_NAME - 4:
            raise invalid("the id is too long to add a copy's number to; shorten it", "id")
        if len(pieces) + (self.count or 1) > MAX_PIECES:
            raise Refusal(Code.TOO_LARGE, f"a table holds at most {MAX_PIECES} pieces; remove some first")
        with within("sheet"):
            sheet = Catalogue(table).sheet(self.sheet)
        at = position(table, self.at)
        spots = (
            free_spots(table, at, system_of(table).parse_sheet(sheet), self.hidden)
            if at and self.spread
            else repeat(at)
        )
        if self.count is None:
            self._add(table, self.id, name, sheet, next(spots))
            warn_of_unapplied(table.piece(self.id))
            return
        numbers = list(islice((each for each in count(1) if f"{self.id}{each}" not in pieces), self.count))
        for number in numbers:
            self._add(table, f"{self.id}{number}", f"{name} {number}", sheet, next(spots))
        warn_of_unapplied(table.piece(f"{self.id}{numbers[0]}"))
        skipped = filter(None, (pieces.get(f"{self.id}{number}") for number in range(1, numbers[-1])))
        if not self.hidden and any(each.hidden for each in skipped) and table.has_fix(COPY_WARNING):
            table.emit(GM, ev.TableTold(WARNING, _SKIPPED_NUMBERS.format(name), HIDDEN.id))

    def _add(self, table: Referee, key: str, name: str, sheet: JsonObject, at: tuple[int, ...] | None) -> None:
        new = PieceState(key, name, _checked_owner(table, self.owner), self.hidden, self.open, at)
        table.emit(visible_to(new), ev.PieceAdded(key, name, new.owner, new.hidden, new.open, new.at))
        piece = table.piece(key)
        table.emit(piece.sheet_audience, ev.SheetSet(key, sheet))
        if self.reactions is not None:
            table.emit(piece.sheet_audience, ev.ReactionsSet(key, _checked_reactions(table, self.reactions)))
        if self.count:
            piece.facts.set(COPIES, [self.id], public=True)
        if self.groups:
            piece.facts.set(GROUPS, self.groups)
        apply_sheet(piece)
        table.arrivals.append(piece)


class EditPiece(Command, frozen=True, tag="edit_piece"):
    """Change a piece. It keeps its conditions, and its tracks too unless you set `follow_tracks`.

    In `sheet`, give only the fields to change; a null removes a field. A player can change only the `reactions` of
    their own piece, which say how it answers prompts: `ask`, `auto`, `never` or a particular choice.
    """

    subject = "id"

    id: Name
    sheet: JsonObject | Name | UnsetType = UNSET
    name: Text | UnsetType = UNSET
    owner: Name | UnsetType | None = UNSET
    hidden: bool | UnsetType = UNSET
    open: bool | UnsetType = UNSET
    at: Position | UnsetType | None = UNSET
    reactions: Word | UnsetType = UNSET
    groups: Groups | UnsetType = UNSET
    follow_tracks: bool = False

    def is_for_gm(self) -> bool:
        return self != EditPiece(self.id, reactions=self.reactions)

    def decide(self, table: Referee) -> None:
        _check_hiding(table, self.hidden is True)
        piece = table.controlled(self.id)
        if table.seat != GM and self.is_for_gm():
            raise Refusal(Code.FORBIDDEN, "only the GM may edit a piece; you can change only its reactions")
        old = piece.state
        new = self._edited(table, old)
        old_values = starting_values(piece) if self.follow_tracks else None
        if visible_to(old) != visible_to(new) and table.state.is_held(self.id):
            raise illegal(PROMPT, f"Answer or cancel the open prompt before changing who can see {piece.name}")
        if (old.owner, old.hidden, old.open) != (new.owner, new.hidden, new.open):
            show_again(table, new)
        else:
            _emit_changes(piece, new)
        if self.groups is not UNSET:
            piece.facts.set(GROUPS, self.groups)
        if new.owner != old.owner:
            piece.facts.clear(LENT_BY)
        if new.sheet != old.sheet:
            if old_values is not None:
                follow_sheet(piece, old.sheet, old_values)
            apply_sheet(piece)
            warn_of_unapplied(piece, old.sheet)
            system_of(table).by_hand.changed(piece, None)
        if new.at != old.at:
            system_of(table).by_hand.placed(piece)
        if old.hidden:
            table.arrivals.append(piece)

    def _edited(self, table: Referee, old: PieceState) -> PieceState:
        with within("sheet"):
            sheet = old.sheet if self.sheet is UNSET else Catalogue(table).sheet(self.sheet, old.sheet)
        if sheet["kind"] != old.sheet["kind"]:
            raise invalid("a piece's kind cannot be changed; remove it and add another", "sheet", "kind")
        return replace(
            old,
            sheet=sheet,
            name=old.name if self.name is UNSET else self.name or old.id,
            owner=old.owner if self.owner is UNSET else _checked_owner(table, self.owner),
            hidden=old.hidden if self.hidden is UNSET else self.hidden,
            open=old.open if self.open is UNSET else self.open,
            at=old.at if self.at is UNSET else position(table, self.at),
            reactions=old.reactions if self.reactions is UNSET else _checked_reactions(table, self.reactions),
        )


class RemovePiece(Command, frozen=True, tag="remove_piece"):
    """Take a piece off the table. Its id can then be used again."""

    gm_only = True
    subject = "id"

    id: Name

    def decide(self, table: Referee) -> None:
        piece = table.visible(self.id)
        if table.state.is_held(self.id):
            raise illegal(PROMPT, f"Answer or cancel the open prompt before removing {piece.name}")
        system_of(table).by_hand.removing(piece)
        take_off(piece)


def _emit_changes(piece: Piece[Any], new: PieceState) -> None:
    old, emit = piece.state, piece.table.emit
    if new.name != old.name:
        emit(piece.visible_to, ev.PieceRenamed(new.id, new.name))
    piece.move_to(new.at)
    if new.sheet != old.sheet:
        emit(piece.sheet_audience, ev.SheetSet(new.id, new.sheet))
    if new.reactions and new.reactions != old.reactions:
        emit(piece.sheet_audience, ev.ReactionsSet(new.id, new.reactions))


def _checked_owner(table: Referee, seat: str | None) -> str | None:
    if seat is not None and seat not in table.state.seats:
        raise unknown("seat", seat, table.state.seats, "owner")
    return None if seat == GM else seat


def _checked_reactions(table: Referee, reactions: str) -> str:
    if reactions not in (known := (ASK, AUTO, NEVER, DECLINE, *system_of(table).choices)):
        raise unknown("reaction", reactions, known, "reactions")
    return reactions


def _check_hiding(table: Referee, hidden: bool) -> None:
    if hidden and not table.has_gm:
        raise illegal(NO_GM, "Pieces cannot be hidden at a table with no GM")
