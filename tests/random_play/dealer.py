"""What the games' dealers share: the GM's commands, prompts, and who sends what."""

from rollwright.engine.table import Request

FIGHTERS = ["a", "b", "c", "d/~", "-", "mob1", "mob2"]
SEATS = ["gm", "ann", "bob"]


class Dealer:
    """Makes up one request for a table as it stands. A game's own gives its sheets, names and actions."""

    things = []
    check = "attack"

    def __init__(self, rng, table, number):
        self.rng, self.table, self.state, self.number = rng, table, table.state, number
        self.pick = rng.choice
        acting = self.state.combat.acting if self.state.combat else ()
        self.actor = self.pick(acting) if acting and self.maybe(0.7) else self.present(FIGHTERS)

    def maybe(self, chance=0.5):
        return self.rng.random() < chance

    def present(self, names):
        there = [name for name in names if name in self.state.pieces]
        return self.pick(there if there and self.maybe(0.95) else names)

    def some(self, chance, **fields):
        return {name: value for name, value in fields.items() if self.maybe(chance)}

    def abilities(self, bundled, count, on_item=False):
        """Some of the game's abilities, and perhaps `Knack`, which the table may have defined."""
        fitting = [(key, each.requires) for key, each in bundled.items() if each.on_item == on_item]
        chosen = self.rng.sample(fitting, min(count, len(fitting)))
        suffixes = {None: "", "rating": " (3)", "choice": " (Orks, Las)"}
        return [key + suffixes[requires] for key, requires in chosen] + ["Knack"] * self.maybe(0.3)

    def knack(self):
        stats = self.table.system.stats
        effects = [
            {"check": [self.check, self.pick(stats)], self.pick(["value", "multiply", "at_most"]): self.pick([-2, 2])}
            | self.some(0.25, judgement=True, opponent=True, unless={"conditions": ["prone"]})
            for _ in range(2 if stats else 0)
        ]
        return {"abilities": {"knack": {"text": "So.", "effects": effects}}} if effects else {}

    def place(self):
        return self.pick([None, [self.rng.randrange(9), self.rng.randrange(9)]])

    def by_gm(self):
        pick, maybe, piece = self.pick, self.maybe, self.pick(FIGHTERS + self.things)
        exposure = {
            "owner": pick([None, None, "ann", "bob"]), "hidden": maybe(0.25), "open": maybe(0.2), "at": self.place(),
            "reactions": pick(["ask", "auto", "never"]), "name": f"Name {self.number}",
        }  # fmt: skip
        options = [rule for rule in self.table.system.rulebook.values() if rule.values and rule.id != "core.no-gm"]
        option = pick(options) if maybe(0.7) else self.table.system.rulebook["core.open-table"]
        rule = {
            "id": "r",
            "text": "So.",
            "check": self.check,
            "value": 5,
            "when": {"target_tags": ["ork"], "within": 50},
        }
        there = self.present([piece, *FIGHTERS])
        return [
            (
                4 + 3 * max(0, 5 + len(self.things) - len(self.state.pieces)),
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
                {
                    "roster": {"own": self.sheet("own")},
                    "rules": [rule | {"unless": self.some(0.5, conditions=["prone"])}],
                }
                | self.knack(),
            ),
            (7, "edit_piece", {"id": pick([piece, there, "mob"])} | self.some(0.4, **exposure)),
            (1, "edit_piece", {"id": self.actor, "sheet": self.edit()}),
            (2, "remove_piece", {"id": piece}),
            (2, "set_track", {"piece": there, "track": pick(self.tracks), "value": pick([0, 3])}),
            (
                4,
                "set_condition",
                {"piece": there, "condition": pick(self.conditions), "active": maybe(), "rounds": pick([None, 1, 2])},
            ),
            (2, pick(["damage", "heal"]), {"piece": pick([piece, "mob"]), "amount": pick([9, "2d10"])}),
            (2, "set_option", {"option": option.id, "value": pick(option.values)}),
            (
                2,
                "start_combat",
                self.some(0.4, pieces=sorted(set(FIGHTERS) & set(self.state.pieces)), surprised=[self.actor]),
            ),
            (3, pick(["end_combat", "cancel_prompt", "end_session", "start_session", "rest"]), {}),
            (4 * any(name.startswith("proposal") for name in self.state.facts), pick(["agree", "agree", "reject"]), {}),
            (3, "undo", self.some(0.7, seq=self.rng.randint(-9, -1)) | self.some(0.2, keep_turns=True)),
            (2, "ruling", {"seq": self.rng.randint(-9, -1)} | pick(self.verdicts())),
            (1, "release", self.some(0.8, earlier=True)),
            (14, "end_turn", {}),
        ]

    def verdicts(self):
        option = self.pick([rule for rule in self.table.system.rules if rule.values])
        options, target = {option.id: self.pick(option.values)}, self.present(FIGHTERS)
        return [
            {"verdict": "uphold"} | self.some(0.3, from_now_on=options),
            {"verdict": "void"} | self.some(0.3, from_now_on=options),
            {"verdict": "amend", "set": {"condition": "dead", "active": True}},
            {"verdict": "amend", "options": options},
            {"verdict": "insert", "command": {"type": "damage", "piece": target, "amount": "2d10"}},
            {"verdict": "amend", "choices": {target: "decline"}},
            *[{"verdict": "amend", "set": {"target": target}}] * 3,
            *[{"verdict": "amend", "set": {"modifiers": [{"value": self.pick([-30, 5, 30]), "label": "cover"}]}}] * 3,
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
            (1, "propose", {"command": {"type": pick(["rest", "start_combat", "end_turn", "undo"])}}),
            (0.5, "note", {"text": "So noted.", "seq": pick([None, -1]), "audience": pick(["all", "gm"])}),
            (1, "dispute", {"seq": self.rng.randint(-4, -1), "reason": "No."}),
            (
                1,
                "record",
                {
                    "origin": "roll20",
                    "who": "Cy",
                    "rolls": [{"expr": "1d6", "total": 4, "dice": [{"sides": 6, "faces": [4]}]}],
                },
            ),
            (2, "roll", {"expr": pick(["2d6-1d4+1", "4d6kh3/(1d2-1)"]), "audience": pick(["all", "gm", "blind"])}),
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
        dice = self.dice() if maybe(0.1) else {}
        seat = pick(SEATS) if kind in ("propose", "dispute", "note") else seat
        cut = self.rng.randbytes(8).hex() if maybe(0.9) else ""
        fields = {name: value for name, value in fields.items() if (name, value) != ("actor", None)}
        return Request(seat, f"r{self.number}", {"type": kind} | fields, dice, cut)
