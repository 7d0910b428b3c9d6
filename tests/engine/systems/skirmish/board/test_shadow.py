from fractions import Fraction
from math import hypot
from random import Random

from rollwright.engine.systems.skirmish.board.geometry import Base, Box
from rollwright.engine.systems.skirmish.board.shadow import hides_width

RAYS = 200


def share_by_rays(box, origin, base):
    """Cast rays from the shooter at points across the base."""
    dx, dy = base.x - origin.x, base.y - origin.y
    offsets = ((2 * ray + 1 - RAYS) / RAYS * base.radius / hypot(dx, dy) for ray in range(RAYS))
    return sum(box.crosses(origin, Base(base.x - dy * each, base.y + dx * each, 0)) for each in offsets) / RAYS


def test_the_hidden_width_is_what_rays_find():
    rng, tried = Random(1), 0
    while tried < 300:
        origin, base = (Base(rng.randrange(200), rng.randrange(200), 0, 25) for _ in range(2))
        box = Box(Base(rng.randrange(200), rng.randrange(200), 0), rng.randrange(1, 30), rng.randrange(1, 30))
        if not box.is_under(origin) and origin != base and box.crosses(origin, base):
            tried += 1
            share = Fraction(share_by_rays(box, origin, base))
            assert hides_width(box, origin, base, share - Fraction(1, 100)), (box, origin, base)
            assert not hides_width(box, origin, base, share + Fraction(1, 100)), (box, origin, base)
