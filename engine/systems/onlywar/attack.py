"""An attack on one target."""

from rollwright.engine import Length, Modifier, Name, Referee, illegal
from rollwright.engine.systems.onlywar.actions import HALF, Deed
from rollwright.engine.systems.onlywar.damage import Volley
from rollwright.engine.systems.onlywar.evasion import offer_evasion
from rollwright.engine.systems.onlywar.locations import first_location, locations
from rollwright.engine.systems.onlywar.modes import PROFILES, Mode, hits_for
from rollwright.engine.systems.onlywar.pinning import come_under_fire
from rollwright.engine.systems.onlywar.sheets import Character, Fighter
from rollwright.engine.systems.onlywar.shot import Shot
from rollwright.engine.systems.onlywar.wounds import DEATH


class Attack(Deed, frozen=True, kw_only=True, tag="attack"):
    """Shoot at a target. Without `distance`, in metres, it is measured if both pieces have positions."""

    checks = ("attack", "evade")

    target: Name
    weapon: Name
    mode: Mode = Mode.STANDARD
    distance: Length | None = None

    def do(self, table: Referee, actor: Fighter) -> None:
        target = table.find(self.target, Character)
        if target.has("dead"):
            raise illegal(DEATH, f"{target.name} is already dead")
        rule, to_hit, degrees_per_hit = PROFILES[self.mode]
        shot = Shot.fire(actor, self.weapon, self.mode, [target], self.distance, HALF)
        result = shot.roll(Modifier(rule, to_hit), target)
        come_under_fire(target)
        if not (hits := hits_for(result.degrees, degrees_per_hit, shot.shots)):
            actor.tell("missed", "misses", rule, target)
            return
        actor.tell("hit", "hits" if hits == 1 else f"scores {hits} hits on", rule, target)
        where = locations(first_location(result.roll), hits)
        offer_evasion(table, Volley(actor.id, target.id, shot.weapon, where, degrees_per_hit, result.degrees))
