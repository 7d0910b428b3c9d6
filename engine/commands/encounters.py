"""Moving a group of pieces together, and saving one as an encounter to use again."""

from collections.abc import Container
from itertools import chain, count, zip_longest
from typing import Any, Literal

from msgspec import Struct

from rollwright.engine.base.core_rules import GROUP
from rollwright.engine.base.fields import Name, Position
from rollwright.engine.base.limits import MAX_DEFINED, MAX_NAME
from rollwright.engine.base.normalize import slug
from rollwright.engine.base.parsing import parse, stored
from rollwright.engine.base.refusal import Code, Refusal, invalid, unknown
from rollwright.engine.commands.pieces import AddPiece, EditPiece
from rollwright.engine.decide.groups import refuse_if_too_many
from rollwright.engine.decide.piece import Piece
from rollwright.engine.decide.referee import Command, Referee
from rollwright.engine.mechanics.positions import position, typed_position
from rollwright.events.audience import GM
from rollwright.events.canonical import JsonObject
from rollwright.events.catalogue import Defined, Forgotten, TableTold

ENCOUNTERS = "encounters"

Place = tuple[int, ...]


class SavedPiece(Struct, frozen=True):
    """A piece in a saved encounter."""

    name: str
    sheet: JsonObject
    open: bool
    at: Place | None


class Encounter(Struct, frozen=True):
    """A saved group of pieces."""

    title: str
    pieces: tuple[SavedPiece, ...]


class MoveGroup(Command, frozen=True, tag="move_group"):
    """Place a whole `group` so that its middle is at `to`. It keeps its formation, and no movement rule is checked."""

    gm_only = True

    group: Name
    to: Position

    def decide(self, table: Referee) -> None:
        members = _members(table, self.group)
        if not any(each.at for each in members):
            raise invalid("no piece in that group is on the board; give them positions first", "group")
        for piece, at in zip(
            members, _moved([each.at for each in members], position(table, self.to, "to")), strict=True
        ):
            if at:
                parse({"id": piece.id, "at": typed_position(table, at)}, EditPiece).decide(table)


class SaveEncounter(Command, frozen=True, tag="save_encounter"):
    """Save the sheets and positions of a `group` as an encounter, under a `name` or else the group's own."""

    gm_only = True
    opens_session = False

    group: Name
    name: Name | None = None

    def decide(self, table: Referee) -> None:
        saved = (SavedPiece(x.name, x.state.sheet, x.state.open, x.at) for x in _members(table, self.group))
        encounter = Encounter(self.name or self.group, tuple(saved))
        table.emit(GM, Defined(ENCOUNTERS, slug(encounter.title), stored(encounter)))
        if len(table.state.defined) > MAX_DEFINED:
            raise Refusal(Code.TOO_LARGE, f"a table may define at most {MAX_DEFINED} sheets, items and encounters")


class PlaceEncounter(Command, frozen=True, tag="place_encounter"):
    """Put fresh pieces on the table from the saved encounter `name`, with its middle `at` a spot or where it was saved.

    They are `hidden` unless you say otherwise, and form a group with the encounter's name.
    """

    gm_only = True

    name: Name
    at: Position | None = None
    hidden: bool | None = None

    def decide(self, table: Referee) -> None:
        encounter = parse(table.state.defined[_key(table, ENCOUNTERS, self.name)], Encounter)
        suffixes = chain([""], (f" ({number})" for number in count(2)))
        title = encounter.title[: MAX_NAME - 10]
        suffix = next(
            each for each in suffixes if not (table.members(title + each) or title + each in table.state.pieces)
        )
        places = _moved([each.at for each in encounter.pieces], position(table, self.at))
        for saved, at in zip(encounter.pieces, places, strict=True):
            added = {
                "id": free_id(saved.name, table.state.pieces),
                "name": saved.name + suffix,
                "sheet": saved.sheet,
                "hidden": table.has_gm if self.hidden is None else self.hidden,
                "open": saved.open,
                "at": at and typed_position(table, at),
                "groups": [title + suffix],
            }
            parse(added, AddPiece).decide(table)


class Forget(Command, frozen=True, tag="forget"):
    """Remove the entry `name` from a `section` of what the table has saved. Pieces that were made from it stay."""

    gm_only = True
    opens_session = False

    section: Literal["roster", "armoury", "encounters"]
    name: Name

    def decide(self, table: Referee) -> None:
        table.emit(GM, Forgotten("defined", _key(table, self.section, self.name)))
        table.emit(GM, TableTold("forgotten", f"{self.name} is no longer in the {self.section}", GROUP.id))


def free_id(name: str, taken: Container[str]) -> str:
    """An id made from a name, which is not among those `taken`."""
    stem = slug(name)[: MAX_NAME - 10] or "piece"
    return next(each for each in chain([stem], (f"{stem}_{number}" for number in count(2))) if each not in taken)


def _key(table: Referee, section: str, name: str) -> str:
    if (key := f"{section}:{slug(name)}") not in table.state.defined:
        known = (each.partition(":")[2] for each in table.state.defined if each.startswith(f"{section}:"))
        raise unknown(f"entry in the {section} called", name, known, "name")
    return key


def _members(table: Referee, group: str) -> list[Piece[Any]]:
    if not (members := table.members(group)):
        raise invalid(f"there is no group {group!r}", "group")
    refuse_if_too_many(members)
    return members


def _moved(places: list[Place | None], middle: Place | None) -> list[Place | None]:
    """The places, all shifted alike so that their middle is the one given."""
    if not (middle and (known := [each for each in places if each])):
        return places
    shift = [middle[axis] - sum(each[axis] for each in known) // len(known) for axis in (0, 1)]
    return [each and tuple(map(sum, zip_longest(each, shift, fillvalue=0))) for each in places]
