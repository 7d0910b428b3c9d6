"""Who is grappling whom."""

from rollwright.engine import Origin, Rule
from rollwright.engine.systems.onlywar.character.conditions import incapacitated_by
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target

GRAPPLING = Rule(
    "onlywar.grapple",
    "Grappling",
    "An unarmed hit that is not evaded can start a grapple instead of doing damage. Neither side can react, and others "
    "hit them at +20 in melee. The controller takes a full action each turn, or lets go. The victim takes a half "
    "action to try to escape or to take control. On a pass, the larger side gains a degree for each step of size.",
    Origin.DEFAULT,
)

_PARTNER = "grapple"
# The fact that gives the controller +10, once it has thrown its victim down.
ON_TOP = "on_top"


def partner_of(piece: Target) -> Fighter | None:
    """The other side of the piece's grapple."""
    other = piece.facts.get(_PARTNER, str) if piece.has("grappling") or piece.has("grappled") else None
    return piece.table.piece(other) if other else None


def take_hold(controller: Fighter, victim: Fighter) -> None:
    for piece in (controller, victim):
        let_go(piece)
    for piece, other, condition in ((controller, victim, "grappling"), (victim, controller, "grappled")):
        piece.facts.set(_PARTNER, other.id, about=other.id, public=True)
        piece.gain(condition, GRAPPLING)


def let_go(piece: Target) -> None:
    """End the piece's grapple, for both sides."""
    for each in filter(None, (piece, partner_of(piece))):
        for condition in filter(each.has, ("grappling", "grappled")):
            each.lose(condition, GRAPPLING)
        each.facts.clear(_PARTNER)
        each.facts.clear(ON_TOP)


def end_if_broken(piece: Fighter) -> None:
    """End the grapple if its controller can no longer hold on, or its victim is dead or gone."""
    if not (piece.has("grappling") or piece.has("grappled")):
        return
    other = partner_of(piece)
    if other is None or other.has("dead") or incapacitated_by(piece if piece.has("grappling") else other):
        let_go(piece)
