"""Lays out the figures for batch expressions and vectorised ticks as Markdown."""

from collections.abc import Iterator
from dataclasses import dataclass
from statistics import geometric_mean

from report import TITLES, Target, at_least, at_most, table
from runners import Runner

# Seconds, by case and runner.
type Races = dict[str, dict[str, float]]

OURS = "Magnetar"
SIZES = {"10k": "10,000", "1m": "1,000,000"}
EXPRESSIONS = {"move_x": "One-axis move", "move_xyz": "Three-axis move", "wave": "`where`"}
# The other variants of a case in magnetar_measure_batch, beside "f64".
VARIANTS = {
    "f32": "In f32",
    "two_threads": "Two threads",
    "shuffled": "Shuffled",
    "half": "Half overlap",
}
SEEKS = {
    "vm_batch": "VM",
    "vm_scalar": "VM `--no-batch`",
    "native_batch": "Native",
    "native_scalar": "Native `--no-batch`",
}
PYTHON_LOOP = "Python loop"


@dataclass(frozen=True)
class SwarmRun:
    tick_seconds: float
    peak_bytes: int


@dataclass(frozen=True)
class BatchFigures:
    races: Races
    swarm: dict[Runner, SwarmRun]
    python: Races

    def against_cpp(self, work: str, size: str, variant: str) -> float:
        race = self.races[f"{work}/{size}/{variant}"]
        return race[OURS] / race["C++"]

    def mean_against_cpp(self, variant: str) -> float:
        return geometric_mean(
            self.against_cpp(work, size, variant) for work in EXPRESSIONS for size in SIZES
        )


def microseconds(seconds: float) -> str:
    return f"{seconds * 1e6:,.{1 if seconds < 1e-3 else 0}f}"


def expression_table(figures: BatchFigures) -> str:
    variants = ["f64", *VARIANTS]
    rows = [["Batch expression", "Batch, µs", "C++, µs", "Batch / C++", *VARIANTS.values()]]
    for work, title in EXPRESSIONS.items():
        for size, count in SIZES.items():
            race = figures.races[f"{work}/{size}/f64"]
            times = [microseconds(race[runner]) for runner in (OURS, "C++")]
            ratios = [f"{figures.against_cpp(work, size, variant):.2f}" for variant in variants]
            rows.append([f"{title}, {count}", *times, *ratios])
    means = [f"{figures.mean_against_cpp(variant):.2f}" for variant in variants]
    return table([*rows, ["Geometric mean", "", "", *means]])


def seek_table(figures: BatchFigures) -> str:
    rows = [["A tick of Seek", "C++, µs", *(f"{title} / C++" for title in SEEKS.values())]]
    for size, count in SIZES.items():
        twin = microseconds(figures.races[f"seek/{size}/vm_batch"]["C++"])
        ratios = [f"{figures.against_cpp('seek', size, variant):.2f}" for variant in SEEKS]
        rows.append([f"{count} entities", twin, *ratios])
    return table(rows)


def swarm_table(figures: BatchFigures) -> str:
    rows = [
        [TITLES[runner], f"{run.tick_seconds * 1000:.1f}", f"{run.peak_bytes / 1e6:.0f}"]
        for runner, run in figures.swarm.items()
    ]
    return table([["The swarm, on two threads", "A tick, ms", "Peak memory, MB"], *rows])


def python_table(figures: BatchFigures) -> str:
    runners = dict.fromkeys(runner for race in figures.python.values() for runner in race)
    peers = [runner for runner in runners if runner != OURS]
    rows = [["From Python", "Batch, µs", *(f"{peer} / batch" for peer in peers)]]
    for case, race in figures.python.items():
        ratios = [f"{race[peer] / race[OURS]:.2f}" if peer in race else "" for peer in peers]
        rows.append([case, microseconds(race[OURS]), *ratios])
    return table(rows)


def tables(figures: BatchFigures) -> list[str]:
    return [lay(figures) for lay in (expression_table, python_table, seek_table, swarm_table)]


def targets(figures: BatchFigures) -> Iterator[Target]:
    measure = "Batch expressions' time against C++, geometric mean"
    yield at_most(measure, figures.mean_against_cpp("f64"), 1.5)
    for peer in ("NumPy", "numexpr", PYTHON_LOOP):
        worst = min(race[peer] / race[OURS] for race in figures.python.values() if peer in race)
        if peer == PYTHON_LOOP:
            yield at_least("Batch from Python, speed against a loop, worst", worst, 30)
        else:
            measure = f"Batch from Python, speed against {peer}, worst"
            yield Target(measure, "over 1", worst, worst > 1)
    for size, count in SIZES.items():
        measure = f"Seek vectorised on the VM, {count} entities, time against C++"
        yield at_most(measure, figures.against_cpp("seek", size, "vm_batch"), 1.5)
    swarm = figures.swarm[Runner.VM]
    tick, memory = swarm.tick_seconds * 1000, swarm.peak_bytes / 1e6
    yield Target("A tick of 1,000,000 that move and bounce, ms", "under 8", tick, tick < 8)
    yield Target("Their whole process at its peak, MB", "under 200", memory, memory < 200)
