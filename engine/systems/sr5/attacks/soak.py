"""From a hit to boxes of damage."""

from collections.abc import Iterable, Iterator

from rollwright.engine import Damage, Modifier, Moment, Name, Referee, Rule
from rollwright.engine.systems.sr5.attacks.attack_data import NET_HITS, Force, Setting
from rollwright.engine.systems.sr5.character.attributes import ENCUMBRANCE, physical_limit, rounded_up
from rollwright.engine.systems.sr5.character.monitors import mark
from rollwright.engine.systems.sr5.character.penalties import ELECTRICITY
from rollwright.engine.systems.sr5.character.sheets import Runner
from rollwright.engine.systems.sr5.character.terms import Attribute, DamageType
from rollwright.engine.systems.sr5.checks.pools import Goal, Pool, Trial, attempt, if_in_sight
from rollwright.engine.systems.sr5.turns.actions import go_prone
from rollwright.engine.systems.sr5.turns.initiative_score import change_score

ARMOUR = Rule("sr5.armour", "Armour", "The best armour that is worn, with its accessories, adds dice to the soak.")
PENETRATION = Rule(
    "sr5.armour-penetration", "Armour penetration", "AP changes the armour, never below 0, and gives none to the bare."
)
STOPPED = Rule(
    "sr5.physical-or-stun",
    "Physical or Stun",
    "Physical damage becomes Stun if, before the soak, it is less than the armour after AP. Stun stays Stun.",
)
SOAK = Rule("sr5.soak", "Soak", "Each hit on Body + armour takes a box off the damage. Wounds do not hinder it.")
HARDENED = Rule(
    "sr5.hardened-armour",
    "Hardened armour",
    "It stops damage that is less than its rating after AP, and otherwise soaks half that rating, rounded up, free.",
)
KNOCKDOWN = Rule(
    "sr5.knockdown",
    "Knockdown",
    "A hit of 10 boxes, or more than the Physical limit, knocks a character prone. Gel lowers that limit by 2.",
)


def soak(source: Runner, target: Runner, force: Force, setting: Setting) -> None:
    armour = list(_armour(target, force.ap))
    trial = Soaking(piece=target.id, source=source.id, force=force, armour=sum(each.value for each in armour))
    if target.has("dead") or (target.sheet.hardened and force.value < trial.armour):
        trial.settle(target.table, 0)
        return
    goal = Goal(max(0, force.value - trial.free(target)), source.id)
    against = None if source is target else if_in_sight(source)
    attempt(target.table, trial, "soak", Pool((Attribute.BODY,)), armour, None, goal, against, setting.situation)


class Soaking(Trial, frozen=True, kw_only=True, tag="soaking"):
    follows = True

    source: Name
    force: Force
    armour: int

    def involved(self) -> Iterable[str]:
        return (self.source,)

    def free(self, target: Runner) -> int:
        """What hardened armour stops without a roll."""
        stopped = self.force.value if self.force.value < self.armour else rounded_up(self.armour, 2)
        return stopped * target.sheet.hardened

    def settle(self, table: Referee, hits: int) -> None:
        target, force = table.piece(self.piece), self.force
        damage, stun = Damage(table.piece(self.source), target), force.stun or force.value < self.armour
        for step in force.steps:
            # Net hits give away the defence's roll.
            using = target if step.rule == NET_HITS.id else None
            damage.add(table.rule(step.rule), step.value, step.label, using)
        damage.add(STOPPED, 0, f"{'stun' if stun else 'physical'}, against armour {self.armour}", target)
        if target.sheet.hardened:
            damage.add(HARDENED, -self.free(target), using=target)
        damage.add(SOAK, -hits, using=target)
        hurt(target, damage.total, DamageType.STUN if stun else DamageType.PHYSICAL, force)


def hurt(target: Runner, boxes: int, damage_type: DamageType, force: Force) -> None:
    if not boxes:
        target.tell("unhurt", "is unhurt", SOAK)
        return
    target.tell("hurt", "is hurt", SOAK)
    mark(target, boxes, damage_type)
    if force.electric and not target.has("dead"):
        target.gain("shocked", ELECTRICITY, until=Moment.ROUND_END if target.table.in_combat else Moment.TURN_END)
        change_score(target, -5, ELECTRICITY)
    if boxes >= 10 or boxes > physical_limit(target).hits - 2 * force.gel:
        go_prone(target, KNOCKDOWN)


def _armour(piece: Runner, ap: int) -> Iterator[Modifier]:
    worn, accessories = piece.sheet.protection.worn, piece.sheet.protection.accessories
    excess = piece.sheet.overload
    if worn:
        yield Modifier(ARMOUR, worn)
    if accessories:
        yield Modifier(ARMOUR, accessories, "accessories")
    if excess:
        yield Modifier(ENCUMBRANCE, -excess)
    whole = worn + accessories - excess
    if ap:
        change = max(ap, -whole) if whole else 0
        yield Modifier(PENETRATION, change, "" if change == ap else f"{ap:+}, against armour {whole}")
