"""Attacking with two weapons in one action."""

from rollwright.engine import Modifier, Moment, Rule, abilities_of, illegal, spoken
from rollwright.engine.systems.onlywar.abilities import FULL_PARTY, ITEMISED
from rollwright.engine.systems.onlywar.character.characteristics import knows
from rollwright.engine.systems.onlywar.character.terms import Category, Talent
from rollwright.engine.systems.onlywar.character.training import TALENT_TRAINING, talents_fail
from rollwright.engine.systems.onlywar.turns.actions import HALF
from rollwright.engine.systems.onlywar.weapons.qualities import Quality
from rollwright.engine.systems.onlywar.weapons.wielded import WieldedWeapon, find_weapon, usable_weapons

TWO_WEAPONS = Rule(
    "onlywar.two-weapons",
    "Two weapons",
    "With Two-Weapon Wielder, one attack action attacks with each of two weapons. Both are at -20, or -10 with "
    "Ambidextrous.",
)

_PAIRED = "paired"


def is_second_weapon(wielded: WieldedWeapon) -> bool:
    """Whether the first of two weapons has already attacked this turn, so that this one needs no action."""
    return wielded.wielder.facts.get(_PAIRED, str) not in (None, wielded.name)


def pair_words(wielded: WieldedWeapon, other_weapon: str | None) -> list[str]:
    """The words for `using` that describe the two weapons.

    The other one is guessed if there is only one that it can be.
    """
    actor = wielded.wielder
    if name := other_weapon or (actor.facts.get(_PAIRED, str) if is_second_weapon(wielded) else None):
        others = [find_weapon(actor, name).weapon]
    else:
        carried = (each.weapon for each in usable_weapons(actor) if each.name != wielded.name)
        others = [each for each in carried if each.category in (Category.PISTOL, Category.MELEE)]
    if len(others) != 1:
        return []
    pair = (wielded.weapon, others[0])
    categories = {each.category for each in pair}
    words = {
        "two_balanced": all(each.has(Quality.BALANCED) for each in pair),
        "two_pistols": categories == {Category.PISTOL},
        "pistol_and_melee": categories == {Category.PISTOL, Category.MELEE},
    }
    return [word for word, holds in words.items() if holds]


def attack_with_two(wielded: WieldedWeapon, halves: int) -> Modifier:
    """Record an attack with one of two weapons, and return its penalty. `halves` is what its mode takes."""
    actor = wielded.wielder
    if not knows(actor, Talent.TWO_WEAPON_WIELDER):
        raise illegal(TWO_WEAPONS, f"{actor.name} needs the Two-Weapon Wielder talent")
    kinds, bought = (
        ("melee",) if wielded.weapon.is_melee else ("ballistic", "ranged"),
        abilities_of(actor).choices(Talent.TWO_WEAPON_WIELDER),
    )
    if bought and set(bought).isdisjoint(kinds) and actor.table.has_fix(FULL_PARTY):
        raise illegal(TWO_WEAPONS, f"{actor.name} needs the Two-Weapon Wielder ({kinds[0].title()}) talent")
    if halves > HALF:
        raise illegal(TWO_WEAPONS, "Two weapons can be used only for attacks that take a half action")
    if talents_fail(wielded):
        raise illegal(TALENT_TRAINING, f"{actor.name} is not trained in the {spoken(wielded.name)}")
    if is_second_weapon(wielded):
        actor.facts.clear(_PAIRED)
    else:
        actor.facts.set(_PAIRED, wielded.name, until=Moment.TURN_END)
    folded_in = knows(actor, Talent.AMBIDEXTROUS) and not actor.table.has_fix(ITEMISED)
    return Modifier(TWO_WEAPONS, -10 if folded_in else -20)
