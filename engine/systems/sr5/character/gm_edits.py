"""Damage, healing and rest as the GM deals them out."""

from typing import Any

from rollwright.engine import GM, Damage, GmHooks, Harm, Origin, Rule, invalid, parse_typed
from rollwright.engine.systems.sr5.attacks.attack_data import DAMAGE_VALUE, Force, Setting, Step
from rollwright.engine.systems.sr5.attacks.soak import hurt, soak
from rollwright.engine.systems.sr5.attacks.zones import lift_zone
from rollwright.engine.systems.sr5.character.attributes import natural
from rollwright.engine.systems.sr5.character.monitors import heal, is_down, show_state
from rollwright.engine.systems.sr5.character.sheets import Runner
from rollwright.engine.systems.sr5.character.terms import Attribute, DamageType
from rollwright.engine.systems.sr5.turns.actions import Cost, catch_breath, lose_aim, refuse_if_down, take_action
from rollwright.engine.systems.sr5.weapons.profile import THROWN
from rollwright.engine.systems.sr5.weapons.ranges import require_reach
from rollwright.engine.systems.sr5.weapons.recoil import steady

HEALING = Rule(
    "sr5.healing", "Healing", "Healing clears overflow first, then Physical boxes, then Stun boxes.", Origin.DEFAULT
)
REST = Rule(
    "sr5.rest",
    "Rest",
    "A rest refills ammunition and Edge, clears the Stun monitor, and ends what only lasts a fight.",
    Origin.DEFAULT,
)

_PASSING = ("prone", "running", "sprinting", "in_cover", "blitzing", "unaware", "surprised", "suppressed")


class GmEdits(GmHooks):
    checks = ("soak",)

    def damage(self, piece: Runner, harm: Harm) -> None:
        """`penetration` is the AP without its minus sign."""
        if harm.location:
            raise invalid("this game has no hit locations", "location")
        damage_type = parse_typed(harm.damage_type or DamageType.PHYSICAL.value, DamageType, "damage_type")
        step = Step(DAMAGE_VALUE.id, harm.roll(), "by the GM")
        force = Force((step,), -harm.penetration, damage_type is DamageType.STUN)
        if harm.soak:
            soak(piece, piece, force, Setting())
        else:
            Damage(piece, piece).add(DAMAGE_VALUE, step.value, step.label)
            hurt(piece, step.value, damage_type, force)

    def heal(self, piece: Runner, amount: int) -> None:
        if not piece.has("dead"):
            heal(piece, amount, HEALING)

    def rest(self, piece: Runner) -> None:
        if piece.has("dead"):
            return
        piece.tell("rested", "rests", REST)
        for track, value in sorted((piece.sheet.clips() | {"stun": 0, "edge": natural(piece, Attribute.EDGE)}).items()):
            piece.set_track(track, value, REST)
        for each in (lift_zone, lose_aim, steady, catch_breath):
            each(piece)
        for name, condition in sorted(piece.conditions.items()):
            if name in _PASSING or name.startswith("pushing:") or condition.until:
                piece.lose(name, REST)
        show_state(piece, bleeds=False)

    def changed(self, piece: Runner, track: str | None) -> None:
        if track in (None, "physical", "stun", "overflow"):
            show_state(piece, bleeds=track in ("physical", "overflow"))

    def marked(self, piece: Runner, condition: str) -> None:
        if is_down(piece):
            lift_zone(piece)

    def removing(self, piece: Runner) -> None:
        lift_zone(piece)

    def stacks(self, item: dict[str, Any]) -> bool:
        return bool(item["category"] in THROWN and item["clip"])

    def giving(self, piece: Runner) -> None:
        """The GM may also take from the fallen."""
        if piece.table.seat != GM:
            refuse_if_down(piece)
            take_action(piece, Cost.SIMPLE)

    def receiving(self, piece: Runner, giver: Runner) -> None:
        require_reach(giver, piece)
