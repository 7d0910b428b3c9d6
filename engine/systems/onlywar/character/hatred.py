"""The Hatred talent."""

from rollwright.engine import Modifier, Origin, Rule, abilities_of
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target
from rollwright.engine.systems.onlywar.character.terms import Talent
from rollwright.engine.systems.onlywar.character.training import by_talent
from rollwright.engine.systems.onlywar.weapons.wielded import WieldedWeapon

HATRED = Rule(
    "onlywar.hatred", "Hatred", "+10 to hit a hated enemy, in melee or at range, but not to parry.", Origin.HOUSE
)
PUBLISHED_HATRED = Rule("onlywar.hatred.published", "Hatred in melee", "+10 to hit a hated enemy in melee.")


def hatred(wielded: WieldedWeapon, *targets: Target) -> Modifier | None:
    """The bonus to hit, if the attacker hates every one of the targets."""
    if not targets or not all(_hates(wielded.wielder, target) for target in targets):
        return None
    if wielded.wielder.table.option(HATRED):
        return by_talent(Modifier(HATRED, +10), wielded)
    return by_talent(Modifier(PUBLISHED_HATRED, +10).unless(not wielded.weapon.is_melee, "only in melee"), wielded)


def _hates(attacker: Fighter, target: Target) -> bool:
    """Plurals do not matter: hatred of `orks` matches the tag `ork`."""
    names = (*attacker.sheet.hatred, *abilities_of(attacker).choices(Talent.HATRED))
    hated = {name.removesuffix("s") for name in names}
    return any(tag.removesuffix("s") in hated for tag in target.sheet.tags)
