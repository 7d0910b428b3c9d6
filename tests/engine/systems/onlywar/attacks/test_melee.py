import pytest

from tests.bench import ORK


@pytest.mark.parametrize(
    ("mode", "value", "hits"),
    [("standard", 50, 1), ("charge", 60, 1), ("all_out", 70, 1), ("swift", 40, 3), ("lightning", 30, 4)],
)
def test_the_melee_attack_modes(melee, mode, value, hits):
    melee.edit("kara", talents=["swift_attack", "lightning_attack"])
    done = melee.hit(6, 1, 1, 1, 1, mode=mode)
    assert (done.check("attack")["value"], done.rolled("damage")) == (value, hits)


def test_multiple_attacks_need_the_talent_training_and_a_suitable_weapon(melee):
    sword = {"weapon": "sword", "mode": "lightning"}
    assert melee.cannot_shoot(**sword).rule == "onlywar.lightning-attack"
    melee.edit("kara", talents=["lightning_attack"], training=[])
    assert melee.cannot_shoot(**sword).rule == "onlywar.talent-training"
    melee.option("onlywar.talent-training", False)
    assert melee.hit(90, mode="lightning").check("attack")["value"] == 10
    melee.arm("unbalanced", weapon="sword")
    assert melee.cannot_shoot(**sword).rule == "onlywar.lightning-attack"


@pytest.mark.parametrize(("x", "legal"), [(3, False), (4, True), (9, True), (10, False)])
def test_a_charge_goes_from_4_m_to_three_half_moves(melee, x, legal):
    melee.do("edit_piece", id="kara", at=[0, 0])
    melee.do("edit_piece", id="ork", at=[x, 0])
    if legal:
        assert melee.hit(90, mode="charge").events("piece_moved")[0]["at"] == [x - 1, 0]
    else:
        assert melee.cannot_shoot(weapon="sword", mode="charge", distance=None).rule == "onlywar.charge"


def test_after_an_all_out_attack_there_is_no_evading(melee):
    melee.do("edit_piece", id="kara", reactions="auto")
    melee.hit(90, mode="all_out")
    assert melee.hit(10, 1, actor="ork", target="kara").rolled("evade") == 0


def test_in_melee_only_pistols_fire_and_leaving_gives_a_free_attack(melee):
    melee.give("kara", "pinned")
    melee.fight("ork", "kara")
    melee.hit(90, actor="ork", target="kara")
    melee.do("end_turn")
    assert (melee.has("kara", "pinned"), melee.cannot_shoot(seat="ann").rule) == (False, "onlywar.engaged")
    melee.arm(category="pistol")
    assert melee.shoot(95, seat="ann", distance=1).check("attack")["value"] == 50
    melee.do("move", seat="ann", actor="kara")
    assert [bool(melee.hit(90, actor="ork", target="kara").events("rule_overridden")) for _ in range(2)] == [
        False,
        True,
    ]


def test_disengaging_gives_no_free_attack(melee):
    melee.fight("ork", "kara")
    melee.hit(90, actor="ork", target="kara")
    assert "opening" not in melee.do("move", actor="kara", pace="disengage").outcomes()


def test_outnumbering_gives_a_bonus(melee):
    melee.do("add_piece", id="boy", sheet=ORK, count=3)
    melee.do("start_combat")
    done = melee.do("attack", actor="boy", target="kara", weapon="unarmed", dice={"attack": [90] * 3})
    assert [check["value"] for check in done.events("check_resolved")] == [20, 30, 40]


def test_the_helpless_are_hit_without_a_test_for_double_dice(melee):
    melee.give("ork", "helpless")
    done = melee.hit(100, 5, 6)
    assert (done.rolled("attack"), melee.track("ork", "damage")) == (0, 8)


@pytest.mark.parametrize(("face", "conditions", "fatigue"), [(2, set(), 0), (3, set(), 1), (5, {"stunned"}, 1)])
def test_a_stunning_blow(melee, face, conditions, fatigue):
    melee.hit(10, face, mode="stun")
    assert (melee.conditions("ork"), melee.track("ork", "fatigue"), melee.track("ork", "damage")) == (
        conditions,
        fatigue,
        0,
    )


def test_a_feint_leaves_no_evasion(melee):
    melee.do("edit_piece", id="ork", reactions="auto")
    melee.do("feint", actor="kara", target="ork", dice={"test": [10], "resist": [90]})
    assert [melee.hit(10, 1, evade=[90]).rolled("evade") for _ in range(2)] == [0, 1]


@pytest.mark.parametrize(
    ("rolls", "down", "fatigue"),
    [((30, 31), ["ork"], 0), ((20, 90), ["ork"], 1), ((90, 10), ["kara"], 0), ((90, 90), [], 0)],
)
def test_a_knock_down(melee, rolls, down, fatigue):
    melee.do("knock_down", actor="kara", target="ork", dice={"test": [rolls[0]], "resist": [rolls[1]]})
    assert ([piece for piece in ("kara", "ork") if melee.has(piece, "prone")], melee.track("ork", "fatigue")) == (
        down,
        fatigue,
    )


@pytest.mark.parametrize(("talents", "value"), [([], 30), (["ambidextrous"], 40)])
def test_two_weapons_in_one_action(melee, talents, value):
    melee.edit("kara", talents=["two_weapon_wielder", *talents], weapons={"knife": "knife"})
    melee.fight()
    blows = [melee.hit(90, seat="ann", weapon=weapon, two_weapons=True) for weapon in ("sword", "knife")]
    assert [done.check("attack")["value"] for done in blows] == [value] * 2
    assert melee.cannot_shoot(seat="ann", weapon="sword", two_weapons=True).rule == "onlywar.actions"


def test_a_full_action_cannot_be_one_of_a_pair(melee):
    melee.edit("kara", talents=["two_weapon_wielder"])
    assert melee.cannot_shoot(weapon="sword", mode="all_out", two_weapons=True).rule == "onlywar.two-weapons"
