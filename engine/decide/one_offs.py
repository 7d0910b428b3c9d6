"""One-off modifiers, and the abilities that a command calls on. Both last for one action."""

from collections.abc import Collection, Iterator, Sequence
from typing import Annotated, Any, Protocol

from msgspec import Meta, Struct

from rollwright.engine.abilities.book import ITEM, AbilityBook
from rollwright.engine.abilities.definitions import ANY, Effect
from rollwright.engine.abilities.names import name_key
from rollwright.engine.base.fields import Name, Number, Text
from rollwright.engine.base.limits import MAX_MODIFIERS
from rollwright.engine.base.refusal import invalid, unknown, within
from rollwright.engine.decide.piece import Piece
from rollwright.events.audience import GM
from rollwright.events.catalogue import CalledModifier


class OneOff(Struct, frozen=True, forbid_unknown_fields=True):
    """A one-off bonus or penalty, with a label that says why.

    Without `check`, it applies to the main check. With `piece`, it applies only to that piece or group.
    """

    value: Number
    label: Text
    check: Name | None = None
    piece: Name | None = None


# The type of a command's `modifiers` field. Pass its value to `Referee.call_modifiers`.
OneOffs = Annotated[tuple[OneOff, ...], Meta(max_length=MAX_MODIFIERS)]


class Caller(Protocol):
    """The part of a `Referee` that these functions use."""

    seat: str

    @property
    def ability_book(self) -> AbilityBook: ...

    def named(self, names: Sequence[str]) -> list[str]: ...

    def visible(self, piece_id: str) -> Piece[Any]: ...

    def pieces(self) -> list[Piece[Any]]: ...


def read_modifiers(table: Caller, modifiers: Sequence[OneOff], checks: Sequence[str]) -> Iterator[CalledModifier]:
    """Check a command's one-off modifiers against the `checks` that it can make, and give each its check and pieces."""
    for index, modifier in enumerate(modifiers):
        if not checks:
            raise invalid("this command makes no check, so leave the modifiers out", "modifiers")
        if (check := modifier.check or checks[0]) not in checks:
            raise unknown("check", check, checks, "modifiers", index, "check")
        with within("modifiers", index, "piece"):
            pieces = [table.visible(key).id for key in table.named([modifier.piece] if modifier.piece else [])]
        yield CalledModifier(check, modifier.value, modifier.label, tuple(pieces))


def read_called_abilities(table: Caller, names: Sequence[str], actor: Piece[Any] | None) -> Iterator[CalledModifier]:
    """Check a command's `using_abilities`. They are the actor's, but the GM may also call on any other piece's."""
    if not names:
        return
    book = table.ability_book
    own, others = judgement_abilities(book, actor) if actor else {}, dict[str, str]()
    for piece in table.pieces() if table.seat == GM else ():
        others |= judgement_abilities(book, piece)
    titles = own | others
    for name in names:
        key = next((key for key, title in titles.items() if name_key(name) == name_key(title)), book.read(name).key)
        if key not in titles:
            raise unknown("ability to call on", name, titles.values(), "using_abilities")
        yield CalledModifier("", 0, titles[key], (actor.id,) if actor and key in own else (), key)


def judgement_abilities(book: AbilityBook, piece: Piece[Any], checks: Collection[str] | None = None) -> dict[str, str]:
    """The titles of the abilities that apply only when called on, by key: the piece's and those of its items.

    Give `checks` to get only those that can change one of these checks or stats.
    """
    names = (
        name for each in (piece, *_mounts(piece)) for item in each.sheet.item_abilities().values() for name in item
    )
    effects = book.held((*piece.sheet.abilities().items(), (ITEM, tuple(names)))).effects
    wanted = (held for held, effect in effects if effect.judgement and _bears_on(effect, checks))
    return {held.key: held.definition.title for held in wanted if held.definition}


def _bears_on(effect: Effect, checks: Collection[str] | None) -> bool:
    return checks is None or (bool(checks) and not {ANY, *checks}.isdisjoint(effect.check))


def _mounts(piece: Piece[Any]) -> Collection[Piece[Any]]:
    """The pieces whose items it may be using, such as the vehicle that it is aboard."""
    related = (piece.table.piece(fact.about) for _, fact in sorted(piece.state.facts.items()) if fact.about)
    return [each for each in related if not each.sheet.takes_turns]
