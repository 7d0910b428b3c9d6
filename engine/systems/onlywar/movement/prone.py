"""Lying prone."""

from collections.abc import Iterator

from rollwright.engine import Modifier, Origin, Referee, Rule, Situation, illegal
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target
from rollwright.engine.systems.onlywar.turns.actions import FREE, HALF, CharacterAction, take_action, take_timed_action

PRONE = Rule(
    "onlywar.prone",
    "Prone",
    "A prone character has -10 WS, -20 to evade and +10 to shoot. Attacks against it are at +20. Dropping prone is a "
    "free action, and standing up is a half action.",
    Origin.HOUSE,
)
PUBLISHED_PRONE = Rule(
    "onlywar.prone.published",
    "Prone as published",
    "A prone character has -10 WS and -20 to evade. Attacks against it are at +10 in melee, and shots beyond point "
    "blank are at -10.",
)


class FallProne(CharacterAction, frozen=True, kw_only=True, tag="fall_prone"):
    """Lie down. A free action."""

    def do(self, table: Referee, actor: Fighter) -> None:
        take_action(actor, "fall_prone", FREE)
        actor.gain("prone", prone_rule(table))


class Stand(CharacterAction, frozen=True, kw_only=True, tag="stand"):
    """Get up. A half action."""

    def do(self, table: Referee, actor: Fighter) -> None:
        if not actor.has("prone"):
            raise illegal(prone_rule(table), f"{actor.name} is already standing")
        take_timed_action(actor, "stand", HALF, Situation(using=("stand",)))
        actor.lose("prone", prone_rule(table))


def prone_rule(table: Referee) -> Rule:
    return PRONE if table.option(PRONE) else PUBLISHED_PRONE


def while_prone(piece: Fighter, value: int) -> Modifier | None:
    """A modifier of this value if the piece is prone."""
    return Modifier(prone_rule(piece.table), value, "lying down") if piece.has("prone") else None


def prone_to_hit(attacker: Fighter, target: Target | None, melee: bool, point_blank: bool) -> Iterator[Modifier | None]:
    rule = prone_rule(attacker.table)
    if melee or rule is PRONE:
        yield while_prone(attacker, -10 if melee else +10)
    if target and target.has("prone"):
        value = +20 if rule is PRONE else +10 if melee else -10
        yield Modifier(rule, value, "the target").unless(value < 0 and point_blank, "at point blank")
