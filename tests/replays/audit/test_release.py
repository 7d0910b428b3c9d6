from pathlib import Path

import pytest

from rollwright.adapters.store.archive import shared
from rollwright.replays import verify


@pytest.fixture
def ended(table):
    table.do("roll", expr="3d6", audience="blind", label="first secret")
    table.do("end_session")
    table.do("roll", expr="3d6", audience="blind", label="second secret")
    return table


def test_a_player_then_checks_all_of_that_session_and_sees_nothing_of_the_next(cli, ended, store):
    assert ended.refused("release", session=2).rule == "core.release"
    ended.do("release")
    store.create(ended.entries, ended.state, None)
    cli("export", "t", "--seat", "ann", "-o", "log", "--db", store.path)
    text, verdict = Path("log").read_text(encoding="utf-8"), cli("verify", "log", "--json").json
    assert ("first secret" in text, "second secret" in text, verdict["seat"]) == (True, False, "ann")
    assert (verdict["verdicts"]["dice"], verdict["checked"]["rules"][-3:]) == ("ok", ": 5")
    assert (cli("whatif", "log", 3, "--void").code, cli("import", "log", "--db", "other.db").code) == (0, 2)
    assert cli("replay", "log", "--json").json == ended.view("ann")


def test_earlier_sessions_go_only_if_the_gm_says_so_and_never_come_back(ended):
    ended.do("end_session")
    assert "earlier: true" in ended.refused("release").message
    assert len(ended.do("release", earlier=True).events("session_released", "ann")) == 2
    assert ended.refused("undo", seq=-1).rule == "core.ruling"
    assert verify(shared(ended.entries, "bob", ended.state)).verdicts["dice"] == "ok"


def test_another_seed_is_caught(ended):
    ended.seeds[1] = "00" * 32
    ended.do("release")
    assert verify(ended.log("ann")).first_bad.check == "dice"


def test_many_released_sessions_are_read_again_in_one_pass(table, monkeypatch):
    monkeypatch.setattr("rollwright.replays.history._WINDOW", 2)
    for _ in range(5):
        table.do("roll", expr="3d6", audience="blind")
        table.do("end_session")
    table.do("release", session=5, earlier=True)
    passes = []
    verdict = verify(table.entries, again=lambda: passes.append(1) or table.entries)
    assert (verdict.verdicts["dice"], len(passes)) == ("ok", 1)
