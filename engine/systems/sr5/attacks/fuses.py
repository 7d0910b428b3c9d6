"""Grenades that have landed and are waiting for their timers. Each is stored as a fact on whoever threw it."""

from collections.abc import Iterable
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from rollwright.engine import Referee, Rule
from rollwright.engine.systems.sr5.attacks.attack_data import AttackContext, Blast, DamageProfile
from rollwright.engine.systems.sr5.attacks.blasts import explode
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.turns.initiative_score import SCORE

TIMER = Rule(
    "sr5.trigger.timer",
    "Timer",
    "The grenade goes off in the first pass of the next Combat Turn, at 10 less than the initiative score that it was "
    "thrown on. Outside combat, or when the combat ends, it goes off at once.",
)

_FUSE = "fuse:"


class Fuse(Struct, frozen=True, omit_defaults=True):
    """A grenade that goes off at this initiative `score`. It is `due` once the next Combat Turn has begun."""

    blast: Blast
    damage: DamageProfile
    context: AttackContext
    score: int
    due: bool = False


def light_fuse(thrower: CharacterPiece, blast: Blast, damage: DamageProfile, context: AttackContext) -> None:
    name = next(name for number in count(1) if (name := f"{_FUSE}{number}") not in thrower.facts)
    # Each named target gets a fact of its own, which is hidden or removed along with that piece.
    for target in blast.area.named:
        thrower.facts.set(f"near_{name}:{target}", True, about=target)
    unnamed = replace(blast, area=replace(blast.area, named=()))
    thrower.facts.set(name, Fuse(unnamed, damage, context, thrower.track(SCORE) - 10))
    thrower.table.tell("landed", f"A grenade lands {blast.area.place}, and will go off next Combat Turn", TIMER)


def burn_down_fuses(thrower: CharacterPiece) -> None:
    for _, name, fuse in _fuses([thrower]):
        thrower.facts.set(name, replace(fuse, due=True))


def set_off_next(table: Referee, score: int | None) -> bool:
    """Set off one grenade that is due before a character with this score acts, and return whether there was one.

    `score` is None if nobody is left to act in the pass.
    """
    for thrower, name, fuse in _fuses(table.pieces()):
        if fuse.due and (score is None or fuse.score >= score):
            _set_off(thrower, name, fuse)
            return True
    return False


def set_off_all(throwers: Iterable[CharacterPiece]) -> None:
    for each in _fuses(throwers):
        _set_off(*each)


def _fuses(throwers: Iterable[CharacterPiece]) -> list[tuple[CharacterPiece, str, Fuse]]:
    """The waiting grenades in the order that they go off, each with its thrower and the name of its fact."""
    names = ((each, name) for each in throwers for name in each.facts.names() if name.startswith(_FUSE))
    fuses = [(thrower, name, fuse) for thrower, name in names if (fuse := thrower.facts.get(name, Fuse))]
    return sorted(fuses, key=lambda each: -each[2].score)


def _set_off(thrower: CharacterPiece, name: str, fuse: Fuse) -> None:
    prefix = f"near_{name}:"
    near = [each for each in thrower.facts.names() if each.startswith(prefix)]
    for each in (name, *near):
        thrower.facts.clear(each)
    area = replace(fuse.blast.area, named=tuple(each.removeprefix(prefix) for each in near))
    explode(thrower, replace(fuse.blast, area=area), fuse.damage, fuse.context)
