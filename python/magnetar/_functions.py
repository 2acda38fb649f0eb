"""The functions of expressions. Those that NumPy has too mean the same, under the same name."""

import functools
import operator

from magnetar._expression import Expression, Operand, apply, apply_again, is_lazy, lanes_of, lift


def _lazily(operation: str, *operands: Operand) -> Expression:
    if (again := apply_again(operation, operands)) is not None:
        return again
    if not is_lazy(operands):
        raise TypeError("an array cannot be part of an expression; use NumPy's function")
    return apply(operation, *operands)


def sin(x: Operand) -> Expression:
    return _lazily("sin", x)


def cos(x: Operand) -> Expression:
    return _lazily("cos", x)


def tan(x: Operand) -> Expression:
    return _lazily("tan", x)


def arcsin(x: Operand) -> Expression:
    return _lazily("arcsin", x)


def arccos(x: Operand) -> Expression:
    return _lazily("arccos", x)


def arctan(x: Operand) -> Expression:
    return _lazily("arctan", x)


def sqrt(x: Operand) -> Expression:
    return _lazily("sqrt", x)


def exp(x: Operand) -> Expression:
    return _lazily("exp", x)


def log(x: Operand) -> Expression:
    """The natural logarithm."""
    return _lazily("log", x)


def log2(x: Operand) -> Expression:
    return _lazily("log2", x)


def log10(x: Operand) -> Expression:
    return _lazily("log10", x)


def floor(x: Operand) -> Expression:
    return _lazily("floor", x)


def ceil(x: Operand) -> Expression:
    return _lazily("ceil", x)


def trunc(x: Operand) -> Expression:
    return _lazily("trunc", x)


def sign(x: Operand) -> Expression:
    """-1, 0 or 1, and NaN for NaN."""
    return _lazily("sign", x)


def fract(x: Operand) -> Expression:
    """`x - floor(x)`."""
    return _lazily("fract", x)


def isnan(x: Operand) -> Expression:
    return _lazily("isnan", x)


def isfinite(x: Operand) -> Expression:
    return _lazily("isfinite", x)


def arctan2(y: Operand, x: Operand) -> Expression:
    return _lazily("arctan2", y, x)


def minimum(a: Operand, b: Operand) -> Expression:
    """NaN if either is."""
    return _lazily("minimum", a, b)


def maximum(a: Operand, b: Operand) -> Expression:
    """NaN if either is."""
    return _lazily("maximum", a, b)


def clip(x: Operand, low: Operand | None, high: Operand | None) -> Expression:
    """If the bounds cross, `high` wins."""
    raised = x if low is None else maximum(x, low)
    return +lift(raised) if high is None else minimum(raised, high)


def lerp(start: Operand, end: Operand, share: Operand) -> Expression:
    """Goes that share of the way, as the node does."""
    return _lazily("lerp", start, end, share)


def where(condition: Operand, if_true: Operand, if_false: Operand) -> Expression:
    return _lazily("where", condition, if_true, if_false)


def vector(*lanes: Operand) -> Expression:
    if len(lanes) < 2:
        raise TypeError("a vector has at least two lanes")
    return _lazily("vector", *lanes)


def dot(a: Operand, b: Operand) -> Expression:
    """Of each entity's two vectors."""
    return functools.reduce(operator.add, lanes_of(_lazily("multiply", a, b)))


def length(x: Operand) -> Expression:
    """Of each entity's vector."""
    floats = _lazily("as_float", x)
    return sqrt(dot(floats, floats))
