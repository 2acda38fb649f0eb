"""Runs clang-tidy on all cores, and skips the files that have passed before.

A pass is remembered as an empty file in the user's cache folder, named by a hash of the source,
every header it includes, its flags, the configuration and the tool's version. The checkout's own
path is left out of the hash, so that clones share results.

Most of what a file costs is its headers, so neighbours are first checked joined into one file. Only
a pass counts from that. Any that it complains of, if only for a clash of names, are checked alone.
"""

import bisect
import functools
import hashlib
import itertools
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

CORES = os.process_cpu_count() or 1
MOST_JOINED = 8
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "magnetar/clang-tidy"


@dataclass(frozen=True)
class Unit:
    """A file to check, and the compiler and flags to read it with."""

    file: Path
    command: tuple[str, ...]


@functools.cache
def toolchain_flags(compiler: str) -> list[str]:
    """What the compiler finds beside itself, and a clang tool installed elsewhere does not."""
    about = subprocess.check_output([compiler, "--version"], text=True)
    resources = subprocess.check_output([compiler, "-print-resource-dir"], text=True).strip()
    configs = re.findall(r"^Configuration file: (.+)$", about, re.MULTILINE)
    return ["--no-default-config", f"-resource-dir={resources}"] + [
        f"--config={config}" for config in configs
    ]


def read_database(build: Path) -> dict[Path, tuple[str, ...]]:
    """The build's command for each source file, without its input and output."""
    commands = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        compiler, *flags = shlex.split(entry["command"])
        del flags[flags.index("-o") :]
        # A precompiled header loads only in the clang that wrote it, so `precompile` makes its own.
        if "-include-pch" in flags:
            at = flags.index("-include-pch")
            del flags[at - 1 : at + 3]
        commands[Path(entry["file"]).resolve()] = (compiler, *toolchain_flags(compiler), *flags)
    return commands


def unit_for(file: Path, commands: dict[Path, tuple[str, ...]], root: Path) -> Unit:
    """Headers and the benchmarks' peers have no command, and borrow their nearest neighbour's."""
    if file in commands:
        return Unit(file, commands[file])
    sources = sorted(source for source in commands if "CMakeFiles" not in source.parts)
    neighbour = max(sources, key=lambda source: len(os.path.commonpath([source, file])))
    flags = [f"-I{root}/src", f"-I{root}/include", f"-isystem{sys.prefix}/include/luajit-2.1"]
    language = "-xc++" if file.suffix == ".cpp" else "-xc++-header"
    return Unit(file, (*commands[neighbour], *flags, language))


def scan_inputs(units: list[Unit]) -> dict[Path, set[Path]]:
    """The files that each unit reads. A unit that does not preprocess is left out."""
    if not units:
        return {}
    database = [
        {"directory": "/", "file": str(unit.file), "arguments": [*unit.command, str(unit.file)]}
        for unit in units
    ]
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        json.dump(database, file)
        file.flush()
        command = ["clang-scan-deps", f"-compilation-database={file.name}", "-j", str(CORES)]
        rules = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False).stdout
    resolve = functools.cache(lambda name: Path(name.replace("\\ ", " ")).resolve())
    inputs = {}
    for rule in rules.replace("\\\n", " ").splitlines():
        names = re.findall(r"(?:\\ |\S)+", rule.partition(": ")[2])
        inputs[resolve(names[0])] = set(map(resolve, names))
    return inputs


def prefix_of(unit: Unit) -> str | None:
    """The header that the build precompiles for it."""
    return next((flag for flag in unit.command if flag.endswith("/cmake_pch.hxx")), None)


def precompile(prefix: str, commands: dict[Path, tuple[str, ...]], folder: Path) -> list[str]:
    """Gives the flags that load it. Parsing those headers is half of what a file costs."""
    source = Path(f"{prefix}.cxx").resolve()
    output = folder / f"{source.parent.name}.pch"
    # Under the build's compiler's name, by which it finds the C++ library.
    compiler, *flags = commands[source]
    place = ["--driver-mode=g++", "-ccc-install-dir", str(Path(compiler).parent)]
    clang = f"{sys.prefix}/bin/clang-22"
    subprocess.check_call([clang, *place, *flags, "-o", str(output), "-c", str(source)])
    return ["-Xclang", "-include-pch", "-Xclang", str(output)]


def digest(content: bytes, root: Path) -> str:
    return hashlib.sha256(content.replace(bytes(root), b"")).hexdigest()


@functools.cache
def file_digest(file: Path, root: Path) -> str:
    return digest(bytes(file) + b"\0" + file.read_bytes(), root)


def findings(output: str, root: Path) -> list[str]:
    """Splits a report into findings. Headers get their own paths, not the build's links."""
    output = re.sub(r"^\d+ (warning|error)s?\b.* generated\.\n", "", output, flags=re.MULTILINE)
    output = re.sub(
        r"^/[^:\n]+(?=:\d+:)",
        lambda match: str(Path(match[0]).resolve()).removeprefix(f"{root}/"),
        output,
        flags=re.MULTILINE,
    )
    return re.split(r"^(?=\S.*:\d+:\d+: (?:error|warning): )", output, flags=re.MULTILINE)


def in_groups(units: list[Unit]) -> list[list[Unit]]:
    """Sources of one folder that have the same flags. A header is on its own."""

    def kin(unit: Unit) -> tuple[Path, tuple[str, ...]]:
        return unit.file.parent if unit.file.suffix == ".cpp" else unit.file, unit.command

    return [
        list(group)
        for _, alike in itertools.groupby(sorted(units, key=kin), key=kin)
        for group in itertools.batched(alike, MOST_JOINED, strict=False)
    ]


def join(group: list[Unit], joined: Path) -> list[int]:
    """Writes them as one file, without each other's includes, and gives the line of each's end."""
    lines: list[str] = []
    ends = []
    for unit in group:
        included = {line for line in lines if line.startswith("#include")}
        own = unit.file.read_text().splitlines()
        lines += ["" if line in included else line for line in own]
        ends.append(len(lines))
    joined.write_text("\n".join(lines) + "\n")
    return ends


def blamed(report: str, group: list[Unit], joined: Path, ends: list[int]) -> list[Unit]:
    """Those of the group that have an error, or all if it is not clear whose one is."""
    places = re.findall(r"^(.+):(\d+):\d+: (?:fatal )?error: ", report, flags=re.MULTILINE)
    if not places or any(file != str(joined) for file, _ in places):
        return group
    numbers = {bisect.bisect_left(ends, int(line)) for _, line in places}
    return [unit for number, unit in enumerate(group) if number in numbers] or group


def check(files: list[Path], root: Path, build: Path) -> bool:
    """Prints what clang-tidy finds in the files and in the project headers that they include."""
    commands = read_database(build)
    units = [unit_for(file, commands, root) for file in files if file.suffix == ".cpp"]
    inputs = scan_inputs(units)
    covered = {unit.file for unit in units}.union(*inputs.values())
    headers = [unit_for(file, commands, root) for file in files if file not in covered]
    inputs |= scan_inputs(headers)
    units += headers

    config = root / ".clang-tidy"
    tidy = ["clang-tidy", "--quiet", f"--config-file={config}"]
    version = subprocess.check_output(["clang-tidy", "--version"], text=True)
    setup = [*tidy, *re.findall(r"version .*", version), file_digest(config, root)]
    stamps = {}
    for unit in units:
        if unit.file in inputs:
            contents = sorted(file_digest(file, root) for file in inputs[unit.file])
            key = "\0".join([*setup, str(unit.file), *unit.command, *contents])
            stamps[unit] = CACHE / digest(key.encode(), root)
    stale = [unit for unit in units if unit not in stamps or not stamps[unit].exists()]
    print(f"clang-tidy: {len(stale)} to check, {len(units) - len(stale)} cached", flush=True)

    def unchanged(file: Path) -> bool:
        return file.exists() and file_digest.__wrapped__(file, root) == file_digest(file, root)

    def run(unit: Unit) -> subprocess.CompletedProcess[str]:
        # After "--" the tool would put its own name first, and miss the compiler's C++ library.
        with tempfile.TemporaryDirectory() as folder:
            name = str(unit.file)
            arguments = [*unit.command, *precompiled.get(prefix_of(unit), []), name]
            entry = {"directory": str(root), "file": name, "arguments": arguments}
            Path(folder, "compile_commands.json").write_text(json.dumps([entry]))
            command = [*tidy, "-p", folder, name]
            return subprocess.run(command, capture_output=True, errors="replace", check=False)

    def remember(unit: Unit) -> None:
        if unit in stamps and all(map(unchanged, inputs[unit.file])):
            stamps[unit].touch()

    def failures_in(group: list[Unit]) -> list[subprocess.CompletedProcess[str]]:
        alone = []
        while len(group) > 1:
            with tempfile.NamedTemporaryFile(suffix=".cpp") as file:
                joined = Path(file.name)
                ends = join(group, joined)
                result = run(Unit(joined, (*group[0].command, f"-iquote{group[0].file.parent}")))
            if result.returncode == 0:
                for unit in group:
                    remember(unit)
                group = []
            else:
                alone += blamed(result.stdout, group, joined, ends)
                group = [unit for unit in group if unit not in alone]
        failures = []
        for unit in alone + group:
            if (result := run(unit)).returncode == 0:
                remember(unit)
            else:
                failures.append(result)
        return failures

    CACHE.mkdir(parents=True, exist_ok=True)
    passed = True
    shown: set[str] = set()
    precompiled: dict[str | None, list[str]] = {}
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(CORES) as pool:
        for prefix, users in Counter(map(prefix_of, stale)).items():
            if prefix is not None and users > CORES:
                precompiled[prefix] = precompile(prefix, commands, Path(scratch))

        for result in itertools.chain.from_iterable(pool.map(failures_in, in_groups(stale))):
            passed = False
            for finding in findings(result.stdout, root) + findings(result.stderr, root):
                if finding not in shown:
                    shown.add(finding)
                    print(finding, end="", flush=True)
    return passed
