import pytest


@pytest.fixture
def duel(run):
    """The guard is Bob's, and has a score of 14."""
    sheet = {"skills": {"gymnastics": 2, "unarmed_combat": 3, "clubs": 4}, "weapons": ["stun_baton"]}
    run.do("edit_piece", id="guard", owner="bob", sheet=sheet)
    run.start(6, 6)
    run.do("end_turn")
    return run


def choices(run):
    return [choice for prompt in run.view()["prompts"].values() for choice in prompt["choices"]]


def test_each_defence_costs_a_die_until_the_defenders_own_phase(run):
    run.start(6, 6)
    run.do("end_turn")
    assert [run.fire().check("defence")["value"] for _ in range(3)] == [8, 7, 6]
    run.do("end_turn")
    assert run.fire().check("defence")["value"] == 8


@pytest.mark.parametrize(
    ("choice", "pool", "limit", "score"),
    [(None, 8, None, 14), ("dodge", 10, 5, 9), ("block", 11, 5, 9), ("parry", 12, 5, 9), ("full_defence", 11, None, 4),
     ("edge", 10, None, 14)],
)  # fmt: skip
def test_what_a_defender_may_spend(duel, choice, pool, limit, score):
    assert duel.slash().rolled("defence") == 0
    assert choices(duel) == ["decline", "full_defence", "dodge", "block", "parry", "edge"]
    check = duel.roll("answer", {"defence": 2}, choice=choice, seat="bob").check("defence")
    assert (check["value"], check.get("limit"), duel.track("guard", "initiative")) == (pool, limit, score)


def test_full_defence_lasts_the_combat_turn_and_combines_with_a_parry(duel):
    duel.set("guard", initiative=15)
    duel.slash()
    duel.do("full_defence", actor="guard", seat="bob")
    assert duel.roll("answer", {"defence": 2}, choice="parry").check("defence")["value"] == 15
    assert (duel.track("guard", "initiative"), duel.fire().check("defence")["value"]) == (0, 10)
    duel.next_round()
    assert not duel.has("guard", "full_defence")


def test_nobody_is_asked_without_an_interrupt_to_offer(duel):
    duel.fire(0)
    duel.set("guard", initiative=9)
    duel.fire()
    assert (choices(duel), duel.refused("full_defence", actor="guard", seat="bob").rule) == ([], "sr5.interrupt")


def test_the_gms_pieces_spend_nothing_unless_told_to(run):
    run.edit("guard", skills={"gymnastics": 2})
    run.start(6, 6)
    assert run.slash().check("defence")["value"] == 7
    run.do("edit_piece", id="guard", reactions="dodge")
    assert run.slash().modifiers("defence")["sr5.dodge"] == 2


def test_a_players_defence_does_not_give_away_the_gms_roll(run):
    done = run.slash(2, 1, actor="guard", target="sam", weapon="unarmed", modifiers=[{"value": 3, "label": "x"}])
    checks = done.events("check_resolved", "ann")
    assert ([(each["check"], each.get("needs")) for each in checks], done.steps("ann")) == (
        [("defence", None), ("soak", None)],
        [],
    )


def test_the_unaware_do_not_roll(run):
    assert run.fire(2, target_situation=["unaware"]).steps()[1] == ("net-hits", 2)


def test_a_closed_piece_is_offered_everything_and_told_what_it_lacks(run):
    run.do("edit_piece", id="guard", reactions="ask")
    run.start(6, 6)
    run.slash()
    assert choices(run) == ["decline", "full_defence", "dodge", "block", "parry", "edge"]
    assert "lacks" in run.do("answer", choice="parry").modifiers("defence")["sr5.parry"]


def test_too_few_faces_do_not_tell_a_player_the_size_of_a_secret_pool(run):
    assert run.fire(seat="ann", faces={"defence": []}).rolled("defence") == 8
