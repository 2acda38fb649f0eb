import os
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def root():
    return Path(__file__).resolve().parents[2]


@pytest.fixture(scope="session")
def build(root):
    return Path(os.environ.get("MAGNETAR_BUILD", root / "build/release"))


@pytest.fixture
def run(tmp_path):
    """Runs a command in the test's folder with a bare environment, and checks its exit status."""

    def run(*command, status=0, **variables):
        environment = {"HOME": str(tmp_path), "PATH": "/usr/bin:/bin", **variables}
        done = subprocess.run(
            command,
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
            check=False,
            timeout=300,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run
