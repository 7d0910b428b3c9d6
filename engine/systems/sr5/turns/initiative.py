"""Who acts when: Combat Turns, which the core counts as rounds, and the passes within them."""

from collections.abc import Sequence

from rollwright.engine import Moment, Referee, Rule, Turn, Turns, parse_sum, place_among, restart_round
from rollwright.engine.systems.sr5.character.attributes import rating
from rollwright.engine.systems.sr5.character.monitors import is_down
from rollwright.engine.systems.sr5.character.sheets import Runner
from rollwright.engine.systems.sr5.character.terms import Attribute
from rollwright.engine.systems.sr5.turns.actions import DELAY, Spent, catch_breath, spent
from rollwright.engine.systems.sr5.turns.initiative_score import SCORE, SURPRISE, change_score, has_score, open_score
from rollwright.engine.systems.sr5.weapons.recoil import steady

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
        table.facts.clear("interceptors")
        table.facts.set("pass", number, until=Moment.ROUND_END, public=True)
        waiting[0].facts.set("acted", number, until=Moment.ROUND_END)
        return Turn((waiting[0].id,), f"pass {number}", tuple(piece.id for piece in order))

    def can_act(self, piece: Runner) -> bool:
        return not is_down(piece)

    def started(self, table: Referee, piece: Runner) -> None:
        piece.lose("delaying", DELAY)
        catch_breath(piece)

    def ending(self, table: Referee, piece: Runner) -> None:
        table.facts.set("under_way", True, until=Moment.ROUND_END)
        # Not as the phase starts, because Edge may yet hand the start of the Combat Turn to another.
        piece.lose("surprised", SURPRISE)
        if not (spent(piece).fired or piece.has("delaying")):
            steady(piece)

    def ended(self, table: Referee) -> None:
        for piece in table.pieces():
            change_score(piece, -piece.track(SCORE), INITIATIVE)
            piece.lose("surprised", SURPRISE)
            steady(piece)
            catch_breath(piece)


def count_surprise(piece: Runner) -> None:
    """It costs the score once, however long it lasts."""
    if piece.has("surprised") and has_score(piece) and "startled" not in piece.facts:
        piece.gain("surprised", SURPRISE)
        piece.facts.set("startled", True, until=Moment.COMBAT_END)
        change_score(piece, -10, SURPRISE)


def seize(piece: Runner) -> None:
    piece.gain("seizing", SEIZE, until=Moment.ROUND_END)
    reorder_if_fresh(piece)


def blitz(piece: Runner) -> None:
    """Before anyone has acted, the missing dice are added at once. Otherwise they wait for the next roll."""
    if not _is_fresh(piece) or "blitzed" in piece.facts:
        piece.gain("blitzing", BLITZ)
        return
    piece.facts.set("blitzed", True, until=Moment.ROUND_END)
    change_score(piece, piece.roll_sum("initiative", parse_sum(f"{MOST_DICE - piece.sheet.initiative_dice}d6")), BLITZ)
    reorder_if_fresh(piece)


def _is_fresh(piece: Runner) -> bool:
    """Whether the piece is in a Combat Turn in which nobody has done anything yet."""
    table, combat = piece.table, piece.table.combat
    if combat is None or piece.id not in combat.order or "under_way" in table.facts or table.has_prompts:
        return False
    return all(spent(each) == Spent() and "moved" not in each.facts for each in map(table.piece, combat.acting))


def reorder_if_fresh(piece: Runner) -> None:
    table = piece.table
    if table.combat and _is_fresh(piece):
        order = _by_rank(list(map(table.piece, table.combat.order)))
        for each in order[1:]:
            each.facts.clear("acted")
        order[0].facts.set("acted", 1, until=Moment.ROUND_END)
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
    count_surprise(piece)
    # Full defence from before the fight was not paid for.
    piece.lose("full_defence", INITIATIVE)
    change_score(piece, -10 * (_pass(piece.table) - 1), PASS)


def _pass(table: Referee) -> int:
    return table.facts.get("pass", int) or 1


def _by_rank(pieces: Sequence[Runner]) -> list[Runner]:
    """Those who tie keep their order."""
    return sorted(pieces, key=_rank, reverse=True)


def _rank(piece: Runner) -> tuple[int, ...]:
    ties = (rating(piece, attribute) for attribute in (Attribute.EDGE, Attribute.REACTION, Attribute.INTUITION))
    return not is_down(piece) and piece.track(SCORE) > 0, piece.has("seizing"), piece.track(SCORE), *ties
