"""The offers to cast and drop spells, and to deal with spirits."""

from collections.abc import Iterator
from typing import Any

from rollwright.engine import Intent, Offer, Refusal, by_name, in_words, read_data, typed_position
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.controls.attacks import COMPLEX, FREE, SIMPLE, others_of
from rollwright.engine.systems.sr5.magic.active_spells import sustained_by
from rollwright.engine.systems.sr5.magic.grimoire import SpiritKind, find_spell, spell_title

GROUP = "Magic"


def offers(piece: CharacterPiece, intent: Intent) -> Iterator[Offer]:
    table, target, force = piece.table, intent.target, {"force": piece.sheet.magic}
    unseen = by_name(each for each in table.pieces() if each.has("invisible") and each is not piece)
    yield Offer(
        "Try to see someone invisible", {"type": "see_through"}, GROUP, needs=["target"], choices={"target": unseen}
    )
    if not piece.sheet.magic:
        return
    yield from (offer for typed in piece.sheet.spells for offer in _cast(piece, typed, intent))
    for spell, subject in sustained_by(piece):
        command = {"type": "drop_spell", "spell": spell, "target": subject}
        yield Offer(f"Drop {spell_title(spell)}", command, GROUP, FREE, usual=True, icon="magic")
    yield Offer("Counterspell", {"type": "counterspell"}, GROUP, FREE, fields=["targets", "per_spell"], icon="defend")
    aim: dict[str, Any] = {"target": target.id} if target else {}
    yield Offer(
        "Dispel",
        {"type": "dispel"} | aim,
        GROUP,
        COMPLEX,
        needs=["spell", *([] if aim else ["target"])],
        fields=["edge"],
        icon="magic",
    )
    spirits = {"spirit": in_words(read_data(table, "spirits", dict[str, SpiritKind]))}
    yield Offer(
        "Summon a spirit",
        {"type": "summon"} | force,
        GROUP,
        COMPLEX,
        needs=["spirit"],
        fields=["force", "edge"],
        choices=spirits,
        icon="magic",
    )
    yield Offer("Command the spirit", {"type": "command_spirit"}, GROUP, SIMPLE, fields=["service"], icon="order")
    yield Offer("Dismiss the spirit", {"type": "dismiss_spirit"}, GROUP, icon="magic")


def _cast(piece: CharacterPiece, typed: str, intent: Intent) -> Iterator[Offer]:
    try:
        name, spell = find_spell(piece.table, typed)
    except Refusal:
        return
    aim: dict[str, Any] = {"target": intent.target.id} if intent.target else {}
    if intent.point and spell.area:
        aim = {"point": typed_position(piece.table, intent.point)}
    needs = ["target"] if spell.is_attack and not aim else []
    fields = ["force", "edge", *(["distance"] if spell.is_attack and not piece.at else []), "reagents", "situation"]
    for mode, cost, how in (("Cast", COMPLEX, {}), ("Cast recklessly", SIMPLE, {"reckless": True})):
        yield Offer(
            f"{spell_title(name)}: {mode.lower()}",
            {"type": "cast", "spell": name, "force": piece.sheet.magic} | aim | how,
            GROUP,
            cost,
            needs=needs,
            fields=fields,
            choices={"target": others_of(piece)} if needs else {},
            usual=not how,
            item=name,
            mode=mode,
            icon="magic",
            warning="Casting recklessly adds 3 to the Drain." if how else "",
        )
