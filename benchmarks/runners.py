"""The ways to run a workload: Magnetar's back ends and their peers."""

import functools
import json
import re
import shutil
import subprocess
import sys
from enum import StrEnum
from pathlib import Path

from seek_scene import seek_scene
from workloads import FOLDER, Workload

PEERS = FOLDER / "peers"
# Lua and LuaJIT are installed in the same environment as this Python.
LUA_PREFIX = Path(sys.prefix)
# Never reached, but unlike 0 it keeps the checks in.
STEP_BUDGET = 10**12

type Command = list[str | Path]


class Runner(StrEnum):
    VM = "vm"
    VM_NO_BATCH = "vm-no-batch"
    NATIVE = "native"
    LUAJIT_JOFF = "luajit-joff"
    LUAJIT = "luajit"
    LUA = "lua"
    CPP = "cpp"

    @property
    def is_magnetar(self) -> bool:
        return self in {Runner.VM, Runner.VM_NO_BATCH, Runner.NATIVE}

    @property
    def flags(self) -> list[str]:
        """What chooses it in `magnetar run`."""
        backend = ["--backend", "native" if self == Runner.NATIVE else "vm"]
        return [*backend, "--no-batch"] if self == Runner.VM_NO_BATCH else backend

    def runs(self, workload: Workload) -> bool:
        return self != Runner.VM_NO_BATCH or workload.ticks


def command(runner: Runner, workload: Workload, size: int, build: Path) -> Command:
    """The command that does the workload at this size. Builds and writes what it needs."""
    if runner.is_magnetar:
        return magnetar_command(runner, workload, size, build)
    work = [workload.name, str(size)]
    if runner == Runner.CPP:
        return [build_peer(build, "peers", "peers.cpp"), *work]
    lua = "lua" if runner == Runner.LUA else "luajit"
    flags = ["-joff"] if runner == Runner.LUAJIT_JOFF else []
    if workload.ticks or workload.needs_cpp_node:
        return [build_lua_host(build, lua), *flags, PEERS / "hosted.lua", *work]
    return [LUA_PREFIX / "bin" / lua, *flags, PEERS / "peers.lua", *work]


def magnetar_command(runner: Runner, workload: Workload, size: int, build: Path) -> Command:
    # A project for each graph, so that no other graph is compiled with it.
    project = build / "bench" / workload.name
    project.mkdir(parents=True, exist_ok=True)
    for file in [workload.graph, *workload.graph.parent.glob("*.struct.json")]:
        shutil.copy(file, project)
    if workload.ticks:
        scene = project / f"{workload.name}.scene.json"
        scene.write_text(seek_scene())
    else:
        scene = project / f"Size{size}.scene.json"
        entities = {"work": {"components": {workload.name: {"size": size}}}}
        scene.write_text(json.dumps({"format": "scene/1", "entities": entities}))
    program = build / "bin" / ("magnetar_bench" if workload.needs_cpp_node else "magnetar")
    return [
        *(program, "run", scene, "--headless"),
        *runner.flags,
        *("--ticks", str(size if workload.ticks else 0)),
        *("--step-budget", str(STEP_BUDGET)),
        # The peers have one thread.
        *("--workers", "0"),
    ]


def copy_of_example(name: str, build: Path) -> Path:
    """With whatever the benchmarks' folder of that name adds to it."""
    project = build / "bench" / name
    for source in (FOLDER.parent / "examples" / name, FOLDER / name):
        if source.exists():
            ignore = shutil.ignore_patterns(".magnetar")
            shutil.copytree(source, project, ignore=ignore, dirs_exist_ok=True)
    return project


def game_command(runner: Runner, start: Path, ticks: int, workers: int, build: Path) -> Command:
    return [
        *(build / "bin/magnetar", "run", start, "--headless", "--print-hash"),
        *runner.flags,
        *("--ticks", str(ticks)),
        *("--workers", str(workers)),
    ]


def build_lua_host(build: Path, lua: str) -> Path:
    headers = LUA_PREFIX / ("include/luajit-2.1" if lua == "luajit" else "include")
    libraries = LUA_PREFIX / "lib"
    flags = [f"-isystem{headers}", f"{libraries}/lib{lua}.so", f"-Wl,-rpath,{libraries}"]
    return build_peer(build, f"{lua}_host", "lua_host.cpp", *flags)


@functools.cache
def build_peer(build: Path, name: str, source: str, *flags: str) -> Path:
    """Builds with the engine's compiler, optimisation level and numeric flags."""
    compiler = setting(build / "CMakeCache.txt", r"^CMAKE_CXX_COMPILER:\w+=(.+)$")
    numeric = setting(
        FOLDER.parent / "cmake/toolchain.cmake", r"set\(MAGNETAR_NUMERIC_FLAGS([^)]+)"
    )
    program = build / "bench" / name
    program.parent.mkdir(exist_ok=True)
    sources = [PEERS / source, FOLDER / "nodes/mix.cpp"]
    options = ["-std=c++23", "-O2", "-Wall", "-Wextra", "-Werror", *numeric.split(), *flags]
    subprocess.check_call([compiler, *sources, *options, "-o", program])
    return program


def setting(file: Path, pattern: str) -> str:
    match = re.search(pattern, file.read_text(), re.MULTILINE)
    if match is None:
        sys.exit(f"bench: error: nothing in {file} matches {pattern}")
    return match[1]
