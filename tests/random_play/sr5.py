from rollwright.engine.systems.sr5 import SYSTEM
from rollwright.engine.systems.sr5.attacks.attack_data import TargetSituation
from rollwright.engine.systems.sr5.attacks.situations import AttackerSituation
from rollwright.engine.systems.sr5.character.terms import VisionAid
from rollwright.engine.systems.sr5.checks.edge import EdgeUse
from rollwright.engine.systems.sr5.weapons.modes import Mode
from rollwright.engine.systems.sr5.weapons.profile import Ammunition
from tests.random_play.dealer import FIGHTERS, Dealer


class Shadowrun(Dealer):
    """Makes up random Shadowrun sheets and commands."""

    tracks = ["physical", "stun", "edge", "initiative", "luck"]
    conditions = ["prone", "running", "sprinting", "unaware", "dead", "odd", "suppressed", "in_cover", "aiming"]

    def any_of(self, kind, count=1):
        return [str(each) for each in self.rng.sample(list(kind), count)]

    def edit(self):
        return {"armour": self.pick([0, 9, ["vest", "shield"]]), "body": self.pick([1, 6])}

    def dice(self):
        return {check: self.rng.choices([1, 1, 1, 5, 6], k=60) for check in ("attack", "test")}

    def environment(self):
        return self.some(0.4, visibility="heavy", light=self.pick(["dim", "dark"]), glare="weak", wind="moderate")

    def sheet(self, piece):
        gun = {"like": self.pick(["ares_alpha", "ares_alpha", "ak_97", "defiance_t250", "throwing_knife"])}
        return {
            "like": self.pick(["street_samurai", "troll_enforcer", "street_mage", "security_lieutenant"]),
            "edge": self.pick([0, 7]), "vision": self.any_of(VisionAid, 2), "hardened": self.maybe(0.1),
            "grunt": self.maybe(0.2), "skills": {"automatics": 6, "spellcasting": 3}, "magic": 4,
            "qualities": self.abilities(SYSTEM.bundled_abilities, 2),
            "weapons": {"gun": gun | {"ammunition": self.any_of(Ammunition)[0]}, "spell": "lightning",
                        "blade": self.pick(["katana", "stun_baton"])},
        }  # fmt: skip

    def by_gm(self):
        return [*super().by_gm(), (1, "set_environment", self.environment())]

    def by_owner(self):
        pick, target, edge = self.pick, self.present(FIGHTERS), self.some(0.1, edge=True)
        weapon = pick(["gun", "gun", "gun", "blade", "blade", "unarmed", "spell"])
        check = pick(["attack", "soak", "damage", "armour"])
        extras = self.some(
            0.15, distance=pick([1.5, 6, 60, 900]), environment=self.environment(), cover=pick([20, 40, 70]),
            target_environment=self.environment(), situation=self.any_of(AttackerSituation, 2),
            target_situation=self.any_of(TargetSituation),
            modifiers=[{"value": pick([3, -30]), "label": "luck", "check": check}],
        ) | self.some(0.03, intercept=True, force=6, choke="wide")  # fmt: skip
        mode = self.some(0.7 * (weapon == "gun"), mode=self.any_of(Mode)[0])
        return [
            (35, "attack", {"target": target, "weapon": weapon} | mode | extras | edge),
            (5, "suppress", {"targets": [target, pick(["mob", "a"])], "weapon": "gun"} | edge),
            (2, "enter_zone", {"shooter": target}),
            (2, "aim", {"bonus": pick(["dice", "accuracy"])}),
            (3, "reload", {"weapon": "gun"} | self.some(0.5, ammunition=self.any_of(Ammunition)[0])),
            (4, "move", {"to": self.place()} | self.some(0.3, distance=14, run=True, leave_zone=True)),
            (9, pick(["sprint", "take_cover", "drop_prone", "stand", "stand", "delay", "full_defence"]), {}),
            (2, pick(["surprise", "burn_edge"]), {}),
            (1, "act", {"label": "waves"}),
            (2, "test", {"skill": "perception", "threshold": 2} | self.some(0.2, buy=True) | edge),
            (2, "opposed_test", {"attribute": "str, bod", "opponent": target} | edge),
            (1, "give", {"item": "blade", "to": target, "rename": f"k{self.number}"}),
            (12, "spend_edge", {"use": pick(["reroll", "push", "close_call"])} | self.some(0.2, check="defence")),
            (3, "spend_edge", {"use": self.any_of(EdgeUse)[0], "check": pick(["defence", "soak", "attack"])}),
        ]
