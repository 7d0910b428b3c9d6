"""A 2d6 skirmish game for miniatures. This module puts its parts together into a `System`.

- `game/` has the sheets, setting up, turns, damage states, victory and our default values.
- `board/` has measuring, terrain, cover and movement.
- `attacks/` has shooting, templates, melee, damage and the Mend action.
- `display_names.py` has the words that the log shows for conditions and checks.
- `catalogue.yaml` has the starter weapons, units and terrain, and the numbers for our defaults.
"""

from importlib.resources import files

from rollwright.engine import System, rules_of
from rollwright.engine.systems.skirmish.attacks import aim, charging, fire, hits, mend, odds, shooting
from rollwright.engine.systems.skirmish.board import cover, layout, movement, routes, travel
from rollwright.engine.systems.skirmish.controls import SkirmishControls, SkirmishSheets
from rollwright.engine.systems.skirmish.display_names import NAMES
from rollwright.engine.systems.skirmish.game import conditions, defaults, gm_edits, phases, setup, sheets

SYSTEM = System(
    id="skirmish",
    title="the 2d6 skirmish game",
    version=2,
    reproduces_from=1,
    sheets=(sheets.Unit, sheets.Terrain),
    commands=(
        setup.Muster,
        setup.LayTerrain,
        setup.Deploy,
        shooting.Shoot,
        shooting.LandTemplate,
        charging.Strike,
        charging.Charge,
        mend.Mend,
        movement.Move,
        movement.Run,
        movement.Disengage,
        movement.Climb,
    ),
    rules=sorted(
        (*rules_of(aim, layout, cover, hits, mend, routes, setup, conditions, travel), *defaults.RULES),
        key=lambda x: x.id,
    ),
    fact_types={fire.PENDING_TEMPLATE: tuple[str, aim.Aim]},
    purposes=("direction", "distance", "initiative"),
    turns=phases.SideTurns(),
    score="total",
    names=NAMES,
    unit="cm",
    scale=10,
    demo=files(__name__).joinpath("demo.yaml").read_text(encoding="utf-8"),
    by_hand=gm_edits.GmEdits(),
    attacks=("shoot", "strike", "charge"),
    fallen=("out_of_combat",),
    controls=SkirmishControls(),
    sheet_forms=SkirmishSheets(),
    board=layout.size,
    odds=odds.odds,
    harm={marker: state.value for marker, state in conditions.DAMAGE_CONDITIONS.items()},
    items="weapons",
    item=sheets.Weapon,
    catalogue=files(__name__).joinpath("catalogue.yaml").read_text(encoding="utf-8"),
    data=defaults.Data,
    ranges=("medium", "long"),
    vocabulary={"weapon": (*sheets.Category, "ranged"), "using": ("shoot", "strike", "charge", "disengage")},
    conditions=(*conditions.DAMAGE_CONDITIONS, "tired"),
)
