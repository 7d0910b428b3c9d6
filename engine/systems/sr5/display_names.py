"""The words that players read in the log, in place of Shadowrun's ids."""

from rollwright.engine import CheckResolved, ConditionName, DisplayNames, TrackName, counted
from rollwright.engine.systems.sr5.checks.thresholds import EXTENDED
from rollwright.engine.systems.sr5.magic.grimoire import spell_title
from rollwright.engine.systems.sr5.starter import starter_spells

_TRACKS = {
    "physical": TrackName(
        "Physical damage",
        up="{name} takes {amount:box/boxes} of Physical damage, {after} in all",
        down="{name} is back to {after:box/boxes} of Physical damage",
    ),
    "stun": TrackName(
        "Stun damage",
        up="{name} takes {amount:box/boxes} of Stun damage, {after} in all",
        down="{name} is back to {after:box/boxes} of Stun damage",
    ),
    "overflow": TrackName(
        "Overflow damage",
        up="{name} takes {amount:box/boxes} of overflow, {after} in all",
        down="{name} is back to {after:box/boxes} of overflow",
    ),
    "edge": TrackName(
        "Edge",
        up="{name} now has {after:point/points} of Edge",
        down="{name} has {after:point/points} of Edge left",
    ),
    "burnt_edge": TrackName("Burnt Edge", up="{name} has burnt {after:point/points} of Edge for good"),
    "ammo": TrackName(
        "{item} ammunition",
        up="{name}'s {item} now holds {after:round/rounds}",
        down="{name}'s {item} has {after:round/rounds} left",
    ),
    "initiative": TrackName(
        "Initiative score",
        up="{name}'s initiative score is now {after}",
        down="{name}'s initiative score drops to {after}",
    ),
    "recoil": TrackName(
        "Recoil",
        up="{name}'s recoil builds to {after:round/rounds}",
        down="{name}'s recoil drops to {after}",
    ),
    "services": TrackName(
        "Services owed",
        up="{name} is owed {after:service/services} by the spirit",
        down="{name} has {after:service/services} left from the spirit",
    ),
    "defences": TrackName(
        "Defence count",
        up="{name}'s next defence will be at -{after}",
        down="{name}'s penalty for repeated defence drops to {after}",
    ),
}

_CONDITIONS = {
    "aiming": ConditionName(
        "Aiming",
        gained="{name} keeps aiming, for +{level}",
        lost="{name} stops aiming",
        levels=("{name} takes aim",),
    ),
    "blitzing": ConditionName(
        "Blitzing", gained="{name} will roll 5 dice for the next initiative", lost="{name}'s Blitz is over"
    ),
    "counterspelling": ConditionName(
        "Counterspelling", gained="{name} declares spell defence", lost="{name}'s spell defence ends"
    ),
    "dead": ConditionName("Dead"),
    "delaying": ConditionName("Delaying", gained="{name} delays their actions"),
    "dying": ConditionName("Dying"),
    "full_defence": ConditionName("On full defence", gained="{name} goes on full defence"),
    # Cover that the GM sets without a percentage is shown as level 1, so that level gives no figure.
    "in_cover": ConditionName(
        "In cover",
        gained="{name} is behind {level}% cover",
        lost="{name} leaves cover",
        levels=("{name} is in cover",),
    ),
    "invisible": ConditionName("Invisible", gained="{name} fades from sight", lost="{name} can be seen again"),
    "pain_editor": ConditionName(
        "Pain editor on", gained="{name} switches the pain editor on", lost="{name} switches the pain editor off"
    ),
    "prone": ConditionName("Prone", gained="{name} goes prone"),
    "pushing": ConditionName(
        "Pushing the limit",
        gained="{name} will push the limit on the next {item} roll",
        lost="{name}'s point of Edge is used up",
    ),
    "running": ConditionName("Running", lost="{name} stops running"),
    "seizing": ConditionName(
        "Seizing the initiative", gained="{name} seizes the initiative", lost="{name} no longer acts first"
    ),
    "shocked": ConditionName(
        "Shocked", gained="{name} reels from an electric shock", lost="{name} recovers from the electric shock"
    ),
    "spell": ConditionName("Under {item}", gained="{name} is under {item}", lost="{name} is no longer under {item}"),
    "sprinting": ConditionName("Sprinting", lost="{name} stops sprinting"),
    "suppressed": ConditionName("Under suppressive fire"),
    "suppressing": ConditionName(
        "Laying suppressive fire", gained="{name} lays down suppressive fire", lost="{name}'s suppressive fire ends"
    ),
    "surprised": ConditionName("Surprised"),
    "sustaining": ConditionName(
        "Sustaining {item}", gained="{name} sustains {item}", lost="{name} stops sustaining {item}"
    ),
    "unaware": ConditionName("Unaware"),
    "unconscious": ConditionName("Unconscious", gained="{name} falls unconscious"),
}

_CHECKS = {
    "armour": "armour",
    "attack": "attack",
    "damage": "damage",
    "penetration": "armour penetration",
    "avoid": "test to avoid suppressive fire",
    "defence": "defence",
    "initiative": "initiative",
    "resist": "opposing test",
    "soak": "soak",
    "sprint": "sprint",
    "stand": "test to stand up",
    "surprise": "surprise test",
    "test": "test",
    "tie": "initiative tie-break",
    "assist": "test to assist",
    "setback": "setback",
    "scatter": "scatter",
    "direction": "direction of the scatter",
    "cast": "spellcasting",
    "drain": "test to resist Drain",
    "dispel": "dispelling",
    "summon": "summoning",
    "opposition": "opposing dice",
    "first_aid": "first aid",
    "medicine": "doctor's care",
    "recovery": "recovery",
    "mishap": "extra damage",
}

_ITEMS = {
    "ak_97": "AK-97",
    "ares_alpha": "Ares Alpha",
    "ares_predator": "Ares Predator",
    "defiance_t250": "Defiance T-250",
    "full_body": "full body armour",
    "ingram_smartgun": "Ingram Smartgun",
    "ruger_super_warhawk": "Ruger Super Warhawk",
    "smg": "SMG",
    "flash_bang": "flash-bang",
    "flash_bang_grenade": "flash-bang grenade",
    "flash_bang_grenade_launcher": "flash-bang grenade launcher",
    "anti_vehicle_missile": "anti-vehicle missile",
    "anti_vehicle_rocket": "anti-vehicle rocket",
} | {name: spell_title(name) for name in starter_spells()}

_CHOICES = {
    # Answers to prompts.
    "block": "block",
    "dodge": "dodge",
    "edge": "push the limit",
    "full_defence": "full defence",
    "hit_the_dirt": "hit the dirt",
    "parry": "parry",
    # Values of the two options.
    "action": "after any other action",
    "phase": "after a whole Action Phase without firing",
    "two": "two columns at -6",
    "three": "three columns at -6",
}


def _result(check: CheckResolved) -> str:
    """Only a test against a fixed threshold succeeds or fails. Other rolls just count hits."""
    hits = counted(check.score, "hit") if check.score else "no hits"
    is_single_test = check.check == "test" and not check.against and check.rule != EXTENDED.id
    if is_single_test or check.check in ("surprise", "stand", "first_aid"):
        return f"{'succeeds' if check.success else 'fails'} with {hits}"
    return f"gets {hits}"


_TOWARDS = {"cast": "on", "dispel": "on", "first_aid": "on", "medicine": "for"}

_FIELDS = {
    "edge": "Edge", "cover": "Cover, in percent", "situation": "Attacker's situation",
    "target_situation": "Target's situation", "ap": "Armour penetration", "buy": "Buy hits",
    "per_spell": "Dice for each spell", "leave_zone": "Leaves the suppressed area", "clip": "Clip size",
    "powers": "Adept powers", "worn": "Best piece worn", "hardened": "Hardened armour",
    "flat_damage": "Adds no Strength",
}  # fmt: skip

NAMES = DisplayNames(
    _TRACKS,
    _CONDITIONS,
    _CHECKS,
    _ITEMS,
    _CHOICES,
    _result,
    _TOWARDS,
    fields=_FIELDS,
)
