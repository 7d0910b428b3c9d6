"""The core of the referee. What this module exports is the interface for games."""

from rollwright.engine.action import Action
from rollwright.engine.checks import Cap, Check, Damage, Modifier
from rollwright.engine.fields import Length, Name, Number, Text
from rollwright.engine.notation import DiceSum, parse_sum
from rollwright.engine.piece import Piece
from rollwright.engine.prompts import DECLINE, ask
from rollwright.engine.referee import Referee
from rollwright.engine.refusal import Refusal, illegal, invalid, unknown
from rollwright.engine.rules import Origin, Rule, rules_of
from rollwright.engine.system import Command, Resume, Sheet, System, Turn, Turns
from rollwright.events.audience import GM, narrowest
from rollwright.events.catalogue import Moment

__all__ = [
    "DECLINE",
    "GM",
    "Action",
    "Cap",
    "Check",
    "Command",
    "Damage",
    "DiceSum",
    "Length",
    "Modifier",
    "Moment",
    "Name",
    "Number",
    "Origin",
    "Piece",
    "Referee",
    "Refusal",
    "Resume",
    "Rule",
    "Sheet",
    "System",
    "Text",
    "Turn",
    "Turns",
    "ask",
    "illegal",
    "invalid",
    "narrowest",
    "parse_sum",
    "rules_of",
    "unknown",
]
