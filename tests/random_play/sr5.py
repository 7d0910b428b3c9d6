from rollwright.engine.systems.sr5 import SYSTEM
from rollwright.engine.systems.sr5.attacks.attack_data import TargetSituation
from rollwright.engine.systems.sr5.attacks.grenades import Trigger
from rollwright.engine.systems.sr5.attacks.situations import AttackerSituation
from rollwright.engine.systems.sr5.character.terms import VisionAid
from rollwright.engine.systems.sr5.checks.edge import EdgeUse
from rollwright.engine.systems.sr5.healing.first_aid import Hindrance, Place
from rollwright.engine.systems.sr5.weapons.modes import Mode
from rollwright.engine.systems.sr5.weapons.profile import Ammunition
from tests.random_play.dealer import FIGHTERS, Dealer

ATTACK_SPELLS = ["manabolt", "stunball", "powerbolt", "clout", "fireball", "ball_lightning"]
OTHER_SPELLS = [
    "heal",
    "stabilize",
    "increase_reflexes",
    "increase_body",
    "armor",
    "combat_sense",
    "improved_invisibility",
]
EXPLOSIVES = ["high_explosive_grenade", "flash_bang_grenade", "smoke_grenade", "fragmentation_grenade_launcher"]


class Shadowrun(Dealer):
    """Makes up random Shadowrun sheets and commands."""

    tracks = ["physical", "stun", "edge", "initiative", "luck"]
    conditions = [
        "prone", "running", "sprinting", "unaware", "dead", "odd", "suppressed", "in_cover", "aiming", "dying",
        "invisible", "spell:armor",
    ]  # fmt: skip

    def any_of(self, kind, count=1):
        return [str(each) for each in self.rng.sample(list(kind), count)]

    def edit(self):
        return {"armour": self.pick([0, 9, ["vest", "shield"]]), "body": self.pick([1, 6])}

    def dice(self):
        return {check: self.rng.choices([1, 1, 1, 5, 6], k=60) for check in ("attack", "test", "cast", "first_aid")}

    def environment(self):
        return self.some(0.4, visibility="heavy", light=self.pick(["dim", "dark"]), glare="weak", wind="moderate")

    def sheet(self, piece):
        gun = {"like": self.pick(["ares_alpha", "ares_alpha", "ak_97", "defiance_t250", "throwing_knife"])}
        accessories = self.abilities(SYSTEM.bundled_abilities, 1, on_item=True)
        return {
            "like": self.pick(["street_samurai", "troll_enforcer", "combat_mage", "adept", "security_lieutenant"]),
            "edge": self.pick([0, 7]), "vision": self.any_of(VisionAid, 2), "hardened": self.maybe(0.1),
            "grunt": self.maybe(0.2), "magic": 4, "spells": ATTACK_SPELLS + OTHER_SPELLS,
            "skills": {"automatics": 6, "sorcery": 5, "summoning": 5, "first_aid": 6, "throwing_weapons": 4},
            "qualities": self.abilities(SYSTEM.bundled_abilities, 4),
            "gear": ["Medkit 4"], "augmentations": ["Pain Editor"] * self.maybe(),
            "weapons": {"gun": gun | {"ammunition": self.any_of(Ammunition)[0], "accessories": accessories},
                        "spell": "lightning", "blade": self.pick(["katana", "stun_baton"]),
                        "bomb": self.pick(EXPLOSIVES)},
        }  # fmt: skip

    def having(self, condition):
        """A piece that has this condition, if there is one."""
        pieces = self.state.pieces
        return self.present(
            [key for key in FIGHTERS if key in pieces and condition in pieces[key].conditions] or FIGHTERS
        )

    def by_gm(self):
        rest = {"actor": self.actor, "days": self.pick([0, 3]), "hours": 4} | self.some(
            0.4, doctor=self.present(FIGHTERS)
        )
        spirits = sorted(key for key in self.state.pieces if "_spirit" in key)
        return [
            *super().by_gm(),
            (1, "set_environment", self.environment()),
            (1, "pass_time", {"minutes": self.pick([1, 10])}),
            (2, "recover", rest),
            (2 * bool(spirits), "attack", {"actor": self.actor, "weapon": "gun", "target": self.pick(spirits or [""])}),
        ]

    def magic(self, target):
        pick, force = self.pick, {"force": self.pick([2, 4, 7])} | self.some(0.15, reckless=True, edge=True, reagents=5)
        aim = pick([{"target": target}] * 3 + [{"point": self.place()}, {"targets": [target, self.present(FIGHTERS)]}])
        sustained = pick(["armor", "increase_reflexes"])
        return [
            (10, "cast", {"spell": pick(ATTACK_SPELLS)} | force | aim),
            (10, "cast", {"spell": pick([*OTHER_SPELLS, sustained])} | force | self.some(0.4, target=target)),
            (1, "cast", {"spell": "heal", "target": target, "hasten": 1} | force),
            (1, "drop_spell", self.some(0.3, spell=sustained)),
            (3, "counterspell", self.some(0.6, targets=[target, self.present(FIGHTERS)], per_spell=pick([0, 2, 2]))),
            (2, "dispel", {"target": self.having(f"spell:{sustained}"), "spell": sustained}),
            (1, "see_through", {"target": self.having("invisible")}),
            (3, "summon", {"spirit": pick(["fire", "earth"]), "force": pick([1, 3, 5])}),
            (2, pick(["command_spirit", "dismiss_spirit"]), {}),
        ]

    def care(self, target):
        details = self.some(0.2, place=self.any_of(Place)[0], situation=self.any_of(Hindrance), medkit="unattended")
        return [
            (4, "first_aid", self.some(0.7, target=target) | details),
            (1, "first_aid", {"target": self.having("dying"), "stabilise": True} | details),
            (1, "switch_pain_editor", {}),
        ]

    def by_owner(self):
        pick, target, edge = self.pick, self.present(FIGHTERS), self.some(0.1, edge=True)
        weapon = pick(["gun", "gun", "gun", "blade", "blade", "unarmed", "spell"])
        check, roll = pick(["attack", "soak", "damage", "armour"]), pick(["defence", "drain"])
        extras = self.some(
            0.15, distance=pick([1.5, 6, 60, 900]), environment=self.environment(), cover=pick([20, 40, 70]),
            target_environment=self.environment(), situation=self.any_of(AttackerSituation, 2),
            target_situation=self.any_of(TargetSituation),
            modifiers=[{"value": pick([3, -30]), "label": "luck", "check": check}],
        ) | self.some(0.03, intercept=True, force=6, choke="wide")  # fmt: skip
        mode = self.some(0.7 * (weapon == "gun"), mode=self.any_of(Mode)[0])
        spot = pick([{"target": target}, {"point": self.place()}]) | self.some(0.7, trigger=self.any_of(Trigger)[0])
        team = self.some(0.6, assistants=[target, self.present(FIGHTERS)], extended=True) | self.some(
            0.2, setbacks=True
        )
        return [
            *self.magic(target),
            *self.care(target),
            (30, "attack", {"target": target, "weapon": weapon} | mode | extras | edge),
            (4, "attack", {"targets": [target, self.present(FIGHTERS)], "weapon": weapon} | mode | edge),
            (1, "attack", {"targets": [target, target], "weapon": "blade", "second_weapon": "unarmed"}),
            (6, "attack", {"weapon": "bomb"} | spot | edge),
            (3, "test", {"skill": "first_aid", "threshold": 6} | team | edge),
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
            (16, "spend_edge", {"use": pick(["reroll", "push", "close_call"])} | self.some(0.2, check=roll)),
            (3, "spend_edge", {"use": self.any_of(EdgeUse)[0], "check": pick(["defence", "soak", "attack"])}),
        ]
