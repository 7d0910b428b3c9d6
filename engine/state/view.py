"""What one seat can see of a table, as JSON, and the patch that updates one such view to the next."""

from collections.abc import Iterable, Mapping
from operator import attrgetter, is_

from msgspec import to_builtins
from msgspec.structs import asdict

from rollwright.engine.base.refusal import Refusal
from rollwright.engine.state.game_data import GameData
from rollwright.engine.state.model import DATA, PieceState, Prompt, TableState
from rollwright.engine.state.settings import SETTINGS, settings_of
from rollwright.engine.state.unapplied import unapplied
from rollwright.engine.state.visibility import combat_seen, fact_audience, sees, sheet_audience
from rollwright.events.audience import GM, may_see
from rollwright.events.canonical import JsonObject
from rollwright.events.catalogue import Disputed, RuleAdded

_ABSENT = object()
_PLAY_OF_TABLE = ("tip", "commands", "session", "pieces", "facts", "combat", "prompts")
_OF_TABLE = attrgetter(*(name for name in TableState.__struct_fields__ if name not in _PLAY_OF_TABLE))
_OF_PIECE = attrgetter(
    *(name for name in PieceState.__struct_fields__ if name not in ("at", "conditions", "facts", "tracks"))
)


def view(state: TableState, seat: str, game: GameData | None = None) -> JsonObject:
    """The seat's view. It shares values with the state, so copy it before changing it.

    Each piece's `unapplied` list depends on the game's rules, so it is left out if there is no `game`.
    """
    return _view(state, seat, state.pieces, state.rules, game)


def patch(before: TableState, after: TableState, seat: str, game: GameData | None = None) -> list[JsonObject]:
    """The JSON Patch (RFC 6902) from the seat's view before to its view after. What is unchanged is skipped."""
    return Difference(before, after, game).patch(seat)


class Difference:
    """What differs between two states. It is found once, and then gives the patch for any seat."""

    def __init__(self, before: TableState, after: TableState, game: GameData | None = None) -> None:
        self._before, self._after, self._game = before, after, game
        self._pieces = _changed_keys(before.pieces, after.pieces)
        self._facts = _changed_keys(before.facts, after.facts)
        self._is_ordinary = self._only_play_differs()

    def patch(self, seat: str) -> list[JsonObject]:
        steps = list[JsonObject]()
        (self._compare_play if self._is_ordinary else self._compare_views)(seat, steps)
        return steps

    def _only_play_differs(self) -> bool:
        """Whether `_compare_play` covers every change, as it does after an attack, a move or the end of a turn.

        It compares every other field, so a field that is added to the state later is covered automatically.
        """
        before, after = self._before, self._after
        if DATA in self._facts or SETTINGS in self._facts or not all(map(is_, _OF_TABLE(before), _OF_TABLE(after))):
            return False
        for key in self._pieces:
            was, now = before.pieces.get(key), after.pieces.get(key)
            if not (was and now and all(map(is_, _OF_PIECE(was), _OF_PIECE(now)))):
                return False
        return True

    def _compare_play(self, seat: str, steps: list[JsonObject]) -> None:
        before, after = self._before, self._after
        if before.combat is not after.combat:
            _compare({"combat": _combat_view(before, seat)}, {"combat": _combat_view(after, seat)}, "", steps)
        if self._facts:
            old, new = _facts_view(before, seat, None, self._facts), _facts_view(after, seat, None, self._facts)
            _compare(old, new, "/facts", steps, is_deep=False)
        for key in self._pieces:
            if sees(after, seat, key):
                self._compare_piece(seat, before.pieces[key], after.pieces[key], steps)
        if before.prompts is not after.prompts:
            _compare(_prompts_view(before, seat), _prompts_view(after, seat), "/prompts", steps)

    def _compare_piece(self, seat: str, was: PieceState, now: PieceState, steps: list[JsonObject]) -> None:
        path = f"/pieces/{_escaped(now.id)}"
        if was.at != now.at:
            steps.append({"op": "replace", "path": f"{path}/at", "value": now.at and list(now.at)})
        if was.conditions is not now.conditions:
            _compare(to_builtins(was.conditions), to_builtins(now.conditions), f"{path}/conditions", steps)
        if was.facts is not now.facts:
            old, new = _facts_view(self._before, seat, now.id), _facts_view(self._after, seat, now.id)
            _compare(old, new, f"{path}/facts", steps)
        if was.tracks is not now.tracks and may_see(seat, sheet_audience(self._after, now)):
            _compare(was.tracks, now.tracks, f"{path}/tracks", steps)

    def _compare_views(self, seat: str, steps: list[JsonObject]) -> None:
        before, after, pieces = self._before, self._after, self._pieces
        rules = _changed_keys(before.rules, after.rules)
        if rules or before.options is not after.options or DATA in self._facts:
            # These decide which names are unapplied, on any sheet.
            pieces = list(before.pieces | after.pieces)
        old, new = (_view(state, seat, pieces, rules, self._game) for state in (before, after))
        _compare(old, new, "", steps)


def _changed_keys(old: Mapping[str, object], new: Mapping[str, object]) -> list[str]:
    if old is new:
        return []
    changed = [key for key, value in new.items() if old.get(key) is not value]
    return sorted(changed + list(old.keys() - new.keys()))


def _view(
    state: TableState, seat: str, pieces: Iterable[str], rules: Iterable[str], game: GameData | None
) -> JsonObject:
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
        "combat": _combat_view(state, seat),
        "facts": _facts_view(state, seat, None),
        "prompts": _prompts_view(state, seat),
        "pieces": {
            key: _piece_view(state, seat, state.pieces[key], game) for key in sorted(pieces) if sees(state, seat, key)
        },
    }


def _combat_view(state: TableState, seat: str) -> JsonObject | None:
    if state.combat is None:
        return None
    combat = combat_seen(state, seat, state.combat)
    return {"round": combat.round, "phase": combat.phase, "order": list(combat.order), "acting": list(combat.acting)}


def _prompts_view(state: TableState, seat: str) -> JsonObject:
    return {key: _prompt_view(prompt, seat) for key, prompt in state.prompts.items() if sees(state, seat, prompt.piece)}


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


def _facts_view(state: TableState, seat: str, holder: str | None, names: Iterable[str] | None = None) -> JsonObject:
    facts = state.facts_of(holder)
    return {
        name: fact.value
        for name in (facts if names is None else names)
        if (fact := facts.get(name)) and (seat == GM or may_see(seat, fact_audience(state, holder, fact)))
    }


def _prompt_view(prompt: Prompt, seat: str) -> JsonObject:
    return {
        "id": prompt.id,
        "piece": prompt.piece,
        "question": prompt.question,
        "choices": list(prompt.choices),
        "default": prompt.default,
        "holds": list(prompt.step.holds if prompt.step and seat == GM else prompt.holds),
    }


def _compare(old: JsonObject, new: JsonObject, path: str, steps: list[JsonObject], is_deep: bool = True) -> None:
    """Unless `is_deep`, a value that differs anywhere is replaced whole."""
    for key in sorted(old | new):
        was, now = old.get(key, _ABSENT), new.get(key, _ABSENT)
        if was is now:
            continue
        if is_deep and isinstance(was, dict) and isinstance(now, dict):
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
