"""An entry as a row of the log: what kind of thing happened, and the rolls to show on its card."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from rollwright.engine.decide.system import System
from rollwright.engine.state.model import TableState
from rollwright.engine.state.visibility import sheet_audience
from rollwright.events import catalogue as ev
from rollwright.events.audience import may_see
from rollwright.replays.explain.breakdown import Breakdown, Thrown

Kind = Literal["setup", "turn", "ruling", "note", "play"]

_MOST_ROLLS = 6
_KINDS: tuple[tuple[Kind, tuple[type[ev.Event], ...]], ...] = (
    ("ruling", (ev.Ruled, ev.Disputed)),
    ("note", (ev.Noted,)),
    ("turn", (ev.TurnStarted, ev.CombatEnded, ev.SessionEnded)),
    ("play", (ev.DiceRolled, ev.CheckResolved, ev.RollTotalled)),
    ("setup", (ev.TableCreated, ev.PieceAdded, ev.SheetSet, ev.OptionSet, ev.RuleAdded, ev.SeatAdded, ev.Defined)),
)


class Roll(Struct, frozen=True):
    """One check on a card. `value` is its target number or its pool, and `result` says how it went."""

    title: str
    value: int
    dice: list[Thrown]
    success: bool | None
    result: str


class Wound(Struct, frozen=True):
    """One hit on a card, with its damage. Unless it `is_final`, armour that the seat cannot see still reduces it."""

    title: str
    total: int
    is_final: bool


class Card(Struct, frozen=True, omit_defaults=True):
    """What a row of the log shows under its headline. `dice` are those of a free roll."""

    kind: Kind
    rolls: list[Roll] = []
    hits: list[Wound] = []
    dice: list[Thrown] = []


def card_for(system: System | None, before: TableState, events: Sequence[ev.Event], seat: str) -> Card:
    types = set(map(type, events))
    kind: Kind = next((kind for kind, signs in _KINDS if not types.isdisjoint(signs)), "play")
    if kind == "ruling":
        return Card(kind)
    if types.isdisjoint((ev.CheckResolved, ev.DamageStepped)):
        rolled = [each for each in events if isinstance(each, ev.DiceRolled)][:_MOST_ROLLS] if kind == "play" else []
        return Card(kind, dice=[Thrown(each.purpose, each.sides, each.faces[:40], "") for each in rolled])
    breakdown = Breakdown(system, before, events)
    rolls = [
        Roll(each.title, each.value, each.dice, each.success, each.result) for each in breakdown.checks[:_MOST_ROLLS]
    ]
    closed = {each.piece for each in breakdown.hits} & before.pieces.keys()
    closed = {each for each in closed if not may_see(seat, sheet_audience(before, before.pieces[each]))}
    shown = (each for each in breakdown.hits[:_MOST_ROLLS] if each.steps)
    return Card(kind, rolls, [Wound(each.title, each.steps[-1].total or 0, each.piece not in closed) for each in shown])
