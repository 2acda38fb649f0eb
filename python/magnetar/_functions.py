"""The functions of expressions. Those that NumPy has too mean the same, under the same name."""

import functools
import operator

from magnetar._expression import Expression, Operand, apply, apply_again, is_lazy, lanes_of, lift
from magnetar._shape import known


def _lazily(operation: str, *operands: Operand) -> Expression:
    if (again := apply_again(operation, operands)) is not None:
        return again
    if not is_lazy(operands):
        raise TypeError(
            "a list or an array cannot be part of an expression; write a tuple for a vector, or "
            "use NumPy's function"
        )
    return apply(operation, *operands)


def _of_one(operation: str, x: Operand) -> Expression:
    """The same as `_lazily`, in half the time."""
    if isinstance(x, Expression) and (shape := known.get((operation, x._shape))) is not None:
        return Expression(shape, x._inputs, x._selection)
    return _lazily(operation, x)


def sin(x: Operand) -> Expression:
    return _of_one("sin", x)


def cos(x: Operand) -> Expression:
    return _of_one("cos", x)


def tan(x: Operand) -> Expression:
    return _of_one("tan", x)


def arcsin(x: Operand) -> Expression:
    return _of_one("arcsin", x)


def arccos(x: Operand) -> Expression:
    return _of_one("arccos", x)


def arctan(x: Operand) -> Expression:
    return _of_one("arctan", x)


def sqrt(x: Operand) -> Expression:
    return _of_one("sqrt", x)


def exp(x: Operand) -> Expression:
    return _of_one("exp", x)


def log(x: Operand) -> Expression:
    """The natural logarithm."""
    return _of_one("log", x)


def log2(x: Operand) -> Expression:
    return _of_one("log2", x)


def log10(x: Operand) -> Expression:
    return _of_one("log10", x)


def floor(x: Operand) -> Expression:
    return _of_one("floor", x)


def ceil(x: Operand) -> Expression:
    return _of_one("ceil", x)


def trunc(x: Operand) -> Expression:
    return _of_one("trunc", x)


def sign(x: Operand) -> Expression:
    """-1, 0 or 1, and NaN for NaN."""
    return _of_one("sign", x)


def fract(x: Operand) -> Expression:
    """`x - floor(x)`."""
    return _of_one("fract", x)


def isnan(x: Operand) -> Expression:
    return _of_one("isnan", x)


def isfinite(x: Operand) -> Expression:
    return _of_one("isfinite", x)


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
    if (
        isinstance(condition, Expression)
        and isinstance(if_true, Expression)
        and isinstance(if_false, Expression)
        and condition._selection is if_true._selection is if_false._selection
    ):
        shape = known.get(("where", condition._shape, if_true._shape, if_false._shape))
        if shape is not None:
            inputs = condition._inputs + if_true._inputs + if_false._inputs
            return Expression(shape, inputs, condition._selection)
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
