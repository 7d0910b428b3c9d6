from random import Random

import pytest

from rollwright.engine.base.refusal import Refusal
from rollwright.engine.registry import load_system
from tests.engine.systems.skirmish.conftest import TROOPER, Field

# A mirror turns clockwise into anticlockwise, so it swaps the direction rolls too.
MIRRORED = {2: 10, 3: 3, 4: 12, 5: 9, 6: 8, 7: 7, 8: 6, 9: 5, 10: 2, 11: 11, 12: 4}
BOARDS = {
    "shifted": (lambda x, y: (x + 237, y + 411), False),
    "mirrored in x": (lambda x, y: (1200 - x, y), True),
    "mirrored in y": (lambda x, y: (x, 1200 - y), True),
    "turned": (lambda x, y: (1200 - x, 1200 - y), False),
}


def results(seed, board, mirrored):
    rng, field, seen = Random(seed), Field(load_system("skirmish")), []

    def spot():
        return [each / 10 for each in board(rng.randrange(200, 450), rng.randrange(200, 450))]

    for number in range(4):
        size = {"width": rng.randrange(5, 90) / 10, "depth": rng.randrange(5, 90) / 10, "height": rng.choice([1, 2, 7])}
        field.wall(*spot(), id=f"wall{number}", solid=rng.random() < 0.4, **size)
    for number in range(6):
        field.do(
            "add_piece",
            id=f"u{number}",
            at=spot(),
            sheet=TROOPER | {"side": str(number % 2), "base": rng.choice([2.5, 4])},
        )
    for _ in range(40):
        actor, target = (f"u{number}" for number in rng.sample(range(6), 2))
        kind, fields = rng.choice([
            ("shoot", {"weapon": "pistol", "target": target}), ("shoot", {"weapon": "grenades", "point": spot()}),
            ("run", {"to": spot(), "climb": True}), ("charge", {"target": target}),
        ])  # fmt: skip
        roll = MIRRORED[rng.randint(2, 12)]
        roll = next(key for key in MIRRORED if MIRRORED[key] == roll) if mirrored else roll
        dice = {"direction": [roll // 2, roll - roll // 2], "damage": [1] * 20}
        try:
            done = field.do(kind, actor=actor, dice=dice, **fields)
        except Refusal as refusal:
            seen.append(refusal.message)
        else:
            seen.append((done.events("check_resolved"), done.events("modifier_applied"), done.outcomes()))
    return seen


@pytest.mark.parametrize("seed", range(12))
def test_mirroring_or_shifting_the_board_changes_no_result(seed):
    plain = results(seed, lambda x, y: (x, y), False)
    assert sum(isinstance(each, tuple) for each in plain) > 5
    for name, board in BOARDS.items():
        assert results(seed, *board) == plain, name
