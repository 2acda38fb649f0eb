import os
import pty
import subprocess

import pytest

BROKEN = '{"format": "blueprint/1", "nodes": {"a": {"type": "prnt"}}}'


@pytest.fixture
def magnetar(build):
    return build / "bin/magnetar"


@pytest.fixture
def on_terminal(magnetar, tmp_path):
    def on_terminal(*words, **variables):
        screen, device = pty.openpty()
        environment = {"TERM": "xterm", **variables}
        subprocess.call(
            [magnetar, *words], cwd=tmp_path, env=environment, stdout=device, stderr=device
        )
        os.write(device, b"\0")
        shown = b""
        while not shown.endswith(b"\0"):
            shown += os.read(screen, 65536)
        os.close(device)
        os.close(screen)
        return shown.decode()

    return on_terminal


@pytest.mark.parametrize("command", ["check", "run"])
def test_messages_have_colour_only_on_a_terminal(command, magnetar, on_terminal, run, tmp_path):
    (tmp_path / "A.bp.json").write_text(BROKEN)
    words = [command, "A.bp.json", *(["--headless"] if command == "run" else [])]
    assert ": \x1b[1;31merror:\x1b[0m node 'a'" in on_terminal(*words)
    assert "  \x1b[36mhint:\x1b[0m did you mean 'print'?" in on_terminal(*words)
    for plain in [
        run(magnetar, *words, status=1, TERM="xterm").stderr,
        on_terminal(*words, NO_COLOR="1"),
        on_terminal(*words, TERM="dumb"),
    ]:
        assert ": error: node 'a'" in plain
        assert "\x1b" not in plain


def test_changes_have_colour_only_on_a_terminal(magnetar, on_terminal, run, tmp_path):
    (tmp_path / "A.bp.json").write_text('{"format": "blueprint/1"}')
    (tmp_path / "B.bp.json").write_text(BROKEN)
    assert "\x1b[32m+ node 'a'" in on_terminal("diff", "A.bp.json", "B.bp.json")
    assert "\x1b[31m- node 'a'" in on_terminal("diff", "B.bp.json", "A.bp.json")
    assert run(magnetar, "diff", "A.bp.json", "B.bp.json", TERM="xterm").stdout[0] == "+"


def test_what_a_game_prints_has_no_colour(on_terminal, tmp_path):
    (tmp_path / "A.bp.json").write_text(
        '{"format": "blueprint/1", "nodes": {"m": {"type": "main", "next": {"then": "p"}},'
        '"p": {"type": "print", "values": {"value": "error: a joke"}}}}'
    )
    assert on_terminal("run", "A.bp.json", "--headless") == "error: a joke\r\n\0"


@pytest.mark.parametrize(
    ("words", "offers"),
    [
        ("re", ["references", "rename", "render"]),
        ("se", ["settle", "setup-git"]),
        ("--v", ["--version"]),
        ("run . --back", ["--backend"]),
        ("run --backend ''", ["native", "vm"]),
        ("run --backend =", ["native", "vm"]),
        ("run --backend = n", ["native"]),
        ("run --backend=n", ["--backend=native"]),
        ("run --headless ''", []),
        ("run . -- --", []),
        ("build --re", []),
        ("completion ''", ["bash", "fish", "zsh"]),
        ("nonsense --", []),
    ],
)
def test_bash_completes_commands_flags_and_choices(words, offers, magnetar, run):
    script = f"""eval "$("$0" completion bash)"
        COMP_WORDS=("$0" {words}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
        _magnetar "$0"; echo "${{COMPREPLY[@]}}" """
    assert run("bash", "-c", script, magnetar).stdout.split() == offers
