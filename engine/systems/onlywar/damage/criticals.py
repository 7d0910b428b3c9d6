"""The tables of critical effects, by damage type and location.

Each row is one level of critical damage, starting from 1. Any level past the last row is death. `unless(T, ...)` means
"unless it passes a Toughness test", and `@` is the location that was hit.
"""

from rollwright.engine import Origin, Rule, spoken
from rollwright.engine.systems.onlywar.character.conditions import DEATH
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.character.terms import Characteristic, DamageType, Location, Talent
from rollwright.engine.systems.onlywar.damage.injuries import (
    DROP,
    Effect,
    apply_effects,
    fatigue,
    gain,
    lose,
    tell,
    unless,
)

CRITICAL = Rule(
    "onlywar.critical",
    "Critical effects",
    "Each hit that adds critical damage causes the effect for the new total, by damage type and location. The values "
    "come from the sister game, Dark Heresy 2.",
    Origin.DEFAULT,
)

WS, BS, S, T, AG, INT, PER, _, FEL = Characteristic

PRONE, HALF_ACTION, BLEED, DIE = gain("prone"), gain("hampered", 1), gain("blood_loss"), gain("dead")
USELESS, SLOW, BLIND, DEAF = gain("useless:@"), gain("slowed"), gain("blinded"), gain("deafened")
BURN, THROWN = gain("on_fire"), tell("thrown", "is thrown back # m", "1d5")
LIMB, HAND = (USELESS, gain("severed:@")), (USELESS, gain("maimed:@"))
FOOT = (SLOW, gain("maimed:@"))


def stun(rounds: int | str) -> Effect:
    return gain("stunned", rounds)


def impair(rounds: str, *characteristics: Characteristic) -> Effect:
    return gain(" ".join(f"impaired:{each}" for each in characteristics), rounds)


_TABLES: dict[tuple[DamageType, str], tuple[tuple[Effect, ...], ...]] = {
    (DamageType.ENERGY, "arm"): (
        (gain("numb:@", "1d5"),),
        (fatigue(1), gain("useless:@", "1d5")),
        (fatigue("1d5"), HALF_ACTION),
        (stun(1), PRONE, gain("useless:@", "1d10")),
        (stun(1), USELESS),
        (fatigue("1d5"), lose("1d5", WS, BS), unless(T, *HAND)),
        (fatigue("1d5"), stun(1), USELESS),
        (fatigue("1d10"), unless(T, stun("1d5")), *LIMB),
        (unless(T, DIE), fatigue("1d10"), stun(1), *LIMB),
    ),
    (DamageType.ENERGY, "body"): (
        (HALF_ACTION,),
        (unless(T, PRONE),),
        (fatigue(2), lose("1d5", T)),
        (fatigue("1d10"), HALF_ACTION),
        (PRONE, unless(AG, BURN), unless(T, stun(1))),
        (fatigue("1d5"), PRONE, stun("1d10"), unless(AG, BURN)),
        (stun("2d10"), lose("1d10", T)),
        (stun("2d10"), Effect("halve", f"{S} {T} {AG}")),
    ),
    (DamageType.ENERGY, "head"): (
        (gain("dazed", 1),),
        (gain("blinded", 1),),
        (DEAF, tell("deafened", "is deaf for # hours", "1d5")),
        (fatigue(2), gain("blinded", "1d5")),
        (gain("blinded", "1d10"), stun(1)),
        (fatigue("1d5"), BLIND, tell("blinded", "is blind for # hours", "1d10")),
        (fatigue("1d10"), BLIND),
    ),
    (DamageType.ENERGY, "leg"): (
        (gain("limping", 2),),
        (unless(T, fatigue(1)),),
        (fatigue(1), PRONE, gain("slowed", "1d10")),
        (SLOW, gain("limping")),
        (fatigue(1), PRONE, gain("slowed", "2d10")),
        (fatigue(2), SLOW, unless(T, *FOOT)),
        (fatigue("1d5"), unless(T, stun(1)), *LIMB),
        (fatigue("1d10"), BLEED, unless(T, stun(1)), *LIMB),
        (unless(T, DIE), *LIMB),
    ),
    (DamageType.EXPLOSIVE, "arm"): (
        (fatigue(1),),
        (DROP, unless(T, stun(1))),
        (lose("1d10", WS, BS), Effect("drop", "destroyed")),
        (stun(1), unless(T, BLEED), USELESS),
        (unless(T, *HAND, modifier=+10),),
        (BLEED, fatigue("1d5"), USELESS),
        (unless(T, DIE), fatigue("1d10"), stun("1d10"), BLEED, *LIMB),
    ),
    (DamageType.EXPLOSIVE, "body"): (
        (THROWN, PRONE),
        (fatigue("1d5"), tell("thrown", "is thrown back a metre for each level of that fatigue"), PRONE),
        (THROWN, stun(1), PRONE),
        (unless(T, BLEED, stun(1)),),
        (fatigue("1d5"), PRONE, unless(T, BLEED)),
        (stun(1), BLEED),
        (stun("1d10"), PRONE, BLEED, unless(T, gain("unconscious"))),
    ),
    (DamageType.EXPLOSIVE, "head"): (
        (HALF_ACTION,),
        (gain("blinded", 1), gain("deafened", 1)),
        (fatigue(2), unless(T, lose("1d10", PER, FEL))),
        (lose("1d10", INT), PRONE, unless(T, stun(2))),
        (stun("1d10"), DEAF),
    ),
    (DamageType.EXPLOSIVE, "leg"): (
        (tell("thrown", "is pushed back 1 m"), unless(T, PRONE)),
        (PRONE, gain("slowed limping", "1d5")),
        (lose("2d10", AG),),
        (THROWN, gain("slowed", "1d10")),
        (unless(T, fatigue("1d5"), modifier=-10), lose("1d5", AG)),
        (fatigue("1d10"), USELESS, unless(T, *FOOT)),
        (unless(T, DIE), fatigue("1d10"), stun("1d10"), BLEED, *LIMB),
    ),
    (DamageType.IMPACT, "arm"): (
        (DROP,),
        (fatigue(1),),
        (stun(1), DROP),
        (DROP, unless(T, lose("1d10", WS, BS))),
        (USELESS,),
        (fatigue(1), unless(T, lose(2, WS, BS))),
        (BLEED, USELESS),
        (unless(T, DIE), fatigue("1d5"), stun("1d10"), BLEED, *LIMB),
    ),
    (DamageType.IMPACT, "body"): (
        (HALF_ACTION,),
        (fatigue(1), PRONE),
        (stun(1), PRONE),
        (lose("1d10", T), unless(AG, PRONE)),
        (stun(2), unless(T, fatigue("1d5"))),
        (fatigue("1d5"), THROWN, PRONE, stun(2)),
        (lose("1d5", T), gain("ruptured")),
        (BLEED, lose("1d10", T)),
    ),
    (DamageType.IMPACT, "head"): (
        (unless(T, fatigue(1)),),
        (impair("1d5", PER, INT),),
        (gain("blinded", 1), unless(T, stun(1))),
        (unless(T, stun(1), PRONE),),
        (fatigue(1), stun(1), THROWN),
        (stun("1d5"), THROWN, unless(AG, PRONE)),
        (stun("1d10"), SLOW, tell("slowed", "is slowed for # hours", "1d10")),
    ),
    (DamageType.IMPACT, "leg"): (
        (fatigue(1),),
        (gain("slowed", 1), unless(T, stun(1), PRONE)),
        (PRONE, lose("1d10", AG)),
        (PRONE, lose("2d10", AG)),
        (stun(1), PRONE, gain("crawling")),
        (fatigue(2), SLOW, unless(T, *FOOT)),
        (stun(2), PRONE, USELESS),
        (unless(T, DIE), BLEED, *LIMB),
    ),
    (DamageType.RENDING, "arm"): (
        (DROP,),
        (fatigue(1), DROP),
        (DROP, unless(T, BLEED)),
        (fatigue(2), PRONE, gain("useless:@", "1d10")),
        (BLEED, DROP, USELESS),
        (stun(1), unless(T, *HAND)),
        (BLEED, lose("1d10", S), USELESS),
        (unless(T, DIE), stun("1d10"), BLEED, *LIMB),
    ),
    (DamageType.RENDING, "body"): (
        (Effect("bare", then=(fatigue(1),)),),
        (fatigue(1), unless(T, stun(1))),
        (stun(1), unless(T, BLEED)),
        (stun(1), BLEED),
        (BLEED, lose("1d10", T)),
        (PRONE, BLEED, lose("1d10", T)),
        (BLEED, lose("1d5", T), gain("gutted")),
        (unless(T, DIE), stun(1), BLEED, lose("1d10", T)),
    ),
    (DamageType.RENDING, "head"): (
        (Effect("bare", then=(fatigue(1),)),),
        (impair("1d10", WS, BS), unless(T, BLEED)),
        (stun(1), BLEED, gain("bare:head")),
        (lose("1d10", PER), unless(T, gain("maimed:@"), modifier=+20)),
        (gain("bare:head"), stun("1d5")),
        (fatigue("1d5"), BLEED, gain("maimed:@")),
        (stun(1), BLEED, BLIND),
    ),
    (DamageType.RENDING, "leg"): (
        (fatigue(1),),
        (unless(AG, PRONE, BLEED),),
        (BLEED, lose("1d5", AG)),
        (PRONE, lose("1d10", AG), SLOW),
        (BLEED, unless(T, lose(1, AG))),
        (BLEED, SLOW, unless(T, *FOOT)),
        (stun(1), PRONE, BLEED, USELESS),
        (unless(T, DIE), stun("1d10"), BLEED, *LIMB),
    ),
}


def critical_effect(piece: Fighter, level: int, damage_type: DamageType, location: Location) -> None:
    table = _TABLES[damage_type, location.part]
    piece.note(
        "critical", f"suffers a level {min(level, 10)} {damage_type} critical to the {spoken(location)}", CRITICAL
    )
    if level > len(table):
        piece.gain("dead", DEATH)
    elif piece.has("undying"):
        piece.tell("undying", "ignores the injury", Talent.NEVER_DIE.rule)
    else:
        apply_effects(piece, table[level - 1], CRITICAL, location)
