from rollwright.engine.systems.onlywar.abilities import BUNDLED
from rollwright.engine.systems.onlywar.checks.fate import FateUse
from rollwright.engine.systems.onlywar.close_combat.grapple import GrappleOption
from rollwright.engine.systems.onlywar.comrades.orders import OrderName
from rollwright.engine.systems.onlywar.weapons.modes import Mode
from tests.random_play.dealer import FIGHTERS, Dealer

WALLS = ["v", "w"]
VEHICLES = ["x", "y"]

_GUNS = [
    "lasgun",
    "autogun",
    "heavy_bolter",
    "frag_grenade",
    "anti_plant_grenade",
    "flamer",
    "plasma_gun",
    "slugga",
    "grenade_launcher",
    "smoke_grenade",
    "hallucinogen_grenade",
    "mortar",
]
_POWERS = ["smite", "assail", "sunburst", "inferno", "prescience", "iron_arm"]
_ORDERS = [str(each) for each in OrderName]


class OnlyWar(Dealer):
    things = WALLS + VEHICLES
    tracks = ["damage", "fatigue", "luck"]
    conditions = [
        "pinned", "pinned", "dead", "odd", "stunned", "prone", "on_fire", "helpless", "shaken", "blood_loss", "gutted",
        "frenzied", "snared", "grappled", "haywire", "field_overloaded",
    ]  # fmt: skip

    def __init__(self, *args):
        super().__init__(*args)
        self.target = self.present(FIGHTERS if self.maybe(0.75) else VEHICLES)
        self.vehicle = self.present(VEHICLES)
        self.weapon = self.pick(["gun", "gun", "gun", "blade", "blade", "multilaser", "unarmed"])

    def edit(self):
        return {"armour": {"head": self.rng.randrange(6)}, "agility": 35}

    def dice(self):
        return {"attack": [self.pick([3, 15, 97])], "damage": [9, 10]}

    def weapon_like(self, name):
        extras = self.some(0.15, craftsmanship=self.pick(["poor", "best"]), spare_clips=1, ammunition=["bleeder"])
        return (
            {"like": name}
            | extras
            | self.some(0.4, qualities=self.abilities(BUNDLED, 2, on_item=True), upgrades=["mono"])
        )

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
        if self.maybe(0.12):
            return {"kind": "comrade"}
        return {
            "psy_rating": self.pick([0, 3]), "powers": _POWERS, "gear": self.pick([[], [], ["Refractor Field"]]),
            "like": self.pick(["guardsman", "ork_boy", "operator", "medic"]), "wounds": self.pick([4, 25]), "BS": 60,
            "WS": 55, "fate": self.pick([0, 4]), "hatred": self.pick([[], ["ork"]]),
            "talents": self.abilities(BUNDLED, 20), "traits": self.abilities(BUNDLED, 2),
            "weapons": {"gun": self.weapon_like(self.pick(_GUNS)), "blade": self.weapon_like("chainsword")},
        }  # fmt: skip

    def by_gm(self):
        return [
            *super().by_gm(),
            (3, "link_comrade", {"actor": self.actor, "leader": self.target}),
            (1, "recover", {"actor": self.actor, "days": self.pick([1, 9]), "rest": self.maybe()}),
            (1, "regroup", {"actor": self.actor}),
        ]

    def by_owner(self):
        pick, target, weapon = self.pick, self.target, self.weapon
        modes = list(map(str, Mode)) if weapon == "blade" else ["standard", "standard", "semi", "full"]
        attack = {"target": target, "weapon": weapon} | pick(
            [{"mode": pick(modes)}] * 4 + [{"location": pick(["head", "tyre"])}]
        )
        extras = {
            "distance": pick([1.5, 6, 60, 900]), "melee_with": [self.present(FIGHTERS)], "facing": "rear",
            "modifiers": [{"value": 10, "label": "luck", "check": pick(["attack", "evade", "damage", "armour"])}],
        }  # fmt: skip
        rare = self.some(
            0.04, snap=True, free=True, two_weapons=True, unaware=True, area=["mob"], using_abilities=["knack"]
        )
        rare |= self.some(0.04, setting=pick(["overload", "maximal"]), visibility="darkness", spread=["mob"])
        level = pick(["fettered", "unfettered", "push"])
        aim = pick([{"target": target}] * 3 + [{"point": self.place()}, {"others": [target]}, {}])
        return [
            (30, "attack", attack | self.some(0.2, **extras) | rare),
            (4, "suppress", {"targets": [target, pick(["mob", "a"])], "weapon": weapon, "mode": "semi"}),
            (2, "attack", {"weapon": "gun", "point": self.place()}),
            (2, "attack", {"target": target, "weapon": "unarmed", "mode": "grapple"}),
            (4, "grapple", {"option": str(pick(list(GrappleOption)))}),
            (8, "manifest", {"power": pick(_POWERS), "level": level} | aim),
            (1, "channel", {"level": level}),
            (3, "order", {"order": pick(_ORDERS)}),
            (3, pick(["end_power", "frenzy", "delay", "break_free", "repair_field", "assassin_strike"]), {}),
            (1, "fall", {"metres": 4}),
            (2, "sneak_attack", {"target": target, "weapon": "blade"}),
            (2, "aim", {"length": pick(["half", "full"])}),
            (2, "take_cover", {"cover": pick([*WALLS, None])}),
            (3, "move", {"pace": pick(["half", "full", "run", "disengage"]), "to": self.place()}),
            (6, pick(["reload", "clear_jam", "drop_weapon", "pick_up", "pick_up", "overwatch"]), {"weapon": weapon}),
            (1, "clean_weapon", {"weapon": weapon, "method": pick(["rush", "full"])}),
            (3, pick(["rally", "flee", "wait", "extinguish", "burn_fate", "disembark"]), {}),
            (3, pick(["stand", "fall_prone", "guard", "brace", "defensive_stance", "operate"]), {}),
            (4, pick(["feint", "knock_down", "first_aid", "assist", "disarm"]), {"target": target}),
            (1, "test", pick([{"characteristic": "agility", "skill": "dodge"}, {"skill": "Operate (Surface)"}])),
            (1, "opposed_test", {"characteristic": "strength", "opponent": target}),
            (2, "fear", {"rating": pick([1, 4])}),
            (1, "act", {"label": "waves"}),
            (1, "give", {"item": "knife", "to": target, "rename": f"k{self.number}"}),
            (
                8,
                "spend_fate",
                {"use": pick(["reroll"] * 6 + ["degree"] * 3 + [str(each) for each in FateUse])},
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
