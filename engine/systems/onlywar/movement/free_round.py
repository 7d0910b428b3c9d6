"""The free round that enemies get against a character who flees."""

from collections.abc import Collection

from rollwright.engine import Change, Moment, Origin, Rule
from rollwright.engine.systems.onlywar.character.characteristics import is_character, same_side
from rollwright.engine.systems.onlywar.character.sheets import Fighter, Target

FLEEING_AS_WRITTEN = Change(
    2,
    "One who flees must run at full speed away from whoever pinned it, and takes no free action. Its enemies' free "
    "round allows any actions, not just an attack, and its own side gets none.",
    was="A pinned character may spend its whole turn running away. Each enemy gets a free round against it, at -20 BS "
    "or +20 WS, and it stays pinned until it regroups at a safe place.",
)
FLEE = Rule(
    "onlywar.flee",
    "Fleeing from fire",
    "A pinned character may run at full speed away from whoever pinned it, doing nothing else that turn. Each enemy "
    "gets a free round of any actions, with attacks on it at -20 BS or +20 WS. It stays pinned until it regroups at a "
    "safe place.",
    Origin.HOUSE,
    changes=(FLEEING_AS_WRITTEN,),
)

PINNED_BY = "pinned_by"
# Version 1 of the rules kept only whether a piece had aimed or attacked.
AIMED, TAKEN = "aimed", "taken"
_OLD_ROUNDS: dict[str | None, dict[str, int]] = {AIMED: {"aim": 1}, TAKEN: {"attack": 2}}


def pinned_by(piece: Fighter) -> Target | None:
    """The piece whose fire last pinned this one. None if the GM set the condition."""
    shooter = piece.facts.get(PINNED_BY, str)
    return piece.table.piece(shooter) if shooter else None


def grant_free_round(fugitive: Fighter) -> None:
    """Give every enemy a new free round, by forgetting what they spent in the last one."""
    for piece in fugitive.table.pieces():
        piece.facts.clear(f"free_round:{fugitive.id}")
        piece.facts.clear(f"free_actions:{fugitive.id}")


def fugitives_from(enemy: Fighter, foes: Collection[str]) -> list[Fighter]:
    """The fleeing characters against whom `enemy` has a free round. If `foes` is not empty, only those count."""
    exposed = (each for each in enemy.table.pieces() if each.has("exposed") and each is not enemy)
    chosen = (each for each in exposed if (each.id in foes if foes else not each.hidden))
    return [each for each in chosen if is_character(each) and _is_enemy(enemy, each)]


def spent_against(enemy: Fighter, fugitive: Fighter) -> dict[str, int]:
    """The half actions that `enemy` has spent in this free round, by the name of the action."""
    old = _OLD_ROUNDS.get(enemy.facts.get(f"free_round:{fugitive.id}", str), {})
    return enemy.facts.get(f"free_actions:{fugitive.id}", dict[str, int]) or old


def note_spent_against(enemy: Fighter, fugitive: Fighter, spent: dict[str, int]) -> None:
    enemy.facts.set(f"free_actions:{fugitive.id}", spent, Moment.COMBAT_END, about=fugitive.id)


def _is_enemy(piece: Fighter, fugitive: Fighter) -> bool:
    return pinned_by(fugitive) is piece or not same_side(piece, fugitive)
