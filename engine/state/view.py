"""What one seat can see of a table, as JSON, and the patch that updates one such view to the next."""

from collections.abc import Iterable
from operator import is_

from msgspec import to_builtins
from msgspec.structs import asdict, astuple, replace

from rollwright.engine.state.model import PieceState, Prompt, TableState
from rollwright.engine.state.visibility import combat_seen, fact_audience, sees, sheet_audience
from rollwright.events.audience import GM, may_see
from rollwright.events.canonical import JsonObject
from rollwright.events.catalogue import RuleAdded

_ABSENT = object()


def view(state: TableState, seat: str) -> JsonObject:
    """The seat's view. It shares values with the state, so copy it before changing it."""
    return _view(state, seat, state.pieces)


def patch(before: TableState, after: TableState, seat: str) -> list[JsonObject]:
    """The JSON Patch (RFC 6902) from the seat's view before to its view after. Unchanged pieces are skipped."""
    old, new, steps = before.pieces, after.pieces, list[JsonObject]()
    changed = [key for key in old | new if old.get(key) is not new.get(key)]
    if not _only_tracks_and_conditions_differ(before, after, changed):
        _compare(_view(before, seat, changed), _view(after, seat, changed), "", steps)
        return steps
    for key in sorted(changed):
        was, now, path = old[key], new[key], f"/pieces/{_escaped(key)}"
        if was.conditions is not now.conditions and sees(after, seat, key):
            _compare(to_builtins(was.conditions), to_builtins(now.conditions), f"{path}/conditions", steps)
        if may_see(seat, sheet_audience(after, now)):
            _compare(was.tracks, now.tracks, f"{path}/tracks", steps)
    return steps


def _only_tracks_and_conditions_differ(before: TableState, after: TableState, changed: list[str]) -> bool:
    """Whether `patch` can take its fast path, as it can after most attacks.

    It compares every other field, so a field that is added to the state later is covered automatically.
    """
    old, new = before.pieces, after.pieces
    rest = replace(after, tip=before.tip, pieces=old, commands=before.commands, session=before.session)
    if old.keys() != new.keys() or not all(map(is_, astuple(before), astuple(rest))):
        return False
    for key in changed:
        other = replace(new[key], tracks=old[key].tracks, conditions=old[key].conditions)
        if not all(map(is_, astuple(old[key]), astuple(other))):
            return False
    return True


def _view(state: TableState, seat: str, pieces: Iterable[str]) -> JsonObject:
    combat = state.combat and combat_seen(state, seat, state.combat)
    return {
        "table": state.tip.table,
        "system": state.system,
        "players": list(state.players),
        "options": state.options,
        "rules": {key: _rule_view(rule) for key, rule in state.rules.items()},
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
        "facts": _facts_view(state, seat, None),
        "prompts": {
            key: _prompt_view(prompt, seat) for key, prompt in state.prompts.items() if sees(state, seat, prompt.piece)
        },
        "pieces": {
            key: _piece_view(state, seat, state.pieces[key]) for key in sorted(pieces) if sees(state, seat, key)
        },
    }


def _rule_view(rule: RuleAdded) -> JsonObject:
    return {name: value for name, value in asdict(rule).items() if name != "id"}


def _piece_view(state: TableState, seat: str, piece: PieceState) -> JsonObject:
    public_fields = {
        "name": piece.name,
        "owner": piece.owner,
        "hidden": piece.hidden,
        "open": piece.open,
        "at": piece.at and list(piece.at),
        "facts": _facts_view(state, seat, piece.id),
        "conditions": to_builtins(piece.conditions),
    }
    if not may_see(seat, sheet_audience(state, piece)):
        return public_fields | {"tracks": {}}
    return public_fields | {"tracks": piece.tracks, "sheet": piece.sheet, "reactions": piece.reactions}


def _facts_view(state: TableState, seat: str, holder: str | None) -> JsonObject:
    facts = state.facts_of(holder).items()
    return {name: fact.value for name, fact in facts if may_see(seat, fact_audience(state, holder, fact))}


def _prompt_view(prompt: Prompt, seat: str) -> JsonObject:
    return {
        "id": prompt.id,
        "piece": prompt.piece,
        "question": prompt.question,
        "choices": list(prompt.choices),
        "default": prompt.default,
        "holds": list(prompt.step.holds if prompt.step and seat == GM else prompt.holds),
    }


def _compare(old: JsonObject, new: JsonObject, path: str, steps: list[JsonObject]) -> None:
    for key in sorted(old | new):
        was, now = old.get(key, _ABSENT), new.get(key, _ABSENT)
        if was is now:
            continue
        if isinstance(was, dict) and isinstance(now, dict):
            if was or now:
                _compare(was, now, f"{path}/{_escaped(key)}", steps)
        elif now is _ABSENT:
            steps.append({"op": "remove", "path": f"{path}/{_escaped(key)}"})
        elif was != now or type(was) is not type(now):
            # `add` also replaces an existing key, and some libraries refuse `replace` on the key "-".
            op = "add" if was is _ABSENT or key == "-" else "replace"
            steps.append({"op": op, "path": f"{path}/{_escaped(key)}", "value": now})


def _escaped(key: str) -> str:
    return key.replace("~", "~0").replace("/", "~1")
