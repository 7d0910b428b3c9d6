"""Taking cover, and what it stops."""

from rollwright.engine import Damage, Name, Origin, Piece, Referee, Rule, illegal
from rollwright.engine.systems.onlywar.aboard import vehicle_of
from rollwright.engine.systems.onlywar.actions import HALF, MOVE, Deed, take_action
from rollwright.engine.systems.onlywar.hits import pierced
from rollwright.engine.systems.onlywar.sheets import Cover, Fighter
from rollwright.engine.systems.onlywar.states import PINNED
from rollwright.engine.systems.onlywar.words import Location

COVER = Rule(
    "onlywar.cover",
    "Cover",
    "Cover shields body and legs, or all if it is full-body. What exceeds its armour goes on to the target, "
    "and the cover loses half of that, rounded up.",
    Origin.HOUSE,
)
PUBLISHED_COVER = Rule(
    "onlywar.cover.published",
    "Cover as published",
    "What exceeds the cover's armour goes on to the target, and the cover loses one point.",
)
COVER_PENETRATION = Rule(
    "onlywar.cover.penetration",
    "Penetration and cover",
    "Penetration is spent on the cover first, counts in full against both cover and armour, "
    "or is ignored by the cover.",
    Origin.DEFAULT,
    values=("first", "both", "ignored"),
)


class TakeCover(Deed, frozen=True, kw_only=True, tag="take_cover"):
    """Move behind a piece of cover, or with `cover: null`, into the open. A half action."""

    cover: Name | None

    def do(self, table: Referee, actor: Fighter) -> None:
        take_action(actor, MOVE, HALF)
        if vehicle_of(actor):
            raise illegal(_rule(table), f"{actor.name} is aboard a vehicle")
        if self.cover is None:
            if actor.has("pinned") and cover_of(actor):
                table.insist(actor, PINNED, f"{actor.name} is pinned, and stays in cover")
            actor.facts.clear("cover")
            actor.tell("left_cover", "leaves cover", _rule(table))
            return
        cover = table.find(self.cover, Cover)
        get_behind(actor, cover)
        actor.tell("took_cover", "takes cover behind", _rule(table), against=cover)


def get_behind(piece: Fighter, cover: Piece[Cover]) -> None:
    if cover.track("armour") <= 0:
        raise illegal(_rule(piece.table), f"Nothing is left of {cover.name}")
    piece.facts.set("cover", cover.id, about=cover.id, public=True)


def cover_of(piece: Fighter) -> Piece[Cover] | None:
    """What the piece is behind, if anything is left of it."""
    name = piece.facts.get("cover", str)
    cover = piece.table.piece(name) if name else None
    return cover if cover and cover.track("armour") > 0 else None


def pass_through_cover(damage: Damage, target: Fighter, location: Location, penetration: int) -> int:
    """Take the cover off a hit and wear it down. Gives the penetration that is left for armour."""
    table, cover = target.table, cover_of(target)
    if cover is None or not (cover.sheet.full_body or location.part in ("body", "leg")):
        return penetration
    armour, reading, rule = cover.track("armour"), table.option(COVER_PENETRATION), _rule(table)
    against_cover = 0 if reading == "ignored" else penetration
    damage.add(rule, *pierced(armour, against_cover), using=cover)
    if damage.total:
        wear_down(cover, (damage.total + 1) // 2 if rule is COVER else 1)
    return max(0, penetration - armour) if reading == "first" else penetration


def wear_down(cover: Piece[Cover], points: int) -> None:
    rule = _rule(cover.table)
    cover.set_track("armour", max(0, cover.track("armour") - points), rule)
    outcome = "worn" if cover.track("armour") else "destroyed"
    cover.tell(outcome, f"is {outcome}", rule)


def _rule(table: Referee) -> Rule:
    return COVER if table.option(COVER) else PUBLISHED_COVER
