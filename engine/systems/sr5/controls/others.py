"""The remaining offers: moving, Edge, stances, tests and healing."""

from collections.abc import Iterator
from typing import Any, get_args

from rollwright.engine import Offer, by_name, in_words, retakes_of, squared_distance, typed_position
from rollwright.engine.systems.sr5.attacks.zones import suppressors, zone_of
from rollwright.engine.systems.sr5.character.attributes import rating
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.character.skills import SKILLS
from rollwright.engine.systems.sr5.character.terms import Attribute
from rollwright.engine.systems.sr5.checks.edge import EDGE_PURPOSES, CheckName, EdgeUse
from rollwright.engine.systems.sr5.controls.attacks import COMPLEX, FREE, SIMPLE, others_of
from rollwright.engine.systems.sr5.display_names import NAMES

MOVE = "Move"

_AFTER_A_ROLL = {
    EdgeUse.SECOND_CHANCE: "Second chance",
    EdgeUse.PUSH_THE_LIMIT: "Push the limit",
    EdgeUse.CLOSE_CALL: "Close call",
}


def paces(piece: CharacterPiece) -> dict[str, int]:
    """How many more metres the character can walk and run in this Combat Turn."""
    agility, moved = rating(piece, Attribute.AGILITY), piece.facts.get("moved", int) or 0
    left = {"Walk": 2 * agility - moved, "Run": 4 * agility + (piece.facts.get("sprinted", int) or 0) - moved}
    return {pace: metres for pace, metres in left.items() if metres > 0}


def towards(piece: CharacterPiece, to: tuple[int, ...]) -> Iterator[Offer]:
    command = {"type": "move", "to": typed_position(piece.table, to)}
    can_walk = not piece.table.in_combat or (squared_distance(piece.at, to) or 0) <= paces(piece).get("Walk", 0) ** 2
    risks = ["This leaves cover."] * piece.has("in_cover") + ["Suppressive fire may hit."] * bool(suppressors(piece))
    fields, warning = ["leave_zone"] if suppressors(piece) else [], " ".join(risks)
    if can_walk:
        yield Offer("Walk", command, MOVE, fields=fields, usual=True, icon="move", warning=warning)
    yield Offer(
        "Run", command | {"run": True}, MOVE, FREE, fields=fields, usual=not can_walk, icon="run", warning=warning
    )


def offers(piece: CharacterPiece, target: CharacterPiece | None) -> Iterator[Offer]:
    yield from _edge(piece)
    yield Offer("Take aim", {"type": "aim"}, cost=SIMPLE, usual=True, icon="aim")
    yield Offer("Take aim for Accuracy", {"type": "aim", "bonus": "accuracy"}, cost=SIMPLE, icon="aim")
    yield Offer(
        "Take cover",
        {"type": "take_cover"},
        MOVE,
        SIMPLE,
        fields=["cover"],
        usual=not piece.has("in_cover"),
        icon="cover",
    )
    yield Offer(
        "Move",
        {"type": "move"},
        MOVE,
        needs=["to" if piece.at else "distance"],
        fields=["run"],
        usual=not piece.at,
        icon="move",
    )
    yield Offer("Sprint", {"type": "sprint"}, MOVE, COMPLEX, fields=["edge"], icon="run")
    if piece.has("prone"):
        yield Offer("Stand up", {"type": "stand"}, MOVE, SIMPLE, usual=True, icon="move")
    else:
        yield Offer("Drop prone", {"type": "drop_prone"}, MOVE, FREE, icon="cover")
    shooters = by_name(each for each in piece.table.pieces() if each is not piece and zone_of(each))
    yield Offer(
        "Enter suppressive fire", {"type": "enter_zone"}, MOVE, needs=["shooter"], choices={"shooter": shooters}
    )
    yield Offer("Full defence", {"type": "full_defence"}, cost="10 initiative", icon="defend")
    yield Offer("Delay", {"type": "delay"}, icon="wait")
    yield Offer("Switch the pain editor", {"type": "switch_pain_editor"}, cost=FREE)
    yield Offer("Do something else", {"type": "act"}, needs=["label"], fields=["action"])
    aim: dict[str, Any] = {"target": target.id} if target else {}
    care = ["target", "skill", "place", "situation", "medkit", "edge"]
    yield Offer("First aid", {"type": "first_aid"} | aim, "Help", COMPLEX, fields=care, icon="heal")
    yield Offer("Stabilise", {"type": "first_aid", "stabilise": True} | aim, "Help", COMPLEX, fields=care, icon="heal")
    yield Offer(
        "Let days pass", {"type": "recover"}, "GM", needs=["days"], fields=["hours", "doctor", "place"], icon="rest"
    )
    yield from _tests(piece)


def chances(piece: CharacterPiece) -> Iterator[Offer]:
    """Edge that can be spent on what has just happened. The GM's many pieces get no banner."""
    points, spend = piece.track("edge"), {"type": "spend_edge", "actor": piece.id}
    if piece.has("dead") and piece.owner:
        command = {"type": "burn_edge", "actor": piece.id}
        yield Offer("Burn Edge", command, "Edge", icon="luck", banner=f"{piece.name} can burn Edge to survive.")
    for check in retakes_of(piece) if points > 0 else ():
        roll = NAMES.checks.get(check, check).lower()
        for use, label in _AFTER_A_ROLL.items():
            yield Offer(
                label if piece.owner else f"{label} on the {roll} roll",
                spend | {"use": str(use), "check": check},
                "Edge",
                "1 Edge",
                icon="luck",
                banner=f"{piece.name} has {points} Edge to spend on the {roll} roll." if piece.owner else "",
            )


def _edge(piece: CharacterPiece) -> Iterator[Offer]:
    if piece.has("dead") and not piece.owner:
        yield Offer("Burn Edge", {"type": "burn_edge"}, "Edge", icon="luck")
    for use in (each for each in EdgeUse if each not in _AFTER_A_ROLL):
        choices = {"check": in_words(get_args(CheckName))} if use is EdgeUse.PUSH_NEXT else {}
        command = {"type": "spend_edge", "use": str(use)}
        yield Offer(
            f"Spend Edge {EDGE_PURPOSES[use]}",
            command,
            "Edge",
            "1 Edge",
            needs=[*choices],
            choices=choices,
            icon="luck",
        )


def _tests(piece: CharacterPiece) -> Iterator[Offer]:
    skills = in_words([*sorted(piece.sheet.skills), *sorted(SKILLS)])
    fields = ["threshold", "modifier", "edge", "specialised", "attribute", "limit", "assistants", "extended", "buy"]
    yield Offer(
        "Skill test",
        {"type": "test"},
        "Tests",
        "",
        needs=["skill"],
        fields=fields,
        choices={"skill": skills},
        usual=True,
        icon="dice",
    )
    yield Offer("Attribute test", {"type": "test"}, "Tests", needs=["attribute"], fields=fields[:3], icon="dice")
    yield Offer(
        "Opposed test",
        {"type": "opposed_test"},
        "Tests",
        "",
        needs=["skill", "opponent", "opponent_skill"],
        fields=["modifier", "edge", "attribute", "opponent_attribute", "opponent_modifier"],
        choices={"skill": skills, "opponent": others_of(piece), "opponent_skill": skills},
        icon="dice",
    )
    yield Offer("Surprise test", {"type": "surprise"}, "Tests", fields=["warned", "ambusher", "edge"], icon="dice")
