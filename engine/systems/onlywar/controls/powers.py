"""The offers to use and end psychic powers."""

from collections.abc import Iterator
from typing import Any

from rollwright.engine import Intent, Offer, Refusal, spoken, typed_position
from rollwright.engine.systems.onlywar.character.characteristics import is_character, psy_rating
from rollwright.engine.systems.onlywar.character.sheets import Fighter
from rollwright.engine.systems.onlywar.controls.common import COSTS, FREE_ACTION, targets_for
from rollwright.engine.systems.onlywar.psychic.manifest import Level
from rollwright.engine.systems.onlywar.psychic.powers import HALVES, Power, PowerKind, find_power
from rollwright.engine.systems.onlywar.psychic.sustaining import sustained_by

GROUP = "Powers"


def offers(piece: Fighter, intent: Intent) -> Iterator[Offer]:
    for typed in piece.sheet.powers if psy_rating(piece) else ():
        try:
            name, power = find_power(piece.table, typed)
        except Refusal:
            continue
        yield from (_manifest(piece, name, power, level, intent) for level in Level)
    for name in sustained_by(piece):
        command = {"type": "end_power", "power": name}
        yield Offer(f"End {spoken(name).title()}", command, GROUP, FREE_ACTION, usual=True, icon="magic")


def _manifest(piece: Fighter, name: str, power: Power, level: Level, intent: Intent) -> Offer:
    target, is_aimed, aim = intent.target, power.is_attack or power.opposed, dict[str, Any]()
    if intent.point and power.kind is PowerKind.BLAST:
        aim = {"point": typed_position(piece.table, intent.point)}
    elif target and (is_aimed or (power.range and not power.allies and is_character(target))):
        aim = {"target": target.id}
    needs = ["target"] if is_aimed and not aim else []
    fields = {
        "distance": is_aimed and not piece.at,
        "push": level is Level.PUSH,
        "others": power.allies or power.kind in (PowerKind.BARRAGE, PowerKind.STORM),
    }
    return Offer(
        f"{spoken(name).title()}: {level}",
        {"type": "manifest", "power": name, "level": str(level)} | aim,
        GROUP,
        COSTS[HALVES[power.action]],
        needs=needs,
        fields=[field for field, fits in fields.items() if fits],
        choices={"target": targets_for(piece)} if needs else {},
        usual=level is Level.UNFETTERED,
        item=name,
        mode=level.capitalize(),
        icon="magic",
        warning="Pushing always causes psychic phenomena." if level is Level.PUSH else "",
    )
