"""What an explosion does to those near it."""

from msgspec.structs import replace

from rollwright.engine import Origin, Rule
from rollwright.engine.systems.sr5.attacks.attack_data import (
    AttackContext,
    AttackData,
    Blast,
    DamageProfile,
    DamageTerm,
)
from rollwright.engine.systems.sr5.attacks.soak import soak_attack
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece

BLAST = Rule(
    "sr5.blast",
    "Blast",
    "Those caught in a blast do not defend, and only soak. Its damage falls off for each full metre from where it "
    "lands, or else is the same throughout its radius. Extra hits add nothing.",
    Origin.DEFAULT,
)
IMPACT = Rule(
    "sr5.trigger.impact",
    "Impact trigger",
    "The explosive goes off at once, and a target can defend against it. If it misses, hits do not shorten the "
    "scatter, and a glitch doubles it. On a critical glitch it goes off on the attacker.",
)


def blast_reach(radius: int, falloff: int, damage: int) -> int:
    """How many metres from its centre a blast still has an effect."""
    return radius or max(0, damage - 1) // falloff


def explode(source: CharacterPiece, blast: Blast, profile: DamageProfile, context: AttackContext) -> None:
    table = source.table
    table.tell("blast", f"{'A blast goes off' if profile.value else 'A cloud spreads'} {blast.area.place}", BLAST)
    blast.area.draw(source, reach := blast_reach(blast.radius, blast.falloff, profile.value))
    for piece, metres in blast.area.caught(table, blast.radius or reach + 1):
        if not profile.value:
            piece.tell("caught", "is inside the cloud", BLAST)
        elif (lost := blast.falloff * metres) < profile.value:
            piece.tell("hit", "is caught in the blast", BLAST)
            soak_attack(source, piece, profile, context, DamageTerm(BLAST.id, -lost, f"{metres} m away"))


def strike(attacker: CharacterPiece, attack: AttackData, has_hit: bool) -> None:
    """Set off an explosive with an impact trigger, either where it was aimed or where it scatters to."""
    blast = attack.blast
    assert blast is not None
    if not has_hit:
        blast = replace(blast, area=blast.area.scattered(attacker, blast.scatter, times=2 if blast.glitched else 1))
    explode(attacker, blast, attack.force, attack.setting)
