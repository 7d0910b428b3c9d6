"""Describing a game to a client, so that the client can build its own forms and board."""

from collections.abc import Mapping

from msgspec import to_builtins

from rollwright.adapters.protocol.schemas import commands_schema, sheets_schema
from rollwright.engine.base.parsing import by_tag
from rollwright.engine.base.refusal import unknown
from rollwright.engine.commands import CORE_COMMANDS, commands_of
from rollwright.engine.decide.controls import Controls, FieldRole
from rollwright.engine.decide.referee import Command
from rollwright.engine.decide.system import System
from rollwright.engine.state.model import TableState
from rollwright.engine.state.visibility import sheet_audience
from rollwright.engine.table import read_only_referee
from rollwright.events.audience import may_see
from rollwright.events.canonical import JsonObject
from rollwright.replays.controls.sheets import forms_for

_CORE_ROLES: Mapping[str, FieldRole] = {
    **Controls.field_roles, "give.to": "piece", "surprised": "piece", "edit_piece.id": "piece",
    "remove_piece.id": "piece",
}  # fmt: skip
_CORE_LABELS = {
    "at": "Position", "expr": "Dice", "actor": "Who acts", "open": "Players see its sheet", "owner": "Played by",
    "soak": "Armour and toughness count", "reactions": "When it could react", "modifiers": "One-off modifiers",
    "count": "How many", "by": "Change by", "spread": "Spread them out", "check": "Changes", "value": "By",
    "tags": "Tags", "conditions": "The piece is", "abilities": "The piece has", "target_tags": "The target counts as",
    "target_conditions": "The target is", "target_abilities": "The target has", "using": "It uses",
    "within": "Target is within", "beyond": "Target is beyond", "judgement": "Only when the GM agrees",
    "grant": "Gives the abilities", "cancels": "Cancels the rules", "set": "Set it to",
}  # fmt: skip


def describe(system: System, state: TableState) -> JsonObject:
    """The answer to the `game` query. It contains no secrets."""
    schemas = {"commands": commands_schema(system), "sheets": sheets_schema(system) if system.sheets else {"$defs": {}}}
    table = read_only_referee(system, state)
    commands = [
        {"type": tag, "schema": schemas["commands"]["$defs"][kind.__name__], "core": kind in CORE_COMMANDS}
        | {"gm_only": kind.gm_only, "checks": [each for each in kind.checks if each not in system.stats]}
        | {"roles": _roles(system, tag, kind)}
        for tag, kind in sorted(commands_of(system).items(), key=lambda pair: pair[1] in CORE_COMMANDS)
        if kind.__name__ in schemas["commands"]["$defs"]
    ]
    return {
        "id": system.id,
        "title": system.title,
        "unit": system.unit,
        "scale": system.scale,
        "score": system.score,
        "items": system.items,
        "conditions": system.conditions,
        "choices": system.choices,
        "board": system.board and system.board(table),
        "purposes": sorted({*system.checks, *system.purposes, "healing", "roll"}),
        "stats": system.stats,
        "attacks": system.attack_commands,
        "fallen": system.fallen,
        "catalogue": {section: sorted(entries) for section, entries in system.starter.items()},
        "rules": to_builtins(list(system.rulebook.values())),
        "names": {
            "tracks": {key: each.title for key, each in system.names.tracks.items()},
            "conditions": {key: each.title for key, each in system.names.conditions.items()},
            "checks": dict(system.names.checks),
            "items": dict(system.names.items),
            "choices": dict(system.names.choices),
            "fields": _CORE_LABELS | dict(system.names.fields),
        },
        "forms": forms_for(system, state),
        "commands": commands,
        "sheets": {tag: schemas["sheets"]["$defs"].get(kind.__name__) for tag, kind in by_tag(system.sheets).items()},
        "definitions": {name: schema["$defs"] for name, schema in schemas.items()},
    }


def _roles(system: System, tag: str, kind: type[Command]) -> dict[str, str]:
    """What each of a command's fields holds, where that is known."""
    roles = _CORE_ROLES if kind in CORE_COMMANDS else system.controls.field_roles
    found = ((name, roles.get(f"{tag}.{name}") or roles.get(name)) for name in kind.__struct_fields__)
    return {name: role for name, role in found if role}


def reach(system: System, state: TableState, seat: str, piece: str, item: str | None) -> Mapping[str, int]:
    own = [key for key, each in state.pieces.items() if may_see(seat, sheet_audience(state, each))]
    if piece not in own:
        raise unknown("open sheet for", piece, own, "piece")
    return system.parse_sheet(state.pieces[piece].sheet).reach(item)


def bars(system: System, state: TableState, seat: str) -> JsonObject:
    """The health bars of each piece whose sheet the seat may see."""
    seen = (piece for piece in read_only_referee(system, state).pieces() if may_see(seat, piece.sheet_audience))
    return {
        piece.id: [
            {"track": track, "value": max(0, left), "max": most} for track, (left, most) in system.bars(piece).items()
        ]
        for piece in seen
    }
