"""The commands for running a campaign: sheets, encounters, seats and the time between sessions."""

import pytest

from rollwright.engine.base.refusal import Refusal
from rollwright.engine.registry import load_system
from rollwright.engine.table import Request
from rollwright.replays import verify
from rollwright.replays.controls.house_rules import house_rules
from rollwright.replays.controls.sheets import item_for, sheet_for
from rollwright.replays.controls.status import status
from tests.bench import Bench

RULE = {"id": "night", "text": "Eyes adjust.", "check": "attack", "value": 10}


@pytest.fixture(autouse=True)
def _the_log_verifies(table):
    yield
    assert [verify(table.log(seat)).first_bad for seat in ("gm", "bob")] == [None, None]


def follow(table, piece, **sheet):
    table.do("edit_piece", id=piece, sheet=sheet, follow_tracks=True)
    return table.state.pieces[piece].tracks


@pytest.mark.parametrize(("left", "clip", "expected"), [(60, 30, 30), (10, 30, 10), (57, 80, 77), (60, 0, None)])
def test_ammunition_follows_the_clip(table, left, clip, expected):
    table.do("set_track", piece="kara", track="ammo:lasgun", value=left)
    assert follow(table, "kara", weapons={"lasgun": {"clip": clip}}).get("ammo:lasgun") == expected


def test_cover_fate_and_tyres_follow_the_sheet_only_when_asked(table):
    table.do("add_piece", id="bags", sheet="sandbags")
    table.do("add_piece", id="truck", sheet="cargo_truck")
    table.edit("bags", armour=12)
    assert table.track("bags", "armour") == 8
    assert follow(table, "bags", armour=16)["armour"] == 12
    assert (follow(table, "kara", fate=2)["fate"], "fate" in follow(table, "kara", fate=0)) == (2, False)
    assert follow(table, "truck", tyres=2, tyre_hits=7).items() >= {("tyre:2", 7), ("speed", 18)}
    assert "tyre:3" not in table.state.pieces["truck"].tracks


def test_a_removed_weapon_takes_its_tracks_and_conditions_along_until_that_is_undone(table):
    table.give("kara", "jammed:lasgun")
    before = table.view()["pieces"]
    assert "ammo:lasgun" not in follow(table, "kara", weapons={"lasgun": None})
    assert not table.has("kara", "jammed:lasgun")
    table.do("undo")
    assert table.view()["pieces"] == before


@pytest.mark.parametrize(
    ("track", "value", "warned"), [("ammo:lasgun", -5, 1), ("ammo:lasgun", 999, 1), ("damage", -4, 1), ("damage", 4, 0)]
)
def test_a_track_outside_its_range_gets_a_warning(table, track, value, warned):
    assert table.do("set_track", piece="kara", track=track, value=value).outcomes().count("warning") == warned


def test_a_players_change_is_a_proposal_that_shows_the_difference(table):
    table.do("save_sheet", seat="ann", piece="kara", sheet={"BS": 45, "talents": "Marksman"})
    (proposal,) = status(table.table.system, table.state, "gm")["proposals"]
    assert proposal["changes"] == ["Ballistic skill: 40 to 45", "Talents: adds marksman"]
    assert table.state.pieces["kara"].sheet["ballistic_skill"] == 40
    table.do("agree")
    assert table.state.pieces["kara"].sheet["ballistic_skill"] == 45


def test_a_proposal_that_does_more_than_change_the_sheet_is_not_shown_as_a_difference(table):
    table.do(
        "propose", seat="ann", command={"type": "edit_piece", "id": "kara", "sheet": {"wounds": 9}, "hidden": True}
    )
    assert "changes" not in status(table.table.system, table.state, "gm")["proposals"][0]


def test_notes_apply_at_once_and_so_does_the_rest_if_the_table_allows_it(table):
    table.do("save_sheet", seat="ann", piece="kara", sheet={"notes": "Owes Dorn"})
    table.option("core.own-sheets", True)
    table.do("save_sheet", seat="ann", piece="kara", sheet={"wounds": 13})
    assert table.state.pieces["kara"].sheet.items() >= {("notes", "Owes Dorn"), ("wounds", 13)}
    assert table.refused("save_sheet", seat="bob", piece="kara", sheet={"notes": "x"}).code == "forbidden"
    assert table.refused("save_sheet", seat="bob", name="X", owner="ann").code == "forbidden"


def test_a_new_character_reveals_neither_a_hidden_id_nor_the_gms_roster(table):
    table.do("load", roster={"traitor": {"wounds": 77}}, pieces=[{"id": "dorn", "sheet": "traitor", "hidden": True}])
    assert "no roster entry" in table.refused("save_sheet", seat="bob", name="Dorn", sheet="traitor").message
    table.do("save_sheet", seat="bob", name="Dorn", sheet="guardsman")
    table.do("agree")
    assert (table.view("ann")["pieces"]["dorn"]["owner"], len(table.state.pieces)) == ("bob", 4)


def test_an_encounter_is_spread_out_moved_saved_and_used_again(table):
    table.do("add_piece", id="boy", sheet="ork_boy", count=12, at=[10, 10], spread=True, hidden=True, groups=["Ambush"])
    table.do("add_piece", id="bags", sheet="sandbags", at=[10, 10], spread=True, hidden=True, groups=["Ambush"])
    before = {key: piece.at for key, piece in table.state.pieces.items() if piece.at}
    assert len(set(before.values())) == 13
    table.do("move_group", group="Ambush", to=[110, 10])
    assert len({table.state.pieces[key].at[0] - at[0] for key, at in before.items()}) == 1
    table.do("damage", piece="boy1", amount=9)
    table.do("save_encounter", group="Ambush")
    table.do("place_encounter", name="ambush", at=[0, 50])
    assert list(table.view("ann")["pieces"]) == ["kara", "ork"]
    table.do("remove_piece", id="Ambush")
    table.do("edit_piece", id="Ambush (2)", hidden=False)
    assert (len(table.view("ann")["pieces"]), table.track("boy_1", "damage")) == (15, 0)
    table.do("forget", section="encounters", name="Ambush")
    assert table.refused("place_encounter", name="Ambush").code == "invalid"


def test_a_rule_that_is_off_says_so_when_it_is_added_again_and_can_be_removed(table):
    table.do("add_rule", **RULE)
    table.option("house.night", False)
    assert "is switched off" in table.do("add_rule", **RULE).events("table_told")[0]["text"]
    table.do("remove_rule", id="night")
    table.do("add_rule", **RULE)
    assert table.shoot(90).modifiers("attack")["house.night"] == 10


def test_a_rule_is_read_back_without_the_tags_of_hidden_pieces(table):
    table.do("add_piece", id="spy", sheet={"tags": ["genestealer"]}, hidden=True)
    draft = {"type": "add_rule", **RULE, "when": {"target_tags": ["genestealer"]}, "unless": {"conditions": ["prone"]}}
    gm, ann = (house_rules(table.table.system, table.state, seat, draft)["rules"][0] for seat in ("gm", "ann"))
    assert gm["sentences"] == ["Add 10 to attack when the target counts as genestealer, unless the piece is prone."]
    assert (len(gm["warnings"]), len(ann["warnings"])) == (0, 1)
    assert "genestealer" not in str(house_rules(table.table.system, table.state, "ann", None))


def test_experience_is_awarded_spent_and_listed(table):
    table.do("award", amount=400, reason="Held the ridge")
    table.do("spend_experience", seat="ann", piece="kara", amount=300, reason="Marksman")
    assert table.refused("spend_experience", seat="ann", piece="kara", amount=300).code == "illegal"
    sheet = sheet_for(table.table.system, table.state, "ann", "kara", None)
    assert sheet["sheet"]["experience"] == {"spent": 300, "unspent": 100}
    assert [(each.amount, each.reason) for each in sheet["experience"]["records"]] == [
        (400, "Held the ridge"),
        (-300, "Marksman"),
    ]
    assert table.state.pieces["ork"].sheet["experience"] == 0


def test_the_party_gets_its_fate_back_and_heals(table):
    follow(table, "kara", fate=2)
    for piece, track, value in (("kara", "fate", 0), ("kara", "damage", 3), ("ork", "damage", 3)):
        table.do("set_track", piece=piece, track=track, value=value)
    table.do("refill")
    table.do("recover", actor="party", days=2)
    assert (table.track("kara", "fate"), table.track("kara", "damage"), table.track("ork", "damage")) == (2, 1, 3)


def test_a_lent_character_goes_back_when_the_session_ends(table):
    table.do("lend", piece="kara", to="bob")
    table.shoot(90, seat="bob")
    assert table.refused("lend", seat="bob", piece="kara", to="gm").code == "forbidden"
    table.do("end_session")
    assert table.state.pieces["kara"].owner == "ann"


def test_a_seat_is_renamed_and_retired(table):
    def edit_seat(**fields):
        return table.submit(Request("gm", str(fields), {"type": "edit_seat", "seat": "ann", **fields}))

    edit_seat(name="Annika")
    with pytest.raises(Refusal, match="taken"):
        edit_seat(name="BOB")
    assert "taken" in table.refused("add_seat", player="annika").message
    edit_seat(retired=True)
    assert (table.view("bob")["seat_names"], table.state.pieces["kara"].owner) == ({"ann": "Annika"}, None)
    assert table.refused("roll", seat="ann", expr="1d6").code == "forbidden"


@pytest.mark.parametrize(
    ("game", "line", "expected"),
    [
        (
            "onlywar",
            "M36 Lasgun\tBasic\t100m\tS/3/\u2013\t1d10+3 E\t0\t60\tFull\tReliable\t4kg\tCommon",
            {"group": "las", "semi": 3, "clip": 60, "reload": 2, "qualities": ["reliable"], "weight": "4kg"},
        ),
        (
            "onlywar",
            "Heavy Bolter Heavy 150m -/-/6 1d10+8 X 5 60 2 Full Tearing",
            {"full": 6, "single": False, "reload": 4, "penetration": 5},
        ),
        (
            "onlywar",
            "Chainsword Melee \u2014 1d10+2 R 2 Balanced, Tearing 6kg Average",
            {"category": "melee", "penetration": 2, "qualities": ["balanced", "tearing"]},
        ),
        ("onlywar", "Frag Grenade Thrown SBx3 S/-/- 2d10 X 0 Blast (3) 0.5kg", {"clip": 1, "qualities": ["blast(3)"]}),
        (
            "onlywar",
            "Slugga (Pistol; 20m; S/3/-; 1d10+4 I; Pen 0; Clip 18; Rld Full; Inaccurate)",
            {"range": 20, "clip": 18, "qualities": ["inaccurate"]},
        ),
        (
            "sr5",
            "Ares Predator V [Heavy Pistol, Acc 5 (7), DV 8P, AP \u20131, SA, RC \u2014, 15 (c)]",
            {"category": "heavy_pistol", "accuracy": 5, "damage": 8, "ap": -1, "clip": 15},
        ),
        ("sr5", "AK-97 5 10P -2 SA/BF/FA - 38 (c) 4R 950", {"modes": ["sa", "bf", "fa"], "clip": 38, "ap": -2}),
        ("sr5", "Katana 7 1 (STR + 3)P -3 9R", {"category": "melee", "reach": 1, "damage": 3, "flat_damage": False}),
        (
            "sr5",
            "Stun baton [Club, Reach 1, Acc 4, DV 9S(e), AP -5]",
            {"skill": "clubs", "reach": 1, "electric": True, "flat_damage": True},
        ),
    ],
)
def test_a_weapon_is_pasted_as_the_book_prints_it(game, line, expected):
    bench = Bench(load_system(game))
    item = item_for(bench.table.system, bench.state, "ann", None, line)["item"]
    assert {key: item[key] for key in expected} == expected
