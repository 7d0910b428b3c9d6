"""Suppressive fire: the shooter's roll, and the rolls of those who try to avoid it."""

from collections.abc import Iterable

from rollwright.engine import DECLINE, Distance, Length, Name, Names, Referee, Resume, Rule, ask, illegal, invalid
from rollwright.engine.systems.sr5.abilities import HIT_STATS
from rollwright.engine.systems.sr5.attacks.aiming import accuracy, attack_context, pool_for, shot_modifiers
from rollwright.engine.systems.sr5.attacks.attack_data import DamageProfile
from rollwright.engine.systems.sr5.attacks.defence import full_defence
from rollwright.engine.systems.sr5.attacks.defence_table import WOUNDED, is_covered
from rollwright.engine.systems.sr5.attacks.situations import AttackerSituations, is_called_shot
from rollwright.engine.systems.sr5.attacks.soak import soak_attack
from rollwright.engine.systems.sr5.attacks.zones import SUPPRESSION, Zone, add_to_zone, start_zone, suppressors, zone_of
from rollwright.engine.systems.sr5.character.monitors import is_down
from rollwright.engine.systems.sr5.character.penalties import injury_modifiers
from rollwright.engine.systems.sr5.character.sheets import Character, CharacterPiece
from rollwright.engine.systems.sr5.character.terms import Attribute
from rollwright.engine.systems.sr5.checks.pools import (
    HitsNeeded,
    PendingTest,
    Pool,
    push_next,
    refuse_if_untrained,
    roll_test,
    unless_hidden,
)
from rollwright.engine.systems.sr5.turns.actions import ActionCost, CharacterAction, go_prone, lose_aim, take_action
from rollwright.engine.systems.sr5.turns.initiative_score import can_interrupt, interrupt
from rollwright.engine.systems.sr5.weapons.ammunition import fire_rounds
from rollwright.engine.systems.sr5.weapons.environment import Column, Environment, environment_rows
from rollwright.engine.systems.sr5.weapons.modes import Mode, choose_mode
from rollwright.engine.systems.sr5.weapons.ranges import range_row
from rollwright.engine.systems.sr5.weapons.recoil import apply_recoil

HIT_THE_DIRT = Rule(
    "sr5.hit-the-dirt",
    "Hit the dirt",
    "For 5 initiative, a character can interrupt to drop prone and avoid suppressive fire.",
)

DROP_CHOICE = "hit_the_dirt"
ROUNDS, MAX_TARGETS = 20, 50


class Suppress(CharacterAction, frozen=True, kw_only=True, tag="suppress"):
    """Lay down suppressive fire on a zone 10 m wide. List everyone in the zone as `targets`.

    The range is measured to the farthest target.
    """

    checks = ("attack", "avoid", "soak", *HIT_STATS)

    weapon: Name
    targets: Names = ()
    distance: Length | None = None
    environment: Environment = Environment()
    situation: AttackerSituations = ()
    edge: bool = False

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        weapon = actor.sheet.weapon(self.weapon)
        targets = [table.find(each, Character) for each in table.named(self.targets)]
        if len(targets) > MAX_TARGETS:
            raise invalid(f"a zone holds at most {MAX_TARGETS} targets", "targets")
        if actor in targets or is_called_shot(self.situation):
            raise illegal(SUPPRESSION, "Suppressive fire cannot target the shooter or be a called shot")
        choose_mode(self.weapon, weapon, Mode.FULL_LONG)
        refuse_if_untrained(actor, weapon.skill)
        take_action(actor, ActionCost.COMPLEX, attack=True, firing=True)
        places = [each.at for each in targets if not each.hidden] or [None]
        distances = (Distance.between(table, actor.at, place, self.distance) for place in places)
        distance = max(filter(None, distances), default=None)
        rows = environment_rows(table, self.environment) | {
            Column.RANGE: range_row(actor, self.weapon, weapon, distance)
        }
        if fire_rounds(actor, self.weapon, weapon, ROUNDS) < ROUNDS:
            table.refuse_or_override(
                actor, SUPPRESSION, f"The {self.weapon} has fewer than {ROUNDS} rounds. Reload it first"
            )
        modifiers = [
            *shot_modifiers(actor, weapon, rows, distance, self.situation, True),
            apply_recoil(actor, weapon, 0, False),
        ]
        context = attack_context(table, self.weapon, weapon, "suppress", rows, distance)
        limit = accuracy(actor, weapon, context)
        lose_aim(actor)
        if self.edge:
            push_next(actor, "attack")
        pending = PendingSuppression(piece=actor.id, weapon=self.weapon, targets=tuple(each.id for each in targets))
        pool = pool_for(actor, self.weapon, weapon, context.range)
        roll_test(table, pending, "attack", pool, modifiers, limit, situation=context.situation)


class PendingSuppression(PendingTest, frozen=True, kw_only=True, tag="spraying"):
    """The shooter's roll.

    With any hits it starts a zone, and each exposed target must drop prone or roll to avoid it.
    """

    weapon: Name
    targets: Names

    def involved(self) -> Iterable[str]:
        return self.targets

    def apply_hits(self, table: Referee, hits: int) -> None:
        shooter = table.piece(self.piece)
        if not hits:
            shooter.tell("missed", "sprays wide of everyone", SUPPRESSION)
            return
        start_zone(shooter, Zone(hits, shooter.sheet.weapon(self.weapon), self.weapon))
        for target in map(table.piece, self.targets):
            add_to_zone(target, shooter)
            if _is_sheltered(target):
                target.tell("sheltered", "is out of the line of fire", SUPPRESSION)
            elif can_interrupt(target, 5):
                ask(
                    target,
                    "Hit the dirt under suppressive fire?",
                    [DECLINE, DROP_CHOICE],
                    HitTheDirtPrompt(target.id, shooter.id),
                    [shooter],
                )
            else:
                _roll_to_avoid(target, shooter)


class HitTheDirtPrompt(Resume, frozen=True, tag="duck"):
    """Handles a target's answer: it drops prone, or else rolls to avoid the fire."""

    checks = ("avoid", "soak", *HIT_STATS)

    piece: Name
    shooter: Name

    def resume(self, table: Referee, choice: str) -> None:
        piece = table.piece(self.piece)
        if choice == DROP_CHOICE and can_interrupt(piece, 5) and not piece.has("prone"):
            interrupt(piece, 5, HIT_THE_DIRT)
            go_prone(piece, HIT_THE_DIRT)
        if not piece.has("prone"):
            _roll_to_avoid(piece, table.piece(self.shooter))


class EnterZone(CharacterAction, frozen=True, kw_only=True, tag="enter_zone"):
    """Step into a `shooter`'s suppressive fire, or out of cover inside it. You then roll to avoid being hit."""

    checks = ("avoid", "soak", *HIT_STATS)
    needs_turn = False

    shooter: Name

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        shooter: CharacterPiece = table.visible(self.shooter)
        if shooter is actor or not zone_of(shooter):
            raise illegal(SUPPRESSION, f"{shooter.name} has no zone of suppressive fire that {actor.name} could enter")
        add_to_zone(actor, shooter)
        _roll_to_avoid(actor, shooter)


class PendingAvoidance(PendingTest, frozen=True, kw_only=True, tag="avoiding"):
    """A roll to avoid suppressive fire. With fewer hits than the shooter had, the character is hit."""

    shooter: Name
    zone: Zone

    def involved(self) -> Iterable[str]:
        return (self.shooter,)

    def apply_hits(self, table: Referee, hits: int) -> None:
        piece, shooter, zone = table.piece(self.piece), table.piece(self.shooter), self.zone
        if hits >= zone.hits:
            piece.tell("avoided", "keeps clear of the suppressive fire", SUPPRESSION)
        else:
            piece.tell("hit", "is caught by the suppressive fire", SUPPRESSION)
            context = attack_context(table, zone.name, zone.weapon, "suppress", {}, None)
            soak_attack(shooter, piece, DamageProfile.of(shooter, zone.name, zone.weapon), context)


def risk_suppressive_fire(piece: CharacterPiece) -> None:
    """A character has moved, stood up or left cover. If it is exposed, it rolls to avoid each zone that it is in."""
    for shooter, _ in suppressors(piece) if not _is_sheltered(piece) else ():
        _roll_to_avoid(piece, shooter)


def _is_sheltered(piece: CharacterPiece) -> bool:
    return piece.has("prone") or is_down(piece) or is_covered(piece)


def _roll_to_avoid(piece: CharacterPiece, shooter: CharacterPiece) -> None:
    if (zone := zone_of(shooter)) and not is_down(piece):
        roll_test(
            piece.table,
            PendingAvoidance(piece=piece.id, shooter=shooter.id, zone=zone),
            "avoid",
            Pool((Attribute.REACTION, Attribute.EDGE)),
            [*injury_modifiers(piece, WOUNDED), full_defence(piece)],
            goal=HitsNeeded(zone.hits, shooter.id),
            against=unless_hidden(shooter),
        )
