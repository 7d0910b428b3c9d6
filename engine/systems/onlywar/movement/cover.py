"""Being behind cover, and what it stops."""

from rollwright.engine import Damage, Origin, Piece, Referee, Rule, illegal
from rollwright.engine.systems.onlywar.character.sheets import Cover, Fighter
from rollwright.engine.systems.onlywar.character.terms import Location
from rollwright.engine.systems.onlywar.damage.hits import armour_step
from rollwright.engine.systems.onlywar.movement.reach import require_reach

COVER = Rule(
    "onlywar.cover",
    "Cover",
    "Cover protects the body and legs, or every location if it is full-body cover. Damage beyond the cover's armour "
    "reaches the target, and the cover loses half that much armour, rounded up.",
    Origin.HOUSE,
)
PUBLISHED_COVER = Rule(
    "onlywar.cover.published",
    "Cover as published",
    "Damage beyond the cover's armour reaches the target, and the cover loses one point of armour.",
)
COVER_PENETRATION = Rule(
    "onlywar.cover.penetration",
    "Penetration and cover",
    "Penetration is used up on the cover first. Alternatively, it counts in full against both cover and armour, or it "
    "does not count against cover.",
    Origin.DEFAULT,
    values=("first", "both", "ignored"),
)


def get_behind(piece: Fighter, cover: Piece[Cover]) -> None:
    if cover.track("armour") <= 0:
        raise illegal(cover_rule(piece.table), f"Nothing is left of {cover.name} to hide behind")
    require_reach(piece, cover)
    piece.facts.set("cover", cover.id, about=cover.id, public=True)


def cover_of(piece: Fighter) -> Piece[Cover] | None:
    """The cover that the piece is behind, unless it has been destroyed."""
    name = piece.facts.get("cover", str)
    cover = piece.table.piece(name) if name else None
    return cover if cover and cover.track("armour") > 0 else None


def pass_through_cover(damage: Damage, target: Fighter, location: Location, penetration: int) -> int:
    """Reduce a hit by the target's cover, and wear the cover down. Returns the penetration left for armour."""
    table, cover = target.table, cover_of(target)
    if cover is None or not (cover.sheet.full_body or location.part in ("body", "leg")):
        return penetration
    armour, option, rule = cover.track("armour"), table.option(COVER_PENETRATION), cover_rule(table)
    against_cover = 0 if option == "ignored" else penetration
    damage.add(rule, *armour_step(armour, against_cover), using=cover)
    if damage.total:
        wear_down(cover, (damage.total + 1) // 2 if rule is COVER else 1)
    return max(0, penetration - armour) if option == "first" else penetration


def wear_down(cover: Piece[Cover], points: int) -> None:
    rule = cover_rule(cover.table)
    cover.set_track("armour", max(0, cover.track("armour") - points), rule)
    outcome = "worn" if cover.track("armour") else "destroyed"
    cover.tell(outcome, "is chipped away" if outcome == "worn" else "is destroyed", rule)


def cover_rule(table: Referee) -> Rule:
    return COVER if table.option(COVER) else PUBLISHED_COVER
