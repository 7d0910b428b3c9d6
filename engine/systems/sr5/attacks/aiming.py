"""The attacker's side of a shot, shared by aimed and suppressive fire."""

from collections.abc import Collection, Iterator, Mapping
from typing import Literal

from rollwright.engine import Distance, Modifier, Referee, Rule, illegal, slug
from rollwright.engine.systems.sr5.attacks.attack_data import Setting
from rollwright.engine.systems.sr5.attacks.situations import REPLACES_LIGHT, WOUNDED, Circumstance, at_range
from rollwright.engine.systems.sr5.character.attributes import Limit, physical_limit, rounded_up
from rollwright.engine.systems.sr5.character.penalties import distractions, injuries
from rollwright.engine.systems.sr5.character.sheets import Runner
from rollwright.engine.systems.sr5.character.terms import Attribute, Smartlink
from rollwright.engine.systems.sr5.checks.pools import Pool
from rollwright.engine.systems.sr5.turns.actions import AIM, Cost, Deed, take_action
from rollwright.engine.systems.sr5.weapons.environment import BANDS, Column, read
from rollwright.engine.systems.sr5.weapons.profile import Weapon
from rollwright.engine.systems.sr5.weapons.vision import SMARTLINK, aiming_aids, as_seen_by, is_smart

LASER = Rule("sr5.aid.laser-sight", "Laser sight", "+1 Accuracy, unless a smartlink already adds to it.")

_SIGHT = (Column.LIGHT, Column.GLARE)


class Aim(Deed, frozen=True, kw_only=True, tag="aim"):
    """Take aim for the next ranged attack, for a die or for Accuracy. With a smartgun and smartlink it gives both."""

    bonus: Literal["dice", "accuracy"] = "dice"

    def do(self, table: Referee, actor: Runner) -> None:
        if actor.level("aiming") >= rounded_up(actor.sheet.willpower, 2):
            raise illegal(AIM, f"{actor.name} can aim no better")
        take_action(actor, Cost.SIMPLE, aiming=True)
        if self.bonus == "accuracy":
            actor.facts.set("aimed_accuracy", _for_accuracy(actor) + 1)
        actor.gain("aiming", AIM, actor.level("aiming") + 1)


def pool_for(attacker: Runner, name: str, weapon: Weapon) -> Pool:
    specialised = not {slug(name), weapon.category}.isdisjoint(attacker.sheet.specialisations)
    return Pool((Attribute.MAGIC if weapon.is_spell else Attribute.AGILITY,), weapon.skill, specialised)


def accuracy(attacker: Runner, weapon: Weapon) -> Limit:
    own = Limit(weapon.accuracy, "Accuracy") if weapon.accuracy else physical_limit(attacker)
    if weapon.is_melee:
        return own
    smart = is_smart(attacker, weapon)
    bonuses = {
        SMARTLINK: 2 * smart,
        LASER: weapon.laser_sight and not smart,
        AIM: attacker.level("aiming") if smart else _for_accuracy(attacker),
    }
    sources = "".join(f", {bonus:+} {rule.title}" for rule, bonus in bonuses.items() if bonus)
    return Limit(own.hits + sum(bonuses.values()), f"{own.label} {own.hits}{sources}")


def shot_modifiers(
    attacker: Runner,
    weapon: Weapon,
    rows: Mapping[Column, int],
    distance: Distance | None,
    stated: Collection[Circumstance],
    full_auto: bool,
) -> Iterator[Modifier]:
    if Circumstance.BLIND_FIRE in stated and attacker.table.has_fix(REPLACES_LIGHT):
        for reading in read({column: rows[column] for column in _SIGHT}, ()):
            yield from (each.unless(True, "blind fire counts instead") for each in reading.modifiers)
        rows = {column: row for column, row in rows.items() if column not in _SIGHT}
    yield from as_seen_by(attacker, rows, distance, list(aiming_aids(attacker, weapon, full_auto)))
    yield from at_range(attacker, stated)
    if smart := is_smart(attacker, weapon):
        yield Modifier(SMARTLINK, 2 if attacker.sheet.smartlink is Smartlink.IMPLANTED else 1)
    if dice := attacker.level("aiming") - (0 if smart else _for_accuracy(attacker)):
        yield Modifier(AIM, dice).unless(weapon.is_spell, "a spell is not aimed")
    yield from injuries(attacker, WOUNDED)
    yield from distractions(attacker)


def setting_of(name: str, weapon: Weapon, mode: str, rows: Mapping[Column, int], distance: Distance | None) -> Setting:
    words = (name, weapon.category.value, "melee" if weapon.is_melee else "ranged")
    band = BANDS[rows[Column.RANGE]] if distance and Column.RANGE in rows else ""
    return Setting(words, band, "0" if weapon.is_melee else str(distance.squared) if distance else None, mode)


def _for_accuracy(piece: Runner) -> int:
    return min(piece.facts.get("aimed_accuracy", int) or 0, piece.level("aiming"))
