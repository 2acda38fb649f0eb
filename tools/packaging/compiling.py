"""All that native code and a project's C++ are built with, but for Clang itself."""

import json
import shlex
import subprocess
from pathlib import Path

from bundle import ENVIRONMENT, ROOT, Bundle, tool

TRIPLE = "x86_64-conda-linux-gnu"
SHARED = "share/magnetar"
C_LIBRARIES = ("c", "m", "mvec", "dl", "pthread", "rt", "util")


def add_all(bundle: Bundle, build: Path) -> None:
    add_headers(bundle, build)
    add_c_library(bundle)
    add_cpp_library(bundle)
    add_cmake(bundle, build)
    bundle.add_binary(ENVIRONMENT / "bin/mold", "libexec/bin/ld.mold")


def add_headers(bundle: Bundle, build: Path) -> None:
    """The public ones, and of the private ones those that generated code may come to include."""
    bundle.copy_folder(ROOT / "include", "include")
    source = ROOT / "src"
    needed = {*source.glob("abi/*.hpp"), source / "apps/shipped/program.hpp"}
    for entry_point in build.glob("src/**/*_library/magnetar/libraries/*.hpp"):
        bundle.copy(entry_point, f"include/magnetar/libraries/{entry_point.name}")
    for entry in json.loads((build / "compile_commands.json").read_bytes()):
        part = Path(entry["file"])
        if part.is_relative_to(build / "src") and part.parent.name.endswith("_library"):
            first_line = part.read_text(encoding="utf-8").partition("\n")[0]
            if not first_line.startswith("#define MAGNETAR_HEADER "):
                continue
            header = source / shlex.split(first_line)[2]
            if b"MAGNETAR_DECLARE" in header.read_bytes():
                needed.add(header)
    rule = subprocess.check_output(
        [ENVIRONMENT / "bin/clang++", "-std=c++23", "-MM", "-Isrc", "-Iinclude", "-xc++", "-"],
        input="".join(f'#include "{header.relative_to(source)}"\n' for header in sorted(needed)),
        cwd=ROOT,
        text=True,
    )
    for word in rule.split():
        if word.startswith("src/"):
            bundle.copy(ROOT / word, f"{SHARED}/headers/{word.removeprefix('src/')}")


def add_c_library(bundle: Bundle) -> None:
    """An old one to link against, so that a shipped game runs on systems older than its maker's."""
    sysroot = ENVIRONMENT / TRIPLE / "sysroot"
    bundle.copy_folder(sysroot / "usr/include", f"{SHARED}/sysroot/usr/include")
    patterns = [
        "lib64/ld-linux*",
        "usr/lib64/Scrt1.o",
        "usr/lib64/crt?.o",
        "usr/lib64/*_nonshared.a",
    ]
    for name in C_LIBRARIES:
        patterns += [f"lib64/lib{name}.so.*", f"usr/lib64/lib{name}.so"]
    for pattern in patterns:
        for file in sysroot.glob(pattern):
            bundle.copy(file, f"{SHARED}/sysroot/{file.relative_to(sysroot)}")


def add_cpp_library(bundle: Bundle) -> None:
    """The engine's own, since plugins hand it standard types."""
    (gcc,) = (ENVIRONMENT / "lib/gcc" / TRIPLE).iterdir()
    folder = f"gcc/{TRIPLE}/{gcc.name}"
    bundle.copy_folder(gcc / "include/c++", f"{SHARED}/c++")
    for file in [*gcc.glob("crtbegin*.o"), *gcc.glob("crtend*.o"), gcc / "libgcc.a"]:
        tool("strip", "--strip-debug", bundle.copy(file, f"{SHARED}/{folder}/{file.name}"))
    for name in ("libstdc++.so.6", "libgcc_s.so.1"):
        bundle.add_library(name)
        script = f'INPUT("-l:{bundle.loaded_name(name)}")\n'
        bundle.write(f"{SHARED}/{folder}/{name.rpartition('.')[0]}", script)
    headers = (f"-stdlib++-isystem <CFGDIR>/c++/{part}\n" for part in ("", TRIPLE, "backward"))
    bundle.write(f"{SHARED}/cpp_headers.cfg", "".join(headers))
    flags = [
        "--sysroot=<CFGDIR>/sysroot",
        f"--gcc-install-dir=<CFGDIR>/{folder}",
        "-stdlib=libstdc++ --rtlib=libgcc --unwindlib=libgcc",
        "@cpp_headers.cfg",
        "--ld-path=<CFGDIR>/../../libexec/bin/ld.mold",
        "-B<CFGDIR>/sysroot/usr/lib64 -L<CFGDIR>/sysroot/usr/lib64 -L<CFGDIR>/../../lib",
        "-Xlinker -rpath -Xlinker <CFGDIR>/../../lib",
    ]
    bundle.write(f"{SHARED}/clang.cfg", "\n".join(flags) + "\n")


def add_cmake(bundle: Bundle, build: Path) -> None:
    for name in ("cmake", "ninja"):
        bundle.add_binary(ENVIRONMENT / "bin" / name, f"libexec/bin/{name}")
    (modules,) = ENVIRONMENT.glob("share/cmake-*")
    bundle.copy_folder(modules, f"libexec/share/{modules.name}", ["Help"])
    bundle.copy_folder(build / "packaged", "cmake")
    # Every byte of these counts towards a plugin's ABI.
    bundle.copy_folder(ROOT / "cmake/plugin", "cmake/plugin")
    bundle.copy(ROOT / "cmake/library.cmake", "cmake/library.cmake")
