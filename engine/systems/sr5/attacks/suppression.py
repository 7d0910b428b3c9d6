"""Suppressive fire."""

from collections.abc import Iterable

from rollwright.engine import DECLINE, Distance, Length, Name, Names, Referee, Resume, Rule, ask, illegal, invalid
from rollwright.engine.systems.sr5.attacks.aiming import accuracy, pool_for, setting_of, shot_modifiers
from rollwright.engine.systems.sr5.attacks.attack_data import Force
from rollwright.engine.systems.sr5.attacks.defence import full_defence
from rollwright.engine.systems.sr5.attacks.defence_table import WOUNDED, is_covered
from rollwright.engine.systems.sr5.attacks.situations import Circumstances, is_called
from rollwright.engine.systems.sr5.attacks.soak import soak
from rollwright.engine.systems.sr5.attacks.zones import SUPPRESSION, Zone, enter, lay_zone, suppressors, zone_of
from rollwright.engine.systems.sr5.character.monitors import is_down
from rollwright.engine.systems.sr5.character.penalties import injuries
from rollwright.engine.systems.sr5.character.sheets import Character, Runner
from rollwright.engine.systems.sr5.character.terms import Attribute
from rollwright.engine.systems.sr5.checks.pools import (
    Goal,
    Pool,
    Trial,
    attempt,
    if_in_sight,
    push_next,
    refuse_if_untrained,
)
from rollwright.engine.systems.sr5.turns.actions import Cost, Deed, go_prone, lose_aim, take_action
from rollwright.engine.systems.sr5.turns.initiative_score import can_interrupt, interrupt
from rollwright.engine.systems.sr5.weapons.ammunition import fire_rounds
from rollwright.engine.systems.sr5.weapons.environment import Column, Environment, rows_in
from rollwright.engine.systems.sr5.weapons.modes import Mode, choose_mode
from rollwright.engine.systems.sr5.weapons.ranges import range_row
from rollwright.engine.systems.sr5.weapons.recoil import kick

HIT_THE_DIRT = Rule(
    "sr5.hit-the-dirt",
    "Hit the dirt",
    "An interrupt for 5 drops a character prone, out of the way of suppressive fire.",
)

DIRT = "hit_the_dirt"
ROUNDS, MOST_TARGETS = 20, 50


class Suppress(Deed, frozen=True, kw_only=True, tag="suppress"):
    """Spray a zone 10 m wide. `targets` are all who are in it, and the range is that to the farthest."""

    checks = ("attack", "avoid", "soak")

    weapon: Name
    targets: Names = ()
    distance: Length | None = None
    environment: Environment = Environment()
    situation: Circumstances = ()
    edge: bool = False

    def do(self, table: Referee, actor: Runner) -> None:
        weapon = actor.sheet.weapon(self.weapon)
        targets = [table.find(each, Character) for each in table.named(self.targets)]
        if len(targets) > MOST_TARGETS:
            raise invalid(f"a zone holds at most {MOST_TARGETS}", "targets")
        if actor in targets or is_called(self.situation):
            raise illegal(SUPPRESSION, "Suppressive fire is aimed neither at the shooter nor at one spot")
        choose_mode(self.weapon, weapon, Mode.FULL_LONG)
        refuse_if_untrained(actor, weapon.skill)
        take_action(actor, Cost.COMPLEX, attack=True, firing=True)
        places = [each.at for each in targets if not each.hidden] or [None]
        distances = (Distance.between(table, actor.at, place, self.distance) for place in places)
        distance = max(filter(None, distances), default=None)
        rows = rows_in(table, self.environment) | {Column.RANGE: range_row(actor, self.weapon, weapon, distance)}
        if fire_rounds(actor, self.weapon, weapon, ROUNDS) < ROUNDS:
            table.refuse_or_override(actor, SUPPRESSION, f"The {self.weapon} has fewer than {ROUNDS} rounds")
        modifiers = [
            *shot_modifiers(actor, weapon, rows, distance, self.situation, True),
            kick(actor, weapon, 0, False),
        ]
        limit, setting = accuracy(actor, weapon), setting_of(self.weapon, weapon, "suppress", rows, distance)
        lose_aim(actor)
        if self.edge:
            push_next(actor, "attack")
        trial = Spraying(piece=actor.id, weapon=self.weapon, targets=tuple(each.id for each in targets))
        pool = pool_for(actor, self.weapon, weapon)
        attempt(table, trial, "attack", pool, modifiers, limit, situation=setting.situation)


class Spraying(Trial, frozen=True, kw_only=True, tag="spraying"):
    weapon: Name
    targets: Names

    def involved(self) -> Iterable[str]:
        return self.targets

    def settle(self, table: Referee, hits: int) -> None:
        shooter = table.piece(self.piece)
        if not hits:
            shooter.tell("missed", "sprays wide of everyone", SUPPRESSION)
            return
        lay_zone(shooter, Zone(hits, shooter.sheet.weapon(self.weapon), self.weapon))
        for target in map(table.piece, self.targets):
            enter(target, shooter)
            if _is_sheltered(target):
                target.tell("sheltered", "is out of the line of fire", SUPPRESSION)
            elif can_interrupt(target, 5):
                ask(
                    target,
                    "Hit the dirt under suppressive fire?",
                    [DECLINE, DIRT],
                    Duck(target.id, shooter.id),
                    [shooter],
                )
            else:
                _brave(target, shooter)


class Duck(Resume, frozen=True, tag="duck"):
    checks = ("avoid", "soak")

    piece: Name
    shooter: Name

    def resume(self, table: Referee, choice: str) -> None:
        piece = table.piece(self.piece)
        if choice == DIRT and can_interrupt(piece, 5) and not piece.has("prone"):
            interrupt(piece, 5, HIT_THE_DIRT)
            go_prone(piece, HIT_THE_DIRT)
        if not piece.has("prone"):
            _brave(piece, table.piece(self.shooter))


class EnterZone(Deed, frozen=True, kw_only=True, tag="enter_zone"):
    """Step into a `shooter`'s suppressive fire, or out of cover within it."""

    checks = ("avoid", "soak")
    needs_turn = False

    shooter: Name

    def do(self, table: Referee, actor: Runner) -> None:
        shooter: Runner = table.visible(self.shooter)
        if shooter is actor or not zone_of(shooter):
            raise illegal(SUPPRESSION, f"{shooter.name} lays down no fire that {actor.name} could enter")
        enter(actor, shooter)
        _brave(actor, shooter)


class Avoiding(Trial, frozen=True, kw_only=True, tag="avoiding"):
    shooter: Name
    zone: Zone

    def involved(self) -> Iterable[str]:
        return (self.shooter,)

    def settle(self, table: Referee, hits: int) -> None:
        piece, shooter, zone = table.piece(self.piece), table.piece(self.shooter), self.zone
        if hits >= zone.hits:
            piece.tell("avoided", "keeps clear of the suppressive fire", SUPPRESSION)
        else:
            piece.tell("hit", "is caught by the suppressive fire", SUPPRESSION)
            setting = setting_of(zone.name, zone.weapon, "suppress", {}, None)
            soak(shooter, piece, Force.of(shooter, zone.name, zone.weapon), setting)


def brave_the_fire(piece: Runner) -> None:
    """For one who moves, rises or leaves cover in a zone."""
    for shooter, _ in suppressors(piece) if not _is_sheltered(piece) else ():
        _brave(piece, shooter)


def _is_sheltered(piece: Runner) -> bool:
    return piece.has("prone") or is_down(piece) or is_covered(piece)


def _brave(piece: Runner, shooter: Runner) -> None:
    if (zone := zone_of(shooter)) and not is_down(piece):
        attempt(
            piece.table,
            Avoiding(piece=piece.id, shooter=shooter.id, zone=zone),
            "avoid",
            Pool((Attribute.REACTION, Attribute.EDGE)),
            [*injuries(piece, WOUNDED), full_defence(piece)],
            goal=Goal(zone.hits, shooter.id),
            against=if_in_sight(shooter),
        )
