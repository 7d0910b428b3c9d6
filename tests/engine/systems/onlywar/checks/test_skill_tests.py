import pytest


@pytest.mark.parametrize(
    ("ours", "theirs", "outcome"),
    [(30, 41, "won"), (36, 40, "lost"), (10, 30, "won"), (25, 35, "lost"), (90, 50, "stalemate")],
)
def test_an_opposed_test_of_35_against_40(table, ours, theirs, outcome):
    dice = {"test": [ours], "resist": [theirs]}
    assert table.do("opposed_test", actor="kara", characteristic="ag", opponent="ork", dice=dice).outcomes("bob") == [
        outcome
    ]


def test_a_tie_goes_to_the_lower_roll(table):
    dice = {"test": [22], "resist": [21]}
    done = table.do(
        "opposed_test", actor="kara", characteristic="s", opponent="ork", opponent_characteristic="wp", dice=dice
    )
    assert (done.outcomes(), len(done.events("check_resolved", "ann"))) == (["lost"], 1)


def test_a_player_cannot_make_another_players_piece_roll(table):
    table.do("edit_piece", id="ork", owner="bob")
    assert table.refused("opposed_test", seat="ann", actor="kara", characteristic="s", opponent="ork").code == "illegal"
