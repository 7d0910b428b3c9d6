"""Shadowrun, fifth edition: tests and physical combat.

- `abilities`: qualities, augmentations, adept powers and gear, as data.
- `character`: the sheet, attributes and limits, condition monitors, and the GM's damage, heal and rest commands.
- `checks`: dice pools, skill tests, surprise and Edge.
- `weapons`: weapon profiles, fire modes, ammunition, recoil, range, the environment table and vision gear.
- `attacks`: the attack, defence and soak rolls with their modifiers, and suppressive fire.
- `turns`: initiative, the actions of a phase, movement and stances.

This module lists all of that for the engine, as `SYSTEM`. `display_names` has the words that players read in the log.
To follow a shot from start to finish, begin at `attacks/attack.py`.
"""

from importlib.resources import files

from rollwright.engine import System, rules_of
from rollwright.engine.systems.sr5 import abilities, display_names, starter
from rollwright.engine.systems.sr5.attacks import (
    aiming,
    attack,
    attack_data,
    defence,
    defence_table,
    situations,
    soak,
    suppression,
    zones,
)
from rollwright.engine.systems.sr5.character import attributes, gm_edits, monitors, penalties, sheets, skills, terms
from rollwright.engine.systems.sr5.checks import dice, edge, odds, pools, skill_tests, surprise
from rollwright.engine.systems.sr5.turns import actions, initiative, initiative_score, movement, stances
from rollwright.engine.systems.sr5.weapons import ammunition, environment, modes, profile, ranges, recoil, vision

_RULES = rules_of(
    actions, aiming, ammunition, attack, attack_data, attributes, defence, defence_table, dice, edge, environment,
    gm_edits, initiative, initiative_score, modes, monitors, movement, penalties, pools, ranges, recoil, situations,
    skill_tests, soak, stances, suppression, vision, zones, abilities,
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
        edge.BurnEdge, environment.SetEnvironment,
    ),
    resumes=(
        skill_tests.PendingSuccessTest, skill_tests.PendingOpposedTest, skill_tests.PendingOpposingRoll,
        surprise.PendingSurprise, defence.PendingAttack, defence.DefencePrompt, defence.PendingDefence,
        soak.PendingSoak, suppression.PendingSuppression, suppression.HitTheDirtPrompt, suppression.PendingAvoidance,
        movement.PendingSprint, stances.PendingStand,
    ),
    rules=sorted((*_RULES, *_ROWS, *defence.ACTIVE_DEFENCES.values()), key=lambda rule: rule.id),
    fact_types={"zone": zones.Zone},
    purposes=("initiative", "tie"),
    choices=(defence.FULL, *defence.ACTIVE_DEFENCES, defence.PUSH_CHOICE, suppression.DROP_CHOICE),
    turns=initiative.InitiativePasses(),
    score="hits",
    names=display_names.NAMES,
    demo=files(__name__).joinpath("demo.yaml").read_text(encoding="utf-8"),
    by_hand=gm_edits.GmEdits(),
    bars=monitors.bars,
    odds=odds.odds,
    harm={"physical": 1, "stun": 1, "overflow": 1},
    items="weapons",
    item=profile.Weapon,
    catalogue=starter.CATALOGUE,
    ranges=environment.BANDS,
    abilities=abilities.DATA,
    stats=abilities.STATS,
    vocabulary={
        "weapon": (*profile.Category, "ranged", sheets.UNARMED),
        "using": (*terms.Attribute, *skills.SKILLS, *modes.Mode, "suppress"),
    },
    conditions=(
        "aiming", "blitzing", "dead", "delaying", "dying", "full_defence", "in_cover", "prone", "pushing", "running",
        "seizing", "shocked", "sprinting", "suppressed", "suppressing", "surprised", "unaware", "unconscious",
    ),
)  # fmt: skip
