"""Using up ammunition, and reloading."""

from msgspec.structs import replace

from rollwright.engine import Name, Referee, Rule, illegal
from rollwright.engine.systems.sr5.character.attributes import rating
from rollwright.engine.systems.sr5.character.sheets import CharacterPiece
from rollwright.engine.systems.sr5.character.terms import Attribute
from rollwright.engine.systems.sr5.turns.actions import ActionCost, CharacterAction, actions_spent, take_action
from rollwright.engine.systems.sr5.weapons.profile import Ammunition, Feed, Weapon
from rollwright.engine.systems.sr5.weapons.vision import is_smart

AMMUNITION = Rule(
    "sr5.ammunition",
    "Ammunition",
    "An attack uses the number of rounds that its fire mode calls for. If fewer are left, it fires those, and only "
    "those count. An empty weapon cannot fire.",
)
RELOAD = Rule(
    "sr5.reload",
    "Reload",
    "Changing a clip takes two Simple Actions, or a Free Action and a Simple Action with a smartlink. A Complex "
    "Action changes a belt, or loads rounds by hand: as many as Agility into a cylinder or internal magazine, 2 into "
    "a break action, or 1 into a muzzle-loader.",
)


class Reload(CharacterAction, frozen=True, kw_only=True, tag="reload"):
    """Reload a weapon. Choose an `ammunition` to switch to another kind.

    In combat, a gun that is loaded round by round may take several reloads to fill.
    """

    weapon: Name
    ammunition: Ammunition | None = None

    def do(self, table: Referee, actor: CharacterPiece) -> None:
        weapon, track = actor.sheet.weapon(self.weapon), f"ammo:{self.weapon}"
        if not weapon.clip or weapon.is_carried:
            raise illegal(RELOAD, f"The {self.weapon} cannot be reloaded")
        loaded = replace(weapon, ammunition=self.ammunition or weapon.ammunition)
        left = max(0, actor.track(track)) if loaded == weapon else 0
        if left >= weapon.clip:
            raise illegal(RELOAD, f"The {self.weapon} is already fully loaded")
        ejects = weapon.feed is Feed.CLIP and is_smart(actor, weapon) and not actions_spent(actor).free
        for cost in (ActionCost.FREE, ActionCost.SIMPLE) if ejects else (ActionCost.COMPLEX,):
            take_action(actor, cost)
        actor.rewrite(replace(actor.sheet, weapons=actor.sheet.weapons | {self.weapon: loaded}))
        actor.set_track(track, min(weapon.clip, left + _rounds_per_reload(actor, weapon)), RELOAD)
        actor.tell("reloaded", "reloads", RELOAD)


def fire_rounds(piece: CharacterPiece, name: str, weapon: Weapon, rounds: int) -> int:
    """Take up to this many rounds from the weapon, and return how many were fired."""
    if not weapon.clip:
        return rounds
    if (left := piece.track(f"ammo:{name}")) <= 0:
        raise illegal(
            AMMUNITION, f"There is no {name} left" if weapon.is_carried else f"The {name} is empty. Reload it first"
        )
    piece.change_track(f"ammo:{name}", -min(rounds, left), AMMUNITION)
    return min(rounds, left)


def _rounds_per_reload(piece: CharacterPiece, weapon: Weapon) -> int:
    by_hand = max(1, rating(piece, Attribute.AGILITY))
    rounds = {Feed.CYLINDER: by_hand, Feed.MAGAZINE: by_hand, Feed.BREAK_ACTION: 2, Feed.MUZZLE: 1}
    return rounds.get(weapon.feed, weapon.clip) if piece.table.in_combat else weapon.clip
