"""Attacking several targets at once. Dividing the pool is in `checks/split.py`."""

from collections.abc import Sequence

from rollwright.engine import Origin, Referee, Rule, counted, illegal, invalid
from rollwright.engine.systems.sr5.character.attributes import skill_rating
from rollwright.engine.systems.sr5.character.sheets import Character, CharacterPiece
from rollwright.engine.systems.sr5.checks.pools import SPLIT, Share
from rollwright.engine.systems.sr5.weapons.ammunition import AMMUNITION, fire_rounds

SHARED_ROUNDS = Rule(
    "sr5.split-pool.rounds",
    "Rounds in a split attack",
    "The rounds of the fire mode are shared between the targets, and each target takes at least one. With a weapon in "
    "each hand, each fires its own rounds and both attacks take the off-hand penalty. Recoil counts every round.",
    Origin.DEFAULT,
)

MAX_TARGETS = 50


def find_targets(table: Referee, target: str | None, targets: Sequence[str]) -> list[CharacterPiece]:
    """The pieces that a command names in `target` or `targets`. One that is listed twice is returned twice."""
    if target and targets:
        raise invalid("give either a target or a list of targets", "targets")
    names = [target] if target else [key for name in targets for key in table.named([name])]
    if len(names) > MAX_TARGETS:
        raise invalid(f"give at most {MAX_TARGETS} targets", "targets")
    return [table.find(each, Character) for each in names]


def refuse_if_too_many(attacker: CharacterPiece, weapons: Sequence[str]) -> None:
    """`weapons` has the id of the weapon for each attack."""
    used = [attacker.sheet.weapon(each) for each in weapons]
    if any(each.is_spell for each in used):
        raise illegal(SPLIT, "To cast at several targets, use the cast command")
    if len(used) > (most := max(1, min(skill_rating(attacker, each.skill) for each in used) // 2)):
        raise illegal(SPLIT, f"{attacker.name} has the skill for only {counted(most, 'attack')} at once")


def share_rounds(attacker: CharacterPiece, weapons: Sequence[str], rounds: int) -> list[int]:
    """Fire each weapon, and return how many rounds go to each attack."""
    shares = []
    for name in dict.fromkeys(weapons):
        attacks = weapons.count(name)
        fired = fire_rounds(attacker, name, attacker.sheet.weapon(name), max(rounds, attacks))
        if fired < attacks:
            raise illegal(AMMUNITION, f"The {name} has too little ammunition for {attacks} targets")
        shares += [Share(index, attacks).of(fired) for index in range(attacks)]
    return shares
