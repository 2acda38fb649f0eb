"""NumPy's functions, called with expressions. Those that have no lazy form get arrays."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from magnetar import _functions, _lowering
from magnetar._expression import Expression, apply, as_arrays, is_lazy

# Each with the number of arguments that it takes lazily.
_LAZY: dict[tuple[object, int], Callable[..., object]] = {
    (np.where, 3): _functions.where,
    (np.clip, 3): _functions.clip,
    (np.round, 1): round,
    (np.round, 2): round,
}
_REDUCTIONS: dict[object, Callable[[Expression], object]] = {
    np.sum: Expression.sum,
    np.mean: Expression.mean,
    np.min: Expression.min,
    np.max: Expression.max,
    np.any: Expression.any,
    np.all: Expression.all,
    np.count_nonzero: Expression.count,
}


def _evaluated(value: object) -> Any:  # noqa: ANN401
    if type(value) is tuple or type(value) is list:
        return type(value)(map(_evaluated, value))
    return Expression.to_numpy(value) if isinstance(value, Expression) else value


def _call_with_arrays(
    function: Callable[..., object], arguments: Sequence[object], options: Mapping[str, object]
) -> object:
    out = options.get("out")
    if any(isinstance(one, Expression) for one in (out if isinstance(out, tuple) else [out])):
        raise TypeError("a column cannot be NumPy's `out`; assign the result to it")
    evaluated = {name: _evaluated(value) for name, value in options.items()}
    return function(*_evaluated(tuple(arguments)), **evaluated)


def call_ufunc(
    ufunc: np.ufunc, method: str, inputs: Sequence[object], options: Mapping[str, object]
) -> object:
    name = ufunc.__name__
    is_known = name in _lowering.OPERATIONS and getattr(np, name, None) is ufunc
    if is_known and method == "__call__" and not options:
        return apply(name, *inputs) if is_lazy(inputs) else ufunc(*as_arrays(inputs))
    if method == "at" and isinstance(inputs[0], Expression):
        raise TypeError("a column cannot be changed by `at`; use its array()")
    return _call_with_arrays(getattr(ufunc, method), inputs, options)


def call_function(
    function: Callable[..., object], arguments: Sequence[object], options: Mapping[str, object]
) -> object:
    lazy = _LAZY.get((function, len(arguments)))
    if lazy is not None and not options:
        return lazy(*arguments) if is_lazy(arguments) else function(*as_arrays(arguments))
    match arguments:
        # NumPy reduces a vector to one number, where the methods go lane by lane.
        case [Expression() as only] if function in _REDUCTIONS and not options:
            if len(only._shape.kinds) == 1:
                return _REDUCTIONS[function](only)
        case [Expression(), *_] if function in {np.copyto, np.put, np.putmask, np.place}:
            raise TypeError(f"{function.__name__} cannot change a column; assign to it")
    return _call_with_arrays(function, arguments, options)
