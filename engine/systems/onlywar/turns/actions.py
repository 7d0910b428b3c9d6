"""Spending a turn: half and full actions, extended actions and reactions."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec import Struct

from rollwright.engine import (
    Action,
    Moment,
    Origin,
    Piece,
    Referee,
    Rule,
    Situation,
    Stat,
    counted,
    forget_retake,
    illegal,
)
from rollwright.engine.systems.onlywar.abilities import ITEMISED
from rollwright.engine.systems.onlywar.character.conditions import INJURIES, PINNED, SHOCK, incapacitated_by, is_unaware
from rollwright.engine.systems.onlywar.character.sheets import Character, Fighter
from rollwright.engine.systems.onlywar.checks.degrees import AUTO_RESULT
from rollwright.engine.systems.onlywar.close_combat.holds import GRAPPLING
from rollwright.engine.systems.onlywar.comrades.cohesion import end_orders
from rollwright.engine.systems.onlywar.movement.free_round import (
    FLEE,
    FLEEING_AS_WRITTEN,
    fugitives_from,
    note_spent_against,
    spent_against,
)
from rollwright.engine.systems.onlywar.weapons.qualities import Quality

ACTIONS = Rule(
    "onlywar.actions",
    "Actions in a turn",
    "A turn is one full action or two different half actions, with at most one attack.",
)
EXTENDED = Rule(
    "onlywar.extended-action",
    "Extended action",
    "A task that takes more than a turn is continued each turn. Any other action, a reaction or an idle turn loses "
    "the progress.",
)
REACTION = Rule(
    "onlywar.reaction",
    "Reaction",
    "A character reacts once a round, never in its own turn or when unaware.",
)
AIM = Rule(
    "onlywar.aim",
    "Aim",
    "A half action gives +10 and a full action +20 to the next attack. Any other action or reaction spoils it.",
)
OVERWATCH = Rule(
    "onlywar.overwatch",
    "Overwatch",
    "A full action. Until its next turn, action or reaction, the character fires whenever its trigger is met, and "
    "its targets test against pinning.",
)
FIRE = Rule(
    "onlywar.fire",
    "On fire",
    "Each turn, a burning character takes 1d10 energy damage that ignores armour, and 1 fatigue. It must pass a "
    "Willpower test to do anything except put the fire out. That takes a full action and an Agility test at -20.",
)
DELAY = Rule(
    "onlywar.delay",
    "Delay",
    "A character can spend its turn to keep one half action, which it may take at any time before its next turn.",
)
SUSTAINING = Rule(
    "onlywar.psychic.sustaining",
    "Sustaining a power",
    "A sustained power takes its listed action each turn, with no test. With two or more, only the longest action is "
    "taken, each has its psy rating lowered by their number, and phenomena are at +10 for each after the first.",
    Origin.DEFAULT,
)

# What an action costs, in half actions.
FREE, HALF, FULL = 0, 1, 2
ATTACK, MOVE, EXTINGUISH, GRAPPLE = "attack", "move", "extinguish", "grapple"
# The name of the action, and of the fact that says how many half actions it takes each turn.
SUSTAIN = "sustain"
# This fact is set when a pinned character takes a free action, after which it cannot flee that turn.
FREE_ACTION = "free_action"


class Progress(Struct, frozen=True):
    """How many half actions have been spent so far on a task that takes several turns."""

    task: str
    halves: int


class CharacterAction(Action, frozen=True, kw_only=True):
    """A command in which a character does something. Subclasses implement `do`.

    The GM can send `auto_result: false` to turn off automatic passes and failures for the actor's tests.
    """

    actor_kind = Character
    # Whether to refuse the action when the actor is stunned, frozen, helpless or unconscious.
    needs_capable_actor: ClassVar[bool] = True
    # Outside combat, whether this is the action that uses up the orders that the actor has given.
    ends_orders: ClassVar[bool] = True

    auto_result: bool = True

    def do(self, table: Referee, actor: Fighter) -> None:
        raise NotImplementedError

    def foes(self) -> Sequence[str]:
        """The pieces and groups that the action targets, if it is hostile."""
        return ()

    def is_out_of_turn(self, table: Referee, actor: Fighter) -> bool:
        return table.in_combat and not actor.is_acting

    def fugitive(self, table: Referee, actor: Fighter) -> Fighter | None:
        """The fleeing character, if this action is part of the actor's free round against one."""
        if not (self.is_out_of_turn(table, actor) and table.has_fix(FLEEING_AS_WRITTEN)):
            return None
        for each in fugitives_from(actor, foes := table.named(self.foes())):
            used = spent_against(actor, each)
            # Attacking with the second of two weapons costs no further action.
            if (sum(used.values()) < FULL and not (foes and ATTACK in used)) or "paired" in actor.facts:
                return each
        return None

    def interrupts(self, table: Referee, actor: Fighter) -> bool:
        return actor.has("delaying") or self.fugitive(table, actor) is not None

    def act(self, table: Referee, actor: Piece[Character]) -> None:
        if self.needs_capable_actor or actor.has("dead"):
            refuse_if_incapacitated(actor)
        if not self.auto_result:
            table.refuse_or_override(actor, AUTO_RESULT, "Only the GM can turn off automatic passes and failures")
        if actor.has("snared") and self.needs_capable_actor:
            raise illegal(Quality.SNARE.rule, f"{actor.name} is snared, and must break free first")
        self.do(table, actor)
        if self.needs_turn and self.ends_orders and not table.in_combat:
            end_orders(actor)


def end_of_this_turn(table: Referee) -> Moment | None:
    """When something that is for this turn ends. Outside combat there are no turns, so it waits until it is used."""
    return Moment.TURN_END if table.in_combat else None


def refuse_if_incapacitated(actor: Fighter) -> None:
    if cause := incapacitated_by(actor):
        raise illegal(cause[1], f"{actor.name} is {cause[0]}")


def actions_spent(actor: Fighter) -> dict[str, int]:
    """The half actions spent in this turn or free round, by the name of the action."""
    if fugitive := _fugitive(actor):
        return spent_against(actor, fugitive)
    return actor.facts.get("actions", dict[str, int]) or {}


def take_action(actor: Fighter, name: str, halves: int) -> None:
    """Spend `halves` half actions.

    This ends overwatch and other unfinished work, and any aim unless it is an attack.
    """
    forget_retake(actor)
    if not halves:
        _take_free_action(actor)
        return
    if actor.is_acting or _fugitive(actor):
        _spend(actor, name, halves)
    elif actor.has("delaying"):
        if halves > HALF:
            actor.table.refuse_or_override(actor, DELAY, f"{actor.name} has kept only a half action")
        actor.lose("delaying", DELAY)
    _interrupt(actor, name)


def take_timed_action(actor: Fighter, name: str, halves: int, situation: Situation) -> None:
    """Like `take_action`, for an action that an ability can make quicker."""
    time = Stat("action_time", actor, halves, None, situation)
    take_action(actor, name, min(max(time.value, FREE), FULL))
    if actor.table.has_fix(ITEMISED):
        time.note()


def work_on(actor: Fighter, task: str, halves: int) -> bool:
    """Spend up to one turn on a task, and return whether it is finished. Outside combat it finishes at once."""
    progress = actor.facts.get("progress", Progress)
    left = max(0, halves - (progress.halves if progress and progress.task == task else 0))
    now = min(left, FULL) if actor.table.in_combat else left
    take_action(actor, task, now)
    if now < left:
        actor.facts.set("progress", Progress(task, halves - left + now), until=Moment.COMBAT_END)
        actor.note("working", f"needs {counted(left - now, 'more half action')} to finish", EXTENDED)
    elif progress and progress.task == task:
        actor.facts.clear("progress")
    return now == left


def drop_idle_work(piece: Fighter) -> None:
    """Lose the progress on an extended action that was not continued this turn."""
    if (progress := piece.facts.get("progress", Progress)) and progress.task not in actions_spent(piece):
        _lose_progress(piece)


def can_react(piece: Fighter) -> bool:
    unable = incapacitated_by(piece) or is_unaware(piece) or piece.is_acting or piece.has("all_out")
    return not (unable or any(map(piece.has, ("snared", "grappled", "grappling")))) and has_reaction_left(piece)


def has_reaction_left(piece: Fighter) -> bool:
    return (piece.facts.get("reactions", int) or 0) < _reactions(piece).value


def react(piece: Fighter) -> None:
    if piece.table.in_combat:
        used, reactions = piece.facts.get("reactions", int) or 0, _reactions(piece)
        if used >= reactions.base and piece.table.has_fix(ITEMISED):
            reactions.note()
        piece.facts.set("reactions", used + 1, until=Moment.ROUND_END)
    _interrupt(piece, "reaction")


def _reactions(piece: Fighter) -> Stat:
    return Stat("reactions", piece, 1 + piece.has("defensive"))


def _interrupt(piece: Fighter, doing: str) -> None:
    if doing != ATTACK:
        piece.lose("aiming", AIM)
    piece.lose("overwatch", OVERWATCH)
    if (progress := piece.facts.get("progress", Progress)) and progress.task != doing:
        _lose_progress(piece)


def _lose_progress(piece: Fighter) -> None:
    piece.facts.clear("progress")
    piece.note("interrupted", "is interrupted, and must start that work again", EXTENDED)


def _spend(actor: Fighter, name: str, halves: int) -> None:
    before = actions_spent(actor) or _sustaining(actor)
    total = sum(before.values()) + halves
    objections = (
        (total > FULL and SUSTAIN in before, SUSTAINING, "is sustaining a power, and does not have time for that"),
        (total > FULL, ACTIONS, "does not have enough of the turn left for that"),
        (name in before, ACTIONS, "has already done that this turn"),
        (
            total > HALF and actor.has("pinned") and not actor.has("fleeing"),
            PINNED,
            "is pinned, and has one half action a turn",
        ),
        (name != MOVE and actor.has("fleeing"), PINNED, "is fleeing, and can only run"),
        (total > HALF and actor.has("hampered"), INJURIES, "is hampered, and has one half action a turn"),
        (name != MOVE and actor.has("routed"), SHOCK, "is routed, and can only get away"),
        (name != EXTINGUISH and actor.has("panicking"), FIRE, "is panicking, and can only try to put out the fire"),
        (
            name != GRAPPLE and (actor.has("grappled") or actor.has("grappling")),
            GRAPPLING,
            "is in a grapple, and can only use `grapple`",
        ),
    )
    for _, rule, message in [each for each in objections if each[0]][:1]:
        actor.table.refuse_or_override(actor, rule, f"{actor.name} {message}")
    after = before | {name: before.get(name, 0) + halves}
    if fugitive := _fugitive(actor):
        note_spent_against(actor, fugitive, after)
    else:
        actor.facts.set("actions", after, until=Moment.TURN_END)


def _sustaining(actor: Fighter) -> dict[str, int]:
    """What sustained powers take out of a new turn."""
    halves = actor.facts.get(SUSTAIN, int) if actor.is_acting else None
    return {SUSTAIN: halves} if halves else {}


def _take_free_action(actor: Fighter) -> None:
    if not (actor.is_acting and actor.table.has_fix(FLEEING_AS_WRITTEN)):
        return
    if actor.has("fleeing"):
        actor.table.refuse_or_override(actor, FLEE, f"{actor.name} is fleeing, and can only run")
    elif actor.has("pinned"):
        actor.facts.set(FREE_ACTION, True, until=Moment.TURN_END)


def _fugitive(actor: Fighter) -> Fighter | None:
    command = actor.table.command
    return (
        command.fugitive(actor.table, actor)
        if isinstance(command, CharacterAction) and command.actor == actor.id
        else None
    )
