"""Rounds into rows."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple


class Row(NamedTuple):
    work: str
    figure: str
    target: str = ""
    holds: bool | None = None

    def __str__(self) -> str:
        verdict = "" if self.holds is None else ": holds" if self.holds else ": **short**"
        return f"| {self.work} | {self.figure} | {self.target}{verdict} |"


def ratio(
    work: str, over: Sequence[float], under: Sequence[float], detail: str, least: float = 0, most: float = 0
) -> Row:
    """The median of the rounds' own ratios, as the machine's speed drifts between rounds."""
    ratios = [a / b for a, b in zip(over, under, strict=True)]
    middle = median(ratios)
    figure = f"{middle:.2f} ({min(ratios):.2f} to {max(ratios):.2f}); {detail}"
    if not (least or most):
        return Row(work, figure)
    return Row(
        work, figure, f"at least {least}" if least else f"at most {most}", middle >= least if least else middle <= most
    )


def micros(*costs: Sequence[float]) -> str:
    return " against ".join(f"{median(each) * 1e6:,.{1 if median(each) < 1e-4 else 0}f}" for each in costs) + " µs"
