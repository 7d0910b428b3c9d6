"""The table as one seat knows it, in a form that a game's code can still read."""

from msgspec.structs import replace

from rollwright.engine.decide.referee import Referee
from rollwright.engine.decide.system import System
from rollwright.engine.mechanics.retakes import is_retake
from rollwright.engine.state.model import PieceState, TableState
from rollwright.engine.state.visibility import as_seen, sheet_audience
from rollwright.engine.table import read_only_referee
from rollwright.events.audience import GM, may_see


def known_to(system: System, state: TableState, seat: str) -> Referee:
    """A referee that can only be read, and holds none of the secrets that are kept from this seat."""
    if seat == GM:
        return read_only_referee(system, state)
    seen = as_seen(state, seat)
    is_open = {key for key in seen.pieces if may_see(seat, sheet_audience(state, state.pieces[key]))}
    pieces = {
        key: each if key in is_open else from_outside(system, replace(each, sheet=state.pieces[key].sheet))
        for key, each in seen.pieces.items()
    }
    # A player knows which of their own rolls can still be rerolled.
    own = {key for key in is_open if state.pieces[key].owner == seat}
    retakes = {name: fact for name, fact in state.facts.items() if is_retake(name) and fact.about in own}
    return read_only_referee(system, replace(seen, pieces=pieces, facts=seen.facts | retakes), seat)


def from_outside(system: System, piece: PieceState) -> PieceState:
    """The piece with only what anyone can see of its sheet, so that nothing can depend on a secret."""
    shown = ("kind", *system.parse_sheet(piece.sheet).outward)
    sheet = {field: value for field, value in piece.sheet.items() if field in shown}
    facts = {name: fact for name, fact in piece.facts.items() if fact.public}
    return replace(
        piece, sheet=sheet, tracks=dict(system.parse_sheet(sheet).starting_tracks()), facts=facts, reactions=None
    )
