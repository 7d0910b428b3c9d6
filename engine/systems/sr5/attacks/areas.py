"""Where a grenade or an area spell lands, and who is near that spot.

Pieces stand on whole metres, but a scatter can end between them, so an area is measured in millimetres.
"""

from collections.abc import Sequence
from itertools import zip_longest
from math import isqrt

from msgspec import Struct
from msgspec.structs import replace

from rollwright.engine import Name, Origin, Referee, Rule, parse_sum, show_area, squared_distance
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece

SCATTER = Rule(
    "sr5.scatter",
    "Scatter",
    "With fewer than 3 hits, a blast misses its spot by a roll of dice in metres, less the hits. That is 1d6 for a "
    "grenade, 2d6 if it is aerodynamic or a spell, 3d6 from a launcher, 4d6 for a missile and 5d6 for a rocket. On 2d6 "
    "for the direction, 7 is onward, 2 and 12 are back, higher rolls veer right and lower ones left.",
)
AREA = Rule(
    "sr5.area",
    "Who is in an area",
    "Everyone whose position is in an area is caught, friend or foe. A named target that has no position stands on the "
    "spot that was aimed at.",
    Origin.DEFAULT,
)

HITS_TO_LAND = 3

_METRE = 1000
# What rounding can take off a distance, in millimetres.
_SLACK = 5
_ONE = 10**6
# The cosine and sine of each direction, in millionths, by how far the 2d6 are from 7.
_TURNS = ((_ONE, 0), (866_025, 500_000), (500_000, 866_025), (0, _ONE), (-707_107, 707_107), (-_ONE, 0))


class Area(Struct, frozen=True, omit_defaults=True):
    """The spot that was aimed at, if it has a position, and the `offset` from there to where the blast landed.

    `heading` is the way that the attacker faced. `named` are the targets that count as standing on the spot.
    """

    aim: tuple[int, ...] | None = None
    heading: tuple[int, int] = (1, 0)
    named: tuple[Name, ...] = ()
    offset: tuple[int, int] = (0, 0)

    @classmethod
    def at(cls, attacker: CharacterPiece, point: tuple[int, ...] | None, targets: Sequence[CharacterPiece]) -> "Area":
        """The area around a point, or else around the first target."""
        aim = point or targets[0].at
        heading = (aim[0] - attacker.at[0], aim[1] - attacker.at[1]) if aim and attacker.at else (0, 0)
        named = dict.fromkeys(each.id for each in targets if not (aim and each.at))
        return cls(aim, heading if any(heading) else (1, 0), tuple(named))

    @property
    def place(self) -> str:
        """Where it landed, to the nearest metre, as words to end a sentence with."""
        if centre := self._centre():
            return f"at ({', '.join(str((each + _METRE // 2) // _METRE) for each in centre)})"
        metres = (_length(self.offset) + _SLACK) // _METRE
        return f"{metres} m from the target" if metres else "on target"

    def scattered(self, attacker: CharacterPiece, dice: int, hits: int = 0, times: int = 1) -> "Area":
        """Roll for how far the blast misses its spot, and in which direction."""
        if (metres := times * (attacker.roll_sum("scatter", parse_sum(f"{dice}d6")) - hits)) <= 0:
            return self
        turn = attacker.roll_sum("direction", parse_sum("2d6")) - 7
        (cosine, sine), (x, y) = _TURNS[abs(turn)], self.heading
        sine, length = sine if turn > 0 else -sine, _length((x * _ONE, y * _ONE))
        attacker.tell("scattered", f"misses the spot by {metres} m", SCATTER)
        across, down = (metres * _METRE * each // length for each in (x * cosine - y * sine, x * sine + y * cosine))
        return replace(self, offset=(across, down))

    def draw(self, source: CharacterPiece, radius: int) -> None:
        """Show on the board where it landed."""
        if centre := self._centre():
            at = tuple((each + _METRE // 2) // _METRE for each in centre)
            show_area(source, at, radius, self.aim if any(self.offset) else None)

    def caught(self, table: Referee, radius: int) -> list[tuple[CharacterPiece, int]]:
        """The living pieces within the radius, each with its distance in full metres. Hidden ones come last."""
        centre, found = self._centre(), []
        for piece in sorted(table.pieces(), key=lambda piece: piece.hidden):
            squared = squared_distance(centre, piece.at and [each * _METRE for each in piece.at])
            distance = _length(self.offset) if piece.id in self.named else None if squared is None else isqrt(squared)
            if distance is not None and distance <= radius * _METRE + _SLACK and not piece.has("dead"):
                found.append((piece, (distance + _SLACK) // _METRE))
        return found

    def _centre(self) -> tuple[int, ...] | None:
        return self.aim and tuple(at * _METRE + by for at, by in zip_longest(self.aim, self.offset, fillvalue=0))


def _length(vector: tuple[int, int]) -> int:
    return isqrt(vector[0] ** 2 + vector[1] ** 2)
