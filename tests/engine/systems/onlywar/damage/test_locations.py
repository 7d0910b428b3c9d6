from collections import Counter

import pytest

from rollwright.engine.systems.onlywar.character.terms import Location
from rollwright.engine.systems.onlywar.damage.locations import first_location, locations, vehicle_part

# A row for each tens digit of the roll and a column for its units; 00 comes first.
GRID = """
    l H A a B B B B L l
    H A a B B B B L L l
    H A a B B B B L L l
    H A a B B B B L L l
    H A a B B B B L L l
    H A a B B B B L L l
    H A a B B B B L l l
    H A a B B B B L l l
    H A a B B B B L l l
    H A a B B B B L l l
"""
LETTERS = {"H": "head", "B": "body", "A": "right_arm", "a": "left_arm", "L": "right_leg", "l": "left_leg"}


def test_every_d100_roll():
    wanted = [LETTERS[letter] for letter in GRID.split()]
    assert [first_location(roll) for roll in (100, *range(1, 100))] == wanted


@pytest.mark.parametrize(
    "wanted",
    [
        "head head right_arm body left_arm body body",
        "left_arm left_arm body head body left_arm left_arm",
        "body body right_arm head left_arm body body",
        "right_leg right_leg body right_arm head body body",
    ],
)
def test_later_hits_follow_the_sequence_from_the_first(wanted):
    assert " ".join(locations(Location(wanted.split()[0]), 7)) == wanted


def test_every_d100_roll_on_a_vehicle():
    parts = [vehicle_part(roll) for roll in range(1, 101)]
    assert Counter(parts) == {"motive": 20, "hull": 40, "weapon": 20, "turret": 20}
    assert [vehicle_part(roll) for roll in (2, 12, 6, 16, 8, 18, 100)] == [
        "motive", "hull", "hull", "weapon", "weapon", "turret", "turret"
    ]  # fmt: skip
