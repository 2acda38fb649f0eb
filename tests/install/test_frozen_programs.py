"""The programs in tests/compatibility, which were written against a release, still work."""

import shutil

import pytest

HARBOUR = """\
Harbour opens
stowed 3.5 t of tea
3.5 3.5
Bay.chart
1
2
true
High
2
3
"""
RANCH = """\
project: Ranch
argument: hills
parent: pen
x: 11
is older: 1
changed: 3
is valid: 0
sheep: 2
name: Fly
steps: 280
is tired: 1
can fly: 0
naps: 1
print: 2.5
grown: 2
sum: 10
column: 10
print: Fly
seconds: 1.25
is as saved: 1
has the dog: 1
"""


@pytest.mark.parametrize("backend", ["vm", "native"])
def test_the_plugin_of_0_1(backend, build, root, run, tmp_path):
    shutil.copytree(root / "tests/compatibility/0.1/plugin/game", tmp_path / "game")
    plugin = build / "plugins/harbour"
    shutil.copytree(plugin, tmp_path / "game/plugins/harbour")
    assert (plugin / "libharbour_editor.so").exists()
    flags = ["--headless", "--ticks", "5", "--backend", backend, "--snapshot", "end.json"]
    done = run(build / "bin/magnetar", "run", "game", *flags)
    assert done.stdout == HARBOUR
    assert done.stderr == "the harbour closes\n"
    assert '"load": 30' in (tmp_path / "end.json").read_text()


@pytest.mark.parametrize("backend", ["vm", "native"])
def test_the_embedding_program_of_0_1(backend, build, root, run, tmp_path):
    shutil.copytree(root / "tests/compatibility/0.1/embed/game", tmp_path / "game")
    assert run(build / "bin/ranch", "game", "ranch.save", backend).stdout == RANCH


def test_the_own_command_of_0_1(build, run):
    assert "ray_cast(" in run(build / "bin/ranch_command", "nodes").stdout


def test_the_public_headers_are_those_promised(root):
    """One that is taken away breaks programs, and one that is added can never be taken away."""
    assert {file.stem for file in (root / "include/magnetar").glob("*.hpp")} == {
        *("array", "asset", "entity", "map", "string", "type", "vectors"),
        *("declare", "node", "prefab", "subsystem", "editor_plugin"),
        *("command_line", "engine_context", "game", "meshes", "profile", "world"),
        *("batch", "batch_code", "batch_value"),
    }
