"""Being pinned, and getting free."""

from rollwright.engine import Modifier, Moment, Origin, Referee, Rule, illegal
from rollwright.engine.systems.onlywar.actions import Deed
from rollwright.engine.systems.onlywar.cover import cover_of
from rollwright.engine.systems.onlywar.d100 import take_test
from rollwright.engine.systems.onlywar.sheets import Fighter
from rollwright.engine.systems.onlywar.words import Characteristic, Tier

PINNING = Rule("onlywar.pinning", "Pinning", "A character who fails a Willpower test under fire is pinned.")
PINNING_COVER = Rule(
    "onlywar.pinning-cover", "Cover against pinning", "A PC in cover has +30 to resist pinning.", Origin.HOUSE
)
PINNING_COVER_NPCS = Rule(
    "onlywar.pinning-cover.npcs",
    "Cover against pinning, for NPCs",
    "NPCs in cover have the +30 too.",
    Origin.HOUSE,
    values=(False, True),
)
RALLY = Rule(
    "onlywar.rally",
    "Shaking off pinning",
    "A pinned character tests Willpower as its turn ends, at +30 if in cover or not shot at since its last.",
)


class Rally(Deed, frozen=True, kw_only=True, tag="rally"):
    """Try to shake off pinning outside combat. In combat, `end_turn` makes the test."""

    checks = ("pinning",)

    def do(self, table: Referee, actor: Fighter) -> None:
        if table.in_combat:
            raise illegal(RALLY, "In combat the test is made when the turn ends")
        if not actor.has("pinned"):
            raise illegal(RALLY, f"{actor.name} is not pinned")
        rally(actor)


def resist_pinning(target: Fighter, fire: Modifier) -> None:
    if not take_test("pinning", target, Characteristic.WILLPOWER, [fire, _cover(target)]).passed:
        target.gain("pinned", PINNING)
    elif not target.has("pinned"):
        target.tell("not_pinned", "is not pinned", PINNING)
    come_under_fire(target)


def come_under_fire(target: Fighter) -> None:
    if target.has("pinned"):
        target.facts.set("shot_at", True, until=Moment.TURN_END)


def rally(piece: Fighter) -> None:
    if cover_of(piece):
        safety = Modifier(RALLY, +30, "in cover")
    else:
        safety = Modifier(RALLY, +30, "left alone").unless("shot_at" in piece.facts, "shot at since its last turn")
    if take_test("pinning", piece, Characteristic.WILLPOWER, [safety]).passed:
        piece.lose("pinned", RALLY)
    else:
        piece.tell("still_pinned", "stays pinned", RALLY)


def _cover(target: Fighter) -> Modifier | None:
    table = target.table
    if not (cover_of(target) and table.option(PINNING_COVER)):
        return None
    counts = target.sheet.tier is Tier.PC or table.option(PINNING_COVER_NPCS)
    return Modifier(PINNING_COVER, +30).unless(not counts, "only for PCs")
