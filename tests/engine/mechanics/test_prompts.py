import pytest

from tests.bench import ORK


def shoot_kara(table, reactions="ask"):
    table.do("edit_piece", seat="ann", id="kara", reactions=reactions)
    return table.shoot(30, 9, evade=[90], actor="ork", target="kara", weapon="shoota")


def test_a_prompt_holds_its_pieces_and_the_turn_while_the_rest_play_on(table):
    table.do("add_piece", id="nob", sheet=ORK)
    table.fight("ork", "kara", "nob")
    assert shoot_kara(table).rolled("damage") == 0
    held = [
        table.refused("aim", actor="ork"),
        table.cannot_shoot(actor="nob", target="kara", weapon="shoota"),
        table.refused("remove_piece", id="ork"),
        table.refused("end_turn"),
        table.refused("end_combat"),
    ]
    assert {refusal.rule for refusal in held} == {"core.prompt"}
    assert table.do("aim", actor="nob").events("condition_gained")


def test_only_the_gm_sees_the_saved_step(table):
    done = shoot_kara(table)
    assert done.events("step_saved")
    assert "1d10+3" not in str(done.events(seat="ann"))


@pytest.mark.parametrize("seat", ["ann", "gm"])
def test_the_owner_or_the_gm_answers_a_prompt_once(table, seat):
    shoot_kara(table)
    (prompt,) = table.view("ann")["prompts"]
    assert table.refused("answer", seat="bob", prompt=prompt, choice="dodge").code == "forbidden"
    assert table.refused("answer", seat=seat, prompt=prompt, choice="parry").code == "invalid"
    table.do("answer", seat=seat, prompt=prompt, choice="decline", dice={"damage": [9]})
    assert table.track("kara", "damage") == 5
    assert table.refused("answer", seat=seat, prompt=prompt, choice="decline").code == "invalid"


def test_for_a_player_who_is_away_the_gm_takes_the_default(table):
    shoot_kara(table)
    assert table.do("answer").events("prompt_closed")[0]["choice"] == "dodge"


@pytest.mark.parametrize(("reactions", "dodges"), [("auto", 1), ("dodge", 1), ("never", 0)])
def test_standing_reactions_answer_without_a_prompt(table, reactions, dodges):
    assert (shoot_kara(table, reactions).rolled("evade"), table.view()["prompts"]) == (dodges, {})


def test_a_cancelled_prompt_drops_the_rest_of_the_action(table):
    shoot_kara(table)
    table.do("cancel_prompt")
    assert (table.view()["prompts"], table.track("kara", "damage"), table.track("ork", "ammo:shoota")) == ({}, 0, 29)


def test_editing_a_piece_does_not_break_an_open_prompt(table):
    shoot_kara(table)
    table.edit("ork", weapons={"shoota": None})
    table.do("answer", choice="decline", dice={"damage": [9]})
    assert table.track("kara", "damage") == 5
