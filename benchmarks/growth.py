"""Measures the processor time and peak memory of each job at its usual size and at ten times it."""

import functools
import shlex
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import growth_projects as projects
import team_project
from growth_projects import Project
from runners import Command
from team import Job, Workshop, copy_afresh, quietly
from team_project import Size
from timing import BenchError, timed

FACTOR = 10
# The job at this fraction of its usual size stands for start-up, and is taken off.
LEAST = 100

# Sets a job up, from its size, a folder of its own, and the build.
type Maker = Callable[[int, Path, Path], Job]


@dataclass(frozen=True)
class Dimension:
    job: str
    unit: str
    usual: int
    make: Maker

    @property
    def sizes(self) -> tuple[int, int, int]:
        return self.usual // LEAST, self.usual, FACTOR * self.usual


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: int


def cost_of(job: Job) -> Cost:
    job.prepare()
    launcher: Command = [sys.executable, "-I", "-S", Path(__file__).with_name("usage.py")]
    output, _, last = timed([*launcher, *job.command], is_quiet=True)[1].rstrip().rpartition("\n")
    status, seconds, peak = last.split()
    if int(status) not in job.statuses or not job.is_right(output):
        raise BenchError(f"a wrong result from {shlex.join(map(str, job.command))}")
    return Cost(float(seconds), int(peak))


def game_job(project: Project, folder: Path, build: Path, *flags: str | Path) -> Job:
    """With nothing cached."""
    team_project.write(project.files, folder)
    return Job(
        [
            *(build / "bin/magnetar", "run", folder, "--headless", "--workers", "0"),
            *("--step-budget", "0", "--ticks", str(project.ticks), *flags),
        ],
        prepare=functools.partial(shutil.rmtree, folder / ".magnetar", ignore_errors=True),
        is_right=lambda output: output == str(project.prints),
    )


def running(generate: Callable[[int], Project]) -> Maker:
    return lambda size, folder, build: game_job(generate(size), folder, build)


def checking(generate: Callable[[int], Project]) -> Maker:
    def make(size: int, folder: Path, build: Path) -> Job:
        team_project.write(generate(size).files, folder)
        return Job([build / "bin/magnetar", "check", folder])

    return make


def saving(size: int, folder: Path, build: Path) -> Job:
    return game_job(projects.spawns(size), folder, build, "--save", folder / "all.save.json")


def loading(size: int, folder: Path, build: Path) -> Job:
    save = folder.with_suffix(".save.json")
    quietly(*game_job(projects.spawns(size), folder, build, "--save", save).command)
    return game_job(projects.spawns(size), folder, build, "--load", save)


def formatting(size: int, folder: Path, build: Path) -> Job:
    files = team_project.generate(Size(1, size))
    team_project.write(files, folder / "as_written")
    work = folder / "formatted"
    return Job(
        [build / "bin/magnetar", "fmt", work],
        prepare=functools.partial(copy_afresh, folder / "as_written", work),
        is_right=lambda _: team_project.holds(work, files),
    )


def in_a_team(jobs: Callable[[Workshop], tuple[Job, Job]]) -> Maker:
    return lambda size, _folder, build: jobs(Workshop(Size(1, size), build))[0]


DIMENSIONS = [
    Dimension("Compile", "nodes in one event", 10_000, running(projects.nodes_in_event)),
    Dimension("Compile", "loops in one event", 2_000, running(projects.loops)),
    Dimension("Compile", "waits in one event", 2_000, running(projects.waits_in_event)),
    Dimension("Compile", "events", 2_000, running(projects.events)),
    Dimension("Compile", "functions", 2_000, running(projects.functions)),
    Dimension("Compile", "variables", 5_000, running(projects.variables)),
    Dimension("Compile", "terms of a formula", 20_000, running(projects.formula_terms)),
    Dimension("Compile", "uses of a macro", 2_000, running(projects.macro_uses)),
    Dimension("Compile", "rows of a table", 20_000, running(projects.table_rows)),
    Dimension("`check`", "heirs of a class", 1_000, checking(projects.classes)),
    Dimension("`fmt`", "nodes", 10_000, formatting),
    Dimension("`diff`", "nodes", 10_000, in_a_team(Workshop.diff)),
    Dimension("`merge`", "nodes", 10_000, in_a_team(Workshop.merge)),
    Dimension("`rename`", "nodes", 10_000, in_a_team(Workshop.rename)),
    Dimension("Load a scene", "entities", 10_000, running(projects.scene_entities)),
    Dimension("Load a scene", "entities from prefabs", 50_000, running(projects.nested_prefabs)),
    Dimension("Spawn and save", "entities", 50_000, saving),
    Dimension("Load a save", "entities", 50_000, loading),
    Dimension("Spawn", "entities", 200_000, running(projects.spawns)),
    Dimension("Spawn and destroy", "entities", 200_000, running(projects.spawns_and_ends)),
    Dimension("Wait and resume", "activations", 200_000, running(projects.waiting)),
    Dimension("Fill an array", "elements", 4_000_000, running(projects.array_elements)),
    Dimension("Fill a map", "keys", 400_000, running(projects.map_keys)),
    Dimension("Fill a set", "values", 400_000, running(projects.set_values)),
    Dimension("Build a string", "bytes", 4_000_000, running(projects.string_bytes)),
]

type Figures = dict[Dimension, list[Cost]]


def measure_one(dimension: Dimension, repeat: int, build: Path) -> list[Cost]:
    """For each of its sizes. A round goes through all, so that a slow spell falls on all."""
    folder = build / "bench/growth"
    jobs = [dimension.make(size, folder / str(size), build) for size in dimension.sizes]
    rounds = [[cost_of(job) for job in jobs] for _ in range(repeat)]
    shutil.rmtree(folder, ignore_errors=True)
    return [
        Cost(min(cost.seconds for cost in costs), min(cost.peak_bytes for cost in costs))
        for costs in zip(*rounds, strict=True)
    ]


def measure(repeat: int, build: Path) -> Figures:
    return {dimension: measure_one(dimension, repeat, build) for dimension in DIMENSIONS}
