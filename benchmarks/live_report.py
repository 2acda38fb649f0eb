"""Lays out the figures for editing a running game as Markdown."""

from collections.abc import Iterator

from report import Target, at_most, table

Figures = dict[str, float]

EDITS = {
    "A graph is changed": "graph_ms",
    "A variable is added": "variable_ms",
    "A variable is removed": "removal_ms",
    "A default is changed": "default_ms",
}


def tables(figures: Figures) -> list[str]:
    parts = {
        **EDITS,
        "The scene is changed, and read again": "scene_ms",
        "From an edit to native code": "native_ms",
        "From a crash to a fresh child": "crash_ms",
    }
    rows = [
        [title, f"{figures[key]:.1f}", f"{figures[key] / figures['start_ms']:.2f}"]
        for title, key in parts.items()
    ]
    heading = f"Against starting the game ({figures['start_ms']:.0f} ms)"
    return [table([["300 nodes, 10,000 instances", "ms", heading], *rows])]


def targets(figures: Figures) -> Iterator[Target]:
    worst = max(figures[key] for key in EDITS.values())
    yield Target(
        "Reloading 300 nodes with 10,000 instances, worst edit of the class, ms",
        "under 10",
        worst,
        worst < 10,
    )
    native = figures["native_ms"]
    measure = (
        f"Until it runs as native code (an empty library: {figures['empty_library_ms']:.0f}), ms"
    )
    yield Target(measure, "under 1000", native, native < 1000)
    fresh = figures["crash_ms"]
    yield Target("From a crash to a fresh child, ms", "under 500", fresh, fresh < 500)
    before = figures["memory_before_mb"]
    measure = f"Memory after 1,000 reloads, against before ({before:.0f} MB)"
    yield at_most(measure, figures["memory_after_mb"] / before, 1.05)
    opened = figures["files_after"] - figures["files_before"]
    yield at_most("Files that they have left open", opened, 0)
    measure = "A live tick with no breakpoint, time against a plain one"
    yield at_most(measure, figures["live_tick_ms"] / figures["plain_tick_ms"], 1.05)
