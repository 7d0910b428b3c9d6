"""Rerolls and other ways of changing a roll after seeing it, such as spending Fate or Edge.

Play never pauses to ask about a reroll. The roll's consequences are applied at once, and `allow_retake` records them in
a fact that only the GM can see. If the player then rerolls, `rewind` reverses them with ordinary events and the game
runs that step again. All the other dice keep their faces.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from msgspec import Struct, to_builtins

from rollwright.engine.base.fields import Length
from rollwright.engine.base.refusal import Refusal, illegal
from rollwright.engine.base.rules import Rule
from rollwright.engine.decide.hooks import Resume
from rollwright.engine.decide.piece import Piece
from rollwright.engine.decide.referee import Referee
from rollwright.engine.decide.system import system_of
from rollwright.engine.state.model import PieceState, TableState
from rollwright.events import catalogue as ev
from rollwright.events.canonical import JsonObject

_V = TypeVar("_V")
_FACT_NAME = re.compile(r"retake(\.(?P<key>\w+))?:.*", re.DOTALL)


class _Changes(Struct, frozen=True, omit_defaults=True):
    """What a roll changed on one piece. Each item is a name, its value before, and its value after."""

    piece: str
    tracks: tuple[tuple[str, int | None, int | None], ...] = ()
    conditions: tuple[tuple[str, ev.Condition | None, ev.Condition | None], ...] = ()
    facts: tuple[tuple[str, ev.Fact | None, ev.Fact | None], ...] = ()


class Retake(Struct, frozen=True, omit_defaults=True):
    """The record of a roll that can still be changed: the step to redo, and everything that followed from it."""

    step: JsonObject
    changes: tuple[_Changes, ...]
    prompts: tuple[str, ...] = ()
    dice: tuple[ev.DiceKept, ...] = ()
    modifiers: tuple[ev.CalledModifier, ...] = ()


def allow_retake(
    piece: Piece[Any],
    step: Resume,
    involved: Iterable[str],
    consequences: Callable[[], None],
    yields: bool = False,
    key: str = "",
) -> None:
    """Apply a roll's consequences and record them, so that `rewind` can reverse them for a reroll.

    - `piece` made the roll.
    - `step` is what `rewind` will return, and holds whatever the game needs to redo the roll.
    - `involved` are the ids of the pieces that `step` refers to.
    - `consequences` is a function that applies the roll's result. It is called immediately.
    - `yields`: if the consequences include another roll by the same piece, keep the record of that one instead.
    - `key` is a word that lets a piece have several rolls on record. Only the latest is kept for each key.

    The record is dropped when a later command changes any of these pieces, or a combat or session starts or ends.
    """
    table = piece.table
    before, told = table.state, len(table.told)
    consequences()
    if yields and _fact_name(piece.id, key) in table.facts:
        return
    after = table.state
    changed = {name for name, each in after.pieces.items() if each is not before.pieces[name]}
    changes = (_changes(before.pieces[each], after.pieces[each]) for each in sorted({piece.id, *involved, *changed}))
    dice = (
        ev.DiceKept(each.purpose, each.sides, each.faces, each.piece)
        for _, each in table.told[told:]
        if isinstance(each, ev.DiceRolled | ev.DiceKept)
    )
    prompts = sorted(after.prompts.keys() - before.prompts.keys())
    retake = Retake(
        to_builtins(step, enc_hook=Length.stored), tuple(changes), tuple(prompts), tuple(dice), tuple(table.called)
    )
    # A roll that touched hundreds of pieces is too large to record, so it cannot be rerolled.
    with suppress(Refusal):
        table.facts.set(_fact_name(piece.id, key), retake, about=piece.id)


def retakes_of(piece: Piece[Any]) -> list[str]:
    """The `key` of each of the piece's rolls that is on record for `rewind`."""
    piece_id = piece.id
    names = [name for name, fact in piece.table.state.facts.items() if fact.about == piece_id]
    return sorted([match["key"] or "" for match in map(_FACT_NAME.fullmatch, names) if match])


def last_roll(piece: Piece[Any], key: str = "") -> Resume | None:
    """The `step` that `rewind` would return, without changing anything. None if no such roll is on record."""
    retake = piece.table.facts.get(_fact_name(piece.id, key), Retake)
    return system_of(piece.table).parse_step(retake.step) if retake else None


def is_retake(name: str) -> bool:
    """Whether this is the name of a table fact that records a roll."""
    return bool(_FACT_NAME.fullmatch(name))


def is_retake_of(name: str, piece: str) -> bool:
    """Whether this is the name of a table fact that records one of this piece's rolls."""
    return is_retake(name) and name.partition(":")[2] == piece


def forget_retake(piece: Piece[Any]) -> None:
    """Make the piece's rolls final, so that they can no longer be rerolled."""
    for key in retakes_of(piece):
        piece.table.facts.clear(_fact_name(piece.id, key))


def lapse_retakes(table: Referee, before: TableState) -> None:
    """After a command, drop the record of each earlier roll whose pieces changed.

    All of them are dropped if a combat or a session started or ended.
    """
    after = table.state
    new_scene = (before.combat is None, before.session is None) != (after.combat is None, after.session is None)
    if after.pieces is before.pieces and not new_scene:
        return
    for name in sorted([name for name in before.facts if name.startswith("retake")]):
        if after.facts.get(name) is (fact := before.facts[name]) and is_retake(name):
            ids = [changes["piece"] for changes in fact.value["changes"]]
            touched = [key for key in ids if before.pieces.get(key) is not after.pieces.get(key)]
            if new_scene or (touched and _watched_state(before, touched) != _watched_state(after, touched)):
                table.facts.clear(name)


def rewind(piece: Piece[Any], rule: Rule, key: str = "") -> Resume:
    """Reverse the consequences of the piece's latest roll, and return the `step` given to `allow_retake`.

    The caller then redoes that step. `rule` is the rule that allows the reroll, and `key` is as in `allow_retake`. It
    is refused if there is no such roll, or if later play depends on the result.
    """
    table = piece.table
    retake = table.facts.get(_fact_name(piece.id, key), Retake)
    if not (
        retake
        and set(retake.prompts) <= table.state.prompts.keys()
        and all(_is_unchanged_since(each, table.state.pieces.get(each.piece)) for each in retake.changes)
    ):
        raise illegal(rule, f"{piece.name} has no fresh result to change; play has moved on")
    for prompt in map(table.state.prompts.__getitem__, retake.prompts):
        table.emit(table.piece(prompt.piece).visible_to, ev.PromptClosed(prompt.id, prompt.piece, table.named_seat))
    for each in retake.changes:
        _reverse(table.piece(each.piece), each, rule)
    table.kept.extend(retake.dice)
    table.called.extend(retake.modifiers)
    return system_of(table).parse_step(retake.step)


def _fact_name(piece: str, key: str) -> str:
    return f"retake.{key}:{piece}" if key else f"retake:{piece}"


def _watched_state(state: TableState, keys: Iterable[str]) -> object:
    """The parts of these pieces that must stay unchanged for a roll that involved them to be rerolled."""
    return [piece and (piece.tracks, piece.conditions, piece.at, piece.sheet) for piece in map(state.pieces.get, keys)]


def _changes(before: PieceState, after: PieceState) -> _Changes:
    return _Changes(
        after.id,
        _differences(before.tracks, after.tracks),
        _differences(before.conditions, after.conditions),
        _differences(before.facts, after.facts),
    )


def _differences(old: Mapping[str, _V], new: Mapping[str, _V]) -> tuple[tuple[str, _V | None, _V | None], ...]:
    if old is new:
        return ()
    return tuple([(key, old.get(key), new.get(key)) for key in sorted({*old, *new}) if old.get(key) != new.get(key)])


def _is_unchanged_since(changes: _Changes, now: PieceState | None) -> bool:
    """Whether the piece's tracks and conditions are still as the roll left them."""
    return (
        now is not None
        and all(now.tracks.get(name) == after for name, _, after in changes.tracks)
        and all(now.conditions.get(name) == after for name, _, after in changes.conditions)
    )


def _reverse(piece: Piece[Any], changes: _Changes, rule: Rule) -> None:
    forget_retake(piece)
    for name, value, _ in changes.tracks:
        piece.set_track(name, value or 0, rule)
    for name, condition, _ in changes.conditions:
        if condition is None:
            piece.lose(name, rule)
        else:
            piece.gain(name, rule, condition.level, condition.until, condition.rounds)
    for name, fact, after in changes.facts:
        if piece.state.facts.get(name) != after:
            continue
        if fact is None:
            piece.facts.clear(name)
        elif fact.about is None or fact.about in piece.table.state.pieces:
            piece.facts.set(name, fact.value, fact.until, fact.about, fact.public)
