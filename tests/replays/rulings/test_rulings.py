import pytest

from rollwright.engine.base.refusal import Code
from rollwright.engine.systems.onlywar.weapons.ranges import BANDS
from rollwright.replays import verify
from rollwright.replays.rulings.rerun import rewindable_state

IN_COVER = {"modifiers": [{"value": -30, "label": "cover"}]}


@pytest.fixture(autouse=True)
def _it_verifies_afterwards(table, request):
    yield
    if "unverifiable" not in request.node.name:
        assert [verify(table.log(seat)).first_bad for seat in ("gm", "ann")] == [None, None]


def amend(table, seq, dice=None, **fields):
    return table.do("ruling", seq=seq, verdict="amend", dice=dice, **fields)


def test_an_undo_leaves_no_trace_in_the_game_and_erases_nothing_from_the_log(table):
    before, log = rewindable_state(table.state), table.text()
    table.do("set_track", piece="kara", track="luck", value=0)
    table.do("add_rule", id="x", text="So.", check="attack", value=5)
    table.option("house.x", False)
    table.do("load", roster={"own": "gretchin"})
    table.do("edit_piece", id="ork", owner="bob", name="Grok", at=[1, 1], reactions="ask")
    table.do("remove_piece", id="kara")
    for _ in range(6):
        table.do("undo")
    assert (rewindable_state(table.state), table.text().startswith(log)) == (before, True)


def test_it_is_not_the_amount_added_back(table):
    table.do("damage", piece="ork", amount=3, soak=False)
    seq = table.do("damage", piece="ork", amount=4, soak=False).entry.seq
    table.do("heal", piece="ork", amount=5)
    table.do("undo", seq=seq)
    assert table.track("ork", "damage") == 0


def test_an_undo_of_an_undo_and_of_that(table):
    seq = table.shoot(10, 9).entry.seq
    assert [table.do("undo", seq=-1) and table.track("ork", "damage") for _ in range(3)] == [0, 6, 0]
    assert "undo that" in table.refused("undo", seq=seq).message
    assert "already been withdrawn" in table.refused("undo", seq=-2).message


def test_an_action_and_its_answer_fall_together_and_the_reaction_comes_back(table):
    table.do("edit_piece", id="ork", owner="bob", reactions="ask")
    table.fight()
    first = table.shoot(10).entry.seq
    table.do("answer", seat="bob", dice={"evade": [5]})
    assert table.do("undo", seq=-1).events("ruled")[0]["fell"] == [first, first + 1]
    assert (table.track("kara", "ammo:lasgun"), bool(table.shoot(10).events("prompt_opened"))) == (60, True)


def test_an_open_prompt_goes_and_comes_back(table):
    table.do("edit_piece", id="ork", owner="bob", reactions="ask")
    table.shoot(10)
    prompts = table.state.prompts
    assert [table.do("undo", seq=-1) and table.state.prompts for _ in range(2)] == [{}, prompts]
    table.do("answer", seat="bob", choice="decline", dice={"damage": [9]})
    assert table.track("ork", "damage") == 6


def test_a_later_command_that_becomes_illegal_is_listed_and_can_count_again(table):
    table.fight("ork", "kara")
    turn = table.do("end_turn").entry.seq
    shot = table.shoot(10, 9, seat="ann").entry.seq
    done = table.do("undo", seq=turn)
    assert (done.events("ruled", "bob")[0]["fell"], table.track("ork", "damage")) == ([turn, shot], 0)
    assert ("not Kara's turn" in done.events("entry_fell", "ann")[0]["reason"], done.events("entry_fell", "bob")) == (
        True,
        [],
    )
    assert (table.do("undo", seq=-1).events("ruled")[0]["restored"], table.track("ork", "damage")) == ([turn, shot], 6)


def test_that_shot_should_have_missed(table):
    seq = table.shoot(23, 9).entry.seq
    table.do("dispute", seq=seq, seat="bob", reason="cover")
    table.shoot(23, 7)
    assert table.view("ann")["disputes"] == [{"seq": seq, "seat": "bob", "reason": "cover"}]
    done = table.do("ruling", verdict="amend", set=IN_COVER)
    assert (table.track("ork", "damage"), table.view("ann")["disputes"], done.outcomes("ann")) == (4, [], ["missed"])
    assert (done.events("track_changed", "ann"), done.events("amended", "ann")) == ([], [])


def test_the_wrong_target_keeps_the_dice_of_both_sides(table):
    table.do("edit_piece", id="ork", reactions="auto")
    table.do("add_piece", id="nob", sheet={"agility": 20, "wounds": 30, "skills": {"dodge": 0}})
    seq = table.shoot(10, 9, evade=[30]).entry.seq
    done = amend(table, seq, set={"target": "nob"})
    assert (done.events("dice_rolled"), table.track("nob", "damage")) == ([], 9)


def test_missing_dice_are_rolled_once_however_often_the_ruling_is_withdrawn(table):
    seq = table.shoot(45, **IN_COVER).entry.seq
    assert amend(table, seq, {"damage": [8]}, set={"modifiers": None}).rolled("damage") == 1
    table.do("undo", seq=-1)
    assert (amend(table, seq, set={"modifiers": None}).rolled("damage"), table.track("ork", "damage")) == (0, 5)


@pytest.mark.parametrize(("choices", "evades"), [({}, 1), ({"ork": "decline"}, 0)])
def test_a_choice_that_nobody_made_is_the_default_or_the_rulings(table, choices, evades):
    table.do("edit_piece", id="ork", owner="bob", reactions="ask")
    seq = table.shoot(45, 8, **IN_COVER).entry.seq
    done = amend(table, seq, set={"modifiers": None}, choices=choices)
    assert (done.rolled("evade"), table.state.prompts) == (evades, {})


def test_an_open_question_passes_to_the_amended_target(table):
    table.do("edit_piece", id="ork", reactions="ask")
    table.do("add_piece", id="dorn", owner="bob", sheet={})
    amend(table, table.shoot(10).entry.seq, set={"target": "dorn"})
    table.do("answer", seat="bob", choice="decline", dice={"damage": [2]})
    table.do("roll", expr="d6")
    table.do("undo", seq=-3, dice={"evade": [99]})
    assert (table.track("dorn", "damage"), table.track("ork", "damage")) == (0, 2)


def test_an_answer_and_a_mistyped_die_can_be_amended(table):
    table.do("edit_piece", id="ork", owner="bob", reactions="ask")
    shot = table.shoot(10).entry.seq
    table.do("answer", seat="bob", dice={"evade": [5], "damage": [9]})
    amend(table, shot + 1, set={"choice": "decline"})
    assert table.track("ork", "damage") == 6
    amend(table, shot, set={"dice": {"attack": [90]}})
    assert table.track("ork", "damage") == 0


def test_fate_that_was_spent_on_an_undone_roll_comes_back(table):
    table.edit("kara", fate=2)
    seq = table.shoot(90).entry.seq
    table.do("spend_fate", actor="kara", dice={"attack": [10], "damage": [9]})
    table.do("undo", seq=seq)
    assert (table.track("kara", "fate"), table.track("ork", "damage")) == (2, 0)


def test_options_from_the_entry_on_and_for_the_future(table):
    table.edit("kara", hatred=["ork"])
    seq = table.shoot(58, 9).entry.seq
    amend(table, seq, options={"onlywar.hatred": "off"}, from_now_on={"onlywar.prone": False})
    assert (
        table.track("ork", "damage"),
        table.state.options["onlywar.hatred"],
        table.state.options["onlywar.prone"],
    ) == (0, False, False)
    table.do("undo", seq=-1)
    assert (table.track("ork", "damage"), list(table.state.options)) == (6, ["core.entered-dice"])


def test_upholding_closes_the_dispute_and_may_set_an_option(table):
    table.shoot(10, 9)
    table.do("dispute", seat="ann")
    assert table.refused("dispute", seat="ann").rule == "core.ruling"
    table.do("ruling", verdict="uphold", from_now_on={"onlywar.prone": False})
    assert (table.state.disputes, table.track("ork", "damage"), table.state.options["onlywar.prone"]) == ((), 6, False)
    table.do("undo", seq=4)
    assert table.state.options["onlywar.prone"] is False


def test_a_ruling_on_a_session_that_has_ended(table):
    table.shoot(10, 9)
    table.do("end_session")
    assert table.refused("undo", seq=-1).rule == "core.ruling"
    table.do("undo")
    assert (table.track("ork", "damage"), table.state.sessions) == (0, 2)


def test_a_player_asks_and_the_request_keeps_its_entry(table):
    table.shoot(10, 9, seat="ann")
    table.do("undo", seat="ann")
    table.shoot(10, 7)
    assert (table.track("ork", "damage"), table.refused("ruling", verdict="void", seq=4, seat="ann").code) == (
        10,
        Code.FORBIDDEN,
    )
    table.do("agree")
    assert table.track("ork", "damage") == 4


def test_with_no_gm_both_players_agree_to_it(table):
    table.option("core.no-gm", True)
    seq = table.shoot(23, 9, seat="ann").entry.seq
    table.do("ruling", seq=seq, verdict="amend", set=IN_COVER, seat="bob")
    assert table.track("ork", "damage") == 6
    table.do("agree", seat="ann")
    assert table.track("ork", "damage") == 0


def test_a_secret_entry_is_undone_in_secret_and_a_player_cannot_count_it(table):
    seq = table.do("add_piece", id="lurker", sheet={}, hidden=True).entry.seq
    assert "the newest is 3" in table.refused("dispute", seq=seq, seat="ann").message
    assert table.do("undo").entry.for_seat("ann").parts == ()


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"seq": 99, "verdict": "void"}, "no entry 99"),
        ({"seq": 1, "verdict": "void"}, "cannot be undone"),
        ({"seq": 4, "verdict": "amend"}, "takes `set`"),
        ({"seq": 4, "verdict": "void", "set": {"target": "x"}}, "takes `set`"),
        ({"seq": 4, "verdict": "amend", "set": {"targt": "kara"}}, "did you mean 'target'"),
        ({"seq": 4, "verdict": "amend", "set": {"distance": 9000}}, "as amended"),
        ({"seq": 4, "verdict": "amend", "set": {"type": "undo"}}, "cannot be amended"),
        ({"seq": 4, "verdict": "amend", "set": {"dice": {"attack": [101]}}}, "1 to 100"),
        ({"seq": 4, "verdict": "amend", "set": {"dice": 3}}, "set.dice"),
        ({"seq": 4, "verdict": "amend", "choices": {"ork": "doge"}}, "did you mean 'dodge'"),
        ({"seq": 4, "verdict": "amend", "options": {"core.open-table": True}}, "set_option"),
        ({"verdict": "uphold"}, "say which entry"),
    ],
)
def test_a_ruling_that_makes_no_sense(table, fields, message):
    table.shoot(10, 9)
    assert message in table.refused("ruling", **fields).message


def test_what_todays_rules_make_unverifiable_is_refused(table, monkeypatch):
    table.shoot(10, 9)
    monkeypatch.setitem(BANDS, "normal", -60)
    assert "by hand" in table.refused("undo").message


def test_an_amendment_that_takes_or_gives_a_turn_leaves_later_commands_in_theirs(table):
    table.do("add_piece", id="dorn", owner="bob", sheet={})
    table.fight("kara", "ork", "dorn")
    seq = table.do("set_condition", piece="ork", condition="prone", active=True).entry.seq
    for seat, kind, fields in (("ann", "end_turn", {}), ("gm", "end_turn", {}), ("bob", "aim", {"actor": "dorn"})):
        table.do(kind, seat=seat, **fields)
    assert not amend(table, seq, set={"condition": "dead"}).events("entry_fell")
    table.do("end_turn", seat="bob")
    table.do("end_turn", seat="ann")
    table.do("fall_prone", actor="dorn", seat="bob")
    assert not amend(table, seq, set={"condition": "odd"}).events("entry_fell")
    assert (table.state.combat.round, table.state.combat.acting, table.has("dorn", "prone")) == (2, ("dorn",), True)


@pytest.mark.parametrize(("faces", "code"), [([11], Code.INVALID), ([], Code.NEED_DICE)])
def test_wrong_faces_refuse_the_ruling_and_not_the_entry(table, faces, code):
    table.shoot(45, **IN_COVER)
    assert table.refused("ruling", seq=4, verdict="amend", set={"modifiers": None}, dice={"damage": faces}).code is code


def test_a_server_roll_cannot_be_retyped(table):
    table.do("attack", actor="kara", target="ork", weapon="lasgun")
    assert table.refused("ruling", seq=4, verdict="amend", set={"dice": {"attack": [1]}}).rule == "core.ruling"


def test_an_answer_to_several_prompts_stays_for_the_other_action(table):
    table.do("edit_piece", id="ork", reactions="ask")
    table.do("add_piece", id="twin", sheet={"like": "guardsman"})
    table.do("add_piece", id="nob", sheet={}, reactions="ask")
    seq = table.shoot(10).entry.seq
    table.shoot(10, actor="twin", target="nob")
    table.do("answer", all=True, choice="decline", dice={"damage": [9, 9]})
    table.do("undo", seq=seq)
    assert (table.track("ork", "damage"), table.track("nob", "damage"), table.state.prompts) == (0, 9, {})


def test_fate_falls_with_its_own_roll_and_shares_its_dice(table):
    table.edit("kara", fate=2)
    table.do("test", actor="kara", characteristic="agility", dice={"test": [20]})
    seq = table.shoot(90).entry.seq
    table.do("spend_fate", actor="kara", dice={"attack": [10], "damage": [9]})
    assert (amend(table, seq, set={"dice": {"attack": [20]}}).events("dice_rolled"), table.track("ork", "damage")) == (
        [],
        6,
    )
    assert (table.do("undo", seq=seq).events("dice_rolled"), table.track("kara", "fate")) == ([], 2)


def test_a_rulings_choice_beats_a_pieces_reactions_and_must_be_one_that_is_offered(table):
    table.do("edit_piece", id="ork", reactions="auto")
    seq = table.shoot(10, 9, evade=[5]).entry.seq
    assert "never offered" in table.refused("ruling", seq=seq, verdict="amend", choices={"ork": "parry"}).message
    amend(table, seq, choices={"ork": "decline"})
    assert table.track("ork", "damage") == 6


def test_it_goes_into_the_recorded_answer_and_the_newest_ruling_wins(table):
    table.do("edit_piece", id="ork", reactions="ask")
    seq = table.shoot(10).entry.seq
    table.do("answer", modifiers=[{"value": 30, "label": "luck"}], dice={"evade": [60], "damage": [9]})
    assert amend(table, seq, choices={"ork": "dodge"}).outcomes()[-1] == "dodged"
    amend(table, seq + 1, set={"choice": "decline"})
    assert table.track("ork", "damage") == 6


def test_players_hear_what_a_secret_undo_does_to_entries_that_they_saw(table):
    table.edit("ork", weapons={"big": "lasgun"})
    seq = table.shoot(10, 9, actor="ork", target="kara", weapon="big").entry.seq
    assert table.do("undo", seq=4, reason="secret").events("ruled", "ann") == [
        {"type": "ruled", "seq": seq, "verdict": "amend", "fell": [seq]}
    ]
    assert verify(table.log()).counts["rulings"] == 1
    assert table.do("undo").events("ruled")[0]["seq"] == 3


def test_an_entry_that_now_goes_otherwise_is_named(table):
    table.give("ork", "unaware")
    seq = table.shoot(65, 9).entry.seq
    assert table.do("undo", seq=4).events("ruled", "bob")[0]["changed"] == [seq]


def test_a_secret_undo_leaves_an_open_prompt_alone(table):
    table.do("add_piece", id="lurker", sheet={}, hidden=True)
    table.do("edit_piece", id="ork", reactions="ask")
    table.shoot(10)
    table.do("edit_piece", id="lurker", owner="bob")
    assert table.do("undo").entry.for_seat("ann").parts == ()


def test_an_amended_roll_shows_its_total(table):
    table.do("roll", expr="1d20+2", dice={"roll": [17]})
    assert amend(table, 4, set={"expr": "1d20+5"}).events("roll_totalled", "ann")[0]["total"] == 22
