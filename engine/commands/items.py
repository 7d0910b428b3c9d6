"""Handing an item over."""

from itertools import chain, count
from typing import Any

from rollwright.engine.base.core_rules import HAND_OVER
from rollwright.engine.base.fields import Name
from rollwright.engine.base.parsing import stored
from rollwright.engine.base.refusal import illegal, unknown
from rollwright.engine.decide.action import Action
from rollwright.engine.decide.piece import Piece
from rollwright.engine.decide.referee import Referee
from rollwright.engine.decide.system import system_of
from rollwright.engine.mechanics.catalogue import Catalogue
from rollwright.engine.state.sheets import Sheet
from rollwright.events.catalogue import SheetSet


class Give(Action, frozen=True, kw_only=True, tag="give"):
    """Hand an item `to` another piece, with its tracks and conditions. `rename` gives it a new id there.

    If its id is taken, it gets a number, as a refusal would tell what a closed sheet holds.
    """

    item: Name
    to: Name
    rename: Name | None = None

    def act(self, table: Referee, actor: Piece[Any]) -> None:
        field, taker, name = system_of(table).items, table.find(self.to, Sheet), self.rename or self.item
        items, theirs = stored(actor.sheet).get(field, {}), stored(taker.sheet).get(field)
        if self.item not in items:
            raise unknown("item", self.item, items, "item")
        if taker is actor or theirs is None:
            raise illegal(HAND_OVER, f"{taker.name} cannot take it")
        system_of(table).by_hand.giving(actor)
        system_of(table).by_hand.receiving(taker, actor)
        item = items[self.item]
        stacked = theirs.get(name) == item and system_of(table).by_hand.stacks(item)
        if not stacked:
            name = next(each for each in chain([name], (f"{name}_{n}" for n in count(2))) if each not in theirs)
            for piece, change in ((actor, {self.item: None}), (taker, {name: item})):
                sheet = Catalogue(table).sheet({field: change}, piece.state.sheet)
                table.emit(piece.sheet_audience, SheetSet(piece.id, sheet))
        for track, value in sorted(actor.state.tracks.items()):
            if (split := track.partition(":"))[2] == self.item:
                actor.set_track(track, 0, HAND_OVER)
                taker.set_track(f"{split[0]}:{name}", value + stacked * taker.track(f"{split[0]}:{name}"), HAND_OVER)
        for condition, held in sorted(actor.state.conditions.items()):
            if (split := condition.partition(":"))[2] == self.item:
                actor.lose(condition, HAND_OVER)
                taker.gain(f"{split[0]}:{name}", HAND_OVER, held.level, held.until, held.rounds)
        actor.tell("gave", "hands something to", HAND_OVER, taker)
