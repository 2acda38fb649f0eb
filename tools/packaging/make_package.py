"""Makes Magnetar's archive and its Python wheel from a build."""

import argparse
import os
import subprocess
import sys
import tarfile
import tempfile
import tomllib
from pathlib import Path

from pyproject_metadata import StandardMetadata

import contents
from bundle import ROOT

PYTHON = f"cp{sys.version_info.major}{sys.version_info.minor}"
TAG = f"{PYTHON}-{PYTHON}-manylinux_2_28_x86_64"


def without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    return member.replace(uid=0, gid=0, uname="", gname="", deep=False)


def make_archive(work: Path, build: Path, project: StandardMetadata) -> Path:
    folder = work / f"magnetar-{project.version}-linux-x86_64"
    contents.lay_out_engine(folder, build)
    file = work / f"{folder.name}.tar.gz"
    with tarfile.open(file, "w:gz", compresslevel=6) as archive:
        archive.add(folder, folder.name, filter=without_owner)
    return file


def make_wheel(work: Path, build: Path, project: StandardMetadata) -> Path:
    folder = work / "wheel"
    contents.lay_out_module(folder / "magnetar", build)
    about = folder / f"magnetar-{project.version}.dist-info"
    (about / "licenses").mkdir(parents=True)
    (about / "licenses/LICENSE").write_bytes((ROOT / "LICENSE").read_bytes())
    (about / "METADATA").write_bytes(bytes(project.as_rfc822()))
    (about / "WHEEL").write_text(
        f"Wheel-Version: 1.0\nGenerator: magnetar\nRoot-Is-Purelib: false\nTag: {TAG}\n"
    )
    subprocess.check_output([sys.executable, "-m", "wheel", "pack", "--dest-dir", work, folder])
    return work / f"magnetar-{project.version}-{TAG}.whl"


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev package", description=__doc__)
    parser.add_argument(
        "--out",
        default=ROOT / "build/package",
        metavar="FOLDER",
        help="where they go (default: build/package)",
    )
    parser.add_argument("--wheel-only", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()

    # pixi starts tasks in the project's root, and names the caller's folder here.
    out = Path(os.environ.get("INIT_CWD", "."), options.out).resolve()
    out.mkdir(parents=True, exist_ok=True)
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    project = StandardMetadata.from_pyproject(settings, ROOT)
    for make in [make_wheel] if options.wheel_only else [make_archive, make_wheel]:
        with tempfile.TemporaryDirectory(dir=out) as work:
            made = make(Path(work), ROOT / "build/release", project)
            file = made.replace(out / made.name)
        print(f"{file} ({file.stat().st_size / 1e6:.0f} MB)")


if __name__ == "__main__":
    main()
