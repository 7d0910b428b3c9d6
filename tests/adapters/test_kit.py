"""The contract suite passes the bundled games, and catches each kind of fault in a plugin."""

from itertools import count

import pytest
from msgspec import field

from rollwright.adapters.kit import Contract
from rollwright.engine import ALL, Action, Check, Damage, Modifier, Name, Refusal, Rule, Sheet, System, illegal
from rollwright.engine.registry import load_system

pytestmark = pytest.mark.slow


class TestOnlyWar(Contract):
    system = load_system("onlywar")
    sheets = ["guardsman", "ork_boy"]


class TestShadowrun(Contract):
    system = load_system("sr5")
    sheets = ["street_samurai", "troll_enforcer"]


class TestSkirmish(Contract):
    system = load_system("skirmish")
    sheets = [{"like": "warden_gunner", "side": "blue"}, {"like": "reaver", "side": "red"}]


HIT, UNLISTED = Rule("bad.hit", "Hit", "So."), Rule("bad.unlisted", "Unlisted", "So.")
CALLS = count()


def refuse(rule, message="No"):
    raise illegal(rule, message)


def strike(actor, needs):
    target = actor.table.piece("closed")
    Check("hit", actor, 0, against=target).resolve(0, True, HIT, target.sheet.armour if needs else None)
    if not needs:
        Damage(actor, target).add(HIT, target.sheet.armour // 4)


def lurker(actor):
    return actor.table.piece("lurker").name


@pytest.mark.parametrize(
    ("fault", "test"),
    [
        (lambda actor: actor.set_track("n", next(CALLS), HIT), "the_same_seed"),
        (lambda actor: actor.set_track("n", next(CALLS), HIT), "sums_add_up"),
        (lambda actor: actor.gain("odd", UNLISTED), "play_reaches"),
        (lambda actor: refuse(UNLISTED), "every_rule_is_listed"),
        (lambda actor: Check("hit", actor, 0, "", [Modifier(HIT, 1)]), "every_check"),
        (lambda actor: actor.roll("hit", 1, 6) and refuse(HIT), "a_refusal_changes_nothing"),
        (lambda actor: actor.state.tracks.update(n=next(CALLS)) or refuse(HIT), "a_refusal_changes_nothing"),
        (lambda actor: actor.state.tracks.update(n=1), "the_log_replays"),
        (lambda actor: actor.tell("x", f"spots {lurker(actor)}", HIT), "no_player_hears"),
        (lambda actor: actor.table.roll("hit", 1, 6, ALL, actor.id), "no_player_hears"),
        (lambda actor: strike(actor, needs=True), "no_player_is_shown"),
        (lambda actor: strike(actor, needs=False), "no_player_is_shown"),
        (lambda actor: refuse(HIT, f"{lurker(actor)} is in the way"), "no_refusal_tells"),
    ],
)
def test_a_fault_is_caught(fault, test):
    class Thing(Sheet, frozen=True, tag="thing"):
        armour: int = 12

    class Hit(Action, frozen=True, kw_only=True, tag="hit"):
        checks = ("hit",)

        target: Name

        def act(self, table, actor):
            fault(actor)

    class Bad(Contract):
        system = System("bad", "Bad", 1, [Thing], [Hit], rules=[HIT])
        seeds, steps = 1, 60

    (name,) = (name for name in dir(Bad) if name.startswith(f"test_{test}"))
    with pytest.raises((AssertionError, LookupError)):
        getattr(Bad(), name)()


@pytest.mark.parametrize(
    ("ability", "message"),
    [
        ("{text: So., effects: [{check: hitt, value: 1}]}", "no check 'hitt'"),
        ("{text: So., effects: [{check: hit, value: luck}]}", "no value 'luck'"),
        ("{text: So., effects: [{grant: [nothing]}]}", "knack names"),
        ("{text: So., since: 2}", "raise `version`"),
        ("{rule: bad.unlisted}", "either a `text` or a listed `rule`"),
    ],
)
def test_a_faulty_ability_is_caught(ability, message):
    class Thing(Sheet, frozen=True, tag="thing"):
        def abilities(self):
            return {"talents": ("knack",)}

    class Hit(Action, frozen=True, kw_only=True, tag="hit"):
        checks = ("hit",)

    class Bad(Contract):
        system = System("bad", "Bad", 1, [Thing], [Hit], rules=[HIT], abilities=f"abilities: {{knack: {ability}}}")

    with pytest.raises((AssertionError, Refusal), match=message):
        Bad().test_every_ability_can_be_applied()


def test_a_field_is_guessed_under_the_name_that_seats_send():
    class Thing(Sheet, frozen=True, tag="thing"):
        pass

    class Steal(Action, frozen=True, kw_only=True, tag="steal"):
        victim: Name = field(name="from")

        def act(self, table, actor):
            actor.tell("stole", "steals from", HIT, table.visible(self.victim))

    class Thieves(Contract):
        system = System("bad", "Thieves", 1, [Thing], [Steal], rules=[HIT])
        seeds, steps = 1, 20

    assert [entry for _, entry, _ in Thieves().accepted() if entry.events()[0].command["type"] == "steal"]
