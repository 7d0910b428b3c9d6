"""How a game tells a client what can be done, and how things stand. Clients show this and know nothing of the game."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from rollwright.engine.base.normalize import spoken
from rollwright.engine.decide.piece import Piece
from rollwright.engine.decide.referee import Command, Referee
from rollwright.events.canonical import JsonObject
from rollwright.events.catalogue import Moment

# The table fact that holds the last blast.
AREA = "area"
# Clients show the table's offers in this group on their campaign screen.
BETWEEN_SESSIONS = "Between sessions"

Place = tuple[int, ...]
FieldRole = Literal["piece", "item", "position", "distance", "measured"]


class Intent(NamedTuple):
    """What the player has pointed at: a `target`, or the position `to` that the piece was dragged to.

    `point` is a spot on the ground that was picked instead of a target. Positions are in stored units.
    """

    target: Piece[Any] | None = None
    to: Place | None = None
    point: Place | None = None


@dataclass(frozen=True)
class Offer:
    """One thing that a piece might do. The engine tries the command, and greys it out or drops it if it is refused.

    - `command` is ready to send, apart from the fields in `needs`. The engine adds the `actor`.
    - `group` is the heading that it is listed under, and `cost` what it takes, such as "half action".
    - `fields` are the optional fields that are worth showing, in order.
    - `choices` has the values that suit a field, each with its label. A value of None means a null.
    - `usual` makes it a button, and keeps it listed when it is refused. The first that is allowed is the default.
    - `item` is the id of the weapon or other item that it uses. `mode` is its short label among that item's offers.
    - `icon` is one of the names in the protocol page.
    - `banner` is a sentence that puts it in a banner, for a chance that will soon pass, such as a free attack.
    - `warning` is a consequence that the player should know of first.
    """

    label: str
    command: JsonObject
    group: str = "Actions"
    cost: str = ""
    needs: Sequence[str] = ()
    fields: Sequence[str] = ()
    choices: Mapping[str, Mapping[Any, str]] = field(default_factory=dict)
    usual: bool = False
    item: str = ""
    mode: str = ""
    icon: str = ""
    banner: str = ""
    warning: str = ""


@dataclass(frozen=True)
class PieceStatus:
    """How a piece stands, for its card and its token.

    - `role` says how it is drawn.
    - `where` has phrases such as "behind Sandbags", and `left` says what remains of its turn, as in "1 half action".
    - `has_acted` is whether it has done something in this turn.
    - `paces` has the distance that each way of moving covers, in stored units and by label.
    - `inside` is the id of the piece that carries it, and `tracks` are those to list besides its bars.
    - `may_spend` names what its player can still spend on its last roll, such as "Fate".
    """

    role: Literal["character", "vehicle", "cover"] = "character"
    where: Sequence[str] = ()
    left: str = ""
    has_acted: bool = False
    paces: Mapping[str, int] = field(default_factory=dict)
    inside: str | None = None
    tracks: Sequence[str] = ()
    may_spend: str = ""


class Area(NamedTuple):
    """What a blast would cover if it landed where it is aimed. `caught` has the ids of the pieces there."""

    at: Place | None
    radius: int
    caught: Sequence[str] = ()


class Controls:
    """What a game offers its players. Subclass it and pass an instance as `System.controls`.

    Its methods get the table as one seat knows it: hidden pieces are gone, and a closed sheet has only its `outward`
    fields and defaults. So nothing that they return can give away a secret. They must not change the table.

    `field_roles` says what the commands' fields hold, so that a form can offer the right picker. A key is a field's
    name, or `COMMAND.FIELD`. At a table with no positions, the `distance` to the target and any other `measured`
    field are asked for each time.
    """

    field_roles: Mapping[str, FieldRole] = {
        "actor": "piece", "target": "piece", "targets": "piece", "opponent": "piece", "piece": "piece",
        "pieces": "piece", "weapon": "item", "item": "item", "to": "position", "at": "position", "point": "position",
        "distance": "distance",
    }  # fmt: skip

    def actions(self, piece: Piece[Any], intent: Intent) -> Iterable[Offer] | None:
        """What the piece might do, most useful first. With None, every action of the game is offered as a form.

        With `intent.to`, give only the ways of getting there. With a target or a point, give each weapon and mode.
        """
        return None

    def chances(self, pieces: Sequence[Piece[Any]]) -> Iterable[Offer]:
        """The offers with a `banner` for any of these pieces. Each command must name its `actor`.

        Clients ask for these after every command, for all the pieces that a seat plays, so keep it quick.
        """
        return ()

    def claims(self, piece: Piece[Any]) -> Iterable[Offer]:
        """What its player may say that they forgot, in their own words, such as "I had aimed".

        The table is as it was before the disputed entry. The GM can have a ruling insert the command there.
        """
        return ()

    def table_actions(self, table: Referee) -> Iterable[Offer]:
        """What can be done that belongs to no piece, such as mustering an army. The core's own are added."""
        return ()

    def status(self, piece: Piece[Any]) -> PieceStatus:
        shape = piece.sheet.shape()
        is_scenery = not piece.sheet.takes_turns or (shape and shape.depth is not None)
        return PieceStatus(
            "cover" if is_scenery else "character", paces=piece.sheet.reach(None), tracks=sorted(piece.tracks)
        )

    def table_status(self, table: Referee) -> Sequence[str]:
        """Lines that say how the game as a whole stands, such as the weather or the winner."""
        return ()

    def area(self, table: Referee, command: Command) -> Area | None:
        """The area that this command would hit, if it has one."""
        return None


def by_name(pieces: Iterable[Piece[Any]]) -> dict[str | None, str]:
    """These pieces as the `choices` for a field."""
    return {piece.id: piece.name for piece in pieces}


def in_words(values: Iterable[str]) -> dict[str, str]:
    """These ids as the `choices` for a field, so that `right_arm` is shown as "Right arm"."""
    return {str(value): spoken(value).capitalize() for value in values}


def show_area(piece: Piece[Any], at: Place, radius: int, aimed_at: Place | None = None) -> None:
    """Have clients draw where the piece's blast has landed, and where it was `aimed_at` if it scattered.

    Everyone who can see the piece sees it, so do not call this for a blast that is centred on a hidden piece.
    """
    value = {"at": at, "radius": radius, "aimed_at": aimed_at}
    piece.table.facts.set(AREA, value, Moment.ROUND_END, about=piece.id, public=True)
