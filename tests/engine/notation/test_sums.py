import pytest

from rollwright.engine import Refusal, parse_sum


@pytest.mark.parametrize(
    ("typed", "clean", "highest"),
    [("2d6+1", "2d6+1", 13), (" D20 - 1 ", "1d20-1", 19), ("3+d%-1d4+2", "1d100-1d4+5", 101), ("-2", "-2", -2)],
)
def test_sums(typed, clean, highest):
    assert (str(parse_sum(typed)), parse_sum(typed).total(lambda count, sides: [sides] * count)) == (clean, highest)


@pytest.mark.parametrize(("typed", "place"), [("", 1), ("2d6+", 4), ("4d6kh3", 4), ("2d6 3", 5), ("d", 1)])
def test_anything_else_is_refused_with_its_place(typed, place):
    with pytest.raises(Refusal, match=f"at character {place};"):
        parse_sum(typed)


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("0d6", "invalid"),
        ("1d0", "invalid"),
        ("600d6+401d6", "too_large"),
        ("d1000001", "too_large"),
        ("1+" * 300, "too_large"),
    ],
)
def test_limits(typed, code):
    with pytest.raises(Refusal) as caught:
        parse_sum(typed)
    assert caught.value.code == code
