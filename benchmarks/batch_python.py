"""Times batch expressions from Python beside NumPy, numexpr, numba and a loop, on one thread.

The peers work on the world's own memory, in which an entity's fields lie side by side, except for
"NumPy, contiguous", which has an array of its own for each field. All compute in the fields'
precision, but for the loop, which has only doubles. Each is checked against NumPy before it is
timed. A time is the best of several rounds, each of which runs all runners in turn.
"""

import argparse
import math
import time
from collections.abc import Callable
from typing import Any, Literal

import numba
import numexpr
import numpy as np
from numpy.typing import NDArray

import magnetar

type Precision = Literal["f64", "f32"]
type Array = NDArray[Any]
type Runners = dict[str, Callable[[], object]]

OURS = "Magnetar"
LOOP = "Python loop"
CONTIGUOUS = "NumPy, contiguous"
COUNTS = (10_000, 1_000_000)
ROUNDS = 7
SECONDS_A_TURN = 0.03
DT = 1 / 60
A = 1.5


class Crowd:
    """Entities with a Position, a Velocity and a Health."""

    def __init__(self, count: int, precision: Precision) -> None:
        self.world = magnetar.World(workers=0)
        self.world.define("Position", x=precision, y=precision, z=precision)
        self.world.define("Velocity", x=precision, y=precision, z=precision)
        self.world.define("Health", value=precision)
        self.world.spawn(count, ["Position", "Velocity", "Health"])
        self.precision = precision
        self.pos, self.vel, self.health = self.world.view(write=["Position", "Velocity", "Health"])
        self.p, self.v, self.h = (np.asarray(c.array()) for c in (self.pos, self.vel, self.health))
        self.number = self.p.dtype.type
        random = np.random.default_rng(1)
        self.start = random.uniform(-10, 10, (count, 3)).astype(self.number)
        self.v[:] = random.uniform(-1, 1, (count, 3))
        self.h[:] = random.uniform(-1, 1, count)
        self.own_p = np.empty((3, count), self.number)
        self.own_v = np.ascontiguousarray(self.v.T)
        self.reset()

    def reset(self) -> None:
        self.p[:] = self.start
        self.own_p[:] = self.start.T

    def columns(self, read: str) -> tuple[magnetar.Column, magnetar.Column]:
        view = self.world.view(write="Position", read=read, precision=self.precision)
        return view["Position"], view[read]


def compiled_move_x(p: Array, v: Array, dt: float) -> None:
    for i in range(len(p)):
        p[i, 0] += v[i, 0] * dt


def compiled_move(p: Array, v: Array, dt: float) -> None:
    for i in range(len(p)):
        p[i, 0] += v[i, 0] * dt
        p[i, 1] += v[i, 1] * dt
        p[i, 2] += v[i, 2] * dt


def compiled_wave(p: Array, h: Array, a: float, half: float) -> None:
    for i in range(len(p)):
        p[i, 1] = np.sin(p[i, 0]) * a + np.sqrt(abs(p[i, 2])) if h[i] > 0 else p[i, 1] * half


def move_x(crowd: Crowd) -> Runners:
    pos, vel = crowd.columns("Velocity")
    dt = crowd.number(DT)
    names = {"x": crowd.p[:, 0], "vx": crowd.v[:, 0], "dt": dt}
    own_x, own_vx = crowd.own_p[0], crowd.own_v[0]
    jitted = numba.njit(compiled_move_x)
    xs, vxs = names["x"].data, names["vx"].data

    def ours() -> None:
        pos.x = pos.x + vel.x * DT

    def arrays(x: Array, vx: Array) -> None:
        x += vx * dt

    def loop() -> None:
        step = DT
        for i, vx in enumerate(vxs):
            xs[i] += vx * step

    return {
        OURS: ours,
        "NumPy": lambda: arrays(names["x"], names["vx"]),
        "numexpr": lambda: numexpr.evaluate("x + vx * dt", names, out=names["x"]),
        "numba": lambda: jitted(crowd.p, crowd.v, dt),
        LOOP: loop,
        CONTIGUOUS: lambda: arrays(own_x, own_vx),
    }


def move(crowd: Crowd) -> Runners:
    pos, vel = crowd.columns("Velocity")
    dt = crowd.number(DT)
    names = {"p": crowd.p, "v": crowd.v, "dt": dt}
    jitted = numba.njit(compiled_move)
    xs, ys, zs = (lane.data for lane in crowd.p.T)
    velocities = [lane.data for lane in crowd.v.T]

    def ours() -> None:
        nonlocal pos
        pos += vel * DT

    def arrays(p: Array, v: Array) -> None:
        p += v * dt

    def each_field() -> None:
        for p, v in zip(crowd.own_p, crowd.own_v, strict=True):
            arrays(p, v)

    def loop() -> None:
        step = DT
        for i, (vx, vy, vz) in enumerate(zip(*velocities, strict=True)):
            xs[i] += vx * step
            ys[i] += vy * step
            zs[i] += vz * step

    return {
        OURS: ours,
        "NumPy": lambda: arrays(crowd.p, crowd.v),
        "numexpr": lambda: numexpr.evaluate("p + v * dt", names, out=crowd.p),
        "numba": lambda: jitted(crowd.p, crowd.v, dt),
        LOOP: loop,
        CONTIGUOUS: each_field,
    }


def wave(crowd: Crowd) -> Runners:
    pos, health = crowd.columns("Health")
    a, half = crowd.number(A), crowd.number(0.5)
    x, y, z = crowd.p.T
    names = {"x": x, "y": y, "z": z, "h": crowd.h, "a": a, "half": half}
    text = "where(h > 0, sin(x) * a + sqrt(abs(z)), y * half)"
    jitted = numba.njit(compiled_wave)
    xs, ys, zs, hs = x.data, y.data, z.data, crowd.h.data

    def ours() -> None:
        lifted = magnetar.sin(pos.x) * A + magnetar.sqrt(abs(pos.z))
        pos.y = magnetar.where(health.value > 0, lifted, pos.y * 0.5)

    def arrays(x: Array, y: Array, z: Array) -> None:
        y[:] = np.where(crowd.h > 0, np.sin(x) * a + np.sqrt(np.abs(z)), y * 0.5)

    def loop() -> None:
        sin, sqrt = math.sin, math.sqrt
        for i, h in enumerate(hs):
            ys[i] = sin(xs[i]) * A + sqrt(abs(zs[i])) if h > 0 else ys[i] * 0.5

    return {
        OURS: ours,
        "NumPy": lambda: arrays(x, y, z),
        "numexpr": lambda: numexpr.evaluate(text, names, out=y),
        "numba": lambda: jitted(crowd.p, crowd.h, a, half),
        LOOP: loop,
        CONTIGUOUS: lambda: arrays(*crowd.own_p),
    }


def verify(crowd: Crowd, runners: Runners) -> None:
    """Also warms each runner up. Sines differ in their last bits."""
    results = {}
    for name, run in runners.items():
        crowd.reset()
        run()
        results[name] = (crowd.own_p.T if name == CONTIGUOUS else crowd.p).copy()
    tolerance = 32 * float(np.finfo(crowd.number).eps)
    for name, result in results.items():
        if not np.allclose(result, results["NumPy"], rtol=tolerance, atol=tolerance):
            raise RuntimeError(f"{name} does not give NumPy's results")


def turn(crowd: Crowd, run: Callable[[], object]) -> float:
    """The best mean of a few runs. Halving y many more times would make it subnormal, and slow."""
    runs = 20 if len(crowd.h) < 100_000 else 1
    best = math.inf
    end = time.perf_counter() + SECONDS_A_TURN
    while best == math.inf or time.perf_counter() < end:
        crowd.reset()
        start = time.perf_counter()
        for _ in range(runs):
            run()
        best = min(best, (time.perf_counter() - start) / runs)
    return best


def measure(precision: Precision = "f64") -> dict[str, dict[str, float]]:
    """Seconds a run, by case and runner."""
    numexpr.set_num_threads(1)
    cases = {}
    for count in COUNTS:
        crowd = Crowd(count, precision)
        for work, make in ("move x", move_x), ("move xyz", move), ("wave", wave):
            runners = make(crowd)
            verify(crowd, runners)
            rounds = [[turn(crowd, run) for run in runners.values()] for _ in range(ROUNDS)]
            best = map(min, zip(*rounds, strict=True))
            cases[f"{work}, {count:,}"] = dict(zip(runners, best, strict=True))
    return cases


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--precision", choices=["f64", "f32"], default="f64")
    for case, times in measure(parser.parse_args().precision).items():
        ours = times.pop(OURS)
        ratios = ", ".join(f"{name} {seconds / ours:.2f}x" for name, seconds in times.items())
        print(f"{case}: {ours * 1e6:.1f} µs; {ratios}")


if __name__ == "__main__":
    main()
