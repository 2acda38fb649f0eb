"""Where start-up's time goes, and how much of a frame is lost to locks."""

import json
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from report import table
from runners import Command, copy_of_example
from timing import timed

# The spans that follow one another. The other tasks run beside these, or take no time.
PHASES = {
    "settings": "Reading the settings",
    "catalogue": "Filling the catalogue",
    "project": "Reading and linking the classes, and loading the scene",
    "subsystems": "Starting the subsystems",
    "tick": "The first tick",
}
LOCKED_TICKS = 1800


def phases_of_run(command: Command, trace: Path) -> dict[str, float]:
    launch = time.monotonic_ns()
    seconds, _ = timed([*command, "--profile", trace], is_quiet=True)
    profile = json.loads(trace.read_bytes())
    spans = {scope["name"]: scope["ms"] for scope in profile["scopes"]}
    spans["project"] -= spans["catalogue"]
    phases = {
        "Loading the program, and declaring its libraries": (profile["clock_start_ns"] - launch)
        / 1e6,
        **{title: spans[name] for name, title in PHASES.items()},
    }
    rest = 1000 * seconds - sum(phases.values())
    return phases | {"`begin_play`, writing the profile, and exit": rest, "In all": 1000 * seconds}


def start_up_table(repeat: int, build: Path) -> str:
    columns = {}
    with tempfile.TemporaryDirectory() as folder:
        for name in ("physics", "arena"):
            game = copy_of_example(name, build)
            command: Command = [build / "bin/magnetar", "run", game, "--headless", "--ticks", "1"]
            runs = [phases_of_run(command, Path(folder, "trace")) for _ in range(4 * repeat + 1)]
            columns[name] = {title: median(run[title] for run in runs[1:]) for title in runs[0]}
    rows = [[title, *(f"{c[title]:.1f}" for c in columns.values())] for title in columns["arena"]]
    return table([["A run of one tick, ms", *(f"examples/{name}" for name in columns)], *rows])


def lock_table(x_server: Command, build: Path) -> str:
    arena = copy_of_example("arena", build)
    with tempfile.TemporaryDirectory() as folder:
        log = Path(folder, "locks")
        timed(
            [
                *(*x_server, "env", f"LD_PRELOAD={build}/lib/libmagnetar_lock_timer.so"),
                *(f"MAGNETAR_LOCK_LOG={log}", build / "bin/magnetar", "run", arena),
                *("--replay", arena / "two_minutes.input.json", "--ticks", str(LOCKED_TICKS)),
                *("--save-folder", folder),
            ],
            is_quiet=True,
        )
        taken, *lines = log.read_text().splitlines()
    waits = defaultdict[str, list[float]](list, {"game": []})
    for line in lines:
        nanoseconds, thread = line.split(" ", 1)
        waits[thread.rstrip("0123456789:- ")].append(int(nanoseconds) / 1000)
    heading = f"Thread, with {int(taken) / LOCKED_TICKS:.0f} locks a tick in all"
    rows = [
        [f"`{name}`", str(len(own)), f"{sum(own) / LOCKED_TICKS:.2f}", f"{max(own, default=0):.0f}"]
        for name, own in sorted(waits.items())
    ]
    return table([[heading, "Waits", "Lost in a tick, µs", "Longest, µs"], *rows])
