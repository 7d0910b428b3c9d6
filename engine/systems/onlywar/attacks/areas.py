"""Weapons that hit an area: blasts, which scatter on a miss, and sprays."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rollwright.engine import Referee, squared_distance
from rollwright.engine.systems.onlywar.attacks.attack_data import AttackData, Volley
from rollwright.engine.systems.onlywar.attacks.evasion import offer_evasion
from rollwright.engine.systems.onlywar.character.characteristics import bonus, is_character, is_vehicle
from rollwright.engine.systems.onlywar.character.sheets import Target
from rollwright.engine.systems.onlywar.character.terms import Characteristic, Location, Part
from rollwright.engine.systems.onlywar.checks.d100 import PendingTest, Result, roll_test
from rollwright.engine.systems.onlywar.damage.after_hit import HIDDEN_PLANTS
from rollwright.engine.systems.onlywar.damage.damage_roll import harms, roll_damage
from rollwright.engine.systems.onlywar.vehicles.occupants import is_sheltered, position_of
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
    others = _near(table, attack, centre) if area is None else area
    _resolve_blast(table, attack, centre, list(dict.fromkeys((at, *others))), direct)


def scatter(table: Referee, attack: AttackData, target: Target) -> None:
    """Roll where a blast lands after a miss, and explode it there."""
    attacker = table.piece(attack.attacker)
    metres, face = attacker.roll("scatter", 1, 5, target)[0], attacker.roll("scatter", 1, 10, target)[0]
    eighths, way = _SCATTER[face - 1]
    attacker.tell("scattered", f"lands the blast {metres} m {way} of", BLAST, target)
    origin, aim = position_of(attacker), position_of(target)
    if origin is None or aim is None:
        _resolve_blast(table, attack, None, [target] if metres <= attack.weapon.rating(Quality.BLAST) else [], None)
        return
    x, y = _COMPASS[(_heading(aim[0] - origin[0], aim[1] - origin[1]) + eighths) % 8]
    step = (707 * metres + 500) // 1000 if x and y else metres
    centre = (aim[0] + x * step, aim[1] + y * step, *aim[2:])
    _resolve_blast(table, attack, centre, _near(table, attack, centre), None)


def _heading(x: int, y: int) -> int:
    """The nearest of the eight directions, as an index into `_COMPASS`. 5/12 approximates tan(22.5 degrees)."""
    signs = ((a > 0) - (a < 0) if 12 * abs(a) >= 5 * abs(b) else 0 for a, b in ((x, y), (y, x)))
    return _COMPASS.index(way) if (way := tuple(signs)) in _COMPASS else 0


def _near(table: Referee, attack: AttackData, centre: tuple[int, ...] | None) -> list[Target]:
    """The pieces within the blast's radius, except for those shut inside a vehicle."""
    reach = attack.weapon.rating(Quality.BLAST) ** 2
    spans = ((piece, squared_distance(centre, position_of(piece))) for piece in table.pieces())
    near = (piece for piece, squared in spans if squared is not None and squared <= reach)
    return [piece for piece in near if (is_character(piece) or is_vehicle(piece)) and not is_sheltered(piece)]


def _resolve_blast(
    table: Referee, attack: AttackData, centre: tuple[int, ...] | None, caught: Sequence[Target], direct: Volley | None
) -> None:
    """Roll damage once, and hit everyone who is caught with that roll."""
    victims = [victim for victim in caught if not victim.has("dead")]
    # Ignore hidden pieces when deciding whether to roll in the open, because the roll would reveal them.
    in_sight = (victim for victim in victims if not (victim.hidden and table.has_fix(HIDDEN_PLANTS)))
    harmless = attack.weapon.has(Quality.ANTI_PLANT) and not any(harms(attack, victim) for victim in in_sight)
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
                blow=replace(attack, evadable=evadable),
            ),
        )


def _can_get_clear(attack: AttackData, victim: Target, centre: tuple[int, ...] | None) -> bool:
    """A character can dodge a blast only if the edge is within its Agility bonus in metres."""
    if not is_character(victim):
        return True
    deepest = max(0, attack.weapon.rating(Quality.BLAST) - bonus(victim, Characteristic.AGILITY))
    return (squared_distance(centre, position_of(victim)) or 0) >= deepest**2


def _body_hit(attack: AttackData, victim: Target) -> Volley:
    return Volley(attack, victim.id, (Part.HULL if is_vehicle(victim) else Location.BODY,))
