"""Times Magnetar's back ends beside LuaJIT, Lua and hand-written C++, and checks their results.

Every figure is the wall-clock time of a whole process, less that of the same command with no work
to do: size 0, or for Seek 0 ticks. So start-up, compiling, loading the scene and exit are left out
for all runners alike. Each of the two times is the best of several rounds. A round goes through
all runners in turn, so that a slow spell of the machine falls on all of them. One untimed run of
each comes first, which also fills the native back end's cache. Budget checks stay on.

`Batch` is the part for batch expressions and vectorised ticks. Its expressions and Seek are timed
within a process, by magnetar_measure_batch and batch_python.py, and examples/swarm as above.
`Play` is the part for drawing, timed within magnetar_measure_frames, and for examples/arena.
`Live` is the part for editing a running game, timed within magnetar_measure_live.
`Editor` is timed within magnetar_measure_editor, on an X server of its own.
`Overheads` is start-up by phase, and the time that Arena in a window loses to locks.
`Team` times whole runs of diff, merge and rename on generated projects, start-up included. Both
sides have edited every blueprint, and every file names the variable that is renamed. Several
blueprints are merged by `git merge`, which starts the command once for each.
`Growth` takes the processor time and peak memory of whole runs on generated projects, each at its
usual size and at ten times that.

The exit status is 1 if a run fails or gives a wrong checksum. A missed target is only reported.
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

import batch_report
import editor_report
import growth
import growth_report
import live_report
import overheads
import play_report
import report
import team
import team_report
import workloads
from batch_report import BatchFigures, SwarmRun
from play_report import PlayFigures
from runners import Command, Runner, command, copy_of_example, game_command
from timing import BenchError, timed
from workloads import Workload

BATCH = "Batch"
PLAY = "Play"
LIVE = "Live"
EDITOR = "Editor"
TEAM = "Team"
GROWTH = "Growth"
OVERHEADS = "Overheads"
X_SERVER: Command = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1920x1080x24"]
SWARM_TICKS = range(1, 121)
# From when the enemies have closed in.
ARENA_TICKS = range(300, 2100)


def peak_bytes(arguments: Command) -> int:
    """The most memory that a command has resident, or that this process had, if that is more."""
    with subprocess.Popen(arguments, stdout=subprocess.DEVNULL) as process:
        return os.wait4(process.pid, 0)[2].ru_maxrss * 1024


def verify(workload: Workload, runner: Runner, output: str) -> None:
    """The checksum is the sum of the lines printed."""
    try:
        checksum = sum(map(int, output.splitlines()))
    except ValueError:
        raise BenchError(f"{workload.name} on {runner} printed {output[:80]!r}") from None
    if checksum != workload.checksum:
        raise BenchError(f"{workload.name} on {runner} gave {checksum}, not {workload.checksum}")


def measure(
    workload: Workload, runners: list[Runner], repeat: int, build: Path
) -> dict[Runner, float]:
    """The seconds that each runner spends on the work itself."""
    idle = {runner: command(runner, workload, 0, build) for runner in runners}
    busy = {runner: command(runner, workload, workload.size, build) for runner in runners}
    for runner in runners:
        # Only a run of the very same scene is sure to fill the cache.
        if runner == Runner.NATIVE:
            timed(busy[runner])
        timed(idle[runner])

    idle_times: dict[Runner, list[float]] = {runner: [] for runner in runners}
    busy_times: dict[Runner, list[float]] = {runner: [] for runner in runners}
    for _ in range(repeat):
        for runner in runners:
            idle_times[runner].append(timed(idle[runner])[0])
            seconds, output = timed(busy[runner])
            verify(workload, runner, output)
            busy_times[runner].append(seconds)

    times = {runner: min(busy_times[runner]) - min(idle_times[runner]) for runner in runners}
    for runner, seconds in times.items():
        if seconds <= 0:
            raise BenchError(f"{workload.name} on {runner} took no longer than its start-up")
    return times


def measure_engine(repeat: int, build: Path) -> dict[str, float]:
    """What the measuring programs print, and the time of a whole run of one tick."""
    measured: dict[str, float] = {}
    for program in ("magnetar_measure", "magnetar_measure_physics"):
        print(f"Running {program}", file=sys.stderr)
        measured |= json.loads(timed([build / "bin" / program])[1])
    example = workloads.FOLDER.parent / "examples/physics"
    one_tick: Command = [build / "bin/magnetar", "run", example, "--headless", "--ticks", "1"]
    measured["start_ms"] = 1000 * min(timed(one_tick)[0] for _ in range(repeat + 1))
    return measured


def measure_ticks(
    start: Path, ticks: range, workers: int, repeat: int, build: Path
) -> dict[Runner, float]:
    """The mean seconds of these ticks of a game, which must end alike on every back end."""
    times = {}
    outputs = set()
    for runner in filter(lambda runner: runner.is_magnetar, Runner):
        idle = game_command(runner, start, ticks.start, workers, build)
        busy = game_command(runner, start, ticks.stop, workers, build)
        timed(idle)
        start_up = min(timed(idle)[0] for _ in range(repeat))
        rounds = [timed(busy) for _ in range(repeat)]
        outputs |= {output for _, output in rounds}
        times[runner] = (min(rounds)[0] - start_up) / len(ticks)
    if len(outputs) != 1:
        raise BenchError(f"the runs of {start.name} differ in their output or their hash")
    return times


def measure_swarm(repeat: int, build: Path) -> dict[Runner, SwarmRun]:
    swarm = copy_of_example("swarm", build)
    return {
        runner: SwarmRun(tick, peak_bytes(game_command(runner, swarm, SWARM_TICKS.stop, 1, build)))
        for runner, tick in measure_ticks(swarm, SWARM_TICKS, 1, repeat, build).items()
    }


def measure_play(repeat: int, build: Path) -> PlayFigures:
    print("Running magnetar_measure_frames", file=sys.stderr)
    frames = json.loads(timed([build / "bin/magnetar_measure_frames"])[1])
    print("Timing Arena", file=sys.stderr)
    horde = copy_of_example("arena", build) / "Horde.scene.json"
    ticks = measure_ticks(horde, ARENA_TICKS, 0, repeat, build)
    return PlayFigures(frames, {runner: seconds * 1000 for runner, seconds in ticks.items()})


def measure_batch(repeat: int, build: Path) -> BatchFigures:
    print("Running magnetar_measure_batch", file=sys.stderr)
    races = json.loads(timed([build / "bin/magnetar_measure_batch"])[1])
    print("Timing the swarm", file=sys.stderr)
    swarm = measure_swarm(repeat, build)
    print("Timing batch expressions from Python", file=sys.stderr)
    # Only now, since the memory of its libraries would count in the swarm's peak.
    import batch_python

    return BatchFigures(races, swarm, batch_python.measure())


def main() -> int:
    known = workloads.load()
    parts = [*known, BATCH, PLAY, LIVE, EDITOR, OVERHEADS, TEAM, GROWTH]
    parser = argparse.ArgumentParser(
        prog="./dev bench",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "workloads",
        nargs="*",
        type=str.capitalize,
        choices=parts,
        metavar="WORKLOAD",
        help=f"any of {', '.join(parts)} (default: all, and the engine's figures)",
    )
    parser.add_argument("--repeat", type=int, default=5, metavar="N", help="rounds (default: 5)")
    parser.add_argument(
        "--runner",
        action="append",
        choices=[runner.value for runner in Runner],
        help="time only this runner; may be given several times",
    )
    parser.add_argument(
        "--build",
        type=Path,
        default=workloads.FOLDER.parent / "build/release",
        metavar="FOLDER",
        help="the build to measure (default: build/release)",
    )
    options = parser.parse_args()
    if options.repeat < 1:
        parser.error("--repeat must be at least 1")
    build = options.build.resolve()
    chosen = [runner for runner in Runner if not options.runner or runner in options.runner]

    status = 0
    times: report.Times = {}
    for workload in known.values():
        if options.workloads and workload.name not in options.workloads:
            continue
        print(f"Timing {workload.name}", file=sys.stderr)
        runners = [runner for runner in chosen if runner.runs(workload)]
        try:
            times[workload.name] = measure(workload, runners, options.repeat, build)
        except (BenchError, OSError, subprocess.CalledProcessError) as error:
            print(f"bench: error: {error}", file=sys.stderr)
            status = 1

    tables = [report.time_table(times), report.ratio_table(times)] if times else []
    targets = list(report.speed_targets(times))
    is_whole = not options.workloads and not options.runner
    if is_whole:
        try:
            measured = measure_engine(options.repeat, build)
            targets += [*report.engine_targets(measured), *report.game_targets(measured)]
        except (BenchError, OSError, json.JSONDecodeError) as error:
            print(f"bench: error: {error}", file=sys.stderr)
            status = 1
    if is_whole or BATCH in options.workloads:
        try:
            figures = measure_batch(options.repeat, build)
            tables += batch_report.tables(figures)
            targets += batch_report.targets(figures)
        except (BenchError, OSError, RuntimeError, ImportError, json.JSONDecodeError) as error:
            print(f"bench: error: {error}", file=sys.stderr)
            status = 1

    if is_whole or PLAY in options.workloads:
        try:
            played = measure_play(options.repeat, build)
            tables += play_report.tables(played)
            targets += play_report.targets(played)
        except (BenchError, OSError, json.JSONDecodeError) as error:
            print(f"bench: error: {error}", file=sys.stderr)
            status = 1

    for part, part_report, server in [(LIVE, live_report, []), (EDITOR, editor_report, X_SERVER)]:
        if not is_whole and part not in options.workloads:
            continue
        try:
            program = f"magnetar_measure_{part.lower()}"
            print(f"Running {program}", file=sys.stderr)
            edited = json.loads(timed([*server, build / "bin" / program])[1])
            tables += part_report.tables(edited)
            targets += part_report.targets(edited)
        except (BenchError, OSError, json.JSONDecodeError) as error:
            print(f"bench: error: {error}", file=sys.stderr)
            status = 1

    if is_whole or OVERHEADS in options.workloads:
        try:
            print("Timing start-up and locks", file=sys.stderr)
            tables.append(overheads.start_up_table(options.repeat, build))
            tables.append(overheads.lock_table(X_SERVER, build))
        except (BenchError, OSError, json.JSONDecodeError) as error:
            print(f"bench: error: {error}", file=sys.stderr)
            status = 1

    if is_whole or TEAM in options.workloads:
        try:
            print("Timing diff, merge and rename", file=sys.stderr)
            races = team.measure(team_report.SIZES, options.repeat, build)
            tables += team_report.tables(races)
            targets += team_report.targets(races)
        except (BenchError, OSError, json.JSONDecodeError) as error:
            print(f"bench: error: {error}", file=sys.stderr)
            status = 1

    if is_whole or GROWTH in options.workloads:
        try:
            print("Measuring growth", file=sys.stderr)
            costs = growth.measure(options.repeat, build)
            tables += growth_report.tables(costs)
            targets += growth_report.targets(costs)
        except (BenchError, OSError, json.JSONDecodeError) as error:
            print(f"bench: error: {error}", file=sys.stderr)
            status = 1

    if tables:
        heading = f"Best of {options.repeat}, less start-up." if times else ""
        print("\n\n".join(filter(None, [heading, *tables, report.target_table(targets)])))
    return status


if __name__ == "__main__":
    sys.exit(main())
