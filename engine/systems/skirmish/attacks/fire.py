"""Resolving a shot that has been aimed, including templates and their drift."""

from collections.abc import Sequence
from fractions import Fraction

from rollwright.engine import Check, Modifier, Referee, Situation, illegal
from rollwright.engine.systems.skirmish.attacks.aim import DRIFT, Aim, named_units, under_template
from rollwright.engine.systems.skirmish.attacks.dice import roll_check
from rollwright.engine.systems.skirmish.attacks.hits import resolve_attack
from rollwright.engine.systems.skirmish.board.cover import cover_modifiers
from rollwright.engine.systems.skirmish.board.geometry import FIXED_POINT, Base
from rollwright.engine.systems.skirmish.board.layout import DECLARED, MEASUREMENT, base_of, side_of
from rollwright.engine.systems.skirmish.board.lengths import PER_CM, PER_MM, half_mm, in_cm
from rollwright.engine.systems.skirmish.game.defaults import POWER_ROLL, TEMPLATE
from rollwright.engine.systems.skirmish.game.sheets import UnitPiece

SHOT_CHECKS = ("power", "damage", "drift")

PENDING_TEMPLATE = "template_adrift"


def fire(shooter: UnitPiece, aim: Aim) -> None:
    """Shoot at the target, or roll for drift and land the template."""
    table, drift = shooter.table, shooter.sheet.weapon(aim.weapon).drift
    target = table.piece(aim.target) if aim.target else None
    outcome, verb, rule = ("measured", "measures", MEASUREMENT)
    if aim.tape.distance is not None:
        outcome, verb, rule = ("declared", "declares", DECLARED)
    shooter.tell(outcome, f"{verb} {aim.gap} to{'' if target else ' the template'}", rule, target)
    if drift is None:
        assert target is not None
        _shoot_at(shooter, target, aim)
        return
    score = roll_check(Check("drift", shooter, 0, "base", situation=_situation(shooter, aim)), drift, DRIFT)
    centre, named = aim.centre, aim.tape.under if aim.tape.under is not None else [aim.target or ""]
    if score < drift:
        degrees = TEMPLATE(table).directions[sum(shooter.roll("direction", 2, 6)) - 2]
        length = PER_CM * sum(shooter.roll("distance", 4 if aim.is_long else 2, 6))
        direction = f"{degrees} degrees clockwise ({TEMPLATE.rule(table).title})"
        shooter.tell("drifted", f"sees the template drift {in_cm(length)}, {direction}", TEMPLATE.rule(table))
        if centre and (origin := base_of(shooter)):
            centre = centre.drifted(origin, degrees, length)
        elif aim.tape.drifted_onto is None:
            table.facts.set(PENDING_TEMPLATE, (shooter.id, aim), about=shooter.id)
            shooter.tell("waiting", "must say who is under the template now", DECLARED)
            return
        named = aim.tape.drifted_onto or ()
    land(shooter, aim, centre, named)


def land(shooter: UnitPiece, aim: Aim, centre: Base | None, named: Sequence[str]) -> None:
    """Attack each unit under the template. They are measured from `centre`, or if that is None, listed in `named`."""
    table = shooter.table
    caught = under_template(shooter, centre) if centre else named_units(shooter, named)
    where = f"at {in_cm(centre.x)}, {in_cm(centre.y)}" if centre else "where declared"
    size = f"{TEMPLATE(table).diameter.stored()} cm"
    shooter.tell("landed", f"lands a template of {size} {where} ({TEMPLATE.rule(table).title})", TEMPLATE.rule(table))
    if centre and aim.centre:
        mark = {
            "at": centre.position,
            "from": aim.centre.position,
            "width": half_mm(TEMPLATE(table).diameter) // PER_MM,
        }
        table.facts.set("mark", mark, about=shooter.id, public=True)
    for unit in caught:
        if TEMPLATE(table).hits_friends or side_of(unit) != side_of(shooter):
            unit.tell("caught", "is under the template", TEMPLATE.rule(table) if centre else DECLARED)
            _shoot_at(shooter, unit, aim)


def template_radius(table: Referee) -> int:
    """In millimetres."""
    return half_mm(TEMPLATE(table).diameter) // PER_MM // 2


def pending_template(table: Referee) -> tuple[str, Aim] | None:
    """The shooter's id and the shot, if a template has drifted and the player has yet to say who is under it."""
    return table.facts.get(PENDING_TEMPLATE, tuple[str, Aim])


def refuse_if_template_pending(table: Referee) -> None:
    if PENDING_TEMPLATE in table.facts:
        raise illegal(DRIFT, "A template has drifted; first land the template by saying who is under it")


def _shoot_at(shooter: UnitPiece, target: UnitPiece, aim: Aim) -> None:
    weapon, settings = shooter.sheet.weapon(aim.weapon), POWER_ROLL(shooter.table)
    bonus = settings.at_long if aim.is_long else settings.at_medium
    modifiers = (
        Modifier(POWER_ROLL.rule(shooter.table), bonus, f"{_band(aim)} range") if bonus else None,
        *cover_modifiers(shooter, target, weapon, aim.tape.cover_of(target), aim.tape.above),
    )
    resolve_attack(shooter, target, aim.weapon, modifiers, _situation(shooter, aim))


def _band(aim: Aim) -> str:
    return "long" if aim.is_long else "medium"


def _situation(shooter: UnitPiece, aim: Aim) -> Situation:
    words = (aim.weapon, shooter.sheet.weapon(aim.weapon).category, "ranged")
    return Situation(words, _band(aim), Fraction(aim.gap.fixed_point, PER_CM * FIXED_POINT) ** 2, ("shoot",))
