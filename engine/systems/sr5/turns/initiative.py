"""The order of play. A Combat Turn is what the engine calls a round, and it is made of initiative passes."""

from collections.abc import Sequence

from rollwright.engine import (
    Moment,
    Referee,
    Rule,
    Stat,
    Turn,
    Turns,
    abilities_of,
    parse_sum,
    place_among,
    restart_round,
)
from rollwright.engine.systems.sr5.abilities import rule_of
from rollwright.engine.systems.sr5.attacks.fuses import burn_down_fuses, set_off_all, set_off_next
from rollwright.engine.systems.sr5.character.attributes import rating
from rollwright.engine.systems.sr5.character.monitors import is_down
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.character.terms import Attribute
from rollwright.engine.systems.sr5.healing.dying import SECONDS_PER_TURN, bleed
from rollwright.engine.systems.sr5.magic.active_spells import MAX_INITIATIVE_DICE, REFLEXES, initiative_dice, quickening
from rollwright.engine.systems.sr5.magic.health_spells import age_permanent_spells
from rollwright.engine.systems.sr5.turns.actions import DELAY, ActionsSpent, actions_spent, reset_defence_penalty
from rollwright.engine.systems.sr5.turns.initiative_score import SCORE, SURPRISE, change_score, has_score, start_score
from rollwright.engine.systems.sr5.weapons.recoil import reset_recoil

INITIATIVE = Rule(
    "sr5.initiative",
    "Initiative",
    "At the start of each Combat Turn, a character's score is Reaction + Intuition + its initiative dice, with the "
    "wound modifier. The highest score acts first. Ties are broken by Edge, then Reaction, then Intuition, then a "
    "die.",
)
PASS = Rule(
    "sr5.initiative.pass",
    "Initiative pass",
    "In each pass, every character with a score above 0 has one Action Phase. Then all scores drop by 10. The Combat "
    "Turn ends when no score is above 0. A character who joins late loses 10 for each pass that is already over.",
)
SEIZE = Rule("sr5.edge.seize", "Seize the Initiative", "Act first in every pass of this Combat Turn.")
BLITZ = Rule("sr5.edge.blitz", "Blitz", "Roll 5 initiative dice for one Combat Turn.")


class InitiativePasses(Turns):
    """Tells the engine who acts next, pass by pass."""

    def arrange(
        self, table: Referee, order: Sequence[CharacterPiece], joining: Sequence[CharacterPiece]
    ) -> Sequence[CharacterPiece]:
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

    def next(self, table: Referee, order: Sequence[CharacterPiece], last: Turn | None) -> Turn | None:
        number = _pass(table) if last else 1
        while True:
            ranked = _by_rank(order)
            able = [piece for piece in ranked if self.can_act(piece) and piece.track(SCORE) > 0]
            waiting = [piece for piece in able if not last or piece.facts.get("acted", int) != number]
            # A blast can change who is next.
            if not set_off_next(table, waiting[0].track(SCORE) if waiting else None):
                break
        order = ranked
        if not waiting and (waiting := [piece for piece in able if piece.track(SCORE) > 10]):
            number += 1
            for piece in order:
                change_score(piece, -10 if piece.track(SCORE) > 0 else 0, PASS)
        if not waiting:
            return None
        table.facts.clear("interceptors")
        table.facts.set("pass", number, until=Moment.ROUND_END, public=True)
        waiting[0].facts.set("acted", number, until=Moment.ROUND_END)
        return Turn((waiting[0].id,), f"pass {number}", tuple(piece.id for piece in order))

    def can_act(self, piece: CharacterPiece) -> bool:
        return not is_down(piece)

    def started(self, table: Referee, piece: CharacterPiece) -> None:
        piece.lose("delaying", DELAY)
        reset_defence_penalty(piece)

    def ending(self, table: Referee, piece: CharacterPiece) -> None:
        table.facts.set("under_way", True, until=Moment.ROUND_END)
        # Surprise ends here and not when the phase starts, because Edge can still give the first phase to someone else.
        piece.lose("surprised", SURPRISE)
        if not (actions_spent(piece).fired or piece.has("delaying")):
            reset_recoil(piece)

    def round_ending(self, table: Referee) -> None:
        for piece in table.pieces():
            burn_down_fuses(piece)
            age_permanent_spells(piece)
            bleed(piece, SECONDS_PER_TURN)

    def ended(self, table: Referee) -> None:
        set_off_all(table.pieces())
        for piece in table.pieces():
            age_permanent_spells(piece, finish=True)
        for piece in table.pieces():
            change_score(piece, -piece.track(SCORE), INITIATIVE)
            piece.lose("surprised", SURPRISE)
            reset_recoil(piece)
            reset_defence_penalty(piece)


def apply_surprise(piece: CharacterPiece) -> None:
    """Take 10 off a surprised character's score. This happens only once, however long the surprise lasts."""
    if piece.has("surprised") and has_score(piece) and "startled" not in piece.facts:
        piece.gain("surprised", SURPRISE)
        piece.facts.set("startled", True, until=Moment.COMBAT_END)
        change_score(piece, -10, SURPRISE)


def seize(piece: CharacterPiece) -> None:
    piece.gain("seizing", SEIZE, until=Moment.ROUND_END)
    reorder_if_nobody_acted(piece)


def blitz(piece: CharacterPiece) -> None:
    """If nobody has acted yet, roll the extra dice now. Otherwise they are added to the next initiative roll."""
    if not _nobody_has_acted(piece) or "blitzed" in piece.facts:
        piece.gain("blitzing", BLITZ)
        return
    piece.facts.set("blitzed", True, until=Moment.ROUND_END)
    extra = parse_sum(f"{MAX_INITIATIVE_DICE - initiative_dice(piece)}d6")
    change_score(piece, piece.roll_sum("initiative", extra), BLITZ)
    reorder_if_nobody_acted(piece)


def _nobody_has_acted(piece: CharacterPiece) -> bool:
    """Whether the piece is in a Combat Turn in which nobody has done anything yet."""
    table, combat = piece.table, piece.table.combat
    if combat is None or piece.id not in combat.order or "under_way" in table.facts or table.has_prompts:
        return False
    return all(
        actions_spent(each) == ActionsSpent() and "moved" not in each.facts for each in map(table.piece, combat.acting)
    )


def reorder_if_nobody_acted(piece: CharacterPiece) -> None:
    """Restart the Combat Turn in the order of the current scores, as long as nobody has done anything yet."""
    table = piece.table
    if table.combat and _nobody_has_acted(piece):
        order = _by_rank(list(map(table.piece, table.combat.order)))
        for each in order[1:]:
            each.facts.clear("acted")
        order[0].facts.set("acted", 1, until=Moment.ROUND_END)
        restart_round(table, order)


def _roll(piece: CharacterPiece) -> None:
    if is_down(piece):
        start_score(piece, 0, INITIATIVE)
        return
    dice, is_first = initiative_dice(piece), not has_score(piece)
    if piece.has("blitzing"):
        piece.lose("blitzing", BLITZ)
        piece.facts.set("blitzed", True, until=Moment.ROUND_END)
        dice = MAX_INITIATIVE_DICE
    bonus = Stat("initiative", piece, rating(piece, Attribute.REACTION) + rating(piece, Attribute.INTUITION))
    bonus.note()
    if quickened := quickening(piece):
        piece.note("modified", f"has {quickened:+} to initiative from a spell", REFLEXES)
    start_score(piece, piece.roll_sum("initiative", parse_sum(f"{dice}d6{bonus.value + quickened:+}")), INITIATIVE)
    if is_first and "combat_paralysis" in abilities_of(piece):
        change_score(piece, -(max(0, piece.track(SCORE)) // 2), rule_of(piece, "combat_paralysis"))
    apply_surprise(piece)
    # Full defence cost no initiative before the fight, so it does not carry into it.
    piece.lose("full_defence", INITIATIVE)
    change_score(piece, -10 * (_pass(piece.table) - 1), PASS)


def _pass(table: Referee) -> int:
    return table.facts.get("pass", int) or 1


def _by_rank(pieces: Sequence[CharacterPiece]) -> list[CharacterPiece]:
    """Highest rank first. Pieces that tie keep their order."""
    return sorted(pieces, key=_rank, reverse=True)


def _rank(piece: CharacterPiece) -> tuple[int, ...]:
    ties = (rating(piece, attribute) for attribute in (Attribute.EDGE, Attribute.REACTION, Attribute.INTUITION))
    return not is_down(piece) and piece.track(SCORE) > 0, piece.has("seizing"), piece.track(SCORE), *ties
