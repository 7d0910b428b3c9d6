"""Turning measurements into rows of the results table."""

from collections.abc import Sequence
from statistics import median
from typing import NamedTuple


class Row(NamedTuple):
    """One row of the results. `holds` says whether the target was met, if there is one."""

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
    """A row with the median of each round's ratio. Ratios are used because machine speed drifts between rounds."""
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
