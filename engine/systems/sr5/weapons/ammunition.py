"""Rounds in the gun, and reloading."""

from msgspec.structs import replace

from rollwright.engine import Name, Referee, Rule, illegal
from rollwright.engine.systems.sr5.character.attributes import rating
from rollwright.engine.systems.sr5.character.sheets import Runner
from rollwright.engine.systems.sr5.character.terms import Attribute
from rollwright.engine.systems.sr5.turns.actions import Cost, Deed, spent, take_action
from rollwright.engine.systems.sr5.weapons.profile import Ammunition, Feed, Weapon
from rollwright.engine.systems.sr5.weapons.vision import is_smart

AMMUNITION = Rule(
    "sr5.ammunition",
    "Ammunition",
    "An attack fires its mode's rounds, or as many as are left, and only those count. An empty weapon does not fire.",
)
RELOAD = Rule(
    "sr5.reload",
    "Reload",
    "Changing a clip is two Simple Actions, or a Free and a Simple one with a smartlink. A Complex Action changes a "
    "belt, or loads Agility rounds into a cylinder or magazine, 2 into a break action or 1 into a muzzle.",
)


class Reload(Deed, frozen=True, kw_only=True, tag="reload"):
    """Reload, with another kind of `ammunition` if it is given. In combat, repeat it for a gun loaded by the round."""

    weapon: Name
    ammunition: Ammunition | None = None

    def do(self, table: Referee, actor: Runner) -> None:
        weapon, track = actor.sheet.weapon(self.weapon), f"ammo:{self.weapon}"
        if not weapon.clip or weapon.is_carried:
            raise illegal(RELOAD, f"The {self.weapon} takes no clip")
        loaded = replace(weapon, ammunition=self.ammunition or weapon.ammunition)
        left = max(0, actor.track(track)) if loaded == weapon else 0
        if left >= weapon.clip:
            raise illegal(RELOAD, f"The {self.weapon} is full")
        ejects = weapon.feed is Feed.CLIP and is_smart(actor, weapon) and not spent(actor).free
        for cost in (Cost.FREE, Cost.SIMPLE) if ejects else (Cost.COMPLEX,):
            take_action(actor, cost)
        actor.rewrite(replace(actor.sheet, weapons=actor.sheet.weapons | {self.weapon: loaded}))
        actor.set_track(track, min(weapon.clip, left + _at_once(actor, weapon)), RELOAD)
        actor.tell("reloaded", "reloads", RELOAD)


def fire_rounds(piece: Runner, name: str, weapon: Weapon, rounds: int) -> int:
    """Take the rounds from the clip, and say how many there were."""
    if not weapon.clip:
        return rounds
    if (left := piece.track(f"ammo:{name}")) <= 0:
        raise illegal(AMMUNITION, f"There is no {name} left" if weapon.is_carried else f"The {name} is empty")
    piece.change_track(f"ammo:{name}", -min(rounds, left), AMMUNITION)
    return min(rounds, left)


def _at_once(piece: Runner, weapon: Weapon) -> int:
    by_hand = max(1, rating(piece, Attribute.AGILITY))
    rounds = {Feed.CYLINDER: by_hand, Feed.MAGAZINE: by_hand, Feed.BREAK_ACTION: 2, Feed.MUZZLE: 1}
    return rounds.get(weapon.feed, weapon.clip) if piece.table.in_combat else weapon.clip
