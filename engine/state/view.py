"""What one seat can see of a table, as JSON, and the patch that updates one such view to the next."""

from collections.abc import Iterable, Mapping
from operator import is_

from msgspec import to_builtins
from msgspec.structs import asdict, astuple, replace

from rollwright.engine.base.refusal import Refusal
from rollwright.engine.state.game_data import GameData
from rollwright.engine.state.model import DATA, PieceState, Prompt, TableState
from rollwright.engine.state.settings import settings_of
from rollwright.engine.state.unapplied import unapplied
from rollwright.engine.state.visibility import combat_seen, fact_audience, sees, sheet_audience
from rollwright.events.audience import GM, may_see
from rollwright.events.canonical import JsonObject
from rollwright.events.catalogue import Disputed, RuleAdded

_ABSENT = object()


def view(state: TableState, seat: str, game: GameData | None = None) -> JsonObject:
    """The seat's view. It shares values with the state, so copy it before changing it.

    Each piece's `unapplied` list depends on the game's rules, so it is left out if there is no `game`.
    """
    return _view(state, seat, state.pieces, state.rules, game)


def patch(before: TableState, after: TableState, seat: str, game: GameData | None = None) -> list[JsonObject]:
    """The JSON Patch (RFC 6902) from the seat's view before to its view after. What is unchanged is skipped."""
    old, new, steps = before.pieces, after.pieces, list[JsonObject]()
    changed = _changed_keys(old, new)
    if not _only_tracks_and_conditions_differ(before, after, changed):
        rules = _changed_keys(before.rules, after.rules)
        if rules or before.options is not after.options or before.facts.get(DATA) is not after.facts.get(DATA):
            # These decide which names are unapplied, on any sheet.
            changed = list(old | new)
        _compare(_view(before, seat, changed, rules, game), _view(after, seat, changed, rules, game), "", steps)
        return steps
    for key in sorted(changed):
        was, now, path = old[key], new[key], f"/pieces/{_escaped(key)}"
        if was.conditions is not now.conditions and sees(after, seat, key):
            _compare(to_builtins(was.conditions), to_builtins(now.conditions), f"{path}/conditions", steps)
        if may_see(seat, sheet_audience(after, now)):
            _compare(was.tracks, now.tracks, f"{path}/tracks", steps)
    return steps


def _changed_keys(old: Mapping[str, object], new: Mapping[str, object]) -> list[str]:
    return [] if old is new else [key for key in {**old, **new} if old.get(key) is not new.get(key)]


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


def _view(
    state: TableState, seat: str, pieces: Iterable[str], rules: Iterable[str], game: GameData | None
) -> JsonObject:
    combat = state.combat and combat_seen(state, seat, state.combat)
    settings = settings_of(state)
    return {
        "table": state.tip.table,
        "name": settings.name,
        "system": state.system,
        "players": list(state.players),
        "seat_names": settings.seat_names,
        "retired": list(settings.retired),
        "options": state.options,
        "rules": {key: _rule_view(state.rules[key]) for key in rules if key in state.rules},
        "defined": state.defined if seat == GM else {},
        "session": state.session and state.session.number,
        "released": state.released,
        "disputes": [_dispute_view(each) for each in state.disputes],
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
            key: _piece_view(state, seat, state.pieces[key], game) for key in sorted(pieces) if sees(state, seat, key)
        },
    }


def _dispute_view(dispute: Disputed) -> JsonObject:
    return {name: value for name, value in asdict(dispute).items() if name != "asks" or value}


def _rule_view(rule: RuleAdded) -> JsonObject:
    return {name: value for name, value in asdict(rule).items() if name != "id"}


def _piece_view(state: TableState, seat: str, piece: PieceState, game: GameData | None) -> JsonObject:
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
    whole = public_fields | {"tracks": piece.tracks, "sheet": piece.sheet, "reactions": piece.reactions}
    return whole | {"unapplied": _unapplied_names(state, piece, game)} if game else whole


def _unapplied_names(state: TableState, piece: PieceState, game: GameData) -> list[str]:
    try:
        sheet = game.parse_sheet(piece.sheet)
    except Refusal:
        # A log can be viewed even if the installed version of its game cannot read a sheet.
        return []
    return [each.name for each in unapplied(game.ability_book(state), sheet, state.own_data)]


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
