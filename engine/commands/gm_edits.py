"""The GM's direct edits: setting tracks and conditions, dealing damage, healing and resting."""

from collections.abc import Collection
from functools import partial
from typing import Annotated, Any

from msgspec import Meta

from rollwright.engine.base.core_rules import BY_HAND, RANGE_WARNING, TURN_ORDER
from rollwright.engine.base.fields import Name, Number, Text, Word
from rollwright.engine.base.limits import MAX_NAME, MAX_NUMBER, MAX_PER_PIECE
from rollwright.engine.base.normalize import slug
from rollwright.engine.base.refusal import Code, Refusal, illegal, within
from rollwright.engine.decide.hooks import Harm
from rollwright.engine.decide.one_offs import OneOffs
from rollwright.engine.decide.piece import Piece
from rollwright.engine.decide.referee import Command, Referee
from rollwright.engine.decide.system import system_of
from rollwright.engine.mechanics.warnings import WARNING
from rollwright.engine.notation import parse_sum

# Long enough for NAME:ITEM.
Label = Annotated[str, Meta(min_length=1, max_length=2 * MAX_NAME + 1)]
Amount = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]


class SetTrack(Command, frozen=True, tag="set_track"):
    """Set one of a piece's counters, such as damage or ammunition. You can also make up a track of your own."""

    gm_only = True
    subject = "piece"

    piece: Name
    track: Label
    value: Number

    def decide(self, table: Referee) -> None:
        piece = table.visible(self.piece)
        track = _match_known_name(self.track, piece.state.tracks)
        _check_limit(piece.state.tracks, track, "tracks")
        piece.set_track(track, self.value, BY_HAND)
        system_of(table).by_hand.changed(piece, track)
        least, most = system_of(table).by_hand.track_range(piece, track)
        if table.has_fix(RANGE_WARNING) and least is not None and self.value < least:
            piece.note(WARNING, f"now has a track below its usual minimum of {least}", BY_HAND)
        if table.has_fix(RANGE_WARNING) and most is not None and self.value > most:
            piece.note(WARNING, f"now has a track above its usual maximum of {most}", BY_HAND)


class SetCondition(Command, frozen=True, tag="set_condition"):
    """Give a piece a condition, such as prone, or remove it with `active: false`.

    It lasts until it is removed, or for a number of `rounds`. You can also make up a condition of your own.
    """

    gm_only = True
    subject = "piece"

    piece: Name
    condition: Label
    active: bool
    rounds: Positive | None = None
    level: Positive | None = None

    def decide(self, table: Referee) -> None:
        piece = table.visible(self.piece)
        known = {"dead", "surprised", *system_of(table).conditions} - table.later_conditions
        condition = _match_known_name(self.condition, {*piece.state.conditions, *known})
        if self.active:
            _check_limit(piece.state.conditions, condition, "conditions")
            piece.gain(condition, BY_HAND, self.level, rounds=self.rounds)
            system_of(table).by_hand.marked(piece, condition)
        else:
            piece.lose(condition, BY_HAND)


class DealDamage(Command, frozen=True, tag="damage"):
    """Deal damage to a piece. `amount` is a number, or dice such as 1d10+3.

    The game's rules reduce it as usual, for example by armour. With `soak: false`, the piece takes all of it.
    """

    gm_only = True
    subject = "piece"

    piece: Name
    amount: Amount | Text
    damage_type: Word | None = None
    location: Word | None = None
    penetration: Amount = 0
    soak: bool = True
    modifiers: OneOffs = ()

    def decide(self, table: Referee) -> None:
        piece = table.visible(self.piece)
        table.call_modifiers(self.modifiers, system_of(table).by_hand.damage_checks(table, self.soak))
        harm = Harm(
            partial(_roll_amount, piece, "damage", self.amount),
            self.damage_type,
            self.location,
            self.penetration,
            self.soak,
        )
        system_of(table).by_hand.damage(piece, harm)


class Heal(Command, frozen=True, tag="heal"):
    """Heal a piece's damage. `amount` is a number, or dice such as 1d5."""

    gm_only = True
    subject = "piece"

    piece: Name
    amount: Amount | Text

    def decide(self, table: Referee) -> None:
        piece = table.visible(self.piece)
        system_of(table).by_hand.heal(piece, _roll_amount(piece, "healing", self.amount))


class Rest(Command, frozen=True, tag="rest"):
    """Rest and resupply a piece. Leave out `piece` to rest all the players' pieces."""

    gm_only = True
    subject = "piece"

    piece: Name | None = None

    def decide(self, table: Referee) -> None:
        if table.in_combat:
            raise illegal(TURN_ORDER, "Nobody can rest during a combat; end the combat first")
        for piece in [table.visible(self.piece)] if self.piece else table.pieces():
            if self.piece or piece.state.owner:
                system_of(table).by_hand.rest(piece)


def _match_known_name(typed: str, known: Collection[str]) -> str:
    """Match a typed name to a known one: `On Fire` becomes `on_fire`. Unknown names are left as they were typed."""
    name, colon, item = typed.partition(":")
    clean = slug(name) + colon + item.strip()
    return clean if typed not in known and (clean in known or slug(name) in known) else typed


def _roll_amount(piece: Piece[Any], purpose: str, amount: int | str) -> int:
    with within("amount"):
        dice = parse_sum(str(amount))
    return max(0, piece.roll_sum(purpose, dice))


def _check_limit(names: Collection[str], name: str, what: str) -> None:
    if name not in names and len(names) >= MAX_PER_PIECE:
        raise Refusal(Code.TOO_LARGE, f"a piece may have at most {MAX_PER_PIECE} {what}")
