import pytest

from tests.bench import ORK


@pytest.fixture
def table(table):
    table.edit("kara", weapons=["frag_grenade", "anti_plant_grenade", "flamer"], training=["flame"])
    table.do("add_piece", id="nob", sheet=ORK, reactions="never")
    return table


def place(table, **positions):
    for piece, at in positions.items():
        table.do("edit_piece", id=piece, at=at)


def throw(table, roll, weapon="frag_grenade", distance=None, **fields):
    return table.shoot(roll, 6, 7, weapon=weapon, distance=distance, **fields)


def damage(table):
    return [table.track(piece, "damage") for piece in ("ork", "nob", "kara")]


@pytest.mark.parametrize(("at", "wanted"), [([10, 3], [7, 7, 0]), ([11, 3], [7, 0, 0])])
def test_a_blast_hits_all_in_its_radius_with_one_roll(table, at, wanted):
    place(table, kara=[0, 0], ork=[10, 0], nob=at)
    done = throw(table, 50)
    assert (done.check("attack")["value"], done.rolled("damage"), damage(table)) == (50, 2, wanted)
    assert table.cannot_shoot(weapon="frag_grenade", distance=5).rule == "onlywar.ammunition"


def test_without_positions_the_sender_says_who_is_caught(table):
    throw(table, 50, distance=10, area=["nob"])
    assert damage(table) == [7, 7, 0]


@pytest.mark.parametrize(
    ("face", "at"),
    [
        (1, [6, -4]),
        (2, [5, 0]),
        (3, [6, 4]),
        (4, [10, -5]),
        (5, [10, 5]),
        (6, [14, -4]),
        (7, [14, -4]),
        (8, [15, 0]),
        (9, [14, 4]),
        (10, [14, 4]),
    ],
)
def test_a_miss_scatters(table, face, at):
    table.arm("blast(0)", weapon="frag_grenade")
    place(table, kara=[0, 0], ork=[10, 0], nob=at)
    throw(table, 60, more={"scatter": [5, face]})
    assert damage(table) == [0, 7, 0]


@pytest.mark.parametrize(("metres", "taken"), [(3, 7), (4, 0)])
def test_a_near_miss_still_catches_the_target(table, metres, taken):
    throw(table, 60, more={"scatter": [metres, 1]})
    assert table.track("ork", "damage") == taken


@pytest.mark.parametrize(("face", "wanted"), [(9, [0, 0, 0]), (10, [0, 0, 6])])
def test_a_jam_is_a_dud_or_goes_off_in_the_hand(table, face, wanted):
    throw(table, 96, more={"mishap": [face]})
    assert (damage(table), table.conditions("kara")) == (wanted, set())


@pytest.mark.parametrize(("agility", "dodges"), [(29, 0), (30, 1)])
def test_dodging_needs_the_edge_within_reach(table, agility, dodges):
    table.do("edit_piece", id="ork", reactions="dodge", sheet={"agility": agility})
    assert throw(table, 50, evade=[90]).rolled("evade") == dodges


def test_anti_plant_gas_weakens_orks_for_the_encounter(table):
    table.edit("ork", unnatural={"toughness": 2})
    table.edit("nob", tags=["human"])
    table.fight()
    done = throw(table, 50, "anti_plant_grenade", area=["nob"], more={"endure": [31]})
    assert (done.check("endure")["value"], table.track("ork", "fatigue"), damage(table)) == (30, 1, [0, 0, 0])
    assert dict(table.shoot(23, 7).steps())["toughness"] == -4
    table.do("end_combat")
    assert dict(table.shoot(23, 7).steps())["toughness"] == -6


def test_as_published_it_harms_only_plants(table):
    table.option("onlywar.anti-plant", False)
    table.edit("nob", tags=["plant"])
    table.shoot(50, 5, 5, 5, weapon="anti_plant_grenade", distance=5, area=["nob"])
    assert (table.conditions("ork"), damage(table)) == (set(), [0, 9, 0])


def test_a_spray_needs_no_test_sets_alight_and_jams_on_a_nine(table):
    done = table.shoot(100, 9, weapon="flamer", distance=20, area=["nob"], more={"spray": [41, 40], "endure": [41]})
    assert (done.rolled("attack"), damage(table)) == (0, [9, 0, 0])
    assert (table.conditions("ork"), table.conditions("kara")) == ({"on_fire"}, {"jammed:flamer"})


def test_degrees_replace_a_die_of_the_one_roll(table):
    table.shoot(10, 1, 6, weapon="frag_grenade", distance=10, area=["nob"])
    assert damage(table) == [5, 5, 0]
