"""What one seat sees of a table, as JSON, and the patch from one such view to the next."""

from collections.abc import Iterable, Iterator

from msgspec import to_builtins
from msgspec.structs import asdict

from rollwright.engine.state import PieceState, Prompt, TableState
from rollwright.engine.visibility import combat_seen, fact_audience, sees, sheet_audience
from rollwright.events.audience import GM, may_see
from rollwright.events.canonical import JsonObject
from rollwright.events.catalogue import RuleAdded


def view(state: TableState, seat: str) -> JsonObject:
    """The seat's view. It shares values with the state, so copy it before changing it."""
    return _view(state, seat, state.pieces)


def patch(before: TableState, after: TableState, seat: str) -> list[JsonObject]:
    """An RFC 6902 patch between the seat's views, at the cost of only the pieces that changed."""
    ids = before.pieces.keys() | after.pieces.keys()
    changed = [piece for piece in ids if before.pieces.get(piece) is not after.pieces.get(piece)]
    return list(_differences(_view(before, seat, changed), _view(after, seat, changed), ""))


def _view(state: TableState, seat: str, pieces: Iterable[str]) -> JsonObject:
    combat = state.combat and combat_seen(state, seat, state.combat)
    return {
        "table": state.tip.table,
        "system": state.system,
        "players": list(state.players),
        "options": state.options,
        "rules": {key: _rule(rule) for key, rule in state.rules.items()},
        "defined": state.defined if seat == GM else {},
        "session": state.session and state.session.number,
        "released": state.released,
        "disputes": [asdict(each) for each in state.disputes],
        "combat": combat
        and {
            "round": combat.round,
            "phase": combat.phase,
            "order": list(combat.order),
            "acting": list(combat.acting),
        },
        "facts": _facts(state, seat, None),
        "prompts": {
            key: _prompt(prompt, seat) for key, prompt in state.prompts.items() if sees(state, seat, prompt.piece)
        },
        "pieces": {key: _piece(state, seat, state.pieces[key]) for key in sorted(pieces) if sees(state, seat, key)},
    }


def _rule(rule: RuleAdded) -> JsonObject:
    return {name: value for name, value in asdict(rule).items() if name != "id"}


def _piece(state: TableState, seat: str, piece: PieceState) -> JsonObject:
    face = {
        "name": piece.name,
        "owner": piece.owner,
        "hidden": piece.hidden,
        "open": piece.open,
        "at": piece.at and list(piece.at),
        "conditions": to_builtins(piece.conditions),
        "facts": _facts(state, seat, piece.id),
        "tracks": {},
    }
    if not may_see(seat, sheet_audience(state, piece)):
        return face
    return face | {"tracks": piece.tracks, "sheet": piece.sheet, "reactions": piece.reactions}


def _facts(state: TableState, seat: str, holder: str | None) -> JsonObject:
    facts = state.facts_of(holder).items()
    return {name: fact.value for name, fact in facts if may_see(seat, fact_audience(state, holder, fact))}


def _prompt(prompt: Prompt, seat: str) -> JsonObject:
    return {
        "id": prompt.id,
        "piece": prompt.piece,
        "question": prompt.question,
        "choices": list(prompt.choices),
        "default": prompt.default,
        "holds": list(prompt.step.holds if prompt.step and seat == GM else prompt.holds),
    }


def _differences(old: object, new: object, path: str) -> Iterator[JsonObject]:
    if old is new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in sorted(old.keys() | new.keys()):
            inner = f"{path}/{key.replace('~', '~0').replace('/', '~1')}"
            if key not in new:
                yield {"op": "remove", "path": inner}
            elif key not in old:
                yield {"op": "add", "path": inner, "value": new[key]}
            else:
                yield from _differences(old[key], new[key], inner)
    elif old != new or type(old) is not type(new):
        # On an object's member `add` replaces, and some libraries refuse `replace` on the key "-".
        yield {"op": "add" if path.endswith("/-") else "replace", "path": path, "value": new}
