"""Aiming a shot. Its target, range and line of sight are checked here, before any dice are rolled."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rollwright.engine import Length, Name, Names, Rule, illegal, invalid, position, spoken
from rollwright.engine.systems.skirmish.board.geometry import Base, Gap
from rollwright.engine.systems.skirmish.board.layout import (
    DECLARED,
    base_of,
    engaged_with,
    find_enemy,
    levels_at,
    sight_blocker,
    units,
)
from rollwright.engine.systems.skirmish.board.lengths import PER_CM, half_mm, in_cm
from rollwright.engine.systems.skirmish.board.routes import refuse_if_off_table
from rollwright.engine.systems.skirmish.game.conditions import is_out
from rollwright.engine.systems.skirmish.game.defaults import ACTIONS, SIGHT, TEMPLATE
from rollwright.engine.systems.skirmish.game.sheets import Category, Cover, Unit, UnitPiece

DRIFT = Rule(
    "skirmish.drift",
    "Drift",
    "The template's centre must be within the weapon's longest range. It stays there if 2d6 is at least the weapon's "
    "Drift number. Otherwise it drifts 2d6 cm at medium range, or 4d6 cm at long range, in a direction rolled on 2d6.",
)

Covers = Cover | Annotated[dict[Name, Cover], Meta(max_length=200)]


class TapeMeasurements(Struct, frozen=True, omit_defaults=True):
    """What a player declares about a shot after measuring it on a real table."""

    distance: Length | None = None
    cover: Covers | None = None
    height: Length | None = None
    under: Names | None = None
    drifted_onto: Names | None = None

    def __post_init__(self) -> None:
        if self.height:
            half_mm(Length(max(self.height, -self.height)), "height")

    def by_unit(self, shooter: UnitPiece) -> "TapeMeasurements":
        """A copy in which cover declared for a group is listed for each of its units."""
        if not isinstance(covers := self.cover, dict):
            return self
        return replace(
            self, cover={unit.id: covers[name] for name in sorted(covers) for unit in named_units(shooter, [name])}
        )

    def cover_of(self, unit: UnitPiece) -> Cover | None:
        return self.cover.get(unit.id) if isinstance(self.cover, dict) else self.cover

    @property
    def above(self) -> int | None:
        """The shooter's declared height above the target, in half millimetres."""
        return None if self.height is None else int(self.height * PER_CM)


class Aim(Struct, frozen=True):
    """A legal shot that has not been fired yet.

    `centre` is where its template is aimed. It is None if there is no template, or if the player declares who is under
    it.
    """

    weapon: Name
    target: Name | None
    centre: Base | None
    is_long: bool
    gap: Gap
    tape: TapeMeasurements


def take_aim(
    shooter: UnitPiece,
    origin: Base | None,
    name: str,
    target_id: str | None,
    point: Sequence[Length] | None,
    tape: TapeMeasurements,
    medium_only: Rule | None = None,
) -> Aim:
    """Check a shot, and refuse it if it is not legal.

    `origin` is where the unit will shoot from. If a rule limits the shot to medium range, pass it as `medium_only`.
    """
    table, weapon, rule = shooter.table, shooter.sheet.weapon(name), ACTIONS.rule(shooter.table)
    if weapon.category is Category.MELEE:
        raise illegal(rule, f"A melee weapon cannot shoot; strike with the {spoken(name)} instead")
    if weapon.drift is None and (point or tape.under is not None or tape.drifted_onto is not None):
        raise illegal(DRIFT, f"There is no template for the {spoken(name)}; name a target")
    if (target_id is None) == (point is None and (tape.under is None or target_id is not None)):
        raise invalid("give either a target or, for a template, a point or the units `under` it", "target")
    target = find_enemy(shooter, target_id, rule) if target_id else None
    if point and origin is None:
        raise invalid(f"{shooter.name} has no position; say who is `under` the template instead", "point")
    aim_point = base_of(target) if target else _template_centre(shooter, point) if point else None
    if aim_point and weapon.drift is not None:
        aim_point = aim_point._replace(radius=0)
    gap = _gap(shooter, origin, aim_point, tape)
    reach = half_mm(weapon.medium if medium_only else weapon.long)
    if not gap.within(reach):
        limit = medium_only or (rule if weapon.drift is None else DRIFT)
        raise illegal(limit, f"The distance is {gap}, but the range of the {spoken(name)} is {in_cm(reach)}")
    if origin and aim_point and (wall := sight_blocker(table, origin, aim_point)) and tape.distance is None:
        raise illegal(SIGHT.rule(table), f"{wall.name} blocks the line of sight")
    centre = aim_point if weapon.drift is not None and origin and tape.under is None else None
    if centre and origin and centre[:2] == origin[:2]:
        raise illegal(DRIFT, "The template cannot be centred on the shooter; choose another point")
    aimed_at = [*filter(None, [target]), *(under_template(shooter, centre) if centre else ())]
    for unit in [*aimed_at, *named_units(shooter, tape.under or ())] if not ACTIONS(table).shoot_into_melee else ():
        if not unit.hidden and [enemy for enemy in engaged_with(unit) if enemy is not shooter]:
            raise illegal(rule, f"{unit.name} is engaged, and cannot be shot at")
    named_units(shooter, tape.drifted_onto or ())
    tape = tape.by_unit(shooter)
    return Aim(name, target_id, centre, not gap.within(half_mm(weapon.medium)), gap, tape)


def under_template(shooter: UnitPiece, centre: Base) -> list[UnitPiece]:
    """The units whose bases touch a template at `centre`, seen from above. Hidden units are included."""
    radius = half_mm(TEMPLATE(shooter.table).diameter) // 2
    bases = ((unit, base_of(unit)) for unit in units(shooter.table) if not is_out(unit))
    return [unit for unit, base in bases if base and base.gap_to(centre._replace(z=base.z)).within(radius)]


def named_units(shooter: UnitPiece, names: Sequence[str]) -> list[UnitPiece]:
    """The units with these ids or in these groups, except any that are out of combat."""
    found = (shooter.table.find(each, Unit) for each in sorted(shooter.table.named(names)))
    return [unit for unit in found if not is_out(unit)]


def _template_centre(shooter: UnitPiece, point: Sequence[Length]) -> Base:
    """Where a template aimed at `point` lies: on the table, on solid terrain, or level with a unit under it."""
    table = shooter.table
    spot = Base.at(position(table, point, "point") or ())
    refuse_if_off_table(shooter, spot, "The template's centre")
    levels = levels_at(table, spot)
    if len(point) == 2:
        return spot._replace(z=max(levels))
    covered = (base_of(unit) for unit in under_template(shooter, spot) if not unit.hidden)
    if spot.z not in (*levels, *(base.z for base in covered if base)):
        table.refuse_or_override(
            shooter, DECLARED, f"There is nothing to lay the template on at a height of {in_cm(spot.z)}"
        )
    return spot


def _gap(shooter: UnitPiece, origin: Base | None, aim_point: Base | None, tape: TapeMeasurements) -> Gap:
    """The distance of the shot, as declared or else as measured."""
    measurable = origin and (aim_point or tape.under is not None)
    if tape != TapeMeasurements() and measurable:
        shooter.table.refuse_or_override(
            shooter, DECLARED, "Distance, cover, height and templates are measured on the board, so do not declare them"
        )
    if tape.distance is not None:
        return Gap(half_mm(tape.distance, "distance") ** 2, 0)
    if origin is None or aim_point is None:
        raise invalid("there are no positions to measure between; state the distance in cm", "distance")
    return origin.gap_to(aim_point)
