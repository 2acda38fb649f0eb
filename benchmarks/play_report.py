"""Lays out the figures for drawing and for Arena as Markdown."""

from collections.abc import Iterator
from dataclasses import dataclass

from report import TITLES, Target, at_most, table
from runners import Runner

# The scene, each cascade of shadow and the passes after them, for four kinds of mesh.
FEW_DRAW_CALLS = 24


@dataclass(frozen=True)
class PlayFigures:
    frames: dict[str, float]
    arena_tick_ms: dict[Runner, float]


def frame_table(figures: PlayFigures) -> str:
    frames = figures.frames
    parts = {
        "Publishing, on the game's thread": "publish_ms",
        "Culling, sorting and submitting": "submit_ms",
        "The whole picture, at full quality": "picture_ms",
    }
    rows = [
        [title, f"{frames[key]:.2f}", f"{frames[key] / frames['matrices_ms']:.1f}"]
        for title, key in parts.items()
    ]
    return table([["10,000 moving meshes", "ms", "Against making their matrices"], *rows])


def arena_table(figures: PlayFigures) -> str:
    ticks = figures.arena_tick_ms
    rows = [
        [TITLES[runner], f"{tick:.2f}", f"{tick / ticks[Runner.NATIVE]:.2f}"]
        for runner, tick in ticks.items()
    ]
    return table([["Arena with 1,000 enemies", "A tick, ms", "Against native"], *rows])


def tables(figures: PlayFigures) -> list[str]:
    return [frame_table(figures), arena_table(figures)]


def targets(figures: PlayFigures) -> Iterator[Target]:
    frames = figures.frames
    cpu = frames["publish_ms"] + frames["submit_ms"]
    yield Target("Publishing and submitting 10,000 moving meshes, ms", "under 2", cpu, cpu < 2)
    measure = "Their draw calls, with shadows and tone mapping"
    yield at_most(measure, frames["draw_calls"], FEW_DRAW_CALLS)
    tick = figures.arena_tick_ms[Runner.VM]
    yield Target("A tick of Arena with 1,000 enemies on the VM, ms", "under 2", tick, tick < 2)
