"""What a character may do in a turn."""

from msgspec import Struct

from rollwright.engine import Action, Moment, Piece, Referee, Rule, illegal
from rollwright.engine.systems.onlywar.degrees import AUTO_RESULT
from rollwright.engine.systems.onlywar.sheets import Character, Fighter
from rollwright.engine.systems.onlywar.wounds import DEATH

ACTIONS = Rule(
    "onlywar.actions",
    "Actions in a turn",
    "A turn is one full action or two different half actions, with at most one attack.",
)
EXTENDED = Rule(
    "onlywar.extended-action",
    "Extended action",
    "Work longer than a turn is done a turn at a time, and any other action or reaction loses its progress.",
)
REACTION = Rule("onlywar.reaction", "Reaction", "A character reacts once a round, and never in its own turn.")
AIM = Rule(
    "onlywar.aim",
    "Aim",
    "A half action gives +10 and a full action +20 to the next attack. Any other action or reaction spoils it.",
)
PINNED = Rule("onlywar.pinned", "Pinned", "A pinned character has -20 BS, one half action a turn, and stays in cover.")

FREE, HALF, FULL = 0, 1, 2
ATTACK = "attack"


class Progress(Struct, frozen=True):
    task: str
    halves: int


class Deed(Action, frozen=True, kw_only=True):
    """Something that a living character does. With `auto_result: false`, the GM lets the target alone decide."""

    actor_kind = Character

    auto_result: bool = True

    def do(self, table: Referee, actor: Fighter) -> None:
        raise NotImplementedError

    def act(self, table: Referee, actor: Piece[Character]) -> None:
        if actor.has("dead"):
            raise illegal(DEATH, f"{actor.name} is dead")
        if not self.auto_result:
            table.insist(actor, AUTO_RESULT, "Only the GM may set an automatic result aside")
        self.do(table, actor)


def take_action(actor: Fighter, name: str, halves: int) -> None:
    """Spend part of the turn. An attack keeps its aim until it is rolled."""
    if actor.is_acting and halves:
        _spend(actor, name, halves)
    if halves and name != ATTACK:
        actor.lose("aiming", AIM)
    if halves and (progress := actor.facts.get("progress", Progress)) and progress.task != name:
        actor.facts.clear("progress")


def work_on(actor: Fighter, task: str, halves: int) -> bool:
    """Put up to a turn into a task, and say whether it is done. Outside combat it is done at once."""
    progress = actor.facts.get("progress", Progress)
    left = max(0, halves - (progress.halves if progress and progress.task == task else 0))
    now = min(left, FULL) if actor.table.in_combat else left
    take_action(actor, task, now)
    if now < left:
        actor.facts.set("progress", Progress(task, halves - left + now), until=Moment.COMBAT_END)
        actor.note("working", f"needs {left - now} more half actions", EXTENDED)
    elif progress and progress.task == task:
        actor.facts.clear("progress")
    return now == left


def can_react(piece: Fighter) -> bool:
    return not (piece.has("dead") or piece.is_acting or "reacted" in piece.facts)


def react(piece: Fighter) -> None:
    if piece.table.in_combat:
        piece.facts.set("reacted", True, until=Moment.ROUND_END)
    piece.lose("aiming", AIM)
    piece.facts.clear("progress")


def _spend(actor: Fighter, name: str, halves: int) -> None:
    spent = actor.facts.get("actions", dict[str, int]) or {}
    total, insist = sum(spent.values()) + halves, actor.table.insist
    if total > FULL:
        insist(actor, ACTIONS, f"{actor.name} has too little of the turn left for that")
    elif name in spent:
        insist(actor, ACTIONS, f"{actor.name} has already done that this turn")
    elif total > HALF and actor.has("pinned"):
        insist(actor, PINNED, f"{actor.name} is pinned, and has one half action a turn")
    actor.facts.set("actions", spent | {name: spent.get(name, 0) + halves}, until=Moment.TURN_END)
