"""Installs the archive and the wheel, and uses them with nothing of the checkout but its Clang."""

import re
import shutil
import subprocess
import sys

import pytest


@pytest.fixture(scope="module")
def made(root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    subprocess.check_call(
        [sys.executable, root / "tools/packaging/make_package.py", "--out", folder]
    )
    yield folder
    shutil.rmtree(folder)


@pytest.fixture(scope="module")
def engine(made):
    subprocess.check_call(["tar", "-xf", *made.glob("*.tar.gz")], cwd=made)
    return next(made.glob("magnetar-*-linux-x86_64")).rename(made / "my éngine")


@pytest.fixture
def clang(root):
    return root / ".pixi/envs/default/bin/clang++"


@pytest.fixture
def watched_clang(clang, root, tmp_path):
    """One that fails if it is pointed to the checkout."""
    file = tmp_path / "clang++"
    file.write_text(f'#!/bin/sh\ncase "$*" in *"{root}"*) exit 9;; esac\nexec "{clang}" "$@"\n')
    file.chmod(0o755)
    return str(file)


def test_it_loads_only_its_own_libraries_and_the_c_library(engine, run):
    files = [*engine.glob("**/bin/*"), *engine.glob("lib/qt6/**/*.so"), *engine.glob("lib/libmag*")]
    listed = run("ldd", *(file for file in files if file.suffix != ".conf")).stdout
    others = {name for name, at in re.findall(r"(\S+) => (.*)", listed) if str(engine) not in at}
    c_library = r"lib(c|m|dl|rt|pthread|util|resolv|anl)\.so\.\d|/lib64/ld-linux.*"
    assert "libc.so.6" in others
    assert [name for name in others if not re.fullmatch(c_library, name)] == []


def test_a_project_with_cpp_runs_and_ships(engine, run, tmp_path, watched_clang):
    magnetar, flags = engine / "bin/magnetar", ["--headless", "--ticks", "9", "--print-hash"]
    run(magnetar, "new", "game", "--template", "cpp")
    on_vm = run(magnetar, "run", "game", *flags, MAGNETAR_CXX=watched_clang).stdout
    native = run(magnetar, "run", "game", *flags, "--backend", "native", MAGNETAR_CXX=watched_clang)
    built = run(magnetar, "build", "game", "--out", "out", MAGNETAR_CXX=watched_clang)
    assert "warning" not in built.stderr
    assert "hello" in on_vm.lower()
    assert on_vm == native.stdout == run(tmp_path / "out/game", *flags).stdout
    assert list((tmp_path / "out/licences/fmt").iterdir())


def test_only_what_needs_a_compiler_asks_for_one(engine, run):
    magnetar = engine / "bin/magnetar"
    run(magnetar, "new", "game", PATH="")
    run(magnetar, "new", "coded", "--template", "cpp", PATH="")
    assert run(magnetar, "run", "game", "--headless", "--ticks", "1", PATH="").stdout
    for words in [
        ["run", "game", "--headless", "--backend", "native"],
        ["build", "game", "--out", "out"],
        ["check", "coded"],
    ]:
        said = run(magnetar, *words, status=1, PATH="").stderr
        assert "needs a C++ compiler, Clang 19 or newer, and there is none on PATH" in said
        assert "hint: install Clang" in said


def test_every_header_that_generated_code_may_include_compiles(engine, clang, run, tmp_path):
    shared = engine / "share/magnetar"
    headers = sorted((shared / "headers").rglob("*.hpp"))
    (tmp_path / "all.cpp").write_text("".join(f'#include "{file}"\n' for file in headers))
    flags = ["--no-default-config", f"--config={shared}/clang.cfg", "-std=c++23", "-fsyntax-only"]
    run(clang, *flags, "-march=x86-64-v3", f"-I{engine}/include", f"-I{shared}/headers", "all.cpp")


def test_the_editor_starts_and_draws(engine, run, tmp_path):
    run(engine / "bin/magnetar", "render", engine / "examples/embed/Shop.bp.json", "--out", "a.png")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_another_cmake_project_embeds_it(engine, clang, run, tmp_path, watched_clang):
    tools, example = engine / "libexec/bin", engine / "examples/embed"
    run(
        *(tools / "cmake", "-S", example, "-B", "b", "-GNinja", f"-DCMAKE_PREFIX_PATH={engine}"),
        *(f"-DCMAKE_CXX_COMPILER={clang}", f"-DCMAKE_MAKE_PROGRAM={tools}/ninja"),
    )
    run(tools / "ninja", "-C", "b")
    story = "4 apples cost 4\n4 apples cost 5.5\n4 apples cost 7\n11 are left\n"
    assert run("b/embed", example).stdout == story
    assert run("b/embed", example, "native", MAGNETAR_CXX=watched_clang).stdout == story
    assert not re.search("Qt|SDL|vulkan", run("ldd", "b/embed").stdout)


def test_the_wheel_installs_and_runs_native_code(made, engine, run, watched_clang):
    pip = [sys.executable, "-m", "pip", "install", "--no-index", "--no-deps", "--target", "site"]
    run(*pip, *made.glob("*.whl"))
    script = """if True:
        import sys, numpy, magnetar
        world = magnetar.World(sys.argv[1], backend="native")
        print(world.call(world.find("shop"), "Shop.sell", 4), "site" in magnetar.__file__)"""
    command = [sys.executable, "-c", script, engine / "examples/embed"]
    assert run(*command, PYTHONPATH="site", MAGNETAR_CXX=watched_clang).stdout == "4.0 True\n"
