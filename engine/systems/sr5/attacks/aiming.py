"""Taking aim, and the attacker's pool, limit and modifiers. Attacks and suppressive fire share these."""

from collections.abc import Collection, Iterator, Mapping
from typing import Literal

from rollwright.engine import Distance, Modifier, Referee, Rule, Stat, illegal, slug
from rollwright.engine.systems.sr5.abilities import AS_PRINTED, SKILL_IN_USE
from rollwright.engine.systems.sr5.attacks.attack_data import AttackContext
from rollwright.engine.systems.sr5.attacks.situations import (
    REPLACES_LIGHT,
    WOUNDED,
    AttackerSituation,
    ranged_modifiers,
)
from rollwright.engine.systems.sr5.character.attributes import Limit, physical_limit, rating, rounded_up
from rollwright.engine.systems.sr5.character.penalties import action_modifiers, injury_modifiers
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.character.terms import Attribute, Smartlink
from rollwright.engine.systems.sr5.checks.pools import Pool
from rollwright.engine.systems.sr5.turns.actions import AIM, ActionCost, CharacterAction, take_action
from rollwright.engine.systems.sr5.weapons.environment import BANDS, Column, apply_aids
from rollwright.engine.systems.sr5.weapons.profile import Weapon
from rollwright.engine.systems.sr5.weapons.specialisations import BY_RANGE, covers
from rollwright.engine.systems.sr5.weapons.vision import (
    SMARTLINK,
    abilities_with,
    aiming_aids,
    environment_for,
    is_smart,
    smartlink_of,
)

LASER = Rule("sr5.aid.laser-sight", "Laser sight", "+1 Accuracy, unless a smartlink already adds to it.")

_LIGHT_AND_GLARE = (Column.LIGHT, Column.GLARE)


class Aim(CharacterAction, frozen=True, kw_only=True, tag="aim"):
    """Take aim, to give your next ranged attack +1 die or +1 Accuracy. A smartgun with a smartlink gets both."""

    bonus: Literal["dice", "accuracy"] = "dice"

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        if actor.level("aiming") >= rounded_up(rating(actor, Attribute.WILLPOWER), 2):
            raise illegal(AIM, f"{actor.name} already has the full bonus for aiming")
        take_action(actor, ActionCost.SIMPLE, aiming=True)
        if self.bonus == "accuracy":
            actor.facts.set("aimed_accuracy", _aims_for_accuracy(actor) + 1)
        actor.gain("aiming", AIM, actor.level("aiming") + 1)


def pool_for(attacker: CharacterPiece, name: str, weapon: Weapon, band: str) -> Pool:
    if attacker.table.has_fix(AS_PRINTED):
        specialised = any(covers(each, name, weapon) for each in attacker.sheet.specialisations_in(weapon.skill))
        if weapon.skill == "longarms" and band in BY_RANGE:
            specialised |= attacker.sheet.is_specialised(weapon.skill, BY_RANGE[band])
    else:
        specialised = not {slug(name), weapon.category}.isdisjoint(attacker.sheet.specialisations)
    return Pool((Attribute.MAGIC if weapon.is_spell else Attribute.AGILITY,), weapon.skill, specialised)


def accuracy(attacker: CharacterPiece, weapon: Weapon, context: AttackContext) -> Limit:
    """The attack's limit: the weapon's Accuracy, with any bonus from its aids, aiming or abilities."""
    limit = _aided_accuracy(attacker, weapon)
    return limit.changed_by(Stat("accuracy", attacker, limit.hits, situation=context.situation))


def _aided_accuracy(attacker: CharacterPiece, weapon: Weapon) -> Limit:
    own = Limit(weapon.accuracy, "Accuracy") if weapon.accuracy else physical_limit(attacker)
    if weapon.is_melee:
        return own
    smart = is_smart(attacker, weapon)
    laser = weapon.laser_sight or "laser_sight" in abilities_with(attacker, weapon)
    bonuses = {
        SMARTLINK: 2 if smart else 0,
        LASER: 1 if laser and not smart else 0,
        AIM: attacker.level("aiming") if smart else _aims_for_accuracy(attacker),
    }
    sources = "".join(f", {bonus:+} {rule.title}" for rule, bonus in bonuses.items() if bonus)
    return Limit(own.hits + sum(bonuses.values()), f"{own.label} {own.hits}{sources}")


def shot_modifiers(
    attacker: CharacterPiece,
    weapon: Weapon,
    rows: Mapping[Column, int],
    distance: Distance | None,
    stated: Collection[AttackerSituation],
    full_auto: bool,
) -> Iterator[Modifier]:
    """All the modifiers of a ranged attack, except recoil."""
    if AttackerSituation.BLIND_FIRE in stated and attacker.table.has_fix(REPLACES_LIGHT):
        for result in apply_aids({column: rows[column] for column in _LIGHT_AND_GLARE}, ()):
            yield from (each.unless(True, "blind fire counts instead") for each in result.modifiers)
        rows = {column: row for column, row in rows.items() if column not in _LIGHT_AND_GLARE}
    yield from environment_for(attacker, rows, distance, list(aiming_aids(attacker, weapon, full_auto)))
    yield from ranged_modifiers(attacker, stated)
    if smart := is_smart(attacker, weapon):
        yield Modifier(SMARTLINK, 2 if smartlink_of(attacker) is Smartlink.IMPLANTED else 1)
    if dice := attacker.level("aiming") - (0 if smart else _aims_for_accuracy(attacker)):
        yield Modifier(AIM, dice).unless(weapon.is_spell, "a spell is not aimed")
    yield from injury_modifiers(attacker, WOUNDED)
    yield from action_modifiers(attacker)


def attack_context(
    table: Referee, name: str, weapon: Weapon, mode: str, rows: Mapping[Column, int], distance: Distance | None
) -> AttackContext:
    skill = (weapon.skill,) if table.has_fix(SKILL_IN_USE) else ()
    words = (name, weapon.category.value, "melee" if weapon.is_melee else "ranged", *skill)
    band = BANDS[rows[Column.RANGE]] if distance and Column.RANGE in rows else ""
    squared = "0" if weapon.is_melee else str(distance.squared) if distance else None
    return AttackContext(words, band, squared, mode, weapon.abilities)


def _aims_for_accuracy(piece: CharacterPiece) -> int:
    """How many of the character's Take Aim actions went to Accuracy instead of dice."""
    return min(piece.facts.get("aimed_accuracy", int) or 0, piece.level("aiming"))
