from tests.random_play.dealer import FIGHTERS, Dealer


class Skirmish(Dealer):
    """Makes up random requests for the skirmish game."""

    things = ["v", "w"]
    check = "power"
    tracks = ["luck"]
    conditions = ["lightly_damaged", "lightly_damaged", "severely_damaged", "out_of_combat", "odd"]

    def place(self):
        """A random position, or None. At some tables nearly every piece gets a position, and at others nearly none."""
        if self.maybe(0.02) != (self.state.session is not None and self.state.session.open[0] in "0123"):
            return None
        return [self.rng.randrange(50, 250) / 10, self.rng.randrange(5, 25)]

    def edit(self):
        return {"armour": self.pick([8, 14]), "side": self.pick(["red", "blue"])}

    def dice(self):
        return {"power": [6] * 20, "drift": [1, 1]}

    def sheet(self, piece):
        if piece in self.things:
            return {"like": self.pick(["hedge", "barricade", "crates"]), "width": 4, "height": self.pick([2, 7])}
        gun = self.pick(["rifle", "shotgun", "grenades", "launcher"])
        side = "red" if piece in FIGHTERS[::2] else "blue"
        return {"like": self.pick(["warden", "reaver_brute"]), "side": side, "weapons": {"gun": gun, "blade": "blade"}}

    def by_gm(self):
        data = self.pick([{"template": {"diameter": 14}}, {"template": None}, {"game": {"rounds": 2}}])
        heal = {"piece": self.present(FIGHTERS), "amount": 3}
        return [*super().by_gm(), (1, "load", {"data": data}), (8, "heal", heal)]

    def by_owner(self):
        pick, target = self.pick, self.present(FIGHTERS)
        placed = self.actor in self.state.pieces and self.state.pieces[self.actor].at
        to = {"to": self.place()} | self.some(0.2, climb=True, via=[[15, 15]]) if placed else {}
        tape = {"distance": pick([5, 18])} | self.some(0.3, cover="heavy", height=10) if not placed else {}
        aimed = pick([{"target": target}] * 3 + [{"point": self.place()} if placed else {"under": [target, "mob"]}])
        template_pending = "template_adrift" in self.state.facts
        return [
            (30, "shoot", {"weapon": "gun"} | aimed | tape | pick([{}, {}, to | self.some(0.3, shoot_first=True)])),
            (100 * template_pending, "land_template", {"actor": None, "under": [target]}),
            (10, "charge", {"target": target}),
            (8, "strike", {"target": target}),
            (12, pick(["move", "run", "disengage", "deploy"]), to),
            (2, "climb", {"height": pick([3, 12])}),
            (10, "mend", pick([{}, to, {"weapon": "gun"} | tape])),
        ]
