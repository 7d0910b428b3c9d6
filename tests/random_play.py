"""Seeded random play, of legal and illegal commands, from every seat."""

from random import Random

from rollwright.engine.refusal import Refusal
from rollwright.engine.systems.onlywar.modes import Mode
from rollwright.engine.systems.onlywar.qualities import Quality
from rollwright.engine.systems.onlywar.words import Talent
from rollwright.engine.table import Request, RulesFault
from tests.bench import Bench

FIGHTERS = ["a", "b", "c", "d/~", "-", "mob1", "mob2"]
WALLS = ["v", "w"]
VEHICLES = ["x", "y"]
SEATS = ["gm", "ann", "bob"]

_RATED = {"blast", "concussive", "felling", "primitive", "proven", "toxic", "vengeful"}
_GUNS = ["lasgun", "autogun", "heavy_bolter", "frag_grenade", "anti_plant_grenade", "flamer", "plasma_gun", "slugga"]
_CONDITIONS = [
    "pinned",
    "pinned",
    "dead",
    "odd",
    "stunned",
    "prone",
    "on_fire",
    "helpless",
    "shaken",
    "blood_loss",
    "gutted",
]


class Dealer:
    """Makes up one request for a table as it stands."""

    def __init__(self, rng, table, number):
        self.rng, self.table, self.state, self.number = rng, table, table.state, number
        self.pick = rng.choice
        acting = self.state.combat.acting if self.state.combat else ()
        self.actor = self.pick(acting) if acting and self.maybe(0.7) else self.present(FIGHTERS)
        self.target = self.present(FIGHTERS if self.maybe(0.75) else VEHICLES)
        self.vehicle = self.present(VEHICLES)
        self.weapon = self.pick(["gun", "gun", "gun", "blade", "blade", "multilaser", "unarmed"])

    def maybe(self, chance=0.5):
        return self.rng.random() < chance

    def present(self, names):
        there = [name for name in names if name in self.state.pieces]
        return self.pick(there if there and self.maybe(0.95) else names)

    def some(self, chance, **fields):
        return {name: value for name, value in fields.items() if self.maybe(chance)}

    def place(self):
        return self.pick([None, [self.rng.randrange(9), self.rng.randrange(9)]])

    def weapon_like(self, name):
        qualities = [f"{each}(3)" if each in _RATED else str(each) for each in self.rng.sample(list(Quality), 2)]
        return {"like": name} | self.some(0.4, qualities=qualities, upgrades=["mono"])

    def sheet(self, piece):
        if piece in WALLS:
            return self.pick(["sandbags", "rockcrete_wall"])
        if piece in VEHICLES:
            return {
                "like": self.pick(["cargo_truck", "sentinel"]),
                "armour": 3,
                "integrity": 8,
                "reinforced": self.maybe(),
            }
        return {
            "like": self.pick(["guardsman", "ork_boy", "operator", "medic"]), "wounds": self.pick([4, 25]), "BS": 60,
            "WS": 55, "fate": self.pick([0, 4]), "hatred": self.pick([[], ["ork"]]),
            "talents": [str(each) for each in self.rng.sample(list(Talent), 5)],
            "weapons": {"gun": self.weapon_like(self.pick(_GUNS)), "blade": self.weapon_like("chainsword")},
        }  # fmt: skip

    def by_gm(self):
        pick, maybe, piece = self.pick, self.maybe, self.pick(FIGHTERS + WALLS + VEHICLES)
        exposure = {
            "owner": pick([None, None, "ann", "bob"]), "hidden": maybe(0.25), "open": maybe(0.2), "at": self.place(),
            "reactions": pick(["ask", "auto", "never"]), "name": f"Name {self.number}",
        }  # fmt: skip
        options = [rule for rule in self.table.system.rulebook.values() if rule.values]
        option = pick(options) if maybe(0.7) else self.table.system.rulebook["core.open-table"]
        rule = {"id": "r", "text": "So.", "check": "attack", "value": 5, "when": {"target_tags": ["ork"], "within": 50}}
        there = self.present([piece, *FIGHTERS])
        return [
            (
                4 + 3 * (9 - min(9, len(self.state.pieces))),
                "add_piece",
                {"id": piece, "sheet": self.sheet(piece)} | exposure,
            ),
            (
                4 * ("mob1" not in self.state.pieces),
                "add_piece",
                {"id": "mob", "count": 2, "sheet": self.sheet("mob")} | exposure,
            ),
            (
                1,
                "load",
                {"roster": {"own": "gretchin"}, "rules": [rule | {"unless": self.some(0.5, conditions=["prone"])}]},
            ),
            (7, "edit_piece", {"id": pick([piece, there, "mob"])} | self.some(0.4, **exposure)),
            (1, "edit_piece", {"id": self.actor, "sheet": {"armour": {"head": self.rng.randrange(6)}, "agility": 35}}),
            (2, "remove_piece", {"id": piece}),
            (2, "set_track", {"piece": there, "track": pick(["damage", "fatigue", "luck"]), "value": pick([0, 3])}),
            (
                4,
                "set_condition",
                {"piece": there, "condition": pick(_CONDITIONS), "active": maybe(), "rounds": pick([None, 1, 2])},
            ),
            (2, pick(["damage", "heal"]), {"piece": pick([piece, "mob"]), "amount": pick([9, "2d10"])}),
            (2, "set_option", {"option": option.id, "value": pick(option.values)}),
            (
                2,
                "start_combat",
                self.some(0.4, pieces=sorted(set(FIGHTERS) & set(self.state.pieces)), surprised=[self.actor]),
            ),
            (3, pick(["end_combat", "cancel_prompt", "end_session", "start_session", "rest"]), {}),
            (1, "link_comrade", {"actor": self.actor, "leader": self.target}),
            (1, "regroup", {"actor": self.actor}),
            (14, "end_turn", {}),
        ]

    def by_owner(self):
        pick, target, weapon = self.pick, self.target, self.weapon
        modes = list(map(str, Mode)) if weapon == "blade" else ["standard", "standard", "semi", "full"]
        attack = {"target": target, "weapon": weapon} | pick(
            [{"mode": pick(modes)}] * 4 + [{"location": pick(["head", "tyre"])}]
        )
        extras = {
            "distance": pick([1.5, 6, 60, 900]), "melee_with": [self.present(FIGHTERS)], "facing": "rear",
            "modifiers": [{"value": 10, "label": "luck", "check": pick(["attack", "evade"])}],
        }  # fmt: skip
        rare = self.some(0.04, snap=True, free=True, two_weapons=True, unaware=True, area=["mob"])
        return [
            (30, "attack", attack | self.some(0.2, **extras) | rare),
            (4, "suppress", {"targets": [target, pick(["mob", "a"])], "weapon": weapon, "mode": "semi"}),
            (2, "sneak_attack", {"target": target, "weapon": "blade"}),
            (2, "aim", {"length": pick(["half", "full"])}),
            (2, "take_cover", {"cover": pick([*WALLS, None])}),
            (3, "move", {"pace": pick(["half", "full", "run", "disengage"]), "to": self.place()}),
            (6, pick(["reload", "clear_jam", "drop_weapon", "pick_up", "pick_up", "overwatch"]), {"weapon": weapon}),
            (1, "clean_weapon", {"weapon": weapon, "method": pick(["rush", "full"])}),
            (3, pick(["rally", "flee", "wait", "extinguish", "burn_fate", "disembark"]), {}),
            (3, pick(["stand", "fall_prone", "guard", "brace", "defensive_stance", "operate"]), {}),
            (4, pick(["feint", "knock_down", "first_aid", "assist"]), {"target": target}),
            (1, "test", {"characteristic": "agility", "skill": "dodge"}),
            (1, "opposed_test", {"characteristic": "S", "opponent": target}),
            (2, "fear", {"rating": pick([1, 4])}),
            (1, "act", {"label": "waves"}),
            (1, "give", {"item": "knife", "to": target, "rename": f"k{self.number}"}),
            (
                8,
                "spend_fate",
                {"use": pick(["reroll"] * 6 + ["degree"] * 3 + ["bonus", "initiative", "heal", "stun", "fatigue"])},
            ),
            (3, "board", {"vehicle": self.vehicle, "role": pick(["driver", "driver", "gunner", "passenger"])}),
            (1, "hatch", {"action": pick(["lock", "unlock"])}),
            (1, "breach", {"vehicle": self.vehicle}),
            (
                4,
                "drive",
                pick(
                    [{"pace": pick(["stop", "half", "full", "floor_it", "evasive"])}, {"pace": "ram", "target": target}]
                ),
            ),
        ]

    def request(self):
        pick, maybe, prompts = self.pick, self.maybe, self.state.prompts
        subject = "mob" if maybe(0.05) else self.actor
        by_gm, by_owner = (
            self.by_gm(),
            [(weight, kind, {"actor": subject} | fields) for weight, kind, fields in self.by_owner()],
        )
        prompt = prompts[pick(sorted(prompts))] if prompts else None
        by_anyone = [
            (2, "roll", {"expr": "2d6-1d4+1", "audience": pick(["all", "gm", "blind"])}),
            (
                1 + 80 * bool(prompt),
                "answer",
                {"choice": pick([*prompt.choices, None])} | pick([{"prompt": prompt.id}, {"all": True}])
                if prompt
                else {},
            ),
        ]
        options = by_gm + by_owner + by_anyone
        (index,) = self.rng.choices(range(len(options)), [weight for weight, _, _ in options])
        _, kind, fields = options[index]
        owner = self.state.pieces[self.actor].owner if self.actor in self.state.pieces else None
        seat = pick(SEATS) if maybe(0.05) else owner if owner and index >= len(by_gm) and maybe(0.6) else "gm"
        dice = {"attack": [pick([3, 15, 97])], "damage": [9, 10]} if maybe(0.1) else {}
        cut = self.rng.randbytes(8).hex() if maybe(0.9) else ""
        return Request(seat, f"r{self.number}", {"type": kind} | fields, dice, cut)


def play_at_random(seed, steps):
    """Yields the bench, the table before each request, and its entry or refusal."""
    rng, bench = Random(seed), Bench(seed=seed)
    for number in range(steps):
        before = bench.table
        try:
            yield bench, before, bench.submit(Dealer(rng, before, number).request()).entry
        except RulesFault:
            raise
        except Refusal as refusal:
            yield bench, before, refusal


def played(seed, steps):
    *_, (bench, _, _) = play_at_random(seed, steps)
    return bench
