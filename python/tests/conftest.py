import shutil
from pathlib import Path

import numpy as np
import pytest

import magnetar


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """A copy, so that its caches stay out of the sources."""
    return shutil.copytree(Path(__file__).parent / "project", tmp_path_factory.mktemp("a") / "game")


@pytest.fixture
def world():
    with magnetar.World() as empty:
        empty.define("Position", x="f64", y="f64", z="f64")
        empty.define("Velocity", x="f64", y="f64", z="f64")
        empty.define("Health", points=("i32", 100), max="f32")
        empty.define("Frozen")
        yield empty


@pytest.fixture
def movers(world):
    """Of a count that is no multiple of a tile or a page. Each is at its index along x."""
    count = 1003
    position = {"x": np.arange(count), "y": 10}
    velocity = {"x": 2, "y": np.arange(count) % 3 - 1}
    return world.spawn(count, {"Position": position, "Velocity": velocity})


@pytest.fixture
def printed():
    return []


@pytest.fixture
def game(project, printed):
    with magnetar.World(project, output=printed.append) as loaded:
        yield loaded


@pytest.fixture
def door(game):
    return game.find("door")
