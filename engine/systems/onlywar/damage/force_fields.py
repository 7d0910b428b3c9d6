"""Force fields, which can stop an attack before its target evades."""

from rollwright.engine import Modifier, Name, Origin, Referee, Rule, Situation, Stat, abilities_of, illegal
from rollwright.engine.systems.onlywar.abilities import cause
from rollwright.engine.systems.onlywar.attacks.attack_data import Volley
from rollwright.engine.systems.onlywar.character.characteristics import is_character
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target, find_target
from rollwright.engine.systems.onlywar.character.terms import Characteristic, Craftsmanship
from rollwright.engine.systems.onlywar.checks.d100 import roll_test, skill
from rollwright.engine.systems.onlywar.damage.after_hit import blind
from rollwright.engine.systems.onlywar.damage.damage_roll import roll_damage
from rollwright.engine.systems.onlywar.damage.injuries import EffectTest, end, tell
from rollwright.engine.systems.onlywar.movement.reach import near, require_reach
from rollwright.engine.systems.onlywar.turns.actions import FULL, CharacterAction, take_action
from rollwright.engine.systems.onlywar.vehicles.occupants import position_of

FORCE_FIELD = Rule(
    "onlywar.force-field",
    "Force fields",
    "Only the best field counts. Before its wearer evades, a d100 at or under its rating stops the whole attack. That "
    "roll also overloads it on 10 or less, or on 15, 5 or 1 for poor, good or best craftsmanship. Repairing it takes a "
    "Tech-Use test at -30.",
    Origin.DEFAULT,
)

_OVERLOADS = {Craftsmanship.POOR: 15, Craftsmanship.COMMON: 10, Craftsmanship.GOOD: 5, Craftsmanship.BEST: 1}
_FLASH_DAMAGE, _FLASH_METRES = 12, 10
_DIRECTIONS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


class RepairField(CharacterAction, frozen=True, kw_only=True, tag="repair_field"):
    """Try to repair your own overloaded force field, or the `target`'s. A full action."""

    checks = ("test",)

    target: Name | None = None

    def do(self, table: Referee, actor: Fighter) -> None:
        wearer = find_target(table, self.target or actor.id)
        if not wearer.has("field_overloaded"):
            raise illegal(FORCE_FIELD, f"{wearer.name} has no overloaded force field")
        require_reach(actor, wearer)
        take_action(actor, "repair_field", FULL)
        failed = tell("not_repaired", "still has an overloaded force field")
        test = EffectTest(
            piece=actor.id, on=wearer.id, rule=FORCE_FIELD.id, passed=(end("field_overloaded"),), failed=(failed,)
        )
        roll_test(
            table, test, "test", Characteristic.INTELLIGENCE, [skill(actor, "tech_use"), Modifier(FORCE_FIELD, -30)]
        )


def stopped_by_field(table: Referee, volley: Volley) -> bool:
    """Roll for the target's force field, if it has one that works against this attack."""
    target = table.piece(volley.target)
    if not target.listed_abilities().affecting("field") or target.has("field_overloaded"):
        return False
    situation: Situation = volley.blow.situation(table).reversed()
    field = Stat("field", target, 0, table.piece(volley.blow.attacker), situation)
    if not (rule := cause(field)):
        return False
    name, (roll,) = rule.id.rpartition(".")[2], target.roll("field", 1, 100)
    target.note("field", f"needs {field.value} or less for the {rule.title}", rule)
    if roll <= _overloads_on(target, name):
        target.gain("field_overloaded", FORCE_FIELD)
    if roll > field.value:
        return False
    target.tell("shielded", "is protected by a force field", FORCE_FIELD)
    if name == "conversion-field":
        _flash(table, volley, rule)
    elif name == "displacer-field":
        metres, way = sum(target.roll("effect", 3, 10)), _DIRECTIONS[target.roll("effect", 1, 8)[0] - 1]
        target.tell("displaced", f"is displaced {metres} m {way}, or to the nearest firm ground: move the piece", rule)
    return True


def _overloads_on(wearer: Target, field: str) -> int:
    """A field's craftsmanship is written after its name, as in "Refractor Field (Good)"."""
    choices = abilities_of(wearer).choices(field)
    made = (each for each in Craftsmanship if any(choice.startswith(each) for choice in choices))
    return _OVERLOADS[next(made, Craftsmanship.COMMON)]


def _flash(table: Referee, volley: Volley, rule: Rule) -> None:
    """A conversion field turns a strong hit into light."""
    wearer, roll = table.piece(volley.target), volley.roll or roll_damage(table, volley, table.piece(volley.target))
    if sum(value for value, _ in roll.dice) + roll.accurate + volley.blow.weapon.dice.bonus > _FLASH_DAMAGE:
        wearer.tell("flash", "gives off a blinding flash", rule)
        for other in near(table, position_of(wearer), _FLASH_METRES):
            if other is not wearer and is_character(other):
                blind(other)
