import pytest

from tests.bench import ORK


def test_players_see_each_others_sheets_but_not_those_of_the_gms_pieces(table):
    table.give("ork", "prone")
    pieces = table.view("bob")["pieces"]
    assert ("sheet" in pieces["ork"], pieces["ork"]["tracks"], list(pieces["ork"]["conditions"])) == (
        False,
        {},
        ["prone"],
    )
    assert pieces["kara"] == table.view("gm")["pieces"]["kara"]
    assert b"shoota" not in table.text("bob")


def test_a_hidden_piece_is_refused_exactly_as_one_that_does_not_exist(table):
    def refusals():
        tries = [table.cannot_shoot(seat="ann", target=name) for name in ("lurker", "lurkr")]
        tries += [
            table.refused("aim", seat="ann", actor="lurker"),
            table.refused("edit_piece", seat="ann", id="lurker"),
        ]
        return [(each.code, each.message) for each in tries]

    before = refusals()
    table.do("add_piece", id="lurker", sheet=ORK, hidden=True)
    assert refusals() == before
    assert b"lurker" not in table.text("ann")


def test_a_piece_is_revealed_with_its_conditions_and_withdrawn_again(table):
    table.do("add_piece", id="lurker", sheet=ORK, hidden=True)
    table.give("lurker", "prone")
    assert (
        table.do("edit_piece", id="lurker", hidden=False).events("piece_shown", "ann")[0]["conditions"][0][0] == "prone"
    )
    table.do("edit_piece", id="lurker", hidden=True)
    assert (table.lines("ann"), "lurker" in table.view("ann")["pieces"]) == (["Lurker goes out of sight"], False)


@pytest.mark.parametrize(
    "opening",
    [("edit_piece", {"id": "ork", "open": True}), ("set_option", {"option": "core.open-table", "value": "on"})],
)
def test_the_gm_opens_a_piece_or_the_table(table, opening):
    table.shoot(23, 9)
    table.do(opening[0], **opening[1])
    assert table.view("ann")["pieces"]["ork"]["tracks"]["damage"] == 6
    assert table.shoot(90, actor="ork", target="kara", weapon="shoota").events("check_resolved", "ann")


@pytest.mark.parametrize(("audience", "readers"), [("all", "gm ann bob"), ("gm", "gm ann"), ("blind", "gm")])
def test_a_rolls_audience(table, audience, readers):
    done = table.do("roll", seat="ann", expr="1d6", audience=audience)
    assert [seat for seat in ("gm", "ann", "bob") if done.events("dice_rolled", seat)] == readers.split()
    assert [seat for seat in ("gm", "ann", "bob") if done.events("command_accepted", seat)] == ["gm", "ann"]
