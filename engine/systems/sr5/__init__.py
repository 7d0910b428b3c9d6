"""Shadowrun, fifth edition: tests, physical combat and magic.

- `abilities`: qualities, augmentations, adept powers and gear, as data.
- `character`: the sheet, attributes and limits, condition monitors, and the GM's damage, heal and rest commands.
- `checks`: dice pools, skill tests, surprise and Edge.
- `weapons`: weapon profiles, fire modes, ammunition, recoil, range, the environment table and vision gear.
- `attacks`: the attack, defence and soak rolls with their modifiers, suppressive fire and explosives.
- `magic`: spells, Drain, counterspelling and spirits.
- `healing`: first aid, recovery and dying.
- `controls`: what clients offer a player.
- `importers`: reading characters from Chummer and Foundry.
- `turns`: initiative, the actions of a phase, movement and stances.

This module lists all of that for the engine, as `SYSTEM`. `display_names` has the words that players read in the log.
To follow a shot from start to finish, begin at `attacks/attack.py`.
"""

from importlib.resources import files

from rollwright.engine import System, rules_of
from rollwright.engine.systems.sr5 import abilities, display_names, importers, starter
from rollwright.engine.systems.sr5.attacks import (
    aiming,
    areas,
    attack,
    attack_data,
    blasts,
    defence,
    defence_table,
    fuses,
    grenades,
    multiple,
    situations,
    soak,
    suppression,
    zones,
)
from rollwright.engine.systems.sr5.character import (
    attributes,
    gm_edits,
    monitors,
    pain_editor,
    penalties,
    sheets,
    skills,
    terms,
)
from rollwright.engine.systems.sr5.checks import (
    dice,
    edge,
    odds,
    pools,
    setups,
    skill_tests,
    surprise,
    teamwork,
    thresholds,
)
from rollwright.engine.systems.sr5.controls import ShadowrunControls
from rollwright.engine.systems.sr5.controls.sheet_forms import ShadowrunSheets
from rollwright.engine.systems.sr5.healing import dying, first_aid, old_wounds, patients, recovery
from rollwright.engine.systems.sr5.magic import (
    active_spells,
    casting,
    combat_spells,
    counterspelling,
    drain,
    grimoire,
    health_spells,
    invisibility,
    spell_defence,
    spirits,
    summoning,
)
from rollwright.engine.systems.sr5.turns import actions, initiative, initiative_score, movement, stances
from rollwright.engine.systems.sr5.weapons import ammunition, environment, modes, profile, ranges, recoil, vision

_RULES = rules_of(
    actions, aiming, ammunition, attack, attack_data, attributes, defence, defence_table, dice, edge, environment,
    gm_edits, initiative, initiative_score, modes, monitors, movement, penalties, pools, ranges, recoil, situations,
    skill_tests, soak, stances, suppression, vision, zones, abilities, areas, blasts, fuses, grenades, multiple, setups,
    thresholds, dying, first_aid, patients, recovery, active_spells, casting, combat_spells, counterspelling, drain,
    health_spells, invisibility, spell_defence, summoning,
)  # fmt: skip
_ROWS = (rule for column in environment.ROWS.values() for rule in column)

SYSTEM = System(
    id="sr5",
    title="Shadowrun 5e",
    version=2,
    reproduces_from=1,
    sheets=(sheets.Character,),
    commands=(
        skill_tests.Test, skill_tests.OpposedTest, surprise.Surprise, attack.Attack, suppression.Suppress,
        aiming.Aim, ammunition.Reload, movement.Move, movement.Sprint, stances.TakeCover, stances.DropProne,
        stances.Stand, stances.Delay, stances.Act, suppression.EnterZone, defence.FullDefence, edge.SpendEdge,
        edge.BurnEdge, environment.SetEnvironment, casting.Cast, casting.DropSpell, counterspelling.Counterspell,
        counterspelling.Dispel, invisibility.SeeThrough, summoning.Summon, summoning.CommandSpirit,
        summoning.DismissSpirit, first_aid.FirstAid, recovery.Recover, dying.PassTime, pain_editor.SwitchPainEditor,
    ),
    resumes=(
        thresholds.PendingSuccessTest, skill_tests.PendingOpposedTest, skill_tests.PendingOpposingRoll,
        surprise.PendingSurprise, defence.PendingAttack, defence.DefencePrompt, defence.PendingDefence,
        soak.PendingSoak, suppression.PendingSuppression, suppression.HitTheDirtPrompt, suppression.PendingAvoidance,
        movement.PendingSprint, stances.PendingStand, thresholds.PendingInterval, teamwork.PendingAssist,
        defence.PendingAttacks, grenades.PendingThrow, casting.PendingCast, casting.PendingCastings,
        combat_spells.PendingResistance, drain.PendingDrain, counterspelling.PendingDispelling,
        invisibility.PendingLook, summoning.PendingSummoning, first_aid.PendingFirstAid, recovery.PendingRecovery,
        recovery.PendingMedicine,
    ),
    rules=sorted((*_RULES, *_ROWS, *defence.ACTIVE_DEFENCES.values()), key=lambda rule: rule.id),
    fact_types={
        "zone": zones.Zone, "fuse": fuses.Fuse, "spell": active_spells.ActiveSpell, "old_wounds": old_wounds.OldWounds,
    },
    purposes=("initiative", "tie", "scatter", "direction", "opposition", "setback", "mishap"),
    choices=(defence.FULL, *defence.ACTIVE_DEFENCES, defence.PUSH_CHOICE, suppression.DROP_CHOICE),
    turns=initiative.InitiativePasses(),
    score="hits",
    names=display_names.NAMES,
    demo=files(__name__).joinpath("demo.yaml").read_text(encoding="utf-8"),
    by_hand=gm_edits.GmEdits(),
    controls=ShadowrunControls(),
    luck="edge",
    hit_chance=odds.hit_chance,
    sheet_forms=ShadowrunSheets(),
    bars=monitors.bars,
    odds=odds.odds,
    harm={"physical": 1, "stun": 1, "overflow": 1},
    items="weapons",
    item=profile.Weapon,
    catalogue=starter.CATALOGUE,
    data=grimoire.Grimoire,
    importers=importers.IMPORTERS,
    ranges=environment.BANDS,
    abilities=abilities.DATA,
    stats=abilities.STATS,
    values={"force_and_reaction": spirits.force_and_reaction},
    vocabulary={
        "weapon": (*profile.Category, "ranged", sheets.UNARMED, *skills.SKILLS, *starter.starter_spells()),
        "using": (
            *terms.Attribute, *skills.SKILLS, *modes.Mode, "suppress", "direct_spell", "indirect_spell", "area_spell",
            "physical_limit", "mental_limit", "social_limit",
        ),
    },
    conditions=(
        "aiming", "blitzing", "dead", "delaying", "dying", "full_defence", "in_cover", "prone", "pushing", "running",
        "seizing", "shocked", "sprinting", "suppressed", "suppressing", "surprised", "unaware", "unconscious",
        "counterspelling", "invisible", "pain_editor", "spell", "sustaining",
    ),
)  # fmt: skip
