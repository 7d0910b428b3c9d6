"""Setting up a game: mustering armies, laying terrain and deploying."""

from itertools import count
from typing import Annotated, Any

from msgspec import Meta, Struct

from rollwright.engine import (
    GM,
    Action,
    Change,
    Command,
    Name,
    Origin,
    Position,
    Referee,
    Rule,
    Text,
    Word,
    as_the_gm,
    free_hidden_ids,
    illegal,
    invalid,
    parse_typed,
    slug,
    unknown,
    within,
)
from rollwright.engine.systems.skirmish.board.layout import base_of, side_of, units, units_in_play
from rollwright.engine.systems.skirmish.board.lengths import half_mm, in_cm
from rollwright.engine.systems.skirmish.board.routes import base_at, refuse_if_occupied
from rollwright.engine.systems.skirmish.game.defaults import GAME
from rollwright.engine.systems.skirmish.game.sheets import Unit, UnitPiece

IDS_IGNORE_HIDDEN = Change(2, "The ids of a mustered army no longer depend on hidden pieces.")
MUSTER = Rule(
    "skirmish.muster",
    "Ids of an army, our default",
    "The ids of an army's units begin with its side. If a hidden piece has one of those ids, it gets a new id.",
    Origin.DEFAULT,
    changes=(IDS_IGNORE_HIDDEN,),
)

MAX_UNITS = 100


class ArmyListEntry(Struct, frozen=True, forbid_unknown_fields=True):
    """One entry of an army list. `sheet` is a sheet or a name from the roster, and `count` makes numbered copies."""

    id: Name
    sheet: dict[str, Any] | Name
    name: Text = ""
    count: Annotated[int, Meta(ge=1, le=MAX_UNITS)] | None = None

    def ids(self) -> list[str]:
        """The entry's id, and the ids of its numbered copies."""
        return [self.id, *(f"{self.id}{number}" for number in range(1, (self.count or 0) + 1))]


class Muster(Command, frozen=True, tag="muster"):
    """Bring your army to the table: either a starter `force` or your own list of `units`.

    This replaces the army that you mustered before. `side` defaults to your seat's name. The GM can muster for a player
    by giving an `owner`.
    """

    force: Word | None = None
    units: Annotated[tuple[ArmyListEntry, ...], Meta(max_length=MAX_UNITS)] = ()
    side: Word | None = None
    owner: Name | None = None

    def decide(self, table: Referee) -> None:
        _refuse_in_a_game(table)
        owner = self.owner or table.seat
        side, entries = self.side or slug(owner), self._army_list(table)
        if table.seat not in (GM, owner):
            raise invalid("only the GM may muster for someone else", "owner")
        if sum(each.count or 1 for each in entries) > MAX_UNITS:
            raise invalid(f"an army has at most {MAX_UNITS} units", "units")
        taken = {side_of(unit) for unit in units_in_play(table) if unit.owner != owner}
        if table.seat != GM and side in taken | {slug(seat) for seat in table.players if seat != owner}:
            raise illegal(GAME.rule(table), f"The side {side} belongs to someone else; choose another")
        if self.units and table.seat != GM and table.has_gm:
            raise illegal(
                GAME.rule(table), "The GM must approve your own army list; propose it, with yourself as its owner"
            )
        army = f"{owner}/{side}" if owner == GM else owner
        for unit in units(table):
            if unit.facts.get("mustered", str) == army and (unit.owner or GM) == owner:
                as_the_gm(table, {"type": "remove_piece", "id": unit.id})
        prefix, points = _free_prefix(table, side), 0
        free_hidden_ids(table, {prefix + key for entry in entries for key in entry.ids()})
        for index, entry in enumerate(entries):
            with within("units", index):
                for unit in _add_units(table, entry, owner, side, prefix):
                    unit.facts.set("mustered", army)
                    points += unit.sheet.points
        # The GM's sheets may be closed, so their points are not announced.
        army_text = "The GM musters an army" if owner == GM else f"{owner} musters an army of {points} points"
        table.tell("mustered", f"{army_text} for the {side} side", GAME.rule(table))

    def _army_list(self, table: Referee) -> tuple[ArmyListEntry, ...]:
        if bool(self.force) == bool(self.units):
            raise invalid("give either a starter force or a list of units", "force")
        return self.units or parse_typed(
            _starter(table, "forces", self.force or "", "force"), tuple[ArmyListEntry, ...]
        )


class LayTerrain(Command, frozen=True, tag="lay_terrain"):
    """Put a starter `layout` of terrain on the table."""

    gm_only = True

    layout: Word

    def decide(self, table: Referee) -> None:
        as_the_gm(table, {"type": "load", "pieces": _starter(table, "layouts", self.layout, "layout")})


class Deploy(Action, frozen=True, kw_only=True, tag="deploy"):
    """Before the game, place a unit near your edge of the table. The first unit deployed decides the edges."""

    actor_kind = Unit
    needs_turn = False

    to: Position

    def act(self, table: Referee, actor: UnitPiece) -> None:
        _refuse_in_a_game(table)
        game, rule, spot = GAME(table), GAME.rule(table), base_at(actor, self.to)
        refuse_if_occupied(actor, spot)
        depth, zone = half_mm(game.depth), half_mm(game.deployment)
        if min(spot.y, depth - spot.y) + spot.radius > zone:
            table.refuse_or_override(
                actor, rule, f"{actor.name} must deploy within {in_cm(zone)} of the near or the far edge"
            )
        for other in units_in_play(table):
            base = base_of(other) if other is not actor else None
            if base and ((2 * base.y < depth) == (2 * spot.y < depth)) != (side_of(other) == side_of(actor)):
                table.refuse_or_override(
                    actor, rule, f"{other.name}'s position means that this side must use the other edge", other
                )
                break
        actor.move_to(spot.position)


def _free_prefix(table: Referee, side: str) -> str:
    """A prefix that no piece's id has yet: `red_`, or else `red2_`, and so on."""
    ids = [piece.id for piece in table.pieces() if not (piece.hidden and table.has_fix(IDS_IGNORE_HIDDEN))]
    prefixes = (f"{side}{number if number > 1 else ''}_" for number in count(1))
    return next(each for each in prefixes if not any(key.startswith(each) for key in ids))


def _add_units(table: Referee, entry: ArmyListEntry, owner: str, side: str, prefix: str) -> list[UnitPiece]:
    """Add the units of one entry. Their ids begin with the side, so that two players can field the same force."""
    sheet = {"like": entry.sheet} if isinstance(entry.sheet, str) else entry.sheet
    fields = {"id": prefix + entry.id, "name": entry.name or f"{side} {entry.id}", "count": entry.count}
    command = {"type": "add_piece", "owner": owner, "sheet": sheet | {"kind": "unit", "side": side}}
    return as_the_gm(table, command | fields)


def _starter(table: Referee, section: str, name: str, field: str) -> Any:
    known = table.starter(section)
    if name not in known:
        raise unknown(field, name, known, field)
    return known[name]


def _refuse_in_a_game(table: Referee) -> None:
    if table.in_combat:
        raise illegal(GAME.rule(table), "The game has begun, so it is too late to muster or deploy")
