"""Only War, with one table's house rules.

Each mechanic has one file, which holds its `Rule` objects, its commands and its logic. To find a rule, search for its
id, such as `onlywar.hatred`, or start from its package:

- abilities: talents, traits, qualities and upgrades, as data
- character: sheets, characteristics, conditions, training and talents
- checks: the d100 test, degrees of success, Fate and Fear
- turns: initiative, actions, aiming, stances and what happens each turn
- movement: moving on foot, cover, pinning and fleeing
- weapons: profiles, qualities, ranges, ammunition and jams
- attacks: everything from declaring an attack to evading it
- damage: damage rolls, armour, critical effects and healing
- close_combat: grappling, and the actions that talents give in melee
- comrades: cohesion and orders
- psychic: powers, phenomena and perils
- vehicles: boarding, driving and vehicle damage
- controls: what clients offer a player
- importers: reading characters from Foundry and Roll20

This module collects them into `SYSTEM`, which is what the engine loads.
"""

from importlib.resources import files

from rollwright.engine import System, rules_of
from rollwright.engine.systems.onlywar import abilities, display_names, importers, vocabulary
from rollwright.engine.systems.onlywar.attacks import (
    areas,
    attack,
    circumstances,
    evasion,
    hit_count,
    into_melee,
    melee,
    resolve,
    snap_fire,
    sneak_attack,
    suppression,
    to_hit,
    two_weapons,
)
from rollwright.engine.systems.onlywar.character import (
    boosts,
    characteristics,
    comrades,
    conditions,
    hatred,
    sheets,
    size,
    training,
)
from rollwright.engine.systems.onlywar.checks import d100, degrees, fate, fear, odds, skill_tests
from rollwright.engine.systems.onlywar.close_combat import grapple, holds, talents
from rollwright.engine.systems.onlywar.comrades import cohesion, orders
from rollwright.engine.systems.onlywar.controls import OnlyWarControls
from rollwright.engine.systems.onlywar.controls.sheet_forms import OnlyWarSheets
from rollwright.engine.systems.onlywar.damage import (
    after_hit,
    criticals,
    damage_roll,
    force_fields,
    gm_edits,
    healing,
    hits,
    injuries,
    locations,
    recovery,
    wounds,
)
from rollwright.engine.systems.onlywar.movement import cover, falling, flee, free_round, moving, pinning, prone, reach
from rollwright.engine.systems.onlywar.psychic import manifest, phenomena, powers, sustaining
from rollwright.engine.systems.onlywar.turns import actions, aim, engagement, initiative, stances, upkeep
from rollwright.engine.systems.onlywar.vehicles import boarding, driving, occupants, operate, vehicle_damage
from rollwright.engine.systems.onlywar.weapons import (
    ammunition,
    dropping,
    jams,
    mishaps,
    modes,
    profile,
    ranges,
    wielded,
)

_RULES = rules_of(
    actions, after_hit, ammunition, attack, boarding, conditions, cover, criticals, d100, damage_roll, degrees, driving,
    dropping, engagement, evasion, fate, fear, free_round, gm_edits, hatred, healing, hit_count, hits, initiative,
    into_melee, jams, locations, melee, modes, moving, occupants, operate, pinning, prone, ranges, reach, size,
    skill_tests, snap_fire, sneak_attack, stances, suppression, to_hit, training, upkeep, vehicle_damage, wielded,
    wounds, abilities, boosts, circumstances, cohesion, falling, force_fields, holds, manifest, phenomena, recovery,
    two_weapons,
)  # fmt: skip

SYSTEM = System(
    id="onlywar",
    title="Only War",
    version=2,
    reproduces_from=1,
    sheets=(sheets.Character, sheets.Vehicle, sheets.Cover, sheets.Comrade),
    commands=(
        skill_tests.Test, skill_tests.OpposedTest, attack.Attack, suppression.Suppress, sneak_attack.SneakAttack,
        aim.Aim, stances.Overwatch, melee.Feint, melee.KnockDown, stances.DefensiveStance, stances.Guard, stances.Brace,
        moving.Move, moving.TakeCover, prone.FallProne, prone.Stand, flee.Flee, flee.Regroup, pinning.Rally,
        ammunition.Reload, jams.ClearJam, dropping.DropWeapon, dropping.PickUp, dropping.CleanWeapon,
        fear.Fear, healing.FirstAid, upkeep.Extinguish, fate.SpendFate, fate.BurnFate, comrades.LinkComrade,
        comrades.Assist, boarding.Board, boarding.Disembark, boarding.Hatch, boarding.Breach, driving.Drive,
        driving.Operate, stances.Act, upkeep.Wait, stances.Delay, falling.Fall, recovery.Recover,
        force_fields.RepairField, grapple.Grapple, grapple.BreakFree, talents.Disarm, talents.Frenzy,
        talents.AssassinStrike, orders.Order, manifest.Manifest, manifest.Channel, sustaining.EndPower,
    ),
    resumes=(
        evasion.EvasionPrompt, evasion.EvasionTest, resolve.AttackTest, areas.AvoidSprayTest, mishaps.OverheatPrompt,
        after_hit.ConcussionTest, after_hit.ToxicTest, after_hit.KillOrSparePrompt, injuries.EffectTest,
        skill_tests.SimpleTest, skill_tests.Contest, melee.FeintContest, melee.KnockDownContest,
        sneak_attack.SneakContest, jams.ClearJamTest, fear.FearTest, healing.FirstAidTest, operate.ManoeuvreTest,
        driving.DrivingTest, pinning.PinningTest, pinning.SharedRallyTest, moving.RetreatTest, after_hit.SnareTest,
        recovery.RegenerationTest, grapple.GrappleContest, grapple.SlipOutTest, talents.DisarmContest,
        talents.SlipAwayTest, orders.SweepingOrderTest, manifest.FocusTest, manifest.ResistPowerTest,
        phenomena.ChoosePhenomenon, phenomena.WarpLockPrompt,
    ),
    rules=sorted(_RULES, key=lambda rule: rule.id),
    fact_types={"aboard": occupants.PlaceAboard, "progress": actions.Progress},
    purposes=(
        "damage", "fury", "stray", "scatter", "mishap", "effect", "shock", "initiative", "tie", "field", "phenomena",
        "perils",
    ),
    choices=(
        evasion.DODGE, evasion.PARRY, evasion.JINK_CHOICE, mishaps.DROP_CHOICE, after_hit.KILL, after_hit.SPARE,
        phenomena.LOWER, phenomena.HIGHER, phenomena.ACCEPT, phenomena.CANCEL,
    ),
    turns=initiative.Initiative(),
    score="degrees",
    luck="fate",
    names=display_names.NAMES,
    demo=files(__name__).joinpath("demo.yaml").read_text(encoding="utf-8"),
    by_hand=gm_edits.GmEdits(),
    controls=OnlyWarControls(),
    sheet_forms=OnlyWarSheets(),
    bars=sheets.bars,
    odds=odds.odds,
    items="weapons",
    item=profile.Weapon,
    catalogue=files(__name__).joinpath("catalogue.yaml").read_text(encoding="utf-8") + powers.CATALOGUE,
    data=powers.PowerBook,
    importers=importers.IMPORTERS,
    conditions=conditions.CONDITIONS,
    ranges=tuple(ranges.BANDS),
    abilities=abilities.DATA,
    stats=abilities.STATS,
    values=characteristics.VALUES,
    vocabulary=vocabulary.WORDS,
)  # fmt: skip
