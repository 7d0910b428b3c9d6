"""How each piece and the table stand, in words and bars, for one seat."""

from collections.abc import Mapping
from dataclasses import asdict

from rollwright.engine.base.core_rules import NO_GM
from rollwright.engine.base.parsing import parse, stored
from rollwright.engine.base.refusal import Refusal
from rollwright.engine.decide.controls import AREA, PieceStatus
from rollwright.engine.decide.piece import Piece
from rollwright.engine.decide.system import System
from rollwright.engine.mechanics.catalogue import Catalogue
from rollwright.engine.state.model import TableState
from rollwright.engine.state.sheets import Sheet
from rollwright.engine.state.visibility import as_seen, sheet_audience
from rollwright.engine.table import read_only_referee
from rollwright.events.audience import ALL, GM, may_see
from rollwright.events.canonical import JsonObject
from rollwright.events.catalogue import Fact
from rollwright.replays.controls.known import known_to
from rollwright.replays.explain.sheet_changes import sheet_changes

_PROPOSAL = "proposal:"


def status(system: System, state: TableState, seat: str) -> JsonObject:
    facts = (state if seat == GM else as_seen(state, seat)).facts
    proposals = [
        {
            "number": int(name.removeprefix(_PROPOSAL)),
            **fact.value,
            **_sheet_proposal(system, state, fact.value["command"]),
        }
        for name, fact in facts.items()
        if name.startswith(_PROPOSAL)
    ]
    shared = {
        "can_rule": seat == GM or bool(state.options.get(NO_GM.id)),
        "proposals": proposals,
        "area": _area(facts),
    }
    try:
        table = known_to(system, state, seat)
    except Refusal:
        # A player's export has no sheet for the GM's pieces, so the game cannot read them.
        return shared | {"lines": [], "pieces": {}}
    pieces = {piece.id: _piece_status(system, piece, seat) for piece in table.pieces()}
    return shared | {"lines": list(system.controls.table_status(table)), "pieces": pieces}


def _sheet_proposal(system: System, state: TableState, command: JsonObject) -> JsonObject:
    """If a proposal is for a player's sheet, what it changes. It is worked out from what every seat can see."""
    piece = state.pieces.get(str(command.get("id")))
    old = piece.sheet if piece and sheet_audience(state, piece) == ALL else None
    if not (system.sheets and "sheet" in command and command.get("type") == ("edit_piece" if old else "save_sheet")):
        return {}
    try:
        catalogue = Catalogue(read_only_referee(system, state), public=True)
        new = catalogue.sheet(parse(command["sheet"], JsonObject), old)
        old = stored(system.parse_sheet(old)) if old else catalogue.sheet({"kind": new["kind"]})
    except Refusal:
        return {}
    renamed = [f"Name: {piece.name} to {command['name']}"] if piece and "name" in command else []
    # Anything else in the command would be approved unseen.
    is_plain = command.keys() <= {"type", "id", "name", "sheet", "follow_tracks", *([] if piece else ["owner"])}
    return {"changes": renamed + sheet_changes(system, old, stored(system.parse_sheet(new)))} if is_plain else {}


def _area(facts: Mapping[str, Fact]) -> JsonObject | None:
    """The last blast. A game can also draw a template with the fact `mark`, which has its width."""
    match facts[AREA].value if AREA in facts else facts["mark"].value if "mark" in facts else None:
        case {"at": at, "from": aimed_at, "width": int(width)}:
            return {"at": at, "radius": width // 2, "aimed_at": aimed_at}
        case {"at": at, "radius": radius, "aimed_at": aimed_at}:
            return {"at": at, "radius": radius, "aimed_at": aimed_at}
    return None


def _piece_status(system: System, piece: Piece[Sheet], seat: str) -> JsonObject:
    told, is_open = system.controls.status(piece), may_see(seat, piece.sheet_audience)
    if not is_open:
        # The rest would be worked out from a sheet of defaults, and so be wrong.
        told = PieceStatus(told.role, told.where, inside=told.inside)
    bars = system.bars(piece) if is_open else {}
    return asdict(told) | {
        "bars": [{"track": track, "value": max(0, left), "max": most} for track, (left, most) in bars.items()],
        "ranges": {track: system.by_hand.track_range(piece, track) for track in piece.tracks} if seat == GM else {},
        "controlled": seat in (GM, piece.owner),
        "fallen": any(map(piece.has, system.fallen)),
    }
