"""Each operation, on every pair of edge values of every pair of types, beside NumPy's."""

import itertools
import math
import operator
import random

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import magnetar

FLOATS = [0.0, -0.0, 0.1, 0.5, -0.5, 1.0, -1.0, 1.5, 2.5, -2.5, 3.0, -7.25, 0.49999999999999994]
EDGES = {
    "f64": np.array([*FLOATS, 1e300, -1e-310, 2.0**53 + 2, math.inf, -math.inf, math.nan]),
    "f32": np.float32([0.1, -2.5, 3e38, math.nan]),
    "i64": np.int64([0, 1, -1, 2, 7, -7, 64, 2**53 + 1, 2**63 - 1, -(2**63)]),
    "u64": np.uint64([0, 1, 3, 2**53 + 1, 2**63 - 1, 2**63, 2**64 - 1]),
    "i32": np.int32([0, -3, 2**31 - 1, -(2**31)]),
    "u32": np.uint32([0, 5, 2**32 - 1]),
    "bool": np.array([False, True]),
}
SCALARS = [0, 2, -3, 2**63, 2**64, 0.5, -2.5, math.nan, True]
SCALARS += [np.float64(0.1), np.int64(-7), np.uint64(2**63), np.True_]
ARITHMETIC = [operator.add, operator.sub, operator.mul, operator.truediv, operator.floordiv]
ARITHMETIC += [operator.mod, operator.pow, np.minimum, np.maximum, np.fmod, np.copysign, np.arctan2]
COMPARISONS = [operator.lt, operator.le, operator.gt, operator.ge, operator.eq, operator.ne]
LOGIC = [np.logical_and, np.logical_or, np.logical_xor]
EXACT = [operator.neg, operator.pos, abs, operator.invert, np.sign, np.floor, np.ceil, np.trunc]
EXACT += [np.rint, np.sqrt, np.square, np.isnan, np.isinf, np.isfinite, np.logical_not]
ROUNDED = [np.sin, np.cos, np.tan, np.arcsin, np.arccos, np.arctan, np.exp, np.exp2, np.log]
ROUNDED += [np.log2, np.log10, operator.pow, np.arctan2]

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")


@pytest.fixture(scope="module")
def pairs():
    """For two types, two columns and two arrays that hold every pair of their edge values."""
    with magnetar.World(workers=0) as world:
        found = {}
        for first, second in itertools.product(EDGES, repeat=2):
            a, b = (grid.ravel() for grid in np.meshgrid(EDGES[first], EDGES[second]))
            name = f"{first} and {second}"
            world.define(name, a=first, b=second)
            world.spawn(len(a), {name: {"a": a, "b": b}})
            [pair] = world.view(read=name)
            found[first, second] = ((pair.a, pair.b), (a, b))
        yield found


def widened(operands):
    """Expressions compute in 64 bits, where a u32 is an i64 unless it meets a u64."""
    dtypes = [getattr(one, "dtype", None) for one in operands]
    has_u64 = any(dtype == np.uint64 for dtype in dtypes if dtype is not None)
    wider = {"float32": float, "int32": int, "uint32": np.uint64 if has_u64 else int}
    return [
        one.astype(wider[str(dtype)]) if str(dtype) in wider else one
        for one, dtype in zip(operands, dtypes, strict=True)
    ]


def check(operation, lazy, eager):
    eager = widened(eager)
    try:
        wanted = operation(*eager)
    except (TypeError, OverflowError, ValueError) as refusal:
        # Only a Python int is known to be a negative power before anything runs.
        if isinstance(refusal, ValueError) and type(eager[1]) is not int:
            return
        # NumPy cannot compare bools with the largest ints, as it can integers.
        if operation in COMPARISONS:
            check(operation, lazy, [one.astype(int) if np.ndim(one) else one for one in eager])
            return
        kind = next(
            one for one in (TypeError, OverflowError, ValueError) if isinstance(refusal, one)
        )
        with pytest.raises(kind):
            operation(*lazy)
        return
    if wanted.dtype in (np.float16, np.int8):  # what NumPy makes of bools
        wanted = operation(*(np.asarray(one).astype(int) for one in eager))
    expression = operation(*lazy)
    assert isinstance(expression, magnetar.Expression)
    got = expression.to_numpy()
    about = f"{[getattr(one, 'dtype', one) for one in eager]}"
    if operation in ROUNDED and wanted.dtype.kind == "f":
        assert_allclose(got, wanted, rtol=1e-15, atol=1e-320, strict=True, err_msg=about)
        return
    assert_array_equal(got, wanted, strict=True, err_msg=about)
    # NumPy does not say which of two zeros is the lesser.
    if wanted.dtype.kind == "f" and operation not in (np.minimum, np.maximum, np.clip):
        numbers = ~np.isnan(wanted)
        assert_array_equal(np.signbit(got[numbers]), np.signbit(wanted[numbers]), err_msg=about)


@pytest.mark.parametrize("operation", ARITHMETIC + COMPARISONS + LOGIC)
def test_two_columns(pairs, operation):
    for lazy, eager in pairs.values():
        check(operation, lazy, eager)


@pytest.mark.parametrize("operation", ARITHMETIC + COMPARISONS)
def test_a_scalar_on_either_side(pairs, operation):
    for name, scalar in itertools.product(EDGES, SCALARS):
        (column, _), (array, _) = pairs[name, "bool"]
        check(operation, (column, scalar), (array, scalar))
        check(operation, (scalar, column), (scalar, array))


@pytest.mark.parametrize("operation", EXACT + ROUNDED[:-2])
def test_one_column(pairs, operation):
    for name in EDGES:
        lazy, eager = pairs[name, "bool"]
        check(operation, lazy[:1], eager[:1])


@pytest.mark.parametrize("decimals", [0, 1, 3, -1])
def test_round(pairs, decimals):
    for name in "f64", "i32", "u32":
        lazy, eager = pairs[name, "bool"]
        check(lambda x: np.round(x, decimals), lazy[:1], eager[:1])
    (column, _), (array, _) = pairs["f64", "bool"]
    assert_array_equal(round(column, decimals), array.round(decimals))


def test_where_and_clip(pairs):
    for lazy, eager in pairs.values():
        check(lambda a, b: np.where(a, a, b), lazy, eager)
        check(lambda a, b: np.where(a < b, 1, a + b), lazy, eager)
    (a, b), (c, d) = pairs["f64", "f64"]
    check(np.clip, (a, b, 1.5), (c, d, 1.5))
    check(np.clip, (a, -1, b), (c, -1, d))


def test_logic_takes_bools(pairs):
    for operation in operator.and_, operator.or_, operator.xor:
        check(operation, *pairs["bool", "bool"])
        check(operation, *pairs["f64", "bool"])
        with pytest.raises(TypeError, match="takes bools"):
            operation(*pairs["i64", "i64"][0])


def test_the_packages_functions_are_numpys(pairs):
    (a, b), (c, d) = pairs["f64", "f64"]
    for name in set(magnetar.__all__) & set(dir(np)):
        if isinstance(ufunc := getattr(np, name), np.ufunc):
            got = getattr(magnetar, name)(*(a, b)[: ufunc.nin])
            assert_array_equal(got, ufunc(*(a, b)[: ufunc.nin]), err_msg=name)
    is_plain = (abs(c) < 10) & (abs(d) < 10) & (c != -1e-310)
    assert_allclose(magnetar.fract(a).to_numpy()[is_plain], (c - np.floor(c))[is_plain])
    assert_allclose(
        magnetar.lerp(a, b, 0.25).to_numpy()[is_plain], (c + (d - c) / 4)[is_plain], atol=1e-300
    )


@pytest.mark.parametrize("target", EDGES)
def test_stores_saturate_alike_from_columns_and_arrays(target):
    dtype = EDGES[target].dtype

    def saturated(value):
        if dtype.kind == "b" or (dtype.kind == "f" and not math.isfinite(value)):
            return value
        limits = np.finfo(dtype) if dtype.kind == "f" else np.iinfo(dtype)
        low, high = (dtype.type(limit).item() for limit in (limits.min, limits.max))
        return 0 if math.isnan(value) else max(low, min(value, high))

    with magnetar.World() as world:
        for source, values in EDGES.items():
            world.define(source, source=source, lazy=target, eager=target)
            world.spawn(len(values), {source: {"source": values, "eager": values}})
            [fields] = world.view(write=source)
            fields.lazy = fields.source
            wanted = np.array([saturated(value) for value in values.tolist()], dtype)
            assert_array_equal(fields.lazy.array(), wanted, err_msg=source)
            assert_array_equal(fields.eager.array(), wanted, err_msg=source)


def test_a_fraction_is_not_lost_in_place(world):
    world.spawn(1, "Health")
    [health] = world.view(write="Health")
    with pytest.raises(TypeError, match="in place"):
        health.points /= 3
    health.points = health.points / 3
    assert health.points.sum() == 33


@pytest.mark.parametrize("seed", range(20))
def test_random_expressions_with_shared_parts(pairs, seed):
    """Each step builds on any earlier ones, so numbers and whole parts are used many times."""
    choose = random.Random(seed).choice
    steps = [operator.add, operator.sub, operator.mul, operator.floordiv, operator.mod]
    steps += [lambda a, b: np.where(a < b, a, -b), lambda a, b: np.floor(abs(a)) - (b != a)]
    made = list(zip(*pairs[choose(["f64", "i64"]), "i64"], strict=True))
    for _ in range(60):
        scalar = choose([3, -2, 7, 0.75, -1.5] if seed % 2 else [3, -2, 7])
        operands = [choose(made[-4:]), choose([choose(made), (scalar, scalar)])]
        made.append(tuple(map(choose(steps), *operands, strict=True)))
    for lazy, eager in made[::6]:
        assert_array_equal(lazy, eager, strict=True)
