"""Ammunition and reloading."""

from rollwright.engine import Name, Origin, Referee, Rule, illegal
from rollwright.engine.systems.onlywar.character.characteristics import knows
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.character.terms import Category, Talent
from rollwright.engine.systems.onlywar.character.training import TALENT_TRAINING, missing_training
from rollwright.engine.systems.onlywar.turns.actions import Deed, work_on
from rollwright.engine.systems.onlywar.weapons.qualities import Quality
from rollwright.engine.systems.onlywar.weapons.wielded import Arm, arm_in_hand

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
        arm = arm_in_hand(actor, self.weapon)
        if not arm.weapon.clip or arm.weapon.category is Category.THROWN:
            raise illegal(RELOAD, f"The {self.weapon} has no clip")
        if arm.has("jammed"):
            raise illegal(RELOAD, f"The {self.weapon} is jammed, and must be cleared first")
        if work_on(actor, arm.key("reload"), _reload_time(arm)):
            arm.holder.set_track(arm.key("ammo"), arm.weapon.clip, RELOAD)
            actor.tell("reloaded", "reloads", RELOAD)


def spend_shots(arm: Arm, rate: int) -> int:
    """Take the shots from the clip, and say how many there were."""
    if not arm.weapon.clip:
        return rate
    left = arm.holder.track(arm.key("ammo"))
    if left <= 0:
        thrown = arm.weapon.category is Category.THROWN
        raise illegal(AMMUNITION, f"There is no {arm.name} left" if thrown else f"The {arm.name} is empty")
    barrels = 2 ** (arm.weapon.has(Quality.STORM) + arm.weapon.has(Quality.TWIN_LINKED))
    arm.holder.set_track(arm.key("ammo"), max(0, left - rate * barrels), AMMUNITION)
    return min(rate, -(left // -barrels))


def _reload_time(arm: Arm) -> int:
    actor, halves = arm.wielder, arm.weapon.reload * (2 if arm.weapon.has(Quality.TWIN_LINKED) else 1)
    if not knows(actor, Talent.RAPID_RELOAD):
        return halves
    demands = [rule for rule in (RAPID_RELOAD, TALENT_TRAINING) if actor.table.option(rule)]
    if demands and missing_training(arm):
        actor.note("slow_reload", "is not trained in this weapon, so Rapid Reload does not help", demands[0])
        return halves
    rule = RAPID_RELOAD if RAPID_RELOAD in demands else PUBLISHED_RAPID_RELOAD
    actor.note("rapid_reload", f"reloads rapidly: half actions {halves} -> {halves // 2}", rule)
    return halves // 2
