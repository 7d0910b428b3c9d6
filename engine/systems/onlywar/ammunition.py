"""Ammunition and reloading."""

from rollwright.engine import Name, Origin, Referee, Rule, illegal
from rollwright.engine.systems.onlywar.actions import Deed, work_on
from rollwright.engine.systems.onlywar.sheets import Fighter
from rollwright.engine.systems.onlywar.training import TALENT_TRAINING, missing_training
from rollwright.engine.systems.onlywar.weapons import Weapon

AMMUNITION = Rule(
    "onlywar.ammunition",
    "Ammunition",
    "An attack spends its whole rate of fire, or what is left in the clip. An empty weapon does not fire.",
)
RELOAD = Rule("onlywar.reload", "Reload", "Reloading takes the weapon's time and fills its clip.")
RAPID_RELOAD = Rule(
    "onlywar.rapid-reload",
    "Rapid Reload",
    "The talent halves the reload time, rounding down, but only with training in the weapon.",
    Origin.HOUSE,
)
PUBLISHED_RAPID_RELOAD = Rule(
    "onlywar.rapid-reload.published",
    "Rapid Reload as published",
    "The talent halves any reload time, rounding down.",
)


class Reload(Deed, frozen=True, kw_only=True, tag="reload"):
    """Reload. In combat, repeat it each turn for a weapon that takes longer than a full action."""

    weapon: Name

    def do(self, table: Referee, actor: Fighter) -> None:
        weapon = actor.sheet.weapon(self.weapon)
        if not weapon.clip:
            raise illegal(RELOAD, f"The {self.weapon} has no clip")
        if actor.has(f"jammed:{self.weapon}"):
            raise illegal(RELOAD, f"The {self.weapon} is jammed, and must be cleared first")
        if work_on(actor, f"reload:{self.weapon}", _reload_time(actor, weapon)):
            actor.set_track(f"ammo:{self.weapon}", weapon.clip, RELOAD)
            actor.tell("reloaded", "reloads", RELOAD)


def spend_shots(shooter: Fighter, name: str, rate: int) -> int:
    """Take the shots from the clip, and say how many there were."""
    if not shooter.sheet.weapon(name).clip:
        return rate
    left = shooter.track(f"ammo:{name}")
    if left <= 0:
        raise illegal(AMMUNITION, f"The {name} is empty")
    shooter.set_track(f"ammo:{name}", max(0, left - rate), AMMUNITION)
    return min(rate, left)


def _reload_time(actor: Fighter, weapon: Weapon) -> int:
    if "rapid_reload" not in actor.sheet.talents:
        return weapon.reload
    demands = [rule for rule in (RAPID_RELOAD, TALENT_TRAINING) if actor.table.option(rule)]
    if demands and missing_training(actor, weapon):
        actor.note("slow_reload", "is not trained in this weapon, so Rapid Reload does not help", demands[0])
        return weapon.reload
    rule = RAPID_RELOAD if RAPID_RELOAD in demands else PUBLISHED_RAPID_RELOAD
    actor.note("rapid_reload", f"takes {weapon.reload // 2} half actions for {weapon.reload}", rule)
    return weapon.reload // 2
