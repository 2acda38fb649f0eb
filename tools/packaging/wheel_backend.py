"""Lets pip build the wheel from a checkout or a git URL. `./dev` fetches all that this needs."""

import os
import subprocess
import tempfile
from pathlib import Path


class UnsupportedOperation(Exception):  # noqa: N818 - PEP 517 gives the name
    pass


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    # pip isolates its own Python through these, which would hide the packages of ours.
    environment = {key: text for key, text in os.environ.items() if not key.startswith("PYTHON")}
    with tempfile.TemporaryDirectory(dir=wheel_directory) as out:
        subprocess.check_call(["./dev", "wheel", "--out", out], env=environment)
        (wheel,) = Path(out).iterdir()
        return wheel.replace(Path(wheel_directory, wheel.name)).name


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    raise UnsupportedOperation("Magnetar's source comes from its git repository")
