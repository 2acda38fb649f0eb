"""What the archive and the wheel hold. src/core/installation.cpp knows the same layout."""

import os
import subprocess
import sysconfig
from importlib import metadata
from pathlib import Path

import compiling
from bundle import ENVIRONMENT, ROOT, Bundle, tool

QT_PLUGINS = (
    "platforms/libqxcb.so",
    "platforms/libqwayland.so",
    "platforms/libqoffscreen.so",
    "platforminputcontexts/*",
    "platformthemes/*",
    "imageformats/libqjpeg.so",
    "wayland-decoration-client/*",
    "wayland-shell-integration/libxdg-shell.so",
)
COMPLETIONS = {
    "bash": "share/bash-completion/completions/magnetar",
    "zsh": "share/zsh/site-functions/_magnetar",
    "fish": "share/fish/vendor_completions.d/magnetar.fish",
}


def lay_out_engine(folder: Path, build: Path) -> None:
    bundle = Bundle(folder)
    for name in ("magnetar", "magnetar-editor", "magnetar-cook", "magnetar-merge"):
        bundle.add_binary(build / "bin" / name, f"bin/{name}")
    for name in ("libmagnetar.so", "libmagnetar-sdk.so"):
        bundle.add_binary(build / "lib" / name, f"lib/{name}")
    add_qt(bundle)
    add_shipping(bundle, build)
    compiling.add_all(bundle, build)
    for shell, name in COMPLETIONS.items():
        command = [str(build / "bin/magnetar"), "completion", shell]
        bundle.write(name, subprocess.check_output(command, text=True))
    for name in ("docs", "examples"):
        bundle.copy_folder(ROOT / name, name)
    bundle.copy(ROOT / "README.md", "README.md")
    add_licences(bundle, build)


def lay_out_module(folder: Path, build: Path) -> None:
    bundle = Bundle(folder, shares_process=True)
    bundle.copy_folder(ROOT / "python/magnetar", ".")
    module = f"_engine{sysconfig.get_config_var('EXT_SUFFIX')}"
    bundle.add_binary(build / "python/magnetar" / module, module)
    bundle.add_binary(build / "bin/magnetar-cook", "bin/magnetar-cook")
    compiling.add_all(bundle, build)
    add_licences(bundle, build)
    for file in metadata.files("nanobind") or []:
        if file.name == "LICENSE":
            bundle.copy(Path(file.locate()), "licences/nanobind/LICENSE")


def add_qt(bundle: Bundle) -> None:
    plugins = ENVIRONMENT / "lib/qt6/plugins"
    for pattern in QT_PLUGINS:
        for file in plugins.glob(pattern):
            bundle.add_binary(file, file.relative_to(ENVIRONMENT))
    bundle.write("bin/qt.conf", "[Paths]\nPrefix = ..\nPlugins = lib/qt6/plugins\n")
    # For plugins' editor libraries. Qt's private headers are in a folder named for its version.
    for module in ("QtCore", "QtGui", "QtWidgets"):
        headers = ENVIRONMENT / "include/qt6" / module
        bundle.copy_folder(headers, f"{compiling.SHARED}/qt/{module}", ["6.*"])


def add_shipping(bundle: Bundle, build: Path) -> None:
    """What `magnetar build` links a game from, named from the lists' own folder."""
    lists, folder = build / "src/ship/lists", bundle.root / compiling.SHARED / "link"

    def carry(line: str) -> str:
        if line.startswith("-"):
            return line
        source = Path(line)
        if source.suffix in {".a", ".o"}:
            return bundle.copy(source, folder / source.name).name
        if not source.resolve().is_relative_to(ENVIRONMENT / "lib"):
            return f"-l{source.stem.removeprefix('lib')}"
        library = bundle.add_library(tool("patchelf", "--print-soname", source).strip())
        return os.path.relpath(str(library), folder)

    bundle.copy(lists / "standard.txt", folder / "standard.txt")
    for name in ("client.txt", "server.txt"):
        lines = (lists / name).read_text(encoding="utf-8").splitlines()
        bundle.write(f"{compiling.SHARED}/link/{name}", "".join(f"{carry(n)}\n" for n in lines))
    for name in ("nm", "strip", "patchelf"):
        bundle.add_binary(ENVIRONMENT / "bin" / name, f"libexec/bin/{name}")


def add_licences(bundle: Bundle, build: Path) -> None:
    bundle.copy(ROOT / "LICENSE", "LICENSE")
    folder = bundle.root / "licences"
    subprocess.check_call([build / "bin/magnetar_notices", folder, *sorted(bundle.borrowed)])
