"""What clients offer a player, and how they show each piece. Nothing here changes the table.

- attacks: weapons and their fire modes
- magic: spells and spirits
- sheet_forms: how a sheet is laid out
- others: moving, Edge, tests and healing
"""

from collections.abc import Iterator, Sequence

from rollwright.engine import (
    BETWEEN_SESSIONS,
    PARTY,
    Area,
    Command,
    Controls,
    Intent,
    Offer,
    PieceStatus,
    Referee,
    counted,
    retakes_of,
)
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.controls import attacks, magic, others
from rollwright.engine.systems.sr5.turns.actions import ActionCost, actions_spent
from rollwright.engine.systems.sr5.weapons.environment import describe_scene


class ShadowrunControls(Controls):
    field_roles = {
        **Controls.field_roles, "assistants": "piece", "shooter": "piece", "doctor": "piece", "second_weapon": "item",
    }  # fmt: skip

    def actions(self, piece: CharacterPiece, intent: Intent) -> Iterator[Offer]:
        if intent.to:
            yield from others.towards(piece, intent.to)
            return
        yield from attacks.offers(piece, intent)
        yield from magic.offers(piece, intent)
        yield from others.offers(piece, intent.target)

    def chances(self, pieces: Sequence[CharacterPiece]) -> Iterator[Offer]:
        return (offer for piece in pieces for offer in others.chances(piece))

    def claims(self, piece: CharacterPiece) -> Iterator[Offer]:
        yield Offer("I was in cover", {"type": "take_cover"}, fields=["cover"], icon="cover")
        yield Offer("I had aimed", {"type": "aim"}, icon="aim")
        yield Offer("I was on full defence", {"type": "full_defence"}, icon="defend")
        yield Offer("I was prone", {"type": "drop_prone"}, icon="cover")

    def table_actions(self, table: Referee) -> Iterator[Offer]:
        fields = ["visibility", "light", "glare", "wind"]
        yield Offer("Set the weather and light", {"type": "set_environment"}, "Scene", fields=fields)
        yield Offer("Let minutes pass", {"type": "pass_time"}, "Scene", needs=["minutes"], icon="wait")
        command, fields = {"type": "recover", "actor": PARTY}, ["hours", "doctor", "place"]
        yield Offer(
            "Let days pass for the party", command, BETWEEN_SESSIONS, needs=["days"], fields=fields, icon="rest"
        )

    def status(self, piece: CharacterPiece) -> PieceStatus:
        spent, kinds = actions_spent(piece), ((name, name.partition(":")[0]) for name in sorted(piece.tracks))
        simple = ActionCost.COMPLEX.value - spent.simple
        left = [counted(simple, "Simple Action")] * (simple > 0) + ["a Free Action"] * (not spent.free)
        return PieceStatus(
            left=(" and ".join(left) or "no actions") if piece.is_acting else "",
            has_acted=piece.is_acting and bool(spent.simple),
            paces=others.paces(piece),
            tracks=[
                name
                for name, kind in kinds
                if kind in ("ammo", "edge") or (kind not in ("physical", "stun") and piece.track(name) > 0)
            ],
            may_spend="Edge" if piece.track("edge") > 0 and retakes_of(piece) else "",
        )

    def table_status(self, table: Referee) -> Sequence[str]:
        return describe_scene(table)

    def area(self, table: Referee, command: Command) -> Area | None:
        return attacks.area(table, command)
