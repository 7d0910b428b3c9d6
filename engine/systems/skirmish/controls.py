"""What clients offer a player, and how they show each unit. Nothing here changes the table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from rollwright.engine import (
    GM,
    Area,
    Command,
    Controls,
    Intent,
    Offer,
    Piece,
    PieceStatus,
    Referee,
    Section,
    SheetForms,
    by_name,
    counted,
    in_words,
    position,
    typed_position,
)
from rollwright.engine.systems.skirmish.attacks.aim import under_template
from rollwright.engine.systems.skirmish.attacks.fire import template_radius
from rollwright.engine.systems.skirmish.attacks.shooting import Shoot
from rollwright.engine.systems.skirmish.board.geometry import Base
from rollwright.engine.systems.skirmish.board.layout import base_of, enemies_of, engaged_with, levels_at, units_in_play
from rollwright.engine.systems.skirmish.board.lengths import PER_MM, half_mm
from rollwright.engine.systems.skirmish.display_names import NAMES
from rollwright.engine.systems.skirmish.game.defaults import ACTIONS
from rollwright.engine.systems.skirmish.game.sheets import Category, UnitPiece

ATTACK, MOVE, SET_UP = "Attack", "Move", "Set up"
_COST = "1 action"


class SkirmishControls(Controls):
    field_roles = {
        **Controls.field_roles, "under": "piece", "drifted_onto": "piece", "via": "position", "cover": "measured",
        "height": "measured", "rise": "measured",
    }  # fmt: skip

    def actions(self, piece: Piece[Any], intent: Intent) -> Iterator[Offer]:
        if piece.kind != "unit":
            return
        if intent.to:
            yield from _towards(piece, intent.to)
            return
        yield from _attacks(piece, intent)
        yield from _moves(piece)

    def claims(self, piece: Piece[Any]) -> Iterator[Offer]:
        if piece.kind == "unit" and piece.at:
            yield Offer("I had moved", {"type": "move"}, needs=["to"], icon="move")

    def table_actions(self, table: Referee) -> Iterator[Offer]:
        # It is listed only while a template waits, because it is refused otherwise.
        if not all(each.at for each in units_in_play(table)):
            waits = "The template has drifted. Say who is under it now."
            yield Offer("Nobody", {"type": "land_template"}, ATTACK, icon="blast", banner=waits)
            yield Offer(
                "Choose units",
                {"type": "land_template"},
                ATTACK,
                needs=["under"],
                fields=["cover", "height"],
                choices={"under": by_name(units_in_play(table))},
                icon="blast",
                banner=waits,
            )
        if not table.in_combat:
            forces, layouts = ({field: in_words(table.starter(f"{field}s"))} for field in ("force", "layout"))
            for_whom = ["side", "owner"] if table.seat == GM else []
            yield Offer(
                "Muster an army",
                {"type": "muster"},
                SET_UP,
                "",
                needs=["force"],
                fields=for_whom,
                choices=forces,
                usual=True,
                icon="flag",
            )
            yield Offer(
                "Lay out terrain", {"type": "lay_terrain"}, SET_UP, needs=["layout"], choices=layouts, icon="cover"
            )

    def status(self, piece: Piece[Any]) -> PieceStatus:
        if piece.kind != "unit":
            return PieceStatus("cover")
        table, enemies, move = piece.table, engaged_with(piece), half_mm(piece.sheet.move) // PER_MM
        left = table.facts.get("actions", int)
        return PieceStatus(
            where=[f"in melee with {' and '.join(each.name for each in enemies)}"] if enemies else [],
            left=f"{counted(left, 'action')} for the side" if piece.is_acting and left is not None else "",
            has_acted="actions" in piece.facts,
            paces={"Move": move, "Run": ACTIONS(table).run * move} if table.in_combat else {},
        )

    def table_status(self, table: Referee) -> Sequence[str]:
        if "winner" not in table.facts:
            return ()
        winner = table.facts.get("winner", str)
        return [f"{winner.capitalize()} has won the game" if winner else "The game was a draw"]

    def area(self, table: Referee, command: Command) -> Area | None:
        if (
            not isinstance(command, Shoot)
            or (unit := table.visible(command.actor)).sheet.weapon(command.weapon).drift is None
        ):
            return None
        centre = table.visible(command.target).at if command.target else position(table, command.point, "point")
        named = table.named([*filter(None, [command.target]), *(command.under or ())])
        caught = [each.id for each in under_template(unit, Base.at(centre))] if centre else list(dict.fromkeys(named))
        return Area(centre, template_radius(table), caught)


class SkirmishSheets(SheetForms):
    sections = (
        Section("Profile", ["move", "initiative", "resiliency", "armour", "bulls_eye", "points"], "numbers"),
        Section("Terrain", ["cover", "solid"]),
        Section("Size", ["base", "width", "depth", "height"], "numbers"),
        Section("Weapons", ["weapons"]),
        Section("Allegiance", ["side", "tags"]),
    )
    item_fields = ("category", "power", "medium", "long", "penetration")


def _towards(unit: UnitPiece, to: tuple[int, ...]) -> Iterator[Offer]:
    """What fits a unit that was dropped at `to`. Before the game, it can only be deployed."""
    there = {"to": typed_position(unit.table, to[:2])}
    if not unit.table.in_combat:
        yield Offer("Deploy", {"type": "deploy"} | there, SET_UP, usual=True, icon="flag")
        return
    own, spot = base_of(unit), base_of(unit, to)
    for enemy in enemies_of(unit):
        if spot and (base := base_of(enemy)) and spot.gap_to(base).within(0):
            yield Offer(
                f"Charge {enemy.name}", {"type": "charge", "target": enemy.id}, ATTACK, _COST, usual=True, icon="attack"
            )
    is_near = not (own and spot) or own._replace(radius=0).gap_to(spot._replace(radius=0)).within(
        half_mm(unit.sheet.move)
    )
    warning = "Leaving melee needs a roll to disengage." if engaged_with(unit) else ""
    if is_near:
        yield Offer("Move", {"type": "move"} | there, MOVE, _COST, usual=True, icon="move", warning=warning)
        for name in _guns(unit):
            yield Offer(
                f"{NAMES.item_title(name)}: fire and advance",
                {"type": "shoot", "weapon": name} | there,
                ATTACK,
                _COST,
                needs=["target"],
                fields=["shoot_first"],
                choices={"target": by_name(enemies_of(unit))},
                icon="shoot",
                warning=warning,
            )
    else:
        yield Offer("Run", {"type": "run"} | there, MOVE, _COST, usual=True, icon="run", warning=warning)
    top = max(levels_at(unit.table, spot)) // PER_MM if spot else 0
    if top != (unit.at[2] if unit.at and len(unit.at) > 2 else 0):
        command = {"type": "climb", "to": typed_position(unit.table, (*to[:2], top))}
        yield Offer("Climb", command, MOVE, _COST, icon="move")


def _guns(unit: UnitPiece) -> list[str]:
    """The unit's ranged weapons, with templates last."""
    guns = {name: each for name, each in unit.sheet.weapons.items() if each.category is not Category.MELEE}
    return sorted(guns, key=lambda name: (guns[name].drift is not None, -guns[name].long, name))


def _attacks(unit: UnitPiece, intent: Intent) -> Iterator[Offer]:
    target = intent.target if intent.target and intent.target.kind == "unit" else None
    aim: dict[str, Any] = {"target": target.id} if target else {}
    choices = {} if target else {"target": by_name(enemies_of(unit))}
    by_tape = not (unit.at and (target is None or target.at))
    shots, blows = [], []
    for name in _guns(unit):
        has_template = unit.sheet.weapons[name].drift is not None
        at = {"point": typed_position(unit.table, intent.point)} if intent.point and has_template else aim
        needs = [*([] if at else ["target"]), *(["distance"] if by_tape else [])]
        fields = ["cover", "height", *(["under"] if has_template else [])] if by_tape else []
        shot = Offer(
            f"{NAMES.item_title(name)}: hold position",
            {"type": "shoot", "weapon": name} | at,
            ATTACK,
            _COST,
            needs=needs,
            fields=fields,
            choices=choices,
            usual=True,
            item=name,
            mode="Fire",
            icon="blast" if has_template else "shoot",
        )
        shots.append(shot)
        if by_tape and unit.sheet.weapons[name].category in ACTIONS(unit.table).advance_weapons:
            label, command = f"{NAMES.item_title(name)}: fire and advance", shot.command | {"advance": True}
            shots.append(replace(shot, label=label, command=command, mode="Fire and advance", usual=False))
    for name in sorted(unit.sheet.weapons.keys() - set(_guns(unit))):
        kind = "strike" if (target in engaged_with(unit) if target else engaged_with(unit)) else "charge"
        needs = [*([] if aim else ["target"]), *(["distance"] if by_tape and kind == "charge" else [])]
        blows.append(
            Offer(
                f"{NAMES.item_title(name)}: {kind}",
                {"type": kind, "weapon": name} | aim,
                ATTACK,
                _COST,
                needs=needs,
                choices=choices,
                usual=True,
                item=name,
                mode=kind.capitalize(),
                icon="attack",
            )
        )
    yield from [*blows, *shots] if engaged_with(unit) else [*shots, *blows]


def _moves(unit: UnitPiece) -> Iterator[Offer]:
    if not unit.table.in_combat:
        yield Offer("Deploy", {"type": "deploy"}, SET_UP, needs=["to"], icon="flag")
    needs, fields = (["to"], []) if unit.at else ([], ["distance"])
    for kind in ("move", "run", *(["disengage"] if engaged_with(unit) else [])):
        icon = "run" if kind == "run" else "move"
        yield Offer(
            kind.capitalize(), {"type": kind}, MOVE, _COST, needs=needs, fields=fields, usual=not unit.at, icon=icon
        )
    yield Offer("Climb", {"type": "climb"}, MOVE, _COST, needs=["to" if unit.at else "height"], icon="move")
    guns = {name: NAMES.item_title(name) for name in _guns(unit)}
    yield Offer(
        "Mend",
        {"type": "mend"},
        cost=_COST,
        fields=["weapon", "target"],
        choices={"weapon": guns},
        usual=bool(unit.conditions.keys() - {"tired"}),
        icon="heal",
    )
