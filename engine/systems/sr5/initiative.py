"""Who acts when: Combat Turns, which the core counts as rounds, and the passes within them."""

from collections.abc import Sequence

from rollwright.engine import Moment, Referee, Rule, Turn, Turns, parse_sum, place_among, restart_round
from rollwright.engine.systems.sr5.actions import DELAY, Spent, spent
from rollwright.engine.systems.sr5.attributes import rating
from rollwright.engine.systems.sr5.monitors import is_down
from rollwright.engine.systems.sr5.recoil import steady
from rollwright.engine.systems.sr5.scores import SCORE, change_score, open_score
from rollwright.engine.systems.sr5.sheets import Runner
from rollwright.engine.systems.sr5.skill_tests import SURPRISE
from rollwright.engine.systems.sr5.words import Attribute

INITIATIVE = Rule(
    "sr5.initiative",
    "Initiative",
    "Each Combat Turn, the score is Reaction + Intuition + the initiative dice, less wounds. The highest acts first. "
    "Edge breaks ties, then Reaction, then Intuition, then a die.",
)
PASS = Rule(
    "sr5.initiative.pass",
    "Initiative pass",
    "In a pass, each with a score above 0 has one Action Phase. Then all scores drop by 10, and the Combat Turn ends "
    "when none is above 0. One who joins late loses 10 for each pass that is over.",
)
SEIZE = Rule("sr5.edge.seize", "Seize the Initiative", "Act first in every pass of this Combat Turn.")
BLITZ = Rule("sr5.edge.blitz", "Blitz", "Roll 5 initiative dice for one Combat Turn.")

MOST_DICE = 5


class Passes(Turns):
    def arrange(self, table: Referee, order: Sequence[Runner], joining: Sequence[Runner]) -> Sequence[Runner]:
        arranged = _by_rank(order) if joining else []
        for piece in joining or order:
            _roll(piece)
        ranks = list(map(_rank, arranged))
        for piece in joining or order:
            rank = _rank(piece)
            tied = [each for each, other in zip(arranged, ranks, strict=True) if other == rank and not is_down(piece)]
            place = sum(other > rank for other in ranks) + place_among(piece, tied)
            arranged.insert(place, piece)
            ranks.insert(place, rank)
        return arranged

    def next(self, table: Referee, order: Sequence[Runner], last: Turn | None) -> Turn | None:
        number, order = _pass(table) if last else 1, _by_rank(order)
        able = [piece for piece in order if self.can_act(piece) and piece.track(SCORE) > 0]
        waiting = [piece for piece in able if not last or piece.facts.get("acted", int) != number]
        if not waiting and (waiting := [piece for piece in able if piece.track(SCORE) > 10]):
            number += 1
            for piece in order:
                change_score(piece, -10 * (piece.track(SCORE) > 0), PASS)
        if not waiting:
            return None
        table.facts.set("pass", number, until=Moment.ROUND_END, public=True)
        waiting[0].facts.set("acted", number, until=Moment.ROUND_END)
        return Turn((waiting[0].id,), f"pass {number}", tuple(piece.id for piece in order))

    def can_act(self, piece: Runner) -> bool:
        return not is_down(piece)

    def started(self, table: Referee, piece: Runner) -> None:
        piece.lose("surprised", SURPRISE)
        piece.lose("delaying", DELAY)

    def ending(self, table: Referee, piece: Runner) -> None:
        table.facts.set("under_way", True, until=Moment.ROUND_END)
        if not (spent(piece).fired or piece.has("delaying")):
            steady(piece)

    def round_ending(self, table: Referee) -> None:
        for piece in table.pieces():
            piece.lose("surprised", SURPRISE)

    def ended(self, table: Referee) -> None:
        for piece in table.pieces():
            change_score(piece, -piece.track(SCORE), INITIATIVE)
            piece.lose("surprised", SURPRISE)
            steady(piece)


def seize(piece: Runner) -> None:
    piece.gain("seizing", SEIZE, until=Moment.ROUND_END)
    if _is_fresh(piece):
        _start_again(piece.table)


def blitz(piece: Runner) -> None:
    """Before anyone has acted, the missing dice are added at once. Otherwise they wait for the next roll."""
    if not _is_fresh(piece) or "blitzed" in piece.facts:
        piece.gain("blitzing", BLITZ)
        return
    piece.facts.set("blitzed", True, until=Moment.ROUND_END)
    change_score(piece, piece.roll_sum("initiative", parse_sum(f"{MOST_DICE - piece.sheet.initiative_dice}d6")), BLITZ)
    _start_again(piece.table)


def _is_fresh(piece: Runner) -> bool:
    """Whether the piece is in a Combat Turn in which nobody has done anything yet."""
    table, combat = piece.table, piece.table.state.combat
    if combat is None or piece.id not in combat.order or "under_way" in table.facts or table.state.prompts:
        return False
    return all(spent(each) == Spent() and "moved" not in each.facts for each in map(table.piece, combat.acting))


def _start_again(table: Referee) -> None:
    assert table.state.combat is not None
    order, acting = _by_rank(list(map(table.piece, table.state.combat.order))), table.state.combat.acting
    if order[0].id not in acting:
        for piece in map(table.piece, acting):
            piece.facts.clear("acted")
    restart_round(table, order)


def _roll(piece: Runner) -> None:
    if is_down(piece):
        open_score(piece, 0, INITIATIVE)
        return
    dice = piece.sheet.initiative_dice
    if piece.has("blitzing"):
        piece.lose("blitzing", BLITZ)
        piece.facts.set("blitzed", True, until=Moment.ROUND_END)
        dice = MOST_DICE
    bonus = rating(piece, Attribute.REACTION) + piece.sheet.intuition
    open_score(piece, piece.roll_sum("initiative", parse_sum(f"{dice}d6+{bonus}")), INITIATIVE)
    change_score(piece, -10 * piece.has("surprised"), SURPRISE)
    change_score(piece, -10 * (_pass(piece.table) - 1), PASS)


def _pass(table: Referee) -> int:
    return table.facts.get("pass", int) or 1


def _by_rank(pieces: Sequence[Runner]) -> list[Runner]:
    """Those who tie keep their order."""
    return sorted(pieces, key=_rank, reverse=True)


def _rank(piece: Runner) -> tuple[int, ...]:
    ties = (rating(piece, attribute) for attribute in (Attribute.EDGE, Attribute.REACTION, Attribute.INTUITION))
    return not is_down(piece) and piece.track(SCORE) > 0, piece.has("seizing"), piece.track(SCORE), *ties
