"""What happens at the start and end of a turn: fire, blood loss, grave wounds, and recovery from shock and pinning."""

from rollwright.engine import Modifier, Moment, Name, Origin, Referee, Rule, forget_retake, illegal
from rollwright.engine.systems.onlywar.character.characteristics import knows
from rollwright.engine.systems.onlywar.character.conditions import incapacitated_by
from rollwright.engine.systems.onlywar.character.sheets import Fighter, find_target
from rollwright.engine.systems.onlywar.character.terms import Characteristic, DamageType, Talent
from rollwright.engine.systems.onlywar.checks.d100 import roll_test
from rollwright.engine.systems.onlywar.checks.fear import snap_out
from rollwright.engine.systems.onlywar.close_combat.holds import end_if_broken, let_go
from rollwright.engine.systems.onlywar.comrades.cohesion import end_orders, follows_leader
from rollwright.engine.systems.onlywar.damage.healing import BLOOD_LOSS
from rollwright.engine.systems.onlywar.damage.injuries import (
    EffectTest,
    apply_effects,
    end,
    fatigue,
    gain,
    tell,
    unless,
)
from rollwright.engine.systems.onlywar.damage.recovery import regenerate
from rollwright.engine.systems.onlywar.damage.wounds import suffer
from rollwright.engine.systems.onlywar.movement.pinning import rally
from rollwright.engine.systems.onlywar.movement.reach import require_reach
from rollwright.engine.systems.onlywar.psychic.sustaining import end_powers
from rollwright.engine.systems.onlywar.turns.actions import (
    ACTIONS,
    EXTINGUISH,
    FIRE,
    FULL,
    HALF,
    CharacterAction,
    actions_spent,
    drop_idle_work,
    take_action,
)
from rollwright.engine.systems.onlywar.weapons.qualities import Quality

EXERTION = Rule(
    "onlywar.exertion",
    "Grave wounds",
    "A ruptured or gutted character rolls d100 after each turn in which it acts. On 20 or less, a ruptured one dies "
    "and a gutted one takes 2d10 damage.",
    Origin.DEFAULT,
)


class Extinguish(CharacterAction, frozen=True, kw_only=True, tag="extinguish"):
    """Try to put out a fire on yourself, or on the `target`, which may be a vehicle. A full action."""

    checks = ("extinguish",)

    target: Name | None = None

    def do(self, table: Referee, actor: Fighter) -> None:
        burning = find_target(table, self.target or actor.id)
        if not burning.has("on_fire"):
            raise illegal(FIRE, f"{burning.name} is not on fire")
        require_reach(actor, burning)
        take_action(actor, EXTINGUISH, FULL)
        failed = tell("burning", "is still on fire")
        test = EffectTest(piece=actor.id, on=burning.id, rule=FIRE.id, passed=(end("on_fire"),), failed=(failed,))
        roll_test(table, test, "extinguish", Characteristic.AGILITY, [Modifier(FIRE, -20)])


class Wait(CharacterAction, frozen=True, kw_only=True, tag="wait"):
    """Outside combat, let one turn pass, so that fire, bleeding and shock take effect."""

    checks = ("endure", "fear")
    needs_capable_actor = False

    def do(self, table: Referee, actor: Fighter) -> None:
        if table.in_combat:
            raise illegal(ACTIONS, "In combat, end the turn instead")
        actor.tell("waited", "waits", ACTIONS)
        start_of_turn(actor)


def start_of_turn(piece: Fighter) -> None:
    end_if_broken(piece)
    if incapacitated_by(piece):
        end_powers(piece)
    if piece.has("dead"):
        return
    if not incapacitated_by(piece):
        forget_retake(piece)
    if piece.has("blood_loss") and _bleeds_out(piece):
        piece.gain("dead", BLOOD_LOSS)
        return
    regenerate(piece)
    if piece.has("on_fire"):
        _hurt(piece, FIRE, 1, DamageType.ENERGY, raw=False)
        panic = unless(Characteristic.WILLPOWER, gain("panicking", until=Moment.TURN_END))
        apply_effects(piece, [fatigue(1), *([] if incapacitated_by(piece) else [panic])], FIRE)
    if not (piece.has("dead") or piece.has("unconscious")):
        snap_out(piece)


def end_of_turn(piece: Fighter) -> None:
    drop_idle_work(piece)
    end_orders(piece)
    for condition in ("ruptured", "gutted"):
        if (
            piece.has(condition)
            and actions_spent(piece)
            and not piece.has("dead")
            and piece.roll("effect", 1, 100)[0] <= 20
        ):
            if condition == "ruptured":
                piece.gain("dead", EXERTION)
            else:
                _hurt(piece, EXERTION, 2, DamageType.RENDING, raw=True)
    if piece.has("crippled") and sum(actions_spent(piece).values()) > HALF and not piece.has("dead"):
        suffer(piece, Quality.CRIPPLING.rule, piece.level("crippled"), DamageType.RENDING)
    if piece.has("grappling") and not actions_spent(piece):
        let_go(piece)
    if piece.has("pinned") and not (piece.has("fleeing") or incapacitated_by(piece) or follows_leader(piece)):
        rally(piece)


def _bleeds_out(piece: Fighter) -> bool:
    if die_hard := knows(piece, Talent.DIE_HARD):
        piece.note("rerolls", "rolls twice against blood loss", Talent.DIE_HARD.rule)
    return max(piece.roll("effect", 1 + die_hard, 100)) <= 10


def _hurt(piece: Fighter, rule: Rule, dice: int, damage_type: DamageType, raw: bool) -> None:
    suffer(piece, rule, sum(piece.roll("effect", dice, 10)), damage_type, raw=raw)
