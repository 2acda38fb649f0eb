"""Lays out how time and memory grow as Markdown."""

from collections.abc import Iterator
from dataclasses import dataclass

from growth import FACTOR, Cost, Dimension, Figures
from report import LINEAR_GROWTH, Target, at_most, table
from timing import BenchError


@dataclass(frozen=True)
class Growth:
    """What the usual size costs beyond start-up, and the large size against that."""

    usual: float
    ratio: float


def growth_of(dimension: Dimension, figures: list[float]) -> Growth:
    least, usual, large = figures
    if usual <= least:
        raise BenchError(f"{name_of(dimension)} cost no more than start-up")
    # The least size has done a little of the work too.
    small, size, _ = dimension.sizes
    start_up = least - (usual - least) * small / (size - small)
    return Growth(usual - start_up, (large - start_up) / (usual - start_up))


def time_of(dimension: Dimension, costs: list[Cost]) -> Growth:
    return growth_of(dimension, [1000 * cost.seconds for cost in costs])


def memory_of(dimension: Dimension, costs: list[Cost]) -> Growth:
    return growth_of(dimension, [cost.peak_bytes / 1e6 for cost in costs])


def name_of(dimension: Dimension) -> str:
    return f"{dimension.job}, {dimension.usual:,} {dimension.unit}"


def row(dimension: Dimension, costs: list[Cost]) -> list[str]:
    parts = (time_of(dimension, costs), memory_of(dimension, costs))
    return [name_of(dimension), *(f"{x:.1f}" for part in parts for x in (part.usual, part.ratio))]


def tables(figures: Figures) -> list[str]:
    against = f"Times that, at {FACTOR} times the size"
    heading = ["Job", "ms", against, "MB", against]
    return [table([heading, *(row(dimension, costs) for dimension, costs in figures.items())])]


def targets(figures: Figures) -> Iterator[Target]:
    for name, growth in (("Time", time_of), ("Memory", memory_of)):
        ratios = {name_of(own): growth(own, costs).ratio for own, costs in figures.items()}
        worst = max(ratios, key=ratios.__getitem__)
        yield at_most(
            f"{name} at ten times the size, worst ({worst})", ratios[worst], LINEAR_GROWTH
        )
