"""Weapons that hit an area: blasts, with their scatter, and sprays."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rollwright.engine import Referee, squared_distance
from rollwright.engine.systems.onlywar.attacks.attack_data import Blow, Volley
from rollwright.engine.systems.onlywar.attacks.evasion import offer_evasion
from rollwright.engine.systems.onlywar.character.characteristics import bonus, is_character, is_vehicle
from rollwright.engine.systems.onlywar.character.sheets import Target
from rollwright.engine.systems.onlywar.character.terms import Characteristic, Location, Part
from rollwright.engine.systems.onlywar.checks.d100 import Result, Trial, attempt
from rollwright.engine.systems.onlywar.damage.after_hit import HIDDEN_PLANTS
from rollwright.engine.systems.onlywar.damage.damage_roll import harms, roll_damage
from rollwright.engine.systems.onlywar.vehicles.occupants import is_sheltered, place_of
from rollwright.engine.systems.onlywar.weapons.qualities import Quality

BLAST, SPRAY = Quality.BLAST.rule, Quality.SPRAY.rule

_COMPASS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
# For each face of the d10, the eighths of a turn anticlockwise from straight on, and what to call that.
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


class Sprayed(Trial, frozen=True, kw_only=True, tag="sprayed"):
    volley: Volley

    def involved(self) -> Iterable[str]:
        return self.volley.blow.attacker, self.volley.blow.holder

    def settle(self, table: Referee, result: Result) -> None:
        if result.passed:
            table.piece(self.piece).tell("missed", "gets clear of the spray", SPRAY)
        else:
            offer_evasion(table, self.volley)


def spray(table: Referee, blow: Blow, victims: Sequence[Target]) -> None:
    table.piece(blow.attacker).tell("sprayed", "sprays", SPRAY, victims[0])
    for victim in victims:
        volley = _in_the_middle(blow, victim)
        if is_character(victim):
            attempt(table, Sprayed(piece=victim.id, volley=volley), "spray", Characteristic.AGILITY)
        else:
            offer_evasion(table, volley)


def explode(
    table: Referee, blow: Blow, at: Target, area: Sequence[Target] | None, direct: Volley | None = None
) -> None:
    """Go off on a piece. `area` is who else the sender says is caught; without it, positions tell."""
    centre = place_of(at)
    others = _near(table, blow, centre) if area is None else area
    _burst(table, blow, centre, list(dict.fromkeys((at, *others))), direct)


def scatter(table: Referee, blow: Blow, target: Target) -> None:
    attacker = table.piece(blow.attacker)
    metres, face = attacker.roll("scatter", 1, 5, target)[0], attacker.roll("scatter", 1, 10, target)[0]
    eighths, way = _SCATTER[face - 1]
    attacker.tell("scattered", f"lands it {metres} m {way} of", BLAST, target)
    origin, aim = place_of(attacker), place_of(target)
    if origin is None or aim is None:
        _burst(table, blow, None, [target] * (metres <= blow.weapon.rating(Quality.BLAST)), None)
        return
    x, y = _COMPASS[(_heading(aim[0] - origin[0], aim[1] - origin[1]) + eighths) % 8]
    step = (707 * metres + 500) // 1000 if x and y else metres
    centre = (aim[0] + x * step, aim[1] + y * step, *aim[2:])
    _burst(table, blow, centre, _near(table, blow, centre), None)


def _heading(x: int, y: int) -> int:
    """The nearest point of the compass. 5/12 is close to the tangent of a sixteenth of a turn."""
    signs = ((a > 0) - (a < 0) if 12 * abs(a) >= 5 * abs(b) else 0 for a, b in ((x, y), (y, x)))
    return _COMPASS.index(way) if (way := tuple(signs)) in _COMPASS else 0


def _near(table: Referee, blow: Blow, centre: tuple[int, ...] | None) -> list[Target]:
    reach = blow.weapon.rating(Quality.BLAST) ** 2
    spans = ((piece, squared_distance(centre, place_of(piece))) for piece in table.pieces())
    near = (piece for piece, squared in spans if squared is not None and squared <= reach)
    return [piece for piece in near if (is_character(piece) or is_vehicle(piece)) and not is_sheltered(piece)]


def _burst(
    table: Referee, blow: Blow, centre: tuple[int, ...] | None, caught: Sequence[Target], direct: Volley | None
) -> None:
    victims = [victim for victim in caught if not victim.has("dead")]
    # Whether the roll is made in the open never depends on a hidden piece, as that would give it away.
    in_sight = (victim for victim in victims if not (victim.hidden and table.has_fix(HIDDEN_PLANTS)))
    harmless = blow.weapon.has(Quality.ANTI_PLANT) and not any(harms(blow, victim) for victim in in_sight)
    roll = None if harmless else roll_damage(table, Volley(blow, blow.attacker, ()), None)
    for victim in victims:
        volley = direct if direct and direct.target == victim.id else _in_the_middle(blow, victim)
        victim.tell("caught", "is caught in the blast", BLAST)
        evadable = blow.evadable and _can_get_clear(blow, victim, centre)
        offer_evasion(
            table,
            replace(
                volley,
                roll=roll,
                degrees=direct.degrees if direct else 1,
                swap=bool(direct),
                blow=replace(blow, evadable=evadable),
            ),
        )


def _can_get_clear(blow: Blow, victim: Target, centre: tuple[int, ...] | None) -> bool:
    if not is_character(victim):
        return True
    deepest = max(0, blow.weapon.rating(Quality.BLAST) - bonus(victim, Characteristic.AGILITY))
    return (squared_distance(centre, place_of(victim)) or 0) >= deepest**2


def _in_the_middle(blow: Blow, victim: Target) -> Volley:
    return Volley(blow, victim.id, (Part.HULL if is_vehicle(victim) else Location.BODY,))
