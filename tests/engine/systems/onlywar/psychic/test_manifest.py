import pytest

POWERS = ["Smite", "Assail", "Sunburst", "Inferno", "Prescience", "Iron Arm"]


@pytest.fixture
def psyker(table):
    table.edit("kara", willpower=45, perception=45, psy_rating=4, powers=POWERS, skills={"psyniscience": 0})
    return table


def manifest(table, power, roll, level="unfettered", dice=None, **fields):
    dice = {"focus": [roll]} | (dice or {})
    return table.do("manifest", seat="ann", actor="kara", power=power, level=level, dice=dice, **fields)


def refused(table, power="smite", level="unfettered", **fields):
    return table.refused("manifest", seat="ann", actor="kara", power=power, level=level, **fields).message


def test_what_is_refused(psyker):
    assert "needs a target" in refused(psyker)
    assert "reaches only 40 m" in refused(psyker, level="fettered", target="ork", distance=41)
    assert "at most 3" in refused(psyker, level="push", push=4, target="ork")
    assert "smite" in refused(psyker, "smight")
    psyker.edit("kara", powers=[], psyker="daemonic")
    assert "does not know" in refused(psyker, target="ork")
    assert "cannot fetter" in refused(psyker, level="fettered")
    psyker.edit("kara", psy_rating=0)
    assert "no psy rating" in refused(psyker)


def test_a_psy_focus_adds_10_and_91_always_fails(psyker):
    psyker.edit("kara", willpower=70, gear=["Psy Focus"])
    check = manifest(psyker, "smite", 91, target="ork").check("focus")
    assert (check["value"], check["success"]) == (100, False)


def test_gun_talents_do_not_touch_a_power(psyker):
    psyker.edit("kara", talents=["Mighty Shot"])
    manifest(psyker, "smite", 64, target="ork", dice={"damage": [6]})
    assert psyker.track("ork", "damage") == 6


def test_a_strong_bolt_throws_its_target(psyker):
    done = manifest(psyker, "assail", 12, target="ork", dice={"damage": [8], "effect": [3]})
    assert (done.rolled("damage"), psyker.has("ork", "prone")) == (1, True)


def test_a_storm_hits_once_per_degree_and_can_be_dodged(psyker):
    psyker.do("edit_piece", id="ork", reactions="auto")
    dice = {"evade": [31], "damage": [1], "endure": [1]}
    assert manifest(psyker, "sunburst", 45, target="ork", dice=dice).rolled("damage") == 1


def test_a_blast_at_a_point(psyker):
    for name, x in (("kara", 0), ("ork", 14)):
        psyker.do("edit_piece", id=name, at=[x, 0])
    psyker.do("add_piece", id="far", at=[15, 0], sheet={})
    manifest(psyker, "inferno", 50, point=[10, 0], dice={"damage": [1, 2], "endure": [1]})
    assert (psyker.track("ork", "damage"), psyker.track("far", "damage")) == (3 + 12 - 6, 0)


def test_sustaining_takes_time_and_two_powers_weaken_each_other(psyker):
    psyker.do("add_piece", id="dorn", sheet={})

    def dorns_aim():
        return psyker.do("test", actor="dorn", characteristic="BS").check("test")["value"]

    psyker.fight()
    manifest(psyker, "prescience", 5, others=["dorn"])
    assert dorns_aim() == 38
    psyker.next_round()
    assert "sustaining" in psyker.refused("aim", seat="ann", actor="kara", length="full").message
    manifest(psyker, "Iron Arm", 5)
    assert dorns_aim() == 34
    psyker.do("damage", piece="kara", amount=10)
    assert psyker.track("kara", "damage") == 10 - 4 - 3 - 1
    psyker.do("end_power", seat="ann", actor="kara", power="iron arm")
    assert dorns_aim() == 38
    psyker.give("kara", "unconscious")
    assert dorns_aim() == 30
    psyker.next_round()
    assert psyker.conditions("dorn") == set()


def test_a_table_adds_its_own_opposed_power(psyker):
    power = {"opposed": True, "mental": True, "range": 5, "text": "The target obeys one command."}
    psyker.edit("kara", powers=["Dominate"])
    assert psyker.view()["pieces"]["kara"]["unapplied"]
    psyker.do("load", data={"powers": {"Dominate": power}})
    assert not psyker.view()["pieces"]["kara"].get("unapplied")
    assert "manifested" in manifest(psyker, "dominate", 50, target="ork", dice={"resist": [30]}).outcomes()
    psyker.edit("ork", talents=["Resistance (Psychic Powers)", "Strong Minded"])
    assert "resisted" in manifest(psyker, "dominate", 50, target="ork", dice={"resist": [90, 30]}).outcomes()
    psyker.edit("ork", traits=["From Beyond"])
    assert manifest(psyker, "dominate", 50, target="ork").rolled("resist") == 0


def test_a_force_weapon_adds_psy_rating_and_channels(psyker):
    psyker.edit("kara", weapons={"staff": "force_staff"}, training=["low_tech"])
    assert "must first wound" in psyker.refused("channel", actor="kara", level="fettered").message
    psyker.hit(39, 5, weapon="staff")
    psyker.do("channel", actor="kara", level="fettered", dice={"focus": [41], "resist": [90], "damage": [3, 4]})
    assert psyker.track("ork", "damage") == (5 + 3 + 4 - 4) + 7


@pytest.mark.parametrize(
    ("kind", "level", "push", "roll", "outcome"),
    [
        ("bound", "unfettered", None, 74, "phenomenon"),
        ("unbound", "unfettered", None, 65, "peril"),
        ("bound", "push", 3, 64, "phenomenon"),
        ("unbound", "push", 5, 50, "peril"),
        ("daemonic", "push", 2, 55, "peril"),
    ],
)
def test_what_is_added_to_phenomena(psyker, kind, level, push, roll, outcome):
    psyker.edit("kara", psyker=kind)
    done = manifest(psyker, "smite", 99, level, {"phenomena": [roll]}, target="ork", push=push)
    assert ("peril" in done.outcomes()) == (outcome == "peril")


@pytest.mark.parametrize("peril", [False, True])
def test_every_row_of_both_tables_can_be_applied(psyker, peril):
    for name, x in (("kara", 0), ("ork", 1)):
        psyker.do("edit_piece", id=name, at=[x, 0])
    start, told = psyker.table, set()
    for roll in range(1, 101 if peril else 75):
        psyker.table = start
        dice = {"phenomena": [80], "perils": [roll]} if peril else {"phenomena": [roll]}
        events = manifest(psyker, "smite", 99, dice=dice, target="ork").events("outcome_told")
        told |= {
            each["text"].partition(" (within")[0]
            for each in events
            if each["outcome"] == ("peril" if peril else "phenomenon")
        }
    assert len(told) == (18 if peril else 25)


def test_a_phenomenon_reaches_those_in_its_radius(psyker):
    for name, x in (("kara", 0), ("ork", 5)):
        psyker.do("edit_piece", id=name, at=[x, 0])
    psyker.do("add_piece", id="far", at=[6, 0], sheet={})
    manifest(psyker, "smite", 99, target="ork", dice={"phenomena": [48], "effect": [1] * 5, "endure": [90, 90]})
    assert [psyker.has(each, "prone") for each in ("kara", "ork", "far")] == [True, True, False]


def test_fate_cannot_save_a_destroyed_psyker_but_can_reroll_the_focus(psyker):
    psyker.edit("kara", fate=2)
    manifest(psyker, "smite", 99, target="ork", dice={"phenomena": [80], "perils": [100]})
    assert "Fate cannot" in psyker.refused("burn_fate", actor="kara").message
    psyker.do("spend_fate", actor="kara", dice={"focus": [90]})
    assert psyker.conditions("kara") == set()


def test_favoured_by_the_warp_and_warp_lock_ask(psyker):
    psyker.edit("kara", talents=["Favoured by the Warp", "Warp Lock"])
    psyker.do("edit_piece", id="kara", reactions="ask")
    manifest(psyker, "smite", 99, target="ork", dice={"phenomena": [38, 2]})
    for choice, dice in (("higher", {}), ("cancel", {"effect": [3]})):
        psyker.do("answer", seat="ann", prompt=next(iter(psyker.state.prompts)), choice=choice, dice=dice)
    assert (psyker.track("kara", "damage"), psyker.state.prompts) == (3, {})
    manifest(psyker, "smite", 99, target="ork", dice={"phenomena": [80], "perils": [20]})
    assert (psyker.has("kara", "powerless"), psyker.state.prompts) == (True, {})


def test_warp_conduit(psyker):
    psyker.edit("kara", fate=1, talents=["Warp Conduit"])
    psyker.do("spend_fate", actor="kara", use="warp_conduit")
    done = manifest(psyker, "smite", 98, "push", {"effect": [2], "phenomena": [35], "perils": [28]}, target="ork")
    assert (done.check("focus")["value"], done.rolled("perils")) == (45 + 35, 1)
