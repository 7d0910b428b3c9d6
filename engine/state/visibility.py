"""Who may see each thing on the table. Events and views both use these functions, so they always agree."""

from operator import attrgetter

from msgspec.structs import replace

from rollwright.engine.base.core_rules import NO_GM, OPEN_TABLE
from rollwright.engine.state.model import Combat, PieceState, TableState
from rollwright.events.audience import ALL, GM, may_see, narrowest
from rollwright.events.catalogue import Fact

_IS_HIDDEN = attrgetter("hidden")


def visible_to(piece: PieceState) -> str:
    """The audience that can see that the piece exists, along with its name, position and conditions."""
    return (piece.owner or GM) if piece.hidden else ALL


def sheet_audience(state: TableState, piece: PieceState) -> str:
    """The audience that can see the piece's sheet, tracks and rolls."""
    is_open = piece.owner is not None or piece.open or state.options.get(OPEN_TABLE.id) or state.options.get(NO_GM.id)
    return visible_to(piece) if is_open else GM


def fact_audience(state: TableState, holder: str | None, fact: Fact) -> str:
    """The audience that can see a fact. `holder` is the piece that has it, or None for the table."""
    if holder is None:
        audience = ALL if fact.public else GM
    else:
        piece = state.pieces[holder]
        audience = visible_to(piece) if fact.public else sheet_audience(state, piece)
    return audience if fact.about is None else narrowest(audience, visible_to(state.pieces[fact.about]))


def sees(state: TableState, seat: str, piece: str) -> bool:
    return piece in state.pieces and may_see(seat, visible_to(state.pieces[piece]))


def combat_seen(state: TableState, seat: str, combat: Combat) -> Combat:
    """The combat without the pieces that are hidden from this seat."""
    return replace(combat, order=_seen(state, seat, combat.order), acting=_seen(state, seat, combat.acting))


def _seen(state: TableState, seat: str, ids: tuple[str, ...]) -> tuple[str, ...]:
    """Those of the `ids` that the seat sees. An order can be long and seldom has a hidden piece, so that is quick."""
    pieces = list(map(state.pieces.get, ids))
    if all(pieces) and (seat == GM or not any(map(_IS_HIDDEN, pieces))):
        return ids
    return tuple([each for each in ids if sees(state, seat, each)])


def hidden_owners(*states: TableState) -> set[str]:
    """The players who have a hidden piece, and so see more than the other players."""
    return {piece.owner for state in states for piece in filter(_IS_HIDDEN, state.pieces.values()) if piece.owner}


def as_seen(state: TableState, seat: str) -> TableState:
    """The state that this seat would get by applying only the events that it can see."""

    def facts(holder: str | None) -> dict[str, Fact]:
        held = state.facts_of(holder).items()
        return {name: fact for name, fact in held if may_see(seat, fact_audience(state, holder, fact))}

    def seen(piece: PieceState) -> PieceState:
        piece = replace(piece, facts=facts(piece.id))
        return (
            piece
            if may_see(seat, sheet_audience(state, piece))
            else replace(piece, sheet={}, tracks={}, reactions=None)
        )

    return replace(
        state,
        defined={},
        facts=facts(None),
        pieces={key: seen(piece) for key, piece in state.pieces.items() if sees(state, seat, key)},
        prompts={key: replace(each, step=None) for key, each in state.prompts.items() if sees(state, seat, each.piece)},
        combat=state.combat and combat_seen(state, seat, state.combat),
    )
