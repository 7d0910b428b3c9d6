"""Who acts when."""

from collections.abc import Sequence

from rollwright.engine import Moment, Referee, Rule, Turns, narrowest, parse_sum
from rollwright.engine.systems.onlywar.pinning import rally
from rollwright.engine.systems.onlywar.sheets import Fighter
from rollwright.engine.systems.onlywar.words import Characteristic

INITIATIVE = Rule(
    "onlywar.initiative",
    "Initiative",
    "Each rolls 1d10 plus its Agility bonus once, and the highest goes first. Agility breaks ties, then a die.",
)


class Initiative(Turns):
    checks = ("pinning",)

    def arrange(self, table: Referee, order: Sequence[Fighter], joining: Sequence[Fighter]) -> Sequence[Fighter]:
        placed = [(_rank(piece), piece) for piece in order]
        for piece in joining:
            total = piece.roll_sum("initiative", parse_sum(f"1d10+{piece.sheet.bonus(Characteristic.AGILITY)}"))
            piece.facts.set("initiative", total, until=Moment.COMBAT_END)
            rank = _rank(piece)
            ahead = sum(other > rank for other, _ in placed)
            tied = [each for other, each in placed if other == rank]
            placed.insert(ahead + _place_among(piece, tied), (rank, piece))
        return [piece for _, piece in placed]

    def can_act(self, piece: Fighter) -> bool:
        return not piece.has("dead")

    def ending(self, table: Referee, piece: Fighter) -> None:
        if piece.has("pinned") and not piece.has("dead"):
            rally(piece)


def _rank(piece: Fighter) -> tuple[int, int]:
    return piece.facts.get("initiative", int) or 0, piece.sheet.agility


def _place_among(piece: Fighter, tied: Sequence[Fighter]) -> int:
    if not tied:
        return 0
    audience = narrowest(*(each.sheet_audience for each in (piece, *tied)))
    return piece.table.roll("tie", 1, len(tied) + 1, audience, piece.id)[0] - 1
