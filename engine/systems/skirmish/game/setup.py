"""Before the game: army lists, terrain and deployment."""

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
from rollwright.engine.systems.skirmish.board.layout import base_of, side_of, standing, units
from rollwright.engine.systems.skirmish.board.lengths import exact, in_cm
from rollwright.engine.systems.skirmish.board.routes import place, refuse_unless_free
from rollwright.engine.systems.skirmish.game.defaults import GAME
from rollwright.engine.systems.skirmish.game.sheets import Figure, Unit

IDS_IGNORE_HIDDEN = Change(2, "The ids of a mustered army no longer depend on hidden pieces.")
MUSTER = Rule(
    "skirmish.muster",
    "Ids of an army, our default",
    "The ids of an army begin with its side. A hidden piece that has one of those ids is given another.",
    Origin.DEFAULT,
    changes=(IDS_IGNORE_HIDDEN,),
)

MOST_UNITS = 100


class Recruit(Struct, frozen=True, forbid_unknown_fields=True):
    """A line of an army list. `sheet` may be a name from the roster."""

    id: Name
    sheet: dict[str, Any] | Name
    name: Text = ""
    count: Annotated[int, Meta(ge=1, le=MOST_UNITS)] | None = None

    def ids(self) -> list[str]:
        """Its own id, and those of its copies."""
        return [self.id, *(f"{self.id}{number}" for number in range(1, (self.count or 0) + 1))]


class Muster(Command, frozen=True, tag="muster"):
    """Bring an army to the table as your own: a starter `force`, or a list of `units`. It replaces your last one.

    `side` is your seat's name if left out. The GM may muster for an `owner`.
    """

    force: Word | None = None
    units: Annotated[tuple[Recruit, ...], Meta(max_length=MOST_UNITS)] = ()
    side: Word | None = None
    owner: Name | None = None

    def decide(self, table: Referee) -> None:
        _refuse_in_a_game(table)
        owner = self.owner or table.seat
        side, recruits = self.side or slug(owner), self._recruits(table)
        if table.seat not in (GM, owner):
            raise invalid("only the GM may muster for another", "owner")
        if sum(each.count or 1 for each in recruits) > MOST_UNITS:
            raise invalid(f"an army has at most {MOST_UNITS} units", "units")
        taken = {side_of(unit) for unit in standing(table) if unit.owner != owner}
        if table.seat != GM and side in taken | {slug(seat) for seat in table.players if seat != owner}:
            raise illegal(GAME.rule(table), f"The side {side} is another's")
        if self.units and table.seat != GM and table.has_gm:
            raise illegal(GAME.rule(table), "At a table with a GM, propose your own list, with yourself as its owner")
        army = f"{owner}/{side}" if owner == GM else owner
        for unit in units(table):
            if unit.facts.get("mustered", str) == army and (unit.owner or GM) == owner:
                as_the_gm(table, {"type": "remove_piece", "id": unit.id})
        prefix, points = _free_prefix(table, side), 0
        free_hidden_ids(table, {prefix + key for recruit in recruits for key in recruit.ids()})
        for index, recruit in enumerate(recruits):
            with within("units", index):
                for unit in _enlist(table, recruit, owner, side, prefix):
                    unit.facts.set("mustered", army)
                    points += unit.sheet.points
        # The GM's sheets may be closed, so their points are not announced.
        army_text = "The GM musters an army" if owner == GM else f"{owner} musters an army of {points} points"
        table.tell("mustered", f"{army_text} for the {side} side", GAME.rule(table))

    def _recruits(self, table: Referee) -> tuple[Recruit, ...]:
        if bool(self.force) == bool(self.units):
            raise invalid("give either a starter force or a list of units", "force")
        return self.units or parse_typed(_starter(table, "forces", self.force or "", "force"), tuple[Recruit, ...])


class LayTerrain(Command, frozen=True, tag="lay_terrain"):
    """Set out a starter `layout`."""

    gm_only = True

    layout: Word

    def decide(self, table: Referee) -> None:
        as_the_gm(table, {"type": "load", "pieces": _starter(table, "layouts", self.layout, "layout")})


class Deploy(Action, frozen=True, kw_only=True, tag="deploy"):
    """Before the game, put a unit near your edge of the table. A side's first unit chooses the edge."""

    actor_kind = Unit
    needs_turn = False

    to: Position

    def act(self, table: Referee, actor: Figure) -> None:
        _refuse_in_a_game(table)
        game, rule, spot = GAME(table), GAME.rule(table), place(actor, self.to)
        refuse_unless_free(actor, spot)
        depth, zone = exact(game.depth), exact(game.deployment)
        if min(spot.y, depth - spot.y) + spot.radius > zone:
            table.refuse_or_override(
                actor, rule, f"{actor.name} must deploy within {in_cm(zone)} of the near or the far edge"
            )
        for other in standing(table):
            base = base_of(other) if other is not actor else None
            if base and ((2 * base.y < depth) == (2 * spot.y < depth)) != (side_of(other) == side_of(actor)):
                table.refuse_or_override(actor, rule, f"{other.name} has settled which edge is whose", other)
                break
        actor.move_to(spot.position)


def _free_prefix(table: Referee, side: str) -> str:
    ids = [piece.id for piece in table.pieces() if not (piece.hidden and table.has_fix(IDS_IGNORE_HIDDEN))]
    prefixes = (f"{side}{number if number > 1 else ''}_" for number in count(1))
    return next(each for each in prefixes if not any(key.startswith(each) for key in ids))


def _enlist(table: Referee, recruit: Recruit, owner: str, side: str, prefix: str) -> list[Figure]:
    """Ids begin with the side, so that two players can field the same force."""
    sheet = {"like": recruit.sheet} if isinstance(recruit.sheet, str) else recruit.sheet
    fields = {"id": prefix + recruit.id, "name": recruit.name or f"{side} {recruit.id}", "count": recruit.count}
    command = {"type": "add_piece", "owner": owner, "sheet": sheet | {"kind": "unit", "side": side}}
    return as_the_gm(table, command | fields)


def _starter(table: Referee, section: str, name: str, field: str) -> Any:
    known = table.starter(section)
    if name not in known:
        raise unknown(field, name, known, field)
    return known[name]


def _refuse_in_a_game(table: Referee) -> None:
    if table.in_combat:
        raise illegal(GAME.rule(table), "The game has begun")
