import pytest

from rollwright.replays import verify


@pytest.fixture
def run(run):
    weapons = {
        "he": "high_explosive_grenade", "flash": "flash_bang_grenade", "smoke": "smoke_grenade",
        "launcher": "high_explosive_grenade_launcher", "rocket": "high_explosive_rocket",
        "missile": "high_explosive_missile",
        "disc": {"like": "high_explosive_grenade", "category": "aerodynamic_grenade"},
    }  # fmt: skip
    run.edit("sam", skills={"throwing_weapons": 4, "heavy_weapons": 4}, weapons=weapons)
    run.place(sam=[0, 0], guard=[20, 0])
    return run


def throw(run, hits=3, soak=0, faces=None, **fields):
    usual = {"actor": "sam", "weapon": "he", "point": [20, 0], "trigger": "wireless"}
    return run.roll("attack", {"attack": hits, "defence": 2, "soak": soak}, faces, **usual | fields)


def test_a_grenade_scatters_and_falls_off(run):
    done = throw(run, hits=1, soak=4, faces={"scatter": [4], "direction": [3, 4]})
    assert (done.check("soak")["value"], done.rolled("defence"), run.boxes("guard")) == (14, 0, (6, 0))
    assert run.track("sam", "ammo:he") == 2


@pytest.mark.parametrize(
    ("roll", "spot"),
    [
        (2, "14, 0"), (3, "16, -4"), (4, "20, -6"), (5, "23, -5"), (6, "25, -3"), (7, "26, 0"), (8, "25, 3"),
        (9, "23, 5"), (10, "20, 6"), (11, "16, 4"), (12, "14, 0"),
    ],
)  # fmt: skip
def test_every_direction(run, roll, spot):
    throw(run, hits=0, faces={"scatter": [6], "direction": [roll // 2, roll - roll // 2]})
    assert f"A blast goes off at ({spot})" in run.lines()


@pytest.mark.parametrize(("weapon", "dice"), [("he", 1), ("disc", 2), ("launcher", 3), ("missile", 4), ("rocket", 5)])
def test_scatter_dice(run, weapon, dice):
    assert throw(run, hits=2, weapon=weapon).rolled("scatter") == dice


@pytest.mark.parametrize(
    ("weapon", "metres", "boxes"),
    [("he", 4, (0, 8)), ("he", 8, (0, 0)), ("flash", 10, (0, 10)), ("flash", 11, (0, 0)), ("smoke", 0, (0, 0))],
)
def test_damage_by_distance_whatever_the_hits(run, weapon, metres, boxes):
    throw(run, hits=5, weapon=weapon, point=[20, metres])
    assert run.boxes("guard") == boxes


def test_a_timer_goes_off_next_turn_ten_below_the_score_it_was_thrown_on(run):
    run.start(sam=6, guard=1)
    throw(run, weapon="flash", trigger=None, soak=9)
    run.next_round()
    while run.turn[2] != "guard":
        assert run.boxes("guard") == (0, 0)
        run.do("end_turn")
    run.place(guard=[40, 0])
    assert run.boxes("guard") == (0, 0)
    run.place(guard=[21, 0])
    while run.turn[:2] == (2, "pass 1"):
        run.do("end_turn", dice={"soak": [2] * 20})
    assert (run.boxes("guard"), verify(run.log()).ok) == ((0, 10), True)


def test_a_timer_goes_off_at_once_outside_combat_and_when_the_combat_ends(run):
    assert throw(run, weapon="flash", trigger="timer", soak=12).rolled("soak") == 12
    run.start()
    assert throw(run, weapon="flash", trigger="timer").rolled("soak") == 0
    assert run.do("end_combat").rolled("soak") == 12


def test_an_impact_trigger_can_be_dodged_and_then_scatters_in_full(run):
    faces = {"scatter": [3, 3, 1], "direction": [3, 4]}
    done = throw(run, hits=2, weapon="launcher", trigger=None, point=None, target="guard", faces=faces)
    assert (done.check("defence")["value"], run.boxes("guard")) == (6, (0, 2))


def test_a_critical_glitch_sets_an_impact_trigger_off_on_the_attacker(run):
    throw(run, weapon="flash", trigger="impact", faces={"attack": [1] * 12})
    assert (run.boxes("sam"), run.boxes("guard")) == ((0, 10), (0, 0))


def test_without_positions_the_named_targets_stand_on_the_spot(run):
    run.place(sam=None, guard=None)
    throw(run, weapon="flash", point=None, target="guard")
    assert (run.boxes("sam"), run.boxes("guard")) == ((0, 0), (0, 10))


def test_edge_brings_a_scattered_grenade_back_on_target(run):
    throw(run, hits=0, faces={"scatter": [6], "direction": [3, 4]})
    assert run.boxes("guard") == (0, 4)
    run.roll("spend_edge", {"attack": 3}, actor="sam")
    assert (run.boxes("guard"), run.track("sam", "ammo:he")) == ((10, 0), 2)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"weapon": "pistol"}, "takes no point"),
        ({"weapon": "launcher", "point": [3, 0]}, "at least 5 m"),
        ({"point": [51, 0]}, "only reaches 50 m"),
        ({"point": None}, "say who is attacked"),
    ],
)
def test_refusals(run, fields, message):
    assert message in run.refused("attack", **{"actor": "sam", "weapon": "he", "point": [20, 0]} | fields).message
