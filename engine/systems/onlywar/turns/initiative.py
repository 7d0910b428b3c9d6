"""Initiative and the turn order."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from rollwright.engine import Modifier, Moment, Origin, Referee, Rule, Stat, Turn, Turns, parse_sum, place_among
from rollwright.engine.systems.onlywar.abilities import noted
from rollwright.engine.systems.onlywar.character.characteristics import (
    bonus,
    is_character,
    is_vehicle,
    knows,
    leader_of,
    same_side,
    score,
)
from rollwright.engine.systems.onlywar.character.conditions import incapacitated_by
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.character.terms import Characteristic, Talent
from rollwright.engine.systems.onlywar.checks.d100 import roll_test
from rollwright.engine.systems.onlywar.comrades.orders import count_down_orders
from rollwright.engine.systems.onlywar.damage.injuries import EffectTest, end
from rollwright.engine.systems.onlywar.turns.upkeep import end_of_turn, start_of_turn
from rollwright.engine.systems.onlywar.vehicles.driving import stop_if_driverless, stop_if_not_driven, veer
from rollwright.engine.systems.onlywar.vehicles.occupants import Role, vehicle_of
from rollwright.engine.systems.onlywar.vehicles.vehicle_damage import burn_vehicle
from rollwright.engine.systems.onlywar.weapons.haywire import weaken

INITIATIVE = Rule(
    "onlywar.initiative",
    "Initiative",
    "Each character rolls 1d10 plus its Agility bonus, once per combat, and the highest goes first. Ties go to the "
    "higher Agility, and then to a die roll.",
)
SHARED_INITIATIVE = Rule(
    "onlywar.initiative.copies",
    "Copies share a turn",
    "Copies that were added together roll initiative once and act in one turn.",
    Origin.DEFAULT,
    values=(True, False),
)


class Initiative(Turns):
    """Only War's turn order.

    Pieces that share a turn are next to each other in the order. They have the same value in the table's `turn:PIECE`
    fact, which only the GM sees.
    """

    checks = ("pinning", "endure", "fear")

    def arrange(self, table: Referee, order: Sequence[Fighter], joining: Sequence[Fighter]) -> Sequence[Fighter]:
        turns, tacticians = list(_each_turn(order)), _tacticians(table) if joining else []
        if not joining:
            turns.sort(key=lambda turn: max(map(_rank, turn)), reverse=True)
        by_group = {_turn_group(piece): turn for turn in turns for piece in turn}
        ranks = [max(map(_rank, turn)) for turn in turns]
        for piece in sorted(joining, key=lambda each: leader_of(each) is not None):
            _react_to_surprise(piece)
            if turn := by_group.get(group := _turn_group(piece)):
                _record_initiative(piece, _rank(turn[0])[0], group)
                turn.append(piece)
                continue
            _record_initiative(piece, _roll(piece, tacticians), group)
            rank = _rank(piece)
            tied = [turn[0] for turn, other in zip(turns, ranks, strict=True) if other == rank]
            place = sum(other > rank for other in ranks) + place_among(piece, tied)
            by_group[group] = [piece]
            turns.insert(place, by_group[group])
            ranks.insert(place, rank)
        return [piece for turn in turns for piece in turn]

    def next(self, table: Referee, order: Sequence[Fighter], last: Turn | None) -> Turn | None:
        place = [piece.id for piece in order].index(last.acting[0]) if last else 0
        turn = next(islice(_each_turn(order[place:]), 1 if last else 0, None), None)
        return Turn(tuple(piece.id for piece in turn)) if turn else None

    def can_act(self, piece: Fighter) -> bool:
        return not (incapacitated_by(piece) or piece.has("surprised"))

    def started(self, table: Referee, piece: Fighter) -> None:
        start_of_turn(piece)
        veer(piece)

    def ending(self, table: Referee, piece: Fighter) -> None:
        stop_if_not_driven(piece)
        end_of_turn(piece)

    def round_ending(self, table: Referee) -> None:
        for piece in table.pieces_with_conditions():
            if piece.has("on_fire") and not piece.has("dead") and is_vehicle(piece):
                burn_vehicle(piece)
            stop_if_driverless(piece)
            weaken(piece)
            count_down_orders(piece)


def count_as_ten(piece: Fighter) -> None:
    """Count the piece's initiative die as a 10 for this combat, as Fate allows."""
    piece.facts.set("fated_initiative", True, until=Moment.COMBAT_END)
    if "initiative" in piece.facts:
        piece.facts.set("initiative", _roll(piece, _tacticians(piece.table)), until=Moment.COMBAT_END)


def _turn_group(piece: Fighter) -> tuple[str, str]:
    """A key that is equal for pieces that share a turn: a crew, copies, or a leader and its Comrade."""
    piece = leader_of(piece) or piece
    if vehicle := vehicle_of(piece, Role.DRIVER, Role.GUNNER):
        return "crew", vehicle.id
    if piece.copy_of and piece.table.option(SHARED_INITIATIVE):
        return "copies", piece.copy_of
    return "alone", piece.id


def _each_turn(order: Sequence[Fighter]) -> Iterator[list[Fighter]]:
    for _, turn in groupby(order, lambda piece: piece.table.facts.get(f"turn:{piece.id}", tuple[str, str])):
        yield list(turn)


def _tacticians(table: Referee) -> list[Fighter]:
    """The characters with Combat Formation.

    Hidden ones are left out, so that their allies' rolls do not reveal them.
    """
    characters = (each for each in table.pieces() if is_character(each) and not (each.hidden or each.has("dead")))
    return [each for each in characters if knows(each, Talent.COMBAT_FORMATION)]


def _roll(piece: Fighter, tacticians: Sequence[Fighter]) -> int:
    base = Stat("initiative_base", piece, bonus(piece, Characteristic.AGILITY))
    base.note()
    planned = [bonus(each, Characteristic.INTELLIGENCE) for each in tacticians if same_side(piece, each)]
    formation = 1 + max(0, max(planned) - base.value) if planned else 0
    if formation:
        piece.note("modified", f"has +{formation} to initiative (Combat Formation)", Talent.COMBAT_FORMATION.rule)
    added = Stat("initiative", piece, base.value + formation)
    added.note()
    die: int | str = 10 if "fated_initiative" in piece.facts else "1d10"
    if die != 10 and (dice := min(noted(Stat("initiative_dice", piece, 1)), 10)) > 1:
        die = max(piece.roll("initiative", dice, 10))
    return piece.roll_sum("initiative", parse_sum(f"{die}{added.value:+}"))


def _react_to_surprise(piece: Fighter) -> None:
    if piece.has("surprised") and knows(piece, Talent.RAPID_REACTION):
        rule = Talent.RAPID_REACTION.rule
        test = EffectTest(piece=piece.id, rule=rule.id, passed=(end("surprised"),))
        roll_test(piece.table, test, "endure", Characteristic.AGILITY, [Modifier(rule, 0)])


def _record_initiative(piece: Fighter, initiative: int, group: tuple[str, str]) -> None:
    piece.facts.set("initiative", initiative, until=Moment.COMBAT_END)
    piece.table.facts.set(f"turn:{piece.id}", group, Moment.COMBAT_END, about=piece.id)


def _rank(piece: Fighter) -> tuple[int, int]:
    return piece.facts.get("initiative", int) or 0, score(piece, Characteristic.AGILITY)
