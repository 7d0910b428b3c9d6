"""`look` at `rollwright join`: the table as one seat sees it, in the game's display names.

The ids that a person types in commands are shown in square brackets.
"""

from collections.abc import Iterator

from rollwright.adapters.cli.output import say
from rollwright.engine.base.normalize import spoken
from rollwright.engine.registry import find_system
from rollwright.engine.state.model import PieceState
from rollwright.events.canonical import JsonObject
from rollwright.replays.explain.phrases import Phrases, capitalised

# These facts are the engine's own bookkeeping for rerolls and turns.
_INTERNAL_FACTS = ("retake", "turn:")


def look(view: JsonObject) -> None:
    pieces = {key: PieceState(key, piece["name"]) for key, piece in view["pieces"].items()}
    phrases = Phrases(find_system(view["system"]), pieces)
    for key, piece in sorted(view["pieces"].items()):
        owner = f", played by {piece['owner']}" if piece["owner"] else ""
        say(f"  {phrases.piece(key)} [{key}]{owner}{', hidden' if piece['hidden'] else ''}", "bold")
        for line in filter(None, _details(phrases, piece)):
            say(f"      {line}")
    if combat := view["combat"]:
        order = (phrases.piece(key) + (" (acting)" if key in combat["acting"] else "") for key in combat["order"])
        say(f"  Round {combat['round']}: {', '.join(order)}", "bold")
    for each in view.get("disputes", ()):
        say(f"  {phrases.seat(each['seat'])} disputes entry {each['seq']}. {each['reason']}", "yellow")
    for line in _facts(phrases, view["facts"]):
        say(f"  {line}")
    for each in view["prompts"].values():
        say(
            f"  {phrases.piece(each['piece'])} must choose [{each['id']}]. {phrases.logged(each['question'])}", "yellow"
        )
        for choice in each["choices"]:
            say(f"      {capitalised(phrases.choice(choice))}: answer prompt: {each['id']}, choice: {choice}", "yellow")


def _details(phrases: Phrases, piece: JsonObject) -> Iterator[str]:
    """One line each for a piece's tracks, conditions, items, unapplied names and facts. Some may be empty."""
    yield ", ".join(f"{phrases.track(key)}: {value}" for key, value in sorted(piece["tracks"].items()))
    yield ", ".join(
        phrases.condition(key) + (f" (level {level})" if (level := condition.get("level") or 1) > 1 else "")
        for key, condition in sorted(piece["conditions"].items())
    )
    if phrases.system and (items := piece.get("sheet", {}).get(phrases.system.items)):
        yield "Has " + ", ".join(f"{phrases.item(key)} [{key}]" for key in items)
    if unapplied := piece.get("unapplied"):
        yield "No rule reads: " + "; ".join(map(spoken, unapplied))
    yield "; ".join(_facts(phrases, piece["facts"]))


def _facts(phrases: Phrases, facts: JsonObject) -> Iterator[str]:
    for name, value in sorted(facts.items()):
        if not name.startswith(_INTERNAL_FACTS):
            words = phrases.command({name.replace(":", " "): value})
            # Square brackets are kept for ids, so lists get round ones.
            yield capitalised(words.replace("[", "(").replace("]", ")"))
