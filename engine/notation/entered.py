"""Taking the faces that a person rolled at the table and typed in."""

from collections.abc import Iterator
from itertools import islice

from rollwright.engine.base.refusal import Code, Refusal, invalid


def take_entered(entered: Iterator[int], purpose: str, count: int, sides: int) -> tuple[int, ...]:
    """Take the next `count` faces that the sender typed in. Refuse if there are too few or one is impossible."""
    faces = tuple(islice(entered, count))
    if len(faces) < count:
        raise Refusal(Code.NEED_DICE, f"too few faces for {purpose!r}: enter at least {count - len(faces)} more")
    for face in faces:
        if not 1 <= face <= sides:
            raise invalid(f"a d{sides} shows 1 to {sides}, not {face}", "dice", purpose)
    return faces
