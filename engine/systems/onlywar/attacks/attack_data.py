"""An attack as data. It has its own copy of the weapon, so an edit while a prompt is open cannot change it."""

from msgspec import Struct

from rollwright.engine import Name, Referee
from rollwright.engine.systems.onlywar.character.terms import Facing
from rollwright.engine.systems.onlywar.weapons.modes import PROFILES, Mode
from rollwright.engine.systems.onlywar.weapons.profile import Weapon
from rollwright.engine.systems.onlywar.weapons.wielded import Arm


class Blow(Struct, frozen=True, omit_defaults=True):
    """`shots` is the most hits that it can score, and `band` its range band, if that is known."""

    attacker: Name
    holder: Name
    name: Name
    weapon: Weapon
    mode: Mode
    shots: int = 1
    band: str = ""
    aimed: bool = False
    location: str | None = None
    facing: Facing = Facing.FRONT
    evadable: bool = True
    suppressing: bool = False
    sneak: bool = False

    @property
    def degrees_per_hit(self) -> int:
        return 2 if self.suppressing else PROFILES[self.mode].degrees_per_hit

    def arm(self, table: Referee) -> Arm:
        return Arm(table.piece(self.attacker), table.piece(self.holder), self.name, self.weapon)


class DamageRoll(Struct, frozen=True, omit_defaults=True):
    """`dice` has each die's value and its face on a d10, or 0 for another die. `dropped` is Tearing's."""

    dice: tuple[tuple[int, int], ...]
    dropped: int = 0
    accurate: int = 0


class Volley(Struct, frozen=True, omit_defaults=True):
    """One attack's hits on one target. With `swap`, its degrees may replace a die. `roll` is a blast's, shared."""

    blow: Blow
    target: Name
    locations: tuple[str, ...]
    degrees: int = 1
    swap: bool = False
    meets_cover: bool = True
    roll: DamageRoll | None = None
