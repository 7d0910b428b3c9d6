"""A table to test on, with scripted faces."""

from itertools import count

import msgspec
import pytest
from ruamel.yaml import YAML

from rollwright.adapters.files.scripts import seeded_random
from rollwright.engine.base.refusal import Refusal
from rollwright.engine.registry import load_system
from rollwright.engine.state.dice import Seeds
from rollwright.engine.state.view import view
from rollwright.engine.table import Request, Table
from rollwright.events.lines import encode_entry
from rollwright.replays import Folded, Narrator, fold
from rollwright.replays.rulings.service import LogRulings

LASGUN = {
    "category": "basic", "group": "las", "range": 100, "semi": 3, "damage": "1d10+3", "damage_type": "energy",
    "clip": 60, "reload": 2, "qualities": ["reliable"],
}  # fmt: skip
AUTOGUN = {
    "category": "basic", "group": "solid_projectile", "range": 100, "semi": 3, "full": 10, "damage": "1d10+3",
    "damage_type": "impact", "clip": 30, "reload": 2,
}  # fmt: skip
KARA = {
    "ballistic_skill": 40, "agility": 35, "willpower": 35, "wounds": 50, "armour": 4, "skills": {"dodge": 0},
    "training": ["las", "solid_projectile"], "weapons": {"lasgun": LASGUN, "autogun": AUTOGUN},
}  # fmt: skip
ORK = {
    "tier": "troop", "ballistic_skill": 30, "toughness": 40, "agility": 40, "wounds": 50, "armour": 2, "tags": ["ork"],
    "skills": {"dodge": 0}, "training": ["solid_projectile"], "weapons": {"shoota": AUTOGUN},
}  # fmt: skip


class Done:
    """An accepted command's entry, as JSON."""

    def __init__(self, entry):
        self.entry = entry

    def events(self, kind=None, seat="gm"):
        events = msgspec.json.decode(msgspec.json.encode(self.entry.for_seat(seat).events()))
        return [event for event in events if kind in (None, event["type"])]

    def check(self, name):
        (check,) = [event for event in self.events("check_resolved") if event["check"] == name]
        return check

    def modifiers(self, check):
        """Value by rule, or the reason for one that is suppressed."""
        applied = [event for event in self.events("modifier_applied") if event["check"] == check]
        return {event["rule"]: event.get("suppressed") or event["value"] for event in applied}

    def rolled(self, purpose):
        return sum(len(event["faces"]) for event in self.events("dice_rolled") if event["purpose"] == purpose)

    def steps(self, seat="gm"):
        return [(step["rule"].rpartition(".")[2], step["value"]) for step in self.events("damage_stepped", seat)]

    def outcomes(self, seat="gm"):
        return [event["outcome"] for event in self.events("outcome_told", seat)]


class Bench:
    def __init__(self, system=None, seed=1, options=None, table_id="t"):
        self.random = seeded_random(seed)
        options = {"core.entered-dice": "all"} | (options or {})
        self.table, first = Table.create(
            system or load_system("onlywar"), table_id, ["ann", "bob"], options, self.random
        )
        self.entries = [first]
        self.seeds = {}
        self._steps = {1: next(fold([first]))}
        self._ids = count()

    @classmethod
    def after(cls, entries, system=None):
        """The table that a log leaves, to play on. An open session rolls with other seeds than it committed to."""
        steps = list(fold(entries))
        bench = cls(system or load_system(steps[0].after.system))
        bench.table = Table(bench.table.system, steps[-1].after, Seeds("00", "00"))
        bench.entries, bench._steps = [step.entry for step in steps], dict(enumerate(steps, 1))
        bench._ids = count(10**6 + len(steps))
        return bench

    @classmethod
    def demo(cls, game):
        """The game's demo fight."""
        script = YAML(typ="safe").load(load_system(game).demo)
        bench = cls(load_system(game), options=script.get("options"))
        for step in script["steps"]:
            bench.do(step.pop("type"), **step)
        return bench

    def steps(self, first, last):
        return [self._steps[seq] for seq in range(first, last + 1)]

    def sealed_seed(self, session):
        return self.seeds.get(session)

    @property
    def state(self):
        return self.table.state

    def submit(self, request):
        before = self.table
        if before.seeds:
            self.seeds[before.state.sessions] = before.seeds.sealed
        self.table, entry = before.submit(request, self.random, rulings=LogRulings(self))
        self.entries.append(entry)
        self._steps[entry.seq] = Folded(before.state, entry, self.state)
        return Done(entry)

    def do(self, type, /, seat="gm", dice=None, cut="", **fields):
        return self.submit(Request(seat, f"c{next(self._ids)}", {"type": type, **fields}, dice or {}, cut))

    def refused(self, type, /, **fields):
        with pytest.raises(Refusal) as caught:
            self.do(type, **fields)
        return caught.value

    def option(self, option, value):
        self.do("set_option", option=option, value=value)

    def edit(self, piece, **sheet):
        self.do("edit_piece", id=piece, sheet=sheet)

    def give(self, piece, condition, **fields):
        self.do("set_condition", piece=piece, condition=condition, active=True, **fields)

    def shoot(self, roll, *damage, evade=(), more=None, **fields):
        """Kara's lasgun at the ork, at normal range."""
        dice = {"attack": [roll], "damage": list(damage), "evade": list(evade)} | (more or {})
        shot = {"actor": "kara", "target": "ork", "weapon": "lasgun", "distance": 60} | fields
        return self.do("attack", dice=dice, **shot)

    def hit(self, roll, *damage, **fields):
        """Kara's sword at the ork."""
        return self.shoot(roll, *damage, **{"weapon": "sword", "distance": None} | fields)

    def arm(self, *qualities, weapon="lasgun", **profile):
        self.edit("kara", weapons={weapon: {"qualities": list(qualities)} | profile})

    def next_round(self):
        number = self.state.combat.round
        while self.state.combat.round == number:
            self.do("end_turn")

    def conditions(self, piece):
        return set(self.state.pieces[piece].conditions) - {"damaged", "critically_damaged"}

    def cannot_shoot(self, **fields):
        with pytest.raises(Refusal) as caught:
            self.shoot(90, **fields)
        return caught.value

    def fight(self, *order):
        """Start a combat in this order, which is Kara and then the ork unless given."""
        order = order or ("kara", "ork")
        return self.do("start_combat", pieces=list(order), dice={"initiative": [10, 6, 2][: len(order)]})

    def track(self, piece, name):
        return self.state.pieces[piece].tracks[name]

    def has(self, piece, condition):
        return condition in self.state.pieces[piece].conditions

    def view(self, seat="gm"):
        return view(self.state, seat, self.table.system)

    def log(self, seat="gm"):
        return [entry.for_seat(seat) for entry in self.entries]

    def text(self, seat="gm"):
        return b"".join(encode_entry(entry) + b"\n" for entry in self.log(seat))

    def lines(self, seat="gm"):
        """The last entry in words."""
        narrator = Narrator(self.table.system, {})
        return [narrator.lines(entry) for entry in self.log(seat)][-1]
