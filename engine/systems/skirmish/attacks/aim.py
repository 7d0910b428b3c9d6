"""Lining up a shot. Every refusal comes here, before any die of the action."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rollwright.engine import Length, Name, Names, Rule, illegal, invalid, position
from rollwright.engine.systems.skirmish.board.geometry import Base, Gap
from rollwright.engine.systems.skirmish.board.layout import (
    DECLARED,
    base_of,
    engaged_with,
    find_enemy,
    in_the_way,
    levels_at,
    units,
)
from rollwright.engine.systems.skirmish.board.lengths import PER_CM, exact, in_cm
from rollwright.engine.systems.skirmish.board.routes import refuse_if_off_table
from rollwright.engine.systems.skirmish.game.conditions import is_out
from rollwright.engine.systems.skirmish.game.defaults import ACTIONS, SIGHT, TEMPLATE
from rollwright.engine.systems.skirmish.game.sheets import Category, Cover, Figure, Unit

DRIFT = Rule(
    "skirmish.drift",
    "Drift",
    "The template's centre must be within the weapon's longest range. It stays there if 2d6 makes the Drift number. "
    "Otherwise 2d6 gives a direction, and it moves 2d6 cm at medium range or 4d6 cm at long.",
)

Covers = Cover | Annotated[dict[Name, Cover], Meta(max_length=200)]


class Tape(Struct, frozen=True, omit_defaults=True):
    """What the player declares of a shot."""

    distance: Length | None = None
    cover: Covers | None = None
    height: Length | None = None
    under: Names | None = None
    drifted_onto: Names | None = None

    def __post_init__(self) -> None:
        if self.height:
            exact(Length(max(self.height, -self.height)), "height")

    def by_unit(self, shooter: Figure) -> "Tape":
        """With each group's cover given to its units."""
        if not isinstance(covers := self.cover, dict):
            return self
        return replace(
            self, cover={unit.id: covers[name] for name in sorted(covers) for unit in named_units(shooter, [name])}
        )

    def cover_of(self, unit: Figure) -> Cover | None:
        return self.cover.get(unit.id) if isinstance(self.cover, dict) else self.cover

    @property
    def above(self) -> int | None:
        return None if self.height is None else int(self.height * PER_CM)


class Aim(Struct, frozen=True):
    """`centre` is where a template is put, unless that is declared."""

    weapon: Name
    target: Name | None
    centre: Base | None
    is_long: bool
    gap: Gap
    tape: Tape


def take_aim(
    shooter: Figure,
    origin: Base | None,
    name: str,
    target_id: str | None,
    point: Sequence[Length] | None,
    tape: Tape,
    medium_only: Rule | None = None,
) -> Aim:
    """`origin` is where it will shoot from, and `medium_only` the rule, if any, that forbids long range."""
    table, weapon, rule = shooter.table, shooter.sheet.weapon(name), ACTIONS.rule(shooter.table)
    if weapon.category is Category.MELEE:
        raise illegal(rule, f"The {name} is a melee weapon; strike with it")
    if weapon.drift is None and (point or tape.under is not None or tape.drifted_onto is not None):
        raise illegal(DRIFT, f"The {name} has no template; name a target")
    if (target_id is None) == (point is None and (tape.under is None or target_id is not None)):
        raise invalid("give either a target or, for a template, a point or the units `under` it", "target")
    target = find_enemy(shooter, target_id, rule) if target_id else None
    if point and origin is None:
        raise invalid(f"{shooter.name} has no position; say who is `under` the template instead", "point")
    mark = base_of(target) if target else _spot(shooter, point) if point else None
    if mark and weapon.drift is not None:
        mark = mark._replace(radius=0)
    gap = _gap(shooter, origin, mark, tape)
    reach = exact(weapon.medium if medium_only else weapon.long)
    if not gap.within(reach):
        limit = medium_only or (rule if weapon.drift is None else DRIFT)
        raise illegal(limit, f"The distance is {gap}, and the {name} reaches {in_cm(reach)}")
    if origin and mark and (wall := in_the_way(table, origin, mark)) and tape.distance is None:
        raise illegal(SIGHT.rule(table), f"{wall.name} blocks the sight")
    centre = mark if weapon.drift is not None and origin and tape.under is None else None
    if centre and origin and centre[:2] == origin[:2]:
        raise illegal(DRIFT, "The template needs a direction, so it cannot be centred on the shooter")
    aimed_at = [*filter(None, [target]), *(under_template(shooter, centre) if centre else ())]
    for unit in [*aimed_at, *named_units(shooter, tape.under or ())] if not ACTIONS(table).shoot_into_melee else ():
        if not unit.hidden and [enemy for enemy in engaged_with(unit) if enemy is not shooter]:
            raise illegal(rule, f"{unit.name} is engaged, and cannot be shot at")
    named_units(shooter, tape.drifted_onto or ())
    tape = tape.by_unit(shooter)
    return Aim(name, target_id, centre, not gap.within(exact(weapon.medium)), gap, tape)


def under_template(shooter: Figure, centre: Base) -> list[Figure]:
    radius = exact(TEMPLATE(shooter.table).diameter) // 2
    bases = ((unit, base_of(unit)) for unit in units(shooter.table) if not is_out(unit))
    return [unit for unit, base in bases if base and base.gap_to(centre._replace(z=base.z)).within(radius)]


def named_units(shooter: Figure, names: Sequence[str]) -> list[Figure]:
    found = (shooter.table.find(each, Unit) for each in sorted(shooter.table.named(names)))
    return [unit for unit in found if not is_out(unit)]


def _spot(shooter: Figure, point: Sequence[Length]) -> Base:
    """On the table, a solid top, or the level of a unit that it covers."""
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


def _gap(shooter: Figure, origin: Base | None, mark: Base | None, tape: Tape) -> Gap:
    measurable = origin and (mark or tape.under is not None)
    if tape != Tape() and measurable:
        shooter.table.refuse_or_override(
            shooter, DECLARED, "The positions settle distance, cover, height and the template"
        )
    if tape.distance is not None:
        return Gap(exact(tape.distance, "distance") ** 2, 0)
    if origin is None or mark is None:
        raise invalid("there are no positions to measure between; state the distance in cm", "distance")
    return origin.gap_to(mark)
