"""Ammunition and reloading."""

from rollwright.engine import Name, Origin, Referee, Rule, counted, illegal, spoken
from rollwright.engine.systems.onlywar.character.characteristics import knows
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.character.terms import Category, Talent
from rollwright.engine.systems.onlywar.character.training import TALENT_TRAINING, missing_training
from rollwright.engine.systems.onlywar.turns.actions import CharacterAction, work_on
from rollwright.engine.systems.onlywar.weapons.qualities import Quality
from rollwright.engine.systems.onlywar.weapons.wielded import WieldedWeapon, weapon_in_hand

AMMUNITION = Rule(
    "onlywar.ammunition",
    "Ammunition",
    "An attack uses as many rounds as its rate of fire, or whatever is left in the clip. An empty weapon cannot fire.",
)
RELOAD = Rule("onlywar.reload", "Reload", "Reloading takes the weapon's reload time and fills its clip.")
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


class Reload(CharacterAction, frozen=True, kw_only=True, tag="reload"):
    """Reload. In combat, repeat it each turn for a weapon that takes longer than a full action."""

    weapon: Name

    def do(self, table: Referee, actor: Fighter) -> None:
        wielded = weapon_in_hand(actor, self.weapon)
        if not wielded.weapon.clip or wielded.weapon.category is Category.THROWN:
            raise illegal(RELOAD, f"The {spoken(self.weapon)} has no clip to reload")
        if wielded.has("jammed"):
            raise illegal(RELOAD, f"The {spoken(self.weapon)} is jammed. Clear the jam first")
        if work_on(actor, wielded.key("reload"), _reload_time(wielded)):
            wielded.holder.set_track(wielded.key("ammo"), wielded.weapon.clip, RELOAD)
            actor.tell("reloaded", "reloads", RELOAD)


def spend_shots(wielded: WieldedWeapon, rate: int) -> int:
    """Spend the ammunition for `rate` shots. Returns how many were fired, which is fewer if the clip runs out."""
    if not wielded.weapon.clip:
        return rate
    left = wielded.holder.track(wielded.key("ammo"))
    if left <= 0:
        thrown = wielded.weapon.category is Category.THROWN
        raise illegal(
            AMMUNITION,
            f"There is no {spoken(wielded.name)} left"
            if thrown
            else f"The {spoken(wielded.name)} is empty. Reload it first",
        )
    barrels = 2 ** (wielded.weapon.has(Quality.STORM) + wielded.weapon.has(Quality.TWIN_LINKED))
    wielded.holder.set_track(wielded.key("ammo"), max(0, left - rate * barrels), AMMUNITION)
    return min(rate, -(left // -barrels))


def _reload_time(wielded: WieldedWeapon) -> int:
    """The reload time in half actions, after Twin-linked and Rapid Reload."""
    actor, halves = wielded.wielder, wielded.weapon.reload * (2 if wielded.weapon.has(Quality.TWIN_LINKED) else 1)
    if not knows(actor, Talent.RAPID_RELOAD):
        return halves
    demands = [rule for rule in (RAPID_RELOAD, TALENT_TRAINING) if actor.table.option(rule)]
    if demands and missing_training(wielded):
        actor.note("slow_reload", "is not trained in this weapon, so Rapid Reload does not help", demands[0])
        return halves
    rule = RAPID_RELOAD if RAPID_RELOAD in demands else PUBLISHED_RAPID_RELOAD
    actor.note("rapid_reload", f"reloads in {counted(halves // 2, 'half action')} instead of {halves}", rule)
    return halves // 2
