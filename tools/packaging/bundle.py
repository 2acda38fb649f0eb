"""A folder that holds programs with all the libraries that they load, wherever it is moved."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ENVIRONMENT = (ROOT / ".pixi/envs/default").resolve()


def tool(name: str, *arguments: str | Path) -> str:
    """Runs one of the environment's tools, and gives what it prints."""
    return subprocess.check_output([ENVIRONMENT / "bin" / name, *arguments], text=True)


def with_system_paths(binary: bytes) -> bytes:
    """Has a library look for fonts, key maps and certificates where the system keeps them."""
    prefix = os.fsencode(ENVIRONMENT)
    moves = {b"/etc": b"/etc", b"/var": b"/var", b"/ssl": b"/etc/ssl", b"": b"/usr"}

    def replace(found: re.Match[bytes]) -> bytes:
        text = found[0]
        for old, new in moves.items():
            text = text.replace(prefix + old, new)
        return text.ljust(len(found[0]), b"\0")

    return re.sub(re.escape(prefix) + rb"[^\0]*", replace, binary)


class Bundle:
    """With `shares_process`, libraries get names of their own, since Python and its other modules
    may have loaded older ones of the usual names. Such a bundle has no links, as a wheel cannot.
    """

    def __init__(self, root: Path, *, shares_process: bool = False) -> None:
        self.root = root
        self.borrowed: set[Path] = set()  # from the environment, to be given their notices
        self._shares_process = shares_process
        self._libraries: dict[str, Path] = {}

    def write(self, name: str, text: str) -> None:
        self._place(name).write_text(text, encoding="utf-8")

    def copy(self, source: Path, name: str | Path) -> Path:
        self._note(source)
        return Path(shutil.copy(source, self._place(name)))

    def copy_folder(self, source: Path, name: str, leaving_out: Iterable[str] = ()) -> None:
        ignore = shutil.ignore_patterns(".magnetar", "__pycache__", *leaving_out)
        shutil.copytree(source, self.root / name, ignore=ignore, dirs_exist_ok=True)
        self._note(min(file for file in source.rglob("*") if file.is_file()))

    def add_binary(self, source: Path, name: str | Path) -> Path:
        """Adds a program or a library, and whatever that needs."""
        file = self._place(name)
        tool("strip", "--strip-unneeded", "-o", file, source)
        file.chmod(0o755)
        if self._note(source):
            file.write_bytes(with_system_paths(file.read_bytes()))
        for needed in tool("patchelf", "--print-needed", file).split():
            if self.add_library(needed) and (own := self.loaded_name(needed)) != needed:
                tool("patchelf", "--replace-needed", needed, own, file)
        libraries = os.path.relpath(self.root / "lib", file.parent)
        tool("patchelf", "--set-rpath", f"$ORIGIN/{libraries}", file)
        return file

    def add_library(self, name: str) -> Path | None:
        """Adds a library by the name that the loader asks for. The C library is the system's."""
        if name in self._libraries:
            return self._libraries[name]
        folders = (ENVIRONMENT / "lib", ENVIRONMENT / "lib/pulseaudio")
        source = next((f / name for f in folders if (f / name).exists()), None)
        if source is None:
            if not (ENVIRONMENT / "x86_64-conda-linux-gnu/sysroot/lib64" / name).exists():
                raise FileNotFoundError(f"{name} is needed, and is not in {ENVIRONMENT}")
            return None
        own = self.loaded_name(name)
        # Its notices are found by the name of the real file, when a game ships it.
        file = self.root / "lib" / (own if self._shares_process else source.resolve().name)
        self._libraries[name] = file
        self.add_binary(source, file)
        if own != name:
            tool("patchelf", "--set-soname", own, file)
        if file.name != own:
            file.with_name(own).symlink_to(file.name)
        return file

    def loaded_name(self, name: str) -> str:
        # A process must have only one unwinder, and the C library asks for it by this name.
        if not self._shares_process or name == "libgcc_s.so.1":
            return name
        return name.replace(".so", "-magnetar.so", 1)

    def _place(self, name: str | Path) -> Path:
        file = self.root / name
        file.parent.mkdir(parents=True, exist_ok=True)
        return file

    def _note(self, source: Path) -> bool:
        is_borrowed = source.resolve().is_relative_to(ENVIRONMENT)
        if is_borrowed:
            self.borrowed.add(source.resolve().relative_to(ENVIRONMENT))
        return is_borrowed
