"""Weapons that hit an area: blasts, which scatter on a miss, and sprays."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rollwright.engine import Referee, show_area, squared_distance
from rollwright.engine.systems.onlywar.abilities import FULL_PARTY
from rollwright.engine.systems.onlywar.attacks.attack_data import AttackData, Volley
from rollwright.engine.systems.onlywar.attacks.evasion import offer_evasion
from rollwright.engine.systems.onlywar.character.characteristics import bonus, is_character, is_vehicle
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target
from rollwright.engine.systems.onlywar.character.terms import Characteristic, Location, Part
from rollwright.engine.systems.onlywar.checks.d100 import PendingTest, Result, roll_test
from rollwright.engine.systems.onlywar.damage.after_hit import HIDDEN_PLANTS
from rollwright.engine.systems.onlywar.damage.damage_roll import harms, roll_damage
from rollwright.engine.systems.onlywar.damage.injuries import gain_or_extend
from rollwright.engine.systems.onlywar.movement.reach import Place, near
from rollwright.engine.systems.onlywar.vehicles.occupants import position_of
from rollwright.engine.systems.onlywar.weapons.haywire import HAYWIRE, roll_strength
from rollwright.engine.systems.onlywar.weapons.qualities import Quality

BLAST, SPRAY = Quality.BLAST.rule, Quality.SPRAY.rule

_COMPASS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
# For each face of the d10: the direction, in 45-degree steps anticlockwise from straight ahead, and its description.
_SCATTER = (
    (5, "short and right"),
    (4, "short"),
    (3, "short and left"),
    (6, "right"),
    (2, "left"),
    *[(7, "long and right")] * 2,
    (0, "long"),
    *[(1, "long and left")] * 2,
)


class AvoidSprayTest(PendingTest, frozen=True, kw_only=True, tag="sprayed"):
    """The Agility test to get out of the way of a spray."""

    volley: Volley

    def involved(self) -> Iterable[str]:
        return self.volley.blow.attacker, self.volley.blow.holder

    def apply_result(self, table: Referee, result: Result) -> None:
        if result.passed:
            table.piece(self.piece).tell("missed", "gets clear of the spray", SPRAY)
        else:
            offer_evasion(table, self.volley)


def spray(table: Referee, attack: AttackData, victims: Sequence[Target]) -> None:
    table.piece(attack.attacker).tell("sprayed", "sprays", SPRAY, victims[0])
    for victim in victims:
        volley = _body_hit(attack, victim)
        if is_character(victim):
            roll_test(table, AvoidSprayTest(piece=victim.id, volley=volley), "spray", Characteristic.AGILITY)
        else:
            offer_evasion(table, volley)


def explode(
    table: Referee, attack: AttackData, at: Target, area: Sequence[Target] | None, direct: Volley | None = None
) -> None:
    """Explode a blast centred on the piece `at`.

    `area` lists the other pieces that it catches. If it is None, they are found from positions. `direct` is the hit on
    the piece that the attack was aimed at.
    """
    centre = position_of(at)
    _draw(table, attack, None if at.hidden else centre)
    others = near(table, centre, attack.weapon.radius) if area is None else area
    _resolve_blast(table, attack, centre, list(dict.fromkeys((at, *others))), direct)


def explode_at(table: Referee, attack: AttackData, centre: Place | None, area: Sequence[Target] | None) -> None:
    """Explode a blast at a point. `area` is as for `explode`."""
    _draw(table, attack, centre)
    _resolve_blast(table, attack, centre, near(table, centre, attack.weapon.radius) if area is None else area, None)


def _draw(table: Referee, attack: AttackData, centre: Place | None, aimed_at: Place | None = None) -> None:
    if centre and table.has_fix(FULL_PARTY):
        show_area(table.piece(attack.attacker), centre, attack.weapon.radius, aimed_at)


def scatter_distance(attacker: Fighter, attack: AttackData, target: Target | None, hit: bool) -> int:
    """Roll how many metres from its mark a blast lands. Only indirect fire can drift on a hit."""
    if not attack.weapon.has(Quality.INDIRECT):
        return 0 if hit else attacker.roll("scatter", 1, 5, target)[0]
    if hit:
        return max(0, attacker.roll("scatter", 1, 10, target)[0] - bonus(attacker, Characteristic.BALLISTIC_SKILL))
    return sum(attacker.roll("scatter", min(max(attack.weapon.rating(Quality.INDIRECT), 1), 20), 10, target))


def scatter(
    table: Referee, attack: AttackData, target: Target | None, point: tuple[int, ...] | None, metres: int
) -> None:
    """Roll which way a blast goes from its target or point, and explode it that many metres away."""
    attacker = table.piece(attack.attacker)
    eighths, way = _SCATTER[attacker.roll("scatter", 1, 10, target)[0] - 1]
    attacker.tell("scattered", f"lands the blast {metres} m {way}{' of' if target else ''}", BLAST, target)
    origin, aim = position_of(attacker), position_of(target) if target else point
    if target and (origin is None or aim is None):
        _resolve_blast(table, attack, None, [target] if metres <= attack.weapon.radius else [], None)
        return
    assert aim is not None
    ahead = _heading(aim[0] - origin[0], aim[1] - origin[1]) if origin else 0
    x, y = _COMPASS[(ahead + eighths) % 8]
    step = (707 * metres + 500) // 1000 if x and y else metres
    centre = (aim[0] + x * step, aim[1] + y * step, *aim[2:])
    _draw(table, attack, None if target and target.hidden else centre, aim)
    _resolve_blast(table, attack, centre, near(table, centre, attack.weapon.radius), None)


def _heading(x: int, y: int) -> int:
    """The nearest of the eight directions, as an index into `_COMPASS`. 5/12 approximates tan(22.5 degrees)."""
    signs = ((a > 0) - (a < 0) if 12 * abs(a) >= 5 * abs(b) else 0 for a, b in ((x, y), (y, x)))
    return _COMPASS.index(way) if (way := tuple(signs)) in _COMPASS else 0


def _resolve_blast(
    table: Referee, attack: AttackData, centre: tuple[int, ...] | None, caught: Sequence[Target], direct: Volley | None
) -> None:
    """Roll damage once, and hit everyone who is caught with that roll."""
    victims = [victim for victim in caught if not victim.has("dead")]
    # Ignore hidden pieces when deciding whether to roll in the open, because the roll would reveal them.
    in_sight = (victim for victim in victims if not (victim.hidden and table.has_fix(HIDDEN_PLANTS)))
    harmless = attack.weapon.has(Quality.ANTI_PLANT) and not any(harms(attack, victim) for victim in in_sight)
    _leave_cloud(table, attack, victims)
    if attack.weapon.is_harmless and not attack.weapon.has(Quality.BLAST):
        return
    roll = None if harmless else roll_damage(table, Volley(attack, attack.attacker, ()), None)
    for victim in victims:
        volley = direct if direct and direct.target == victim.id else _body_hit(attack, victim)
        victim.tell("caught", "is caught in the blast", BLAST)
        evadable = attack.evadable and _can_get_clear(attack, victim, centre)
        offer_evasion(
            table,
            replace(
                volley,
                roll=roll,
                degrees=direct.degrees if direct else 1,
                swap=bool(direct),
                blow=replace(attack if volley is direct else attack.with_words(table, "splash"), evadable=evadable),
            ),
        )


def _leave_cloud(table: Referee, attack: AttackData, caught: Sequence[Target]) -> None:
    """Put those who are caught in any smoke or haywire field that the weapon leaves."""
    attacker = table.piece(attack.attacker)
    if attack.weapon.has(Quality.SMOKE):
        rounds = attacker.roll("effect", 1, 10)[0] + 10
        metres = attack.weapon.rating(Quality.SMOKE)
        attacker.tell("smoke", f"makes a cloud of smoke {metres} m across, for {rounds} rounds", Quality.SMOKE.rule)
        for piece in caught:
            piece.gain("in_smoke", Quality.SMOKE.rule, rounds=rounds)
    if attack.weapon.has(Quality.HAYWIRE) and (level := roll_strength(attacker)):
        for piece in caught:
            gain_or_extend(piece, "haywire", HAYWIRE, level=level)


def _can_get_clear(attack: AttackData, victim: Target, centre: tuple[int, ...] | None) -> bool:
    """A character can dodge a blast only if the edge is within its Agility bonus in metres."""
    if not is_character(victim):
        return True
    deepest = max(0, attack.weapon.radius - bonus(victim, Characteristic.AGILITY))
    return (squared_distance(centre, position_of(victim)) or 0) >= deepest**2


def _body_hit(attack: AttackData, victim: Target) -> Volley:
    return Volley(attack, victim.id, (Part.HULL if is_vehicle(victim) else Location.BODY,))
