"""Emitting ordinary events that take a table from how it is to how a ruling says it should be."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from msgspec.structs import replace

from rollwright.engine.base.core_rules import RULING
from rollwright.engine.decide.facts import Facts
from rollwright.engine.decide.referee import Referee
from rollwright.engine.mechanics import combat
from rollwright.engine.mechanics.reveal import show_again
from rollwright.engine.state.model import PieceState, TableState
from rollwright.engine.state.visibility import sheet_audience, visible_to
from rollwright.events import catalogue as ev
from rollwright.events.audience import ALL, GM

V = TypeVar("V")


def emit_corrections(table: Referee, wanted: TableState) -> None:
    """Things are removed first and added last, so that no event refers to something that is not there."""
    now = table.state
    gone = sorted(now.pieces.keys() - wanted.pieces.keys())
    shared = sorted(now.pieces.keys() & wanted.pieces.keys())
    for key, prompt in sorted(now.prompts.items()):
        if audiences_of(now, prompt.piece) != audiences_of(wanted, prompt.piece) or wanted.prompts.get(key) != prompt:
            table.emit(table.piece(prompt.piece).visible_to, ev.PromptClosed(key, prompt.piece, table.seat))
    for holder in (None, *shared):
        for name, _, _ in differences(now.facts_of(holder), wanted.facts_of(holder)):
            Facts(table, holder).clear(name)
    _leave_combat(table, wanted, gone)
    for key in gone:
        table.emit(table.piece(key).visible_to, ev.PieceRemoved(key))
    # Hide each piece first, so that its old and new values reach only those who may see both.
    for key in shared:
        _show_as(table, _least_exposed(table.state.pieces[key], wanted.pieces[key]))
    _set_options(table, wanted, opening=False)
    _set_definitions(table, wanted)
    for key in shared:
        _correct_piece(table, new := wanted.pieces[key])
        _show_as(table, replace(table.state.pieces[key], owner=new.owner, hidden=new.hidden, open=new.open))
    _set_options(table, wanted, opening=True)
    for key in sorted(wanted.pieces.keys() - now.pieces.keys()):
        new = wanted.pieces[key]
        table.emit(visible_to(new), ev.PieceAdded(key, new.name, new.owner, new.hidden, new.open, new.at))
        _correct_piece(table, new)
    for holder in (None, *sorted(wanted.pieces)):
        for name, _, fact in differences(table.state.facts_of(holder), wanted.facts_of(holder)):
            assert fact is not None
            Facts(table, holder).set(name, fact.value, fact.until, fact.about, fact.public)
    if wanted.combat:
        if not table.in_combat:
            table.emit(ALL, ev.CombatStarted())
        combat.announce(table, table.state, wanted.combat)
    for key, each in sorted(wanted.prompts.items()):
        if key not in table.state.prompts and each.step:
            opened = ev.PromptOpened(key, each.piece, each.question, each.choices, each.default, each.holds)
            table.emit(table.piece(each.piece).visible_to, opened)
            table.emit(GM, ev.StepSaved(key, each.step))


def audiences_of(state: TableState, key: str) -> tuple[str, str] | None:
    """Who sees a piece, and who sees its sheet. None if it is not on the table."""
    piece = state.pieces.get(key)
    return (visible_to(piece), sheet_audience(state, piece)) if piece else None


def differences(old: Mapping[str, V], new: Mapping[str, V]) -> Iterator[tuple[str, V | None, V | None]]:
    """Each key whose value differs, with the old value and the new."""
    for key in sorted(old.keys() | new.keys()) if old is not new else ():
        if old.get(key) != new.get(key):
            yield key, old.get(key), new.get(key)


def _leave_combat(table: Referee, wanted: TableState, gone: list[str]) -> None:
    if (now := table.combat) and not wanted.combat:
        table.emit(ALL, ev.CombatEnded())
    elif now:
        order, acting = (tuple(each for each in ids if each not in gone) for ids in (now.order, now.acting))
        combat.announce(table, table.state, replace(now, order=order, acting=acting))


def _least_exposed(old: PieceState, new: PieceState) -> PieceState:
    """The piece, seen only by those who see it both before and after the ruling."""
    owner = old.owner if old.owner == new.owner or (new.owner and not (old.hidden or new.hidden)) else None
    return replace(old, owner=owner, hidden=old.hidden or new.hidden, open=old.open and new.open)


def _show_as(table: Referee, piece: PieceState) -> None:
    if piece != table.state.pieces[piece.id]:
        show_again(table, piece)


def _set_options(table: Referee, wanted: TableState, opening: bool) -> None:
    """Options that are switched on wait for the call with `opening`, because they may open the table to players."""
    before = table.state
    for name, _, value in differences(before.options, wanted.options):
        if opening or value is not True:
            table.emit(ALL, ev.Forgotten("option", name) if value is None else ev.OptionSet(name, value))
    for piece in table.pieces():
        if piece.sheet_audience != sheet_audience(before, piece.state):
            show_again(table, piece.state)


def _set_definitions(table: Referee, wanted: TableState) -> None:
    for name, _, rule in differences(table.state.rules, wanted.rules):
        table.emit(ALL, rule or ev.Forgotten("rule", name))
    for name, _, entry in differences(table.state.defined, wanted.defined):
        section, _, short = name.partition(":")
        table.emit(GM, ev.Forgotten("defined", name) if entry is None else ev.Defined(section, short, entry))


def _correct_piece(table: Referee, new: PieceState) -> None:
    piece = table.piece(key := new.id)
    old, face, sheet = piece.state, piece.visible_to, piece.sheet_audience
    if new.name != old.name:
        table.emit(face, ev.PieceRenamed(key, new.name))
    piece.move_to(new.at)
    if new.sheet != old.sheet:
        table.emit(sheet, ev.SheetSet(key, new.sheet))
    if new.reactions != old.reactions:
        table.emit(sheet, ev.ReactionsSet(key, new.reactions) if new.reactions else ev.Forgotten("reactions", "", key))
    for name, _, value in differences(old.tracks, new.tracks):
        piece.set_track(name, value or 0, RULING)
        if value is None:
            table.emit(sheet, ev.Forgotten("track", name, key))
    for name, _, each in differences(old.conditions, new.conditions):
        if each is None:
            piece.lose(name, RULING)
        else:
            table.emit(face, ev.ConditionGained(key, name, each.rule, each.level, each.until, each.rounds))
