"""What the GM's damage, heal and rest commands do in Shadowrun."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from rollwright.engine import (
    GM,
    MODIFIERS_COUNT,
    REFILL,
    Damage,
    GmHooks,
    Harm,
    Origin,
    Referee,
    Rule,
    invalid,
    one_offs,
    parse_typed,
)
from rollwright.engine.systems.sr5.abilities import HIT_STATS
from rollwright.engine.systems.sr5.attacks.attack_data import DAMAGE_VALUE, AttackContext, DamageProfile, DamageTerm
from rollwright.engine.systems.sr5.attacks.fuses import set_off_all
from rollwright.engine.systems.sr5.attacks.soak import apply_damage, soak
from rollwright.engine.systems.sr5.attacks.zones import end_zone
from rollwright.engine.systems.sr5.character.attributes import base_rating
from rollwright.engine.systems.sr5.character.monitors import heal, is_down, update_conditions
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.character.terms import Attribute, DamageType
from rollwright.engine.systems.sr5.magic.active_spells import SUSTAINING, spells_on
from rollwright.engine.systems.sr5.magic.sustaining import drop_all_spells, end_spell
from rollwright.engine.systems.sr5.turns.actions import (
    ActionCost,
    lose_aim,
    refuse_if_down,
    reset_defence_penalty,
    take_action,
)
from rollwright.engine.systems.sr5.weapons.profile import THROWN
from rollwright.engine.systems.sr5.weapons.ranges import require_reach
from rollwright.engine.systems.sr5.weapons.recoil import reset_recoil

HEALING = Rule(
    "sr5.healing", "Healing", "Healing clears overflow first, then Physical boxes, then Stun boxes.", Origin.DEFAULT
)
REST = Rule(
    "sr5.rest",
    "Rest",
    "A rest refills ammunition and Edge, clears the Stun monitor, and ends combat conditions such as being prone or "
    "in cover.",
    Origin.DEFAULT,
)

_ENDED_BY_REST = ("prone", "running", "sprinting", "in_cover", "blitzing", "unaware", "surprised", "suppressed")


class GmEdits(GmHooks):
    """The hooks that the engine calls when the GM changes a piece, or when an item changes hands."""

    checks = ("soak",)
    experience = "Karma"
    refills = "Edge"

    def damage_checks(self, table: Referee, soak: bool) -> Sequence[str]:
        return (*self.checks, *HIT_STATS) if soak or not table.has_fix(MODIFIERS_COUNT) else ("damage",)

    def damage(self, piece: CharacterPiece, harm: Harm) -> None:
        """`harm.penetration` is the AP without its minus sign."""
        if harm.location:
            raise invalid("this game has no hit locations", "location")
        damage_type = parse_typed(harm.damage_type or DamageType.PHYSICAL.value, DamageType, "damage_type")
        step = DamageTerm(DAMAGE_VALUE.id, harm.roll(), "by the GM")
        profile = DamageProfile((step,), -harm.penetration, damage_type is DamageType.STUN)
        profile = profile.plus(one_offs("damage", piece)).piercing(one_offs("penetration", piece))
        if harm.soak:
            soak(piece, piece, profile, AttackContext())
            return
        damage = Damage(piece, piece)
        for each in profile.steps:
            damage.add(piece.table.rule(each.rule), each.value, each.label)
        apply_damage(piece, damage.total, damage_type, profile)

    def heal(self, piece: CharacterPiece, amount: int) -> None:
        if not piece.has("dead"):
            heal(piece, amount, HEALING)

    def rest(self, piece: CharacterPiece) -> None:
        if piece.has("dead"):
            return
        piece.tell("rested", "rests", REST)
        for track, value in sorted(
            (piece.sheet.full_clips() | {"stun": 0, "edge": base_rating(piece, Attribute.EDGE)}).items()
        ):
            piece.set_track(track, value, REST)
        for each in (end_zone, drop_all_spells, lose_aim, reset_recoil, reset_defence_penalty):
            each(piece)
        for name, condition in sorted(piece.conditions.items()):
            if name in _ENDED_BY_REST or name.startswith("pushing:") or condition.until:
                piece.lose(name, REST)
        update_conditions(piece, can_start_dying=False)

    def track_range(self, piece: CharacterPiece, track: str) -> tuple[int | None, int | None]:
        return 0, base_rating(piece, Attribute.EDGE) if track == "edge" else piece.sheet.full_clips().get(track)

    def refill(self, piece: CharacterPiece) -> None:
        if not piece.has("dead"):
            piece.set_track("edge", base_rating(piece, Attribute.EDGE), REFILL)

    def experience_left(self, piece: CharacterPiece) -> int | None:
        return None if "spirit" in piece.sheet.tags else piece.sheet.karma

    def change_experience(self, piece: CharacterPiece, gained: int, spent: int) -> None:
        piece.rewrite(replace(piece.sheet, karma=piece.sheet.karma + gained - spent))

    def changed(self, piece: CharacterPiece, track: str | None) -> None:
        if track in (None, "physical", "stun", "overflow"):
            update_conditions(piece, can_start_dying=track in ("physical", "overflow"))

    def marked(self, piece: CharacterPiece, condition: str) -> None:
        if is_down(piece):
            end_zone(piece)
            drop_all_spells(piece)

    def removing(self, piece: CharacterPiece) -> None:
        end_zone(piece)
        set_off_all([piece])
        drop_all_spells(piece)
        for active in spells_on(piece):
            end_spell(piece, active.name, SUSTAINING)

    def stacks(self, item: dict[str, Any]) -> bool:
        return bool(item["category"] in THROWN and item["clip"])

    def giving(self, piece: CharacterPiece) -> None:
        """Handing over an item costs a player a Simple Action. The GM can move items freely, even from the dead."""
        if piece.table.seat != GM:
            refuse_if_down(piece)
            take_action(piece, ActionCost.SIMPLE)

    def receiving(self, piece: CharacterPiece, giver: CharacterPiece) -> None:
        require_reach(giver, piece)
