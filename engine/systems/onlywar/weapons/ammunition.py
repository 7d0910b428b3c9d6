"""Ammunition and reloading."""

from rollwright.engine import Name, Origin, Referee, Rule, Situation, Stat, Word, counted, illegal, spoken
from rollwright.engine.systems.onlywar.abilities import noted
from rollwright.engine.systems.onlywar.character.characteristics import knows
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.character.terms import Category, Talent
from rollwright.engine.systems.onlywar.character.training import TALENT_TRAINING, missing_training
from rollwright.engine.systems.onlywar.turns.actions import CharacterAction, work_on
from rollwright.engine.systems.onlywar.weapons.loading import (
    clip_size,
    current_load,
    find_load,
    load_choices,
    loaded_with,
)
from rollwright.engine.systems.onlywar.weapons.qualities import Quality
from rollwright.engine.systems.onlywar.weapons.wielded import WieldedWeapon, weapon_in_hand

AMMUNITION = Rule(
    "onlywar.ammunition",
    "Ammunition",
    "An attack uses as many rounds as its rate of fire, or whatever is left in the clip. An empty weapon cannot fire.",
)
RELOAD = Rule("onlywar.reload", "Reload", "Reloading takes the weapon's reload time and fills its clip.")
SPARE_CLIPS = Rule(
    "onlywar.spare-clips",
    "Spare clips",
    "If a weapon has a number of spare clips on the sheet, each reload uses one. What was left in the old clip is "
    "lost.",
    Origin.DEFAULT,
)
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
    """Reload. In combat, repeat it each turn for a weapon that takes longer than a full action.

    `ammunition` changes to another of the weapon's loads or kinds of ammunition.
    """

    weapon: Name
    ammunition: Word | None = None

    def do(self, table: Referee, actor: Fighter) -> None:
        reload(actor, weapon_in_hand(actor, self.weapon), self.ammunition)


def reload(loader: Fighter, wielded: WieldedWeapon, ammunition: str | None) -> None:
    """Spend the `loader`'s time on reloading. That is the wielder, or its Comrade."""
    holder, name, clips = wielded.holder, spoken(wielded.name), wielded.key("clips")
    if not wielded.weapon.clip or wielded.weapon.category is Category.THROWN:
        raise illegal(RELOAD, f"The {name} has no clip to reload")
    if wielded.has("jammed"):
        raise illegal(RELOAD, f"The {name} is jammed. Clear the jam first")
    load = find_load(wielded.weapon, ammunition) if ammunition else None
    counts_clips = wielded.weapon.spare_clips is not None
    if counts_clips and holder.track(clips) <= 0:
        raise illegal(SPARE_CLIPS, f"There is no spare clip left for the {name}")
    if not work_on(loader, wielded.key("reload"), _reload_time(wielded)):
        return
    if load:
        holder.facts.set(wielded.key("loaded"), load)
        wielded.wielder.note("loaded", f"now has {spoken(load)} in the {name}", RELOAD)
    if counts_clips:
        holder.change_track(clips, -1, SPARE_CLIPS)
    holder.set_track(wielded.key("ammo"), max(1, noted(clip_size(holder, wielded.name))), RELOAD)
    loader.tell("reloaded", "reloads", RELOAD)


def choose_load(wielded: WieldedWeapon, typed: str | None) -> WieldedWeapon:
    """The weapon with what it is loaded with. `typed` names a load, which must be that one without a fire selector."""
    weapon = wielded.weapon
    current = current_load(wielded.holder, wielded.name, weapon)
    choice = find_load(weapon, typed) if typed else current
    selectable = (current, *load_choices(weapon)[:3]) if weapon.has(Quality.FIRE_SELECTOR) else (current,)
    if choice not in selectable:
        raise illegal(RELOAD, f"The {spoken(wielded.name)} is loaded with {spoken(current)}. Reload it to change that")
    return wielded._replace(weapon=loaded_with(weapon, choice))


def spend_shots(wielded: WieldedWeapon, rate: int, situation: Situation) -> int:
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
    each = max(1, noted(Stat("ammunition", wielded.wielder, 1, None, situation)))
    if left < each:
        raise illegal(AMMUNITION, f"That shot needs {each} rounds, and the {spoken(wielded.name)} has only {left}")
    barrels = 1 << (wielded.weapon.has(Quality.STORM) + wielded.weapon.has(Quality.TWIN_LINKED))
    rounds = min(rate * barrels, left // each)
    wielded.holder.set_track(wielded.key("ammo"), left - rounds * each, AMMUNITION)
    return -(rounds // -barrels)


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
