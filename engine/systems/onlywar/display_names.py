"""The words that players read in the log for Only War's tracks, conditions, checks, items and choices."""

from rollwright.engine import CheckResolved, ConditionName, DisplayNames, TrackName, counted
from rollwright.engine.systems.onlywar.character.terms import Characteristic
from rollwright.engine.systems.onlywar.psychic.powers import STARTER_POWERS

_TRACKS = {
    "ammo": TrackName(
        "{item} ammunition",
        up="{name}'s {item} now has {after:round/rounds}",
        down="{name}'s {item} has {after:round/rounds} left",
    ),
    "armour": TrackName(
        "Armour", up="{name} is repaired to {after} armour", down="{name} is worn down to {after} armour"
    ),
    "burnt_fate": TrackName("Burnt Fate", "{name} has now burnt {after:Fate Point/Fate Points}"),
    "clips": TrackName(
        "{item} spare clips",
        up="{name} now has {after:spare clip/spare clips} for the {item}",
        down="{name} has {after:spare clip/spare clips} left for the {item}",
    ),
    "corroded": TrackName(
        "{item} armour corroded",
        up="{name}'s {item} loses {amount} armour",
        down="{name}'s {item} regains {amount} armour",
    ),
    "corruption": TrackName("Corruption", "{name} now has {after:Corruption Point/Corruption Points}"),
    "damage": TrackName(
        "Damage",
        up="{name} takes {amount} damage, and now has {after}",
        down="{name} recovers from {amount} damage, and now has {after}",
    ),
    "drained": TrackName(
        "{item} drained", up="{name} is drained of {amount} {item}", down="{name} regains {amount} {item}"
    ),
    "fate": TrackName(
        "Fate",
        up="{name} now has {after:Fate Point/Fate Points}",
        down="{name} has {after:Fate Point/Fate Points} left",
    ),
    "fatigue": TrackName(
        "Fatigue",
        up="{name} now has {after:level/levels} of fatigue",
        down="{name} is down to {after:level/levels} of fatigue",
    ),
    "insanity": TrackName("Insanity", "{name} now has {after:Insanity Point/Insanity Points}"),
    "lost": TrackName("{item} lost", up="{name} loses {amount} {item}", down="{name} regains {amount} {item}"),
    "speed": TrackName("Speed", up="{name}'s speed rises to {after} m", down="{name}'s speed drops to {after} m"),
    "tyre": TrackName(
        "Tyre {item}",
        up="{name}'s tyre {item} now has {after:hit point/hit points}",
        down="{name}'s tyre {item} has {after:hit point/hit points} left",
    ),
    "warp_taint": TrackName("Warp taint", "{name} now adds {after} to phenomena and perils"),
}

_ACTIONS_AND_STANCES = {
    "aiming": ConditionName("Aiming", "{name} takes aim", levels=("{name} takes aim", "{name} takes careful aim")),
    "all_out": ConditionName(
        "All-out attack", "{name} attacks all out, and cannot evade", "{name} recovers from the all-out attack"
    ),
    "assisted": ConditionName(
        "Assisted", "{name} has help", "{name} no longer has help", ("{name} has a helper", "{name} has two helpers")
    ),
    "defensive": ConditionName(
        "Defensive stance", "{name} takes a defensive stance", "{name} leaves the defensive stance"
    ),
    "fated": ConditionName("Fate bonus", "{name} has +10 to the next test", "{name}'s +10 from Fate is used up"),
    "guarded": ConditionName("On guard"),
    "overwatch": ConditionName("On overwatch", "{name} goes on overwatch"),
    "prone": ConditionName("Prone"),
    "running": ConditionName("Running"),
    "snap_firing": ConditionName("Snap firing", "{name} fires blind over the cover", "{name} is fully in cover again"),
    "supported": ConditionName("Supported by a Comrade"),
    "surprised": ConditionName("Surprised"),
    "unaware": ConditionName("Unaware"),
    "unbraced": ConditionName("Not braced", "{name}'s heavy weapon is not braced", "{name}'s heavy weapon is braced"),
}

_FEAR_AND_PINNING = {
    "berserk": ConditionName("Berserk", "{name} goes berserk"),
    "cowed": ConditionName("Cowed"),
    "exposed": ConditionName("Open to free attacks"),
    "fleeing": ConditionName("Fleeing", "{name} flees", "{name} stops fleeing"),
    "frozen": ConditionName("Frozen with fear"),
    "panicking": ConditionName("Panicking", "{name} panics", "{name} stops panicking"),
    "pinned": ConditionName("Pinned"),
    "routed": ConditionName("Routed"),
    "shaken": ConditionName("Shaken"),
    "unnerved": ConditionName("Unnerved"),
}

_INJURIES = {
    "bare": ConditionName("{item} unarmoured", "{name}'s {item} loses its armour", "{name}'s {item} has armour again"),
    "blinded": ConditionName("Blinded", lost="{name} can see again"),
    "blood_loss": ConditionName("Blood loss", "{name} is losing blood", "{name} stops bleeding"),
    "crawling": ConditionName("Crawling", "{name} can only crawl", "{name} can walk again"),
    "critically_damaged": ConditionName("Critically damaged"),
    "damaged": ConditionName("Damaged"),
    "dazed": ConditionName("Dazed", "{name} is badly dazed", levels=("{name} is dazed",)),
    "dead": ConditionName("Dead", lost="{name} survives after all"),
    "deafened": ConditionName("Deafened", lost="{name} can hear again"),
    "gutted": ConditionName("Gut wound", "{name} has an open gut wound", "{name}'s gut wound is closed"),
    "hampered": ConditionName(
        "Hampered", "{name} is limited to one half action a turn", "{name} can take a full turn again"
    ),
    "helpless": ConditionName("Helpless"),
    "impaired": ConditionName("{item} impaired", "{name}'s {item} is impaired", "{name}'s {item} recovers"),
    "limping": ConditionName("Limping"),
    "maimed": ConditionName("{item} maimed", "{name}'s {item} is maimed", "{name}'s {item} is no longer maimed"),
    "numb": ConditionName("{item} numb", "{name}'s {item} goes numb", "{name}'s {item} is no longer numb"),
    "on_fire": ConditionName("On fire", "{name} is on fire"),
    "ruptured": ConditionName(
        "Internal injuries", "{name} has grave internal injuries", "{name} no longer has internal injuries"
    ),
    "severed": ConditionName("{item} severed", "{name}'s {item} is severed", "{name}'s {item} is restored"),
    "slowed": ConditionName("Slowed"),
    "stunned": ConditionName("Stunned"),
    "treated": ConditionName("Treated", "{name} is given first aid", "{name} can be given first aid again"),
    "unconscious": ConditionName("Unconscious", lost="{name} comes round"),
    "useless": ConditionName("{item} useless", "{name}'s {item} is useless", "{name} can use the {item} again"),
    "withered": ConditionName(
        "Weakened by gas", "{name} loses any Unnatural Toughness to the gas", "{name} recovers from the gas"
    ),
}

_WEAPONS = {
    "destroyed": ConditionName("{item} destroyed", "{name}'s {item} is destroyed", "{name}'s {item} works again"),
    "dropped": ConditionName("{item} dropped", "{name} drops the {item}", "{name} has the {item} in hand again"),
    "fouled": ConditionName(
        "{item} dirty",
        "{name}'s {item} is filthy from the drop",
        "{name}'s {item} is clean again",
        levels=("{name}'s {item} is dirty from the drop",),
    ),
    "jammed": ConditionName("{item} jammed", "{name}'s {item} jams", "{name}'s {item} is no longer jammed"),
    "overheated": ConditionName("{item} overheated", "{name}'s {item} is too hot to fire", "{name}'s {item} cools"),
    "recharging": ConditionName("{item} recharging", "{name}'s {item} is recharging", "{name}'s {item} is recharged"),
}

_VEHICLES = {
    "breached": ConditionName("Hatch open", "{name} has an open hatch", "{name}'s hatch is shut again"),
    "evasive": ConditionName("Evading", "{name} weaves, at -{level}0 to attacks", "{name} stops weaving"),
    "immobilised": ConditionName("Immobilised"),
    "locked": ConditionName("Hatches locked", "{name}'s hatches are locked", "{name}'s hatches are unlocked"),
    "moving": ConditionName("Moving", "{name} is moving at double speed", "{name} stops", ("{name} is moving",)),
    "out_of_control": ConditionName("Out of control", "{name} goes out of control", "{name} is back under control"),
}

_TALENTS_AND_GEAR = {
    "charged": ConditionName("Charging", "{name} charges", "{name} is no longer charging"),
    "crippled": ConditionName("Crippled", "{name} is crippled by the wound"),
    "delaying": ConditionName("Delaying", "{name} keeps a half action for later", "{name} is no longer delaying"),
    "field_overloaded": ConditionName(
        "Force field overloaded", "{name}'s force field overloads", "{name}'s force field works again"
    ),
    "frenzied": ConditionName("In a frenzy", "{name} flies into a frenzy", "{name} calms down"),
    "grappled": ConditionName("Held in a grapple", "{name} is held in a grapple", "{name} is no longer held"),
    "grappling": ConditionName("Grappling", "{name} controls the grapple", "{name} lets go"),
    "haywire": ConditionName(
        "In a haywire field",
        "{name} is in a haywire field that stops technology",
        "{name} is no longer in a haywire field",
        ("{name} is in a weak haywire field", "{name} is in a strong haywire field"),
    ),
    "in_smoke": ConditionName("In smoke", "{name} is in the smoke", "{name} is out of the smoke"),
    "killing_strike": ConditionName(
        "Killing Strike", "{name}'s melee attacks cannot be evaded", "{name}'s Killing Strike ends"
    ),
    "snared": ConditionName("Snared", lost="{name} breaks free"),
    "undying": ConditionName("Never Die", "{name} ignores all injuries for now", "{name} feels the injuries again"),
    "vengeance": ConditionName("Eye of Vengeance", "{name} picks out a weak spot", "{name} uses Eye of Vengeance"),
    "winded": ConditionName("Sprinting", "{name} sprints", "{name} is ready to sprint again"),
}

_COMRADES = {
    "close_quarters": ConditionName("Close Quarters", "{name} orders Close Quarters", "{name}'s Close Quarters ends"),
    "covered": ConditionName(
        "Covering Fire",
        "{name} has Covering Fire until the end of the next round",
        "{name} no longer has Covering Fire",
        ("{name} has Covering Fire for one more round",),
    ),
    "get_them": ConditionName(
        "Get Them!",
        "{name} is spurred on until the end of the next round",
        "{name} is no longer spurred on",
        ("{name} is spurred on for one more round",),
    ),
    "keep_up": ConditionName("Keep up", "{name} orders the Comrade to keep up", "{name}'s order to keep up ends"),
    "pinning_fire": ConditionName("Pinning Fire", "{name} orders Pinning Fire", "{name}'s Pinning Fire ends"),
    "ranged_volley": ConditionName("Ranged Volley", "{name} orders a Ranged Volley", "{name}'s Ranged Volley ends"),
    "relaying": ConditionName("Field Treatment", "{name} orders Field Treatment", "{name}'s Field Treatment ends"),
    "sheltering": ConditionName("Keeping low", "{name} takes cover", "{name} comes out of cover"),
    "steadied": ConditionName("Gun steadied", "{name} has the gun steadied", "{name}'s gun is no longer steadied"),
    "wounded": ConditionName("Wounded", lost="{name} is well again"),
}

_PSYCHIC = {
    "conduit": ConditionName("Warp Conduit", "{name} opens a conduit to the warp", "{name} uses the Warp Conduit"),
    "consumed": ConditionName("Taken by the warp", "{name} is beyond the help of Fate", "{name} returns from the warp"),
    "doubting": ConditionName("Doubting", "{name} has -5 Willpower", "{name} stops doubting"),
    "empowered": ConditionName("Helped by a power"),
    "powerless": ConditionName("Without powers", "{name} cannot use powers", "{name} can use powers again"),
    "sustaining": ConditionName("Sustaining {item}", "{name} sustains {item}", "{name} stops sustaining {item}"),
    "tempest": ConditionName("In a psychic tempest"),
}

_CHECKS = {
    "attack": "attack",
    "awareness": "Awareness test",
    "clear_jam": "test to clear a jam",
    "endure": "test to resist",
    "evade": "evasion",
    "extinguish": "test to put out a fire",
    "fear": "Fear test",
    "first_aid": "first aid",
    "focus": "focus power test",
    "operate": "Operate test",
    "pinning": "pinning test",
    "resist": "opposing test",
    "spray": "test to avoid the spray",
    "stealth": "Stealth test",
    "test": "test",
}

_DICE_PURPOSES = {
    "damage": "damage",
    "effect": "the effect",
    "field": "the force field",
    "fury": "Righteous Fury",
    "healing": "healing",
    "initiative": "initiative",
    "mishap": "the misfire",
    "perils": "perils of the warp",
    "phenomena": "psychic phenomena",
    "scatter": "scatter",
    "shock": "shock",
    "stray": "who is hit",
    "tie": "the tie-break",
}

# A characteristic is the item in ids such as `lost:agility`.
_ITEMS = {str(each): each.replace("_", " ").title() for each in (*Characteristic, *STARTER_POWERS)} | {
    "hot_shot_lasgun": "hot-shot lasgun",
    "anti_plant_grenade": "anti-plant grenade",
    "chimera": "Chimera",
    "long_las": "long-las",
    "multilaser": "multi-laser",
    "sentinel": "Sentinel",
    "unarmed": "bare hands",
}

_CHOICES = {
    # Answers to prompts.
    "accept": "accept it",
    "cancel": "cancel it",
    "dodge": "dodge",
    "drop": "drop it",
    "higher": "the higher roll",
    "lower": "the lower roll",
    "jink": "jink",
    "kill": "kill",
    "parry": "parry",
    "spare": "spare",
    # Values of options.
    "after": "after doubling",
    "any_pass": "any pass",
    "at_least": "at least the attack's",
    "before": "before doubling",
    "both": "against both cover and armour",
    "computed": "as computed",
    "doubled": "the usual chance doubled",
    "first": "spent on the cover first",
    "harsh": "harsh",
    "ignored": "ignored by the cover",
    "more": "more than the attack's",
    "normal": "normal",
    "one": "always one",
    "printed": "as printed",
}


def _result(check: CheckResolved) -> str:
    return f"{'passes' if check.success else 'fails'} by {counted(abs(check.score), 'degree')}"


_STATS = {
    "action_time": "the half actions that this takes",
    "ammunition": "the rounds that each shot uses",
    "armour": "armour",
    "blast": "the blast's radius",
    "clip": "the clip",
    "critical_damage": "critical damage",
    "damage_dice": "the number of damage dice",
    "damage_die": "each damage die",
    "degrees": "degrees of success",
    "fall": "the metres fallen",
    "initiative_base": "the bonus for initiative",
    "initiative_dice": "the number of initiative dice",
    "jam": "the roll that jams a weapon",
    "move": "the half move",
    "natural_armour": "natural armour",
    "pace_distance": "the distance moved",
    "penetration": "penetration",
    "range": "the weapon's range",
    "reactions": "reactions this round",
    "rerolls": "rerolls",
    "round_rerolls": "rerolls this round",
    "spread": "the metres that hits can spread",
    "toughness": "the Toughness bonus",
}

_FIELDS = {
    "snap": "Snap shot", "area": "Others in the area", "spread": "Spread the burst over",
    "melee_with": "Others in the melee", "unaware": "Target is unaware", "on_hit": "On a hit",
    "auto_result": "Automatic passes and failures", "free": "Free attack", "others": "Other targets",
    "push": "Push by", "mundane": "An everyday horror", "clip": "Clip size", "semi": "Semi-auto rate",
    "full": "Full-auto rate", "single": "Fires single shots", "reload": "Half actions to reload",
    "full_body": "Covers the whole body", "training": "Weapon training", "tier": "Rank in the rules",
    "category": "Class", "group": "Training group", "min_range": "Minimum range", "psyker": "Kind of psyker",
    "unnatural": "Unnatural characteristics", "rest": "Complete rest", "care": "Medical care",
}  # fmt: skip

NAMES = DisplayNames(
    tracks=_TRACKS,
    conditions=_ACTIONS_AND_STANCES
    | _FEAR_AND_PINNING
    | _INJURIES
    | _WEAPONS
    | _VEHICLES
    | _TALENTS_AND_GEAR
    | _COMRADES
    | _PSYCHIC,
    checks=_CHECKS | _STATS | _DICE_PURPOSES,
    items=_ITEMS,
    choices=_CHOICES,
    result=_result,
    fields=_FIELDS,
)
