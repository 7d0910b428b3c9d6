"""What a seat can have a piece do now. The game proposes, and each command is tried out before it is listed."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import fields, replace

from rollwright.engine.base.core_rules import NO_GM, TURN_ORDER
from rollwright.engine.base.fields import Length
from rollwright.engine.base.json_values import to_json_value
from rollwright.engine.base.normalize import spoken
from rollwright.engine.base.parsing import by_tag
from rollwright.engine.base.refusal import Code, Refusal
from rollwright.engine.commands import commands_of
from rollwright.engine.decide.action import Action
from rollwright.engine.decide.controls import BETWEEN_SESSIONS, Intent, Offer, by_name
from rollwright.engine.decide.piece import PARTY, Piece
from rollwright.engine.decide.referee import Command, Referee
from rollwright.engine.decide.ruling_service import NeedsHistory
from rollwright.engine.decide.system import System
from rollwright.engine.mechanics.positions import position, typed_position
from rollwright.engine.state.dice import PreviewDice
from rollwright.engine.state.model import TableState
from rollwright.engine.table import decide
from rollwright.events import catalogue as ev
from rollwright.events.audience import GM, may_see
from rollwright.events.canonical import JsonObject, canonical
from rollwright.replays.controls.known import known_to
from rollwright.replays.explain.phrases import display_name

MAX_OFFERS = 400
GM_GROUP = "GM"


class Choice(Struct, frozen=True):
    """A value that suits a field."""

    value: Any
    label: str


class Why(Struct, frozen=True):
    """Why an action is greyed out."""

    code: Code
    message: str


class ListedAction(Struct, frozen=True, omit_defaults=True):
    """An `Offer` as a client gets it. `overrides` are the rules that the GM would break by sending it."""

    label: str
    command: JsonObject
    needs: list[str]
    group: str
    cost: str = ""
    fields: list[str] = []
    choices: dict[str, list[Choice]] = {}
    usual: bool = False
    item: str = ""
    mode: str = ""
    icon: str = ""
    banner: str = ""
    warning: str = ""
    overrides: list[str] = []
    refused: Why | None = None


def actions(
    system: System,
    state: TableState,
    seat: str,
    piece: str | None,
    target: str | None = None,
    to: Sequence[Length] | None = None,
    point: Sequence[Length] | None = None,
) -> list[ListedAction]:
    """The actions of one piece or, with no piece, those of the table and the banners for all the seat's pieces.

    A piece that the seat does not control has none, except that the crew of a vehicle can drag it.
    """
    table = known_to(system, state, seat)
    if piece is None:
        played = [each for each in table.pieces() if (each.owner or GM) == seat]
        offers: Iterable[Offer] = (
            *_table_offers(table),
            *(() if table.in_combat else _campaign_offers(system, table)),
            *system.controls.table_actions(table),
            *(each for each in system.controls.chances(played) if each.banner),
        )
    else:
        actor = table.visible(piece)
        if seat not in (GM, actor.owner) and not (to and _carries_own(system, actor)):
            return []
        aimed_at = table.visible(target) if target not in (None, piece) and target else None
        intent = Intent(aimed_at, position(table, to, "to"), position(table, point, "point"))
        own = system.controls.actions(actor, intent)
        offers = (
            *(_every_action(system, actor, intent) if own is None else own),
            *(() if intent.to else system.controls.chances([actor])),
            *_gm_offers(system, actor, intent, to),
        )
    kinds = commands_of(system)
    listed = (
        _tried(system, state, seat, piece, offer, kinds[offer.command["type"]]) for offer in list(offers)[:MAX_OFFERS]
    )
    # A chance that has a banner may be among the piece's other actions too.
    unique = {canonical([each.command, each.needs]): each for each in listed if each}
    return list(unique.values())


def claims(system: System, state: TableState, seat: str, pieces: Iterable[str]) -> list[ListedAction]:
    """What the seat may say that it forgot to do with any of these pieces. `group` is the piece's name."""
    table = known_to(system, state, seat)
    own = (table.piece(key) for key in pieces if key in table.state.pieces)
    return [
        replace(_listed(offer, {"actor": piece.id}), group=display_name(piece.id, piece.name))
        for piece in own
        if seat in (GM, piece.owner)
        for offer in system.controls.claims(piece)
    ]


def _listed(offer: Offer, actor: JsonObject) -> ListedAction:
    choices = {name: [Choice(*pair) for pair in each.items()] for name, each in offer.choices.items()}
    return ListedAction(
        offer.label, to_json_value(actor | offer.command), list(offer.needs), offer.group, offer.cost,
        list(offer.fields), choices, offer.usual, offer.item, offer.mode, offer.icon, offer.banner, offer.warning,
    )  # fmt: skip


def _carries_own(system: System, vehicle: Piece[Any]) -> bool:
    own = (each for each in vehicle.table.pieces() if each.owner == vehicle.table.seat)
    return any(system.controls.status(each).inside == vehicle.id for each in own)


def _tried(
    system: System, state: TableState, seat: str, piece: str | None, offer: Offer, kind: type[Command]
) -> ListedAction | None:
    """The offer with the result of trying it, or None if it is not worth showing."""
    if kind.gm_only and seat != GM and not state.options.get(NO_GM.id):
        return None
    listed = _listed(offer, {"actor": piece} if piece and "actor" in kind.__struct_fields__ else {})
    choices = listed.choices
    if any(name in choices and not choices[name] for name in offer.needs):
        return None
    if offer.needs and not all(name in choices for name in offer.needs):
        refusal = _out_of_turn(state, seat, piece, kind)
        return listed if refusal is None else _greyed_out(listed, refusal)
    # With fields still to fill in, it is listed if any of the first few choices would be accepted.
    width = max((len(choices[name]) for name in offer.needs), default=1)
    refusals = []
    for index in range(min(width, 6)):
        filled = {name: choices[name][min(index, len(choices[name]) - 1)].value for name in offer.needs}
        try:
            overrides = _overrides(system, state, seat, listed.command | filled)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            # A chance that the rules do not give is not announced, although the GM could force it.
            return None if overrides and offer.banner else replace(listed, overrides=[] if offer.needs else overrides)
    return _greyed_out(listed, refusals[0])


def _overrides(system: System, state: TableState, seat: str, command: JsonObject) -> list[str]:
    """Try a command on the real table. Whether it is refused is no secret, because sending it would show that too."""
    request = ev.CommandAccepted(seat, "", to_json_value(command), system.rules_version)
    try:
        table = decide(system, state, request, PreviewDice())
    except NeedsHistory:
        return []
    table.dismiss()
    return [
        each.reason for audience, each in table.told if isinstance(each, ev.RuleOverridden) and may_see(seat, audience)
    ]


def _greyed_out(listed: ListedAction, refusal: Refusal) -> ListedAction | None:
    return replace(listed, refused=Why(refusal.code, refusal.message), banner="") if listed.usual else None


def _out_of_turn(state: TableState, seat: str, piece: str | None, kind: type[Command]) -> Refusal | None:
    """The one refusal that can be told before a form is filled in. An action that can interrupt gives its `choices`."""
    waits = piece and state.combat and piece not in state.combat.acting and seat != GM
    if piece and waits and issubclass(kind, Action) and kind.needs_turn:
        return Refusal(Code.ILLEGAL, f"It is not {state.pieces[piece].name}'s turn", TURN_ORDER.id)
    return None


def _campaign_offers(system: System, table: Referee) -> Iterator[Offer]:
    hooks, group = system.by_hand, BETWEEN_SESSIONS
    party = by_name(each for each in table.members(PARTY) if hooks.experience_left(each) is not None)
    if party:
        whom = {"piece": {PARTY: "The whole party", **party}}
        command = {"type": "award", "piece": PARTY}
        yield Offer(
            f"Award {hooks.experience}",
            command,
            group,
            needs=["amount"],
            fields=["reason", "piece"],
            choices=whom,
            icon="add",
        )
    if hooks.refills and party:
        yield Offer(f"Refill the party's {hooks.refills}", {"type": "refill"}, group, icon="luck")
    yield Offer("Rest the party", {"type": "rest"}, group, icon="rest")


def _table_offers(table: Referee) -> Iterator[Offer]:
    if (combat := table.combat) is None:
        yield Offer("Start combat", {"type": "start_combat"}, "Turns", fields=("pieces", "surprised"), icon="attack")
        return
    names = [each.name for each in map(table.piece, combat.acting) if table.seat in (GM, each.owner)]
    whose = f"{' and '.join(names)}'s" if 0 < len(names) < 3 else "the group's" if names else "the"
    yield Offer(f"End {whose} turn", {"type": "end_turn"}, "Turns", usual=bool(names) or table.seat == GM, icon="next")
    yield Offer("End combat", {"type": "end_combat"}, "Turns", icon="flag")


def _gm_offers(system: System, piece: Piece[Any], intent: Intent, to: Sequence[Length] | None) -> Iterator[Offer]:
    if to is not None:
        at = [each.stored() for each in to]
        yield Offer("Just place it", {"type": "edit_piece", "id": piece.id, "at": at}, GM_GROUP, icon="place")
        return
    about = {"piece": piece.id}
    conditions = {each: name.title for each, name in sorted(system.names.conditions.items()) if "{" not in name.title}
    yield Offer("Deal damage", {"type": "damage"} | about, GM_GROUP, needs=["amount"], fields=["soak"], icon="damage")
    yield Offer("Heal", {"type": "heal"} | about, GM_GROUP, needs=["amount"], icon="heal")
    yield Offer("Rest", {"type": "rest"} | about, GM_GROUP, icon="rest")
    command = {"type": "set_condition", "active": True} | about
    choices = {"condition": conditions} if conditions else {}
    yield Offer("Give a condition", command, GM_GROUP, needs=["condition"], fields=["rounds"], choices=choices)


def _every_action(system: System, piece: Piece[Any], intent: Intent) -> Iterator[Offer]:
    """The offers of a game that does not describe its own: each of its actions, filled in as far as possible."""
    roles, items = system.controls.field_roles, sorted(getattr(piece.sheet, system.items, ())) if system.items else []
    for tag, kind in by_tag(system.commands).items():
        if not (issubclass(kind, Action) and isinstance(piece.sheet, kind.actor_kind)):
            continue
        own = [each for each in fields(kind) if each.name not in Action.__struct_fields__]
        known: JsonObject = {"target": intent.target.id} if intent.target else {}
        if intent.to:
            if roles.get("to") != "position" or "to" not in kind.__struct_fields__:
                continue
            known["to"] = typed_position(piece.table, intent.to)
        command = {"type": tag} | {name: value for name, value in known.items() if name in kind.__struct_fields__}
        needs = [each.name for each in own if each.required and each.name not in command]
        optional = [each.name for each in own if not each.required and each.name not in command]
        label, usual = spoken(tag).capitalize(), bool(kind.checks) or bool(intent.to)
        if (field := next((name for name in needs if roles.get(name) == "item"), None)) and items:
            rest = [name for name in needs if name != field]
            for item in items:
                title, used = f"{system.names.item_title(item)}: {spoken(tag)}", command | {field: item}
                yield Offer(title, used, needs=rest, fields=optional, usual=usual, item=item, mode=label)
        else:
            yield Offer(label, command, needs=needs, fields=optional, usual=usual)
