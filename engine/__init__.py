"""The core of the referee. What this module exports is the interface for games."""

from rollwright.engine.action import Action
from rollwright.engine.authority import as_the_gm
from rollwright.engine.checks import Cap, Check, Damage, Modifier, Terms
from rollwright.engine.combat import end_combat, place_among, restart_round
from rollwright.engine.core_rules import BY_HAND
from rollwright.engine.exposure import free_hidden_ids, hand_over
from rollwright.engine.fields import Length, Name, Names, Number, Position, Text, Word
from rollwright.engine.house_rules import Situation
from rollwright.engine.notation import Dialect, DiceSum, parse_sum, read_roll
from rollwright.engine.odds import Odds, Throw
from rollwright.engine.parsing import parse_typed
from rollwright.engine.piece import Piece
from rollwright.engine.positions import Distance, position, squared_distance
from rollwright.engine.prompts import DECLINE, ask
from rollwright.engine.referee import OneOffs, Referee
from rollwright.engine.refusal import Refusal, illegal, invalid, unknown, within
from rollwright.engine.retakes import allow_retake, forget_retake, retakes_of, rewind
from rollwright.engine.rules import Change, Origin, Rule, rules_of
from rollwright.engine.spelling import refuse_near_misses, slug, spoken
from rollwright.engine.system import ByHand, Command, Harm, Resume, Shape, Sheet, System, Turn, Turns
from rollwright.engine.table_data import own_data, read_data
from rollwright.events.audience import ALL, GM, narrowest
from rollwright.events.catalogue import Moment, Prose

__all__ = [
    "ALL",
    "BY_HAND",
    "DECLINE",
    "GM",
    "Action",
    "ByHand",
    "Cap",
    "Change",
    "Check",
    "Command",
    "Damage",
    "Dialect",
    "DiceSum",
    "Distance",
    "Harm",
    "Length",
    "Modifier",
    "Moment",
    "Name",
    "Names",
    "Number",
    "Odds",
    "OneOffs",
    "Origin",
    "Piece",
    "Position",
    "Prose",
    "Referee",
    "Refusal",
    "Resume",
    "Rule",
    "Shape",
    "Sheet",
    "Situation",
    "System",
    "Terms",
    "Text",
    "Throw",
    "Turn",
    "Turns",
    "Word",
    "allow_retake",
    "as_the_gm",
    "ask",
    "end_combat",
    "forget_retake",
    "free_hidden_ids",
    "hand_over",
    "illegal",
    "invalid",
    "narrowest",
    "own_data",
    "parse_sum",
    "parse_typed",
    "place_among",
    "position",
    "read_data",
    "read_roll",
    "refuse_near_misses",
    "restart_round",
    "retakes_of",
    "rewind",
    "rules_of",
    "slug",
    "spoken",
    "squared_distance",
    "unknown",
    "within",
]
