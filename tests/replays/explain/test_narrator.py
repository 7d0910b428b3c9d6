import re

import pytest

from rollwright.engine import ConditionName, DisplayNames, System, TrackName
from rollwright.engine.registry import find_system
from rollwright.events import catalogue as ev
from rollwright.replays import Narrator, fold
from rollwright.replays.reports.report import report
from tests.frozen.test_old_rules import SHORT, entries_of, name
from tests.random_play import DEALERS, played

# A rule's id, a word with an underscore, a name such as ammo:lasgun, an arrow, or JSON.
ID = re.compile(r"\b(core|house|onlywar|sr5|skirmish|freeform)\.[a-z]|[a-z]_[a-z]|[a-z]:[a-z]|->|\{\"")


def headline(table, seat="gm"):
    (step,) = table.steps(table.state.tip.seq, table.state.tip.seq)
    return Narrator(table.table.system, step.before.pieces).summary(step.entry.for_seat(seat).events())[0]


def test_a_shot_as_the_gm_and_a_player_read_it(table):
    table.edit("kara", hatred=["ork"], training=[])
    table.shoot(23, 7)
    assert table.lines() == [
        "Kara's lasgun has 59 rounds left (Ammunition)",
        "Kara, attack against Ork: ballistic skill 40, +10 Standard attack, +0 Range (normal, 60 m), "
        "-20 Weapon training (not trained in las), "
        "[not +10 Hatred: not trained in this weapon (Talents need training)] = 30. "
        "Rolled 23 on d100 [entered]: passes by 2 degrees (Degrees by tens digit)",
        "Kara hits Ork",
        "Kara rolls 7 on d10 [entered] for damage",
        "Hit on Ork: +7 Damage (dice, body), +3 Damage (weapon bonus), -2 Armour, -4 Toughness = 4",
        "Ork is wounded in the body",
        "Ork takes 4 damage, and now has 4 (Wounds)",
        "Ork is damaged (Wounds)",
    ]
    assert table.lines("bob")[4:] == [
        "Hit on Ork: +7 Damage (dice, body), +3 Damage (weapon bonus) = 10",
        "Ork is wounded in the body",
        "Ork is damaged (Wounds)",
    ]


def test_a_headline_has_the_damage_only_for_a_seat_that_may_see_it(table):
    table.shoot(23, 7)
    assert headline(table) == "Kara hits Ork; Ork is wounded in the body; Ork takes 4 damage"
    assert (headline(table, "ann").startswith("Kara hits Ork; Ork is wounded"), "4" in headline(table, "ann")) == (
        True,
        False,
    )
    table.shoot(90)
    assert headline(table, "ann") == "Kara misses Ork"


def test_a_long_headline_keeps_the_result_the_damage_and_the_death(table):
    table.edit("ork", wounds=1)
    table.shoot(6, 9, 9, 9, mode="semi")
    told = headline(table)
    assert re.match(r"Kara (hits|scores \d hits on) Ork;.* Ork takes \d+ damage;.* Ork (is dead|dies)", told), told


def test_a_dropped_weapon(table):
    table.do("drop_weapon", actor="kara", weapon="lasgun")
    assert table.lines("ann")[-1].startswith("Kara's lasgun is dirty from the drop")


def test_a_games_templates_and_what_stands_in_for_them():
    names = DisplayNames(
        tracks={"ammo": TrackName("{item} ammunition", down="{name}'s {item} has {after:round/rounds} left")},
        conditions={"hot": ConditionName("Hot {item}", "{name}'s {item} is hot", levels=["{name}'s {item} is warm"])},
        items={"ak_97": "AK-97"},
    )
    events = [
        ev.TrackChanged("ork_boy", "ammo:ak_97", 2, 1, "core.gm"),
        ev.TrackChanged("ork_boy", "ammo:big_gun", 3, 2, "core.gm"),
        ev.TrackChanged("ork_boy", "bad_luck", 0, 2, "core.gm"),
        ev.ConditionGained("ork_boy", "hot:ak_97", "core.gm", 1),
        ev.ConditionGained("ork_boy", "hot:ak_97", "core.gm", 2, rounds=1),
        ev.ConditionGained("ork_boy", "hot", "core.gm"),
    ]
    assert [line.rpartition(" (")[0] for line in Narrator(System("x", "X", 1, names=names), {}).tell(events)] == [
        "Ork boy's AK-97 has 1 round left",
        "Ork boy's big gun has 2 rounds left",
        "Ork boy's bad luck goes from 0 to 2",
        "Ork boy's AK-97 is warm",
        "Ork boy's AK-97 is hot for 1 round",
        "Ork boy is hot",
    ]


def test_without_the_game_the_words_are_made_from_the_ids(table):
    assert Narrator(None, {}).lines(table.shoot(90).entry)[0] == "Kara's ammo (lasgun) goes from 60 to 59 (Ammunition)"


def test_proposing_a_hidden_pieces_id_does_not_tell_its_name(table):
    table.do("edit_piece", id="ork", name="Warboss", hidden=True)
    table.do(
        "propose", seat="ann", command={"type": "set_condition", "piece": "ork", "condition": "on_fire", "active": True}
    )
    assert headline(table, "ann") == "ann makes proposal 5: set condition (active yes, condition on fire, piece ork)"


def test_a_name_cannot_forge_a_line_or_steer_a_terminal(table):
    table.do("edit_piece", id="ork", name="Grøt\n\x1b[2J\u202e")
    assert table.lines() == [r"Ork is now called Grøt\n\x1b[2J\u202e"]


def ids_in(entries):
    steps = list(fold(entries))
    narrator = Narrator(find_system(steps[0].after.system), {})
    told = (narrator.summary(step.entry.events()) for step in steps)
    page = re.sub(r"<style>.*?</style>|<[^>]*>", " ", report(entries), flags=re.DOTALL)
    return [
        text for text in (*(x for head, lines in told for x in (head, *lines)), *page.splitlines()) if ID.search(text)
    ]


@pytest.mark.slow
@pytest.mark.parametrize("path", sorted(SHORT), ids=name)
def test_no_id_is_in_the_lines_headlines_or_report_of_an_old_log(path):
    assert ids_in(entries_of(path)) == []


@pytest.mark.slow
@pytest.mark.parametrize("game", DEALERS)
def test_nor_in_those_of_random_play(game):
    assert ids_in(played(game, 1, 700).entries) == []
