"""The names that `rollwright.engine` gives to game plugins."""

from rollwright.engine.abilities.book import Abilities
from rollwright.engine.abilities.bundled import read_abilities
from rollwright.engine.abilities.names import name_id, name_key, read_name, same_word
from rollwright.engine.base.core_rules import BY_HAND, MODIFIERS_COUNT, REFILL
from rollwright.engine.base.display_names import ConditionName, DisplayNames, TrackName, counted
from rollwright.engine.base.fields import AbilityNames, Length, Name, Names, Notes, Number, Position, Text, Word
from rollwright.engine.base.normalize import join_brackets, refuse_near_misses, slug, spoken
from rollwright.engine.base.parsing import parse_typed
from rollwright.engine.base.refusal import Refusal, illegal, invalid, unknown, within
from rollwright.engine.base.rules import Change, Origin, Rule, rules_of
from rollwright.engine.decide.action import Action
from rollwright.engine.decide.as_gm import as_the_gm
from rollwright.engine.decide.controls import (
    BETWEEN_SESSIONS,
    Area,
    Controls,
    Intent,
    Offer,
    PieceStatus,
    by_name,
    in_words,
    show_area,
)
from rollwright.engine.decide.hooks import GmHooks, Harm, Resume, Turn, Turns
from rollwright.engine.decide.one_offs import OneOffs
from rollwright.engine.decide.piece import PARTY, Piece
from rollwright.engine.decide.referee import Command, Referee
from rollwright.engine.decide.sheet_forms import Section, SheetForms
from rollwright.engine.decide.system import System
from rollwright.engine.importing.characters import ImportedCharacter, Importer
from rollwright.engine.importing.foundry import FoundryActor, FoundryItem
from rollwright.engine.importing.nodes import FileNode
from rollwright.engine.mechanics.checks import Cap, Check, Damage, Terms
from rollwright.engine.mechanics.combat import end_combat, place_among, restart_round
from rollwright.engine.mechanics.effects import Stat, one_offs
from rollwright.engine.mechanics.modifiers import Modifier
from rollwright.engine.mechanics.positions import Distance, position, squared_distance, typed_position
from rollwright.engine.mechanics.prompts import DECLINE, ask
from rollwright.engine.mechanics.retakes import allow_retake, forget_retake, last_roll, retakes_of, rewind
from rollwright.engine.mechanics.reveal import free_hidden_ids, hand_over
from rollwright.engine.mechanics.situations import ItemInUse, Situation, abilities_of
from rollwright.engine.mechanics.table_data import own_data, read_data
from rollwright.engine.notation import Dialect, DiceSum, parse_sum, read_roll
from rollwright.engine.state.odds import Odds, Throw
from rollwright.engine.state.sheets import Shape, Sheet, Unapplied
from rollwright.events.audience import ALL, GM, narrowest
from rollwright.events.catalogue import CheckResolved, Moment, Prose

# Its name in version 0.2, kept so that older plugins still work.
ByHand = GmHooks

__all__ = [
    "ALL",
    "BETWEEN_SESSIONS",
    "BY_HAND",
    "DECLINE",
    "GM",
    "MODIFIERS_COUNT",
    "PARTY",
    "REFILL",
    "Abilities",
    "AbilityNames",
    "Action",
    "Area",
    "ByHand",
    "Cap",
    "Change",
    "Check",
    "CheckResolved",
    "Command",
    "ConditionName",
    "Controls",
    "Damage",
    "Dialect",
    "DiceSum",
    "DisplayNames",
    "Distance",
    "FileNode",
    "FoundryActor",
    "FoundryItem",
    "GmHooks",
    "Harm",
    "ImportedCharacter",
    "Importer",
    "Intent",
    "ItemInUse",
    "Length",
    "Modifier",
    "Moment",
    "Name",
    "Names",
    "Notes",
    "Number",
    "Odds",
    "Offer",
    "OneOffs",
    "Origin",
    "Piece",
    "PieceStatus",
    "Position",
    "Prose",
    "Referee",
    "Refusal",
    "Resume",
    "Rule",
    "Section",
    "Shape",
    "Sheet",
    "SheetForms",
    "Situation",
    "Stat",
    "System",
    "Terms",
    "Text",
    "Throw",
    "TrackName",
    "Turn",
    "Turns",
    "Unapplied",
    "Word",
    "abilities_of",
    "allow_retake",
    "as_the_gm",
    "ask",
    "by_name",
    "counted",
    "end_combat",
    "forget_retake",
    "free_hidden_ids",
    "hand_over",
    "illegal",
    "in_words",
    "invalid",
    "join_brackets",
    "last_roll",
    "name_id",
    "name_key",
    "narrowest",
    "one_offs",
    "own_data",
    "parse_sum",
    "parse_typed",
    "place_among",
    "position",
    "read_abilities",
    "read_data",
    "read_name",
    "read_roll",
    "refuse_near_misses",
    "restart_round",
    "retakes_of",
    "rewind",
    "rules_of",
    "same_word",
    "show_area",
    "slug",
    "spoken",
    "squared_distance",
    "typed_position",
    "unknown",
    "within",
]
