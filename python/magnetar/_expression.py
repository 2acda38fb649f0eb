"""Lazy expressions over the entities of a view."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, NoReturn

import numpy as np
from numpy.typing import DTypeLike, NDArray

from magnetar import _evaluation, _kinds, _shape
from magnetar._errors import ExpressionError
from magnetar._kinds import Kind
from magnetar._selection import Inputs, Selection, narrower
from magnetar._shape import Shape

if TYPE_CHECKING:
    from magnetar._column import Column

type Scalar = float | np.floating[Any] | np.integer[Any] | np.bool
type Operand = Expression | Scalar | Sequence[Expression | Scalar] | NDArray[Any]

# Past this many, inputs that are the same object are passed once. Otherwise an expression that
# uses its last step twice, over and over, would double them each time.
_FEW_INPUTS = 16
_FLOAT = _shape.INPUTS[Kind.FLOAT]
_NATURAL = _shape.INPUTS[Kind.NATURAL]
_NUMPY_KINDS = {"b": Kind.BOOL, "i": Kind.I64, "u": Kind.U32, "f": Kind.FLOAT}
_LANES = {letter: i % 4 for i, letter in enumerate("xyzwrgba")}
_WRITE_A_TUPLE = "write a tuple for a vector, or a NumPy array with a row for each entity"
_known = _shape.known


def _binary(operation: str) -> Callable[[Expression, Operand], Expression]:
    def method(self: Expression, other: object) -> Expression:
        # The commonest cases come first, since a statement has only microseconds to spare.
        if type(other) is float:
            shape = _known.get((operation, self._shape, _FLOAT))
            inputs = self._inputs + (other,)  # noqa: RUF005
        elif isinstance(other, Expression) and other._selection is self._selection:
            shape = _known.get((operation, self._shape, other._shape))
            inputs = self._inputs + other._inputs
        elif type(other) is int and 0 <= other < 1 << 63:
            shape = _known.get((operation, self._shape, _NATURAL))
            inputs = self._inputs + (other,)  # noqa: RUF005
        else:
            return _operate(operation, self, other)
        if shape is None:
            return apply(operation, self, other)
        return Expression(shape, inputs, self._selection)

    return method


def _reflected(operation: str) -> Callable[[Expression, Operand], Expression]:
    return lambda self, other: _operate(operation, other, self)


def _unary(operation: str) -> Callable[[Expression], Expression]:
    def method(self: Expression) -> Expression:
        shape = _known.get((operation, self._shape))
        if shape is None:
            return apply(operation, self)
        return Expression(shape, self._inputs, self._selection)

    return method


class Expression:
    """A number or vector for each entity of a view. Nothing is read until it is stored or reduced.

    Operators and NumPy's functions give further expressions, and mean what they do for arrays.
    """

    __slots__ = ("_inputs", "_selection", "_shape")

    def __init__(self, shape: Shape, inputs: Inputs, selection: Selection | None) -> None:
        self._shape = shape
        self._inputs = inputs
        self._selection = selection

    __add__, __radd__ = _binary("add"), _reflected("add")
    __sub__, __rsub__ = _binary("subtract"), _reflected("subtract")
    __mul__, __rmul__ = _binary("multiply"), _reflected("multiply")
    __truediv__, __rtruediv__ = _binary("divide"), _reflected("divide")
    __floordiv__, __rfloordiv__ = _binary("floor_divide"), _reflected("floor_divide")
    __mod__, __rmod__ = _binary("remainder"), _reflected("remainder")
    __and__, __rand__ = _binary("bitwise_and"), _reflected("bitwise_and")
    __or__, __ror__ = _binary("bitwise_or"), _reflected("bitwise_or")
    __xor__, __rxor__ = _binary("bitwise_xor"), _reflected("bitwise_xor")
    __lt__, __le__ = _binary("less"), _binary("less_equal")
    __gt__, __ge__ = _binary("greater"), _binary("greater_equal")
    __neg__, __pos__ = _unary("negative"), _unary("positive")
    __abs__, __invert__ = _unary("absolute"), _unary("invert")
    __floor__, __ceil__, __trunc__ = _unary("floor"), _unary("ceil"), _unary("trunc")
    __rpow__ = _reflected("power")
    __hash__ = None  # type: ignore[assignment]

    def __eq__(self, other: Operand) -> Expression:  # type: ignore[override]
        return _operate("equal", self, other)

    def __ne__(self, other: Operand) -> Expression:  # type: ignore[override]
        return _operate("not_equal", self, other)

    def __pow__(self, exponent: Operand) -> Expression:
        # An array takes these two short cuts too.
        if type(exponent) in {int, float} and set(self._shape.kinds) == {Kind.FLOAT}:
            if exponent == 2:
                return apply("square", self)
            if exponent == 0.5:
                return apply("sqrt", self)
        return _operate("power", self, exponent)

    def __divmod__(self, other: Operand) -> tuple[Expression, Expression]:
        return self // other, self % other

    def __round__(self, decimals: int = 0) -> Expression:
        """A half goes to the even neighbour."""
        if len(self._shape.kinds) > 1:
            return apply("vector", *(round(lane, decimals) for lane in lanes_of(self)))
        kind = _kinds.held(self._shape.kinds[0])
        if decimals >= 0 and kind is not Kind.FLOAT:
            return +self
        if decimals == 0:
            return apply("rint", self)
        scale = float(f"1e{abs(decimals)}")
        if decimals > 0:
            return apply("rint", self * scale) / scale
        return apply(f"as_{kind}", apply("rint", self / scale) * scale)

    def __bool__(self) -> NoReturn:
        raise ExpressionError(
            "an expression has a value for each entity, so it cannot be used in if, and, or, not "
            "or a chained comparison; use where(), & | ~, or any() and all()"
        )

    def __iter__(self) -> Iterator[NoReturn]:
        raise TypeError("an expression cannot be iterated; to_numpy() gives its values")

    def __getattr__(self, name: str) -> Expression:
        """A vector's lane: x, y, z or w, or else r, g, b or a."""
        lane = _LANES.get(name)
        if lane is not None and len(self._shape.kinds) > max(lane, 1):
            return lanes_of(self)[lane]
        raise AttributeError(f"the expression has no attribute '{name}'")

    def __getitem__(self, condition: Expression) -> Expression:
        """The same, for those entities only for which the condition holds."""
        return Expression(self._shape, self._inputs, filtered(self._selection, condition))

    def __repr__(self) -> str:
        return f"<Expression of {', '.join(map(_kinds.held, self._shape.kinds))}>"

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("an expression's values are a copy; a column's array() is none")
        return np.asarray(Expression.to_numpy(self), dtype)

    def __array_ufunc__(
        self, ufunc: np.ufunc, method: str, *inputs: object, **options: object
    ) -> object:
        from magnetar import _numpy

        return _numpy.call_ufunc(ufunc, method, inputs, options)

    def __array_function__(
        self,
        function: Callable[..., object],
        types: Iterable[type],
        arguments: Sequence[object],
        options: Mapping[str, object],
    ) -> object:
        from magnetar import _numpy

        return _numpy.call_function(function, arguments, options)

    def astype(self, dtype: DTypeLike) -> Expression:
        """As a bool, an i64, a u64 or a float. A float truncates and saturates, with NaN as 0."""
        wanted = np.dtype(dtype)
        if wanted not in (np.bool, np.int64, np.uint64, np.float64):
            raise TypeError(f"expressions compute in bool, int64, uint64 and float, not {wanted}")
        return apply(f"as_{Kind.U64 if wanted.kind == 'u' else _NUMPY_KINDS[wanted.kind]}", self)

    def to_numpy(self) -> NDArray[Any]:
        """A new array, with a row for each of the view's `entities`."""
        return _evaluation.collect(self._shape, self._inputs, self._selection)

    def evaluate(self, entity: int | np.integer[Any]) -> Any:  # noqa: ANN401
        """The value for one entity of the view. A vector's is a tuple."""
        return _evaluation.evaluate(self._shape, self._inputs, self._selection, entity)

    def _reduce(self, how: Literal["sum", "mean", "min", "max"]) -> Any:  # noqa: ANN401
        return _evaluation.reduce(self._shape, self._inputs, self._selection, how)

    def sum(self) -> Any:  # noqa: ANN401
        """Over the entities, as are the three below. A vector gives a tuple."""
        return self._reduce("sum")

    def mean(self) -> Any:  # noqa: ANN401
        return self._reduce("mean")

    def min(self) -> Any:  # noqa: ANN401
        return self._reduce("min")

    def max(self) -> Any:  # noqa: ANN401
        return self._reduce("max")

    def count(self) -> int:
        """How many of its values are true, or not 0."""
        lanes = lanes_of(apply("as_bool", self))
        return sum(int(lane._reduce("sum")) for lane in lanes)

    def any(self) -> bool:
        return Expression.count(self) != 0

    def all(self) -> bool:
        return apply("logical_not", self).count() == 0

    def disassemble(self, into: Column | None = None) -> str:
        """The bytecode that gives its value, or that stores it in a column."""
        if into is not None:
            return into._listing(self)
        return _evaluation.disassemble(self._shape, self._selection)


def lift(operand: object) -> Expression:
    """A number, or a short list or array of them, as the expression that is the same for all."""
    if isinstance(operand, Expression):
        return operand
    if isinstance(operand, np.ndarray) and operand.ndim == 0:
        operand = operand[()]
    if isinstance(operand, np.number | np.bool) and operand.dtype.kind in _NUMPY_KINDS:
        kind = Kind.U64 if operand.dtype == np.uint64 else _NUMPY_KINDS[operand.dtype.kind]
        return Expression(_shape.INPUTS[kind], (operand.item(),), None)
    if isinstance(operand, bool):
        return Expression(_shape.INPUTS[Kind.BOOL], (operand,), None)
    if isinstance(operand, int):
        return Expression(_shape.INPUTS[_kinds.kind_of_int(operand)], (operand,), None)
    if isinstance(operand, float):
        return Expression(_FLOAT, (operand,), None)
    if isinstance(operand, tuple | list | np.ndarray) and len(operand) > 0:
        return apply("vector", *operand)
    raise TypeError(f"an expression cannot hold a {type(operand).__name__}")


def is_lazy(operands: Sequence[object]) -> bool:
    """Whether `apply` can take them. An array or a list has a value for each entity instead,
    unless it is as long as a vector that it meets."""
    widths = {len(one._shape.kinds) for one in operands if isinstance(one, Expression)} - {1}
    return all(
        np.ndim(one) == 0 or (np.ndim(one) == 1 and len(one) in widths)
        for one in operands
        if isinstance(one, np.ndarray | list) and not _holds_expressions(one)
    )


def as_arrays(operands: Sequence[Any]) -> list[Any]:
    """The operands of an operation that is not lazy, for NumPy to go through row by row."""
    # Were a list taken for rows, a vector would pass whenever the view had as many entities.
    if any(isinstance(one, list) and np.ndim(one) == 1 for one in operands):
        raise TypeError(f"a list could be a vector or a value for each entity; {_WRITE_A_TUPLE}")
    values = [Expression.to_numpy(one) if isinstance(one, Expression) else one for one in operands]
    shapes = [np.shape(one) for one in values]
    try:
        np.broadcast_shapes(*shapes)
    except ValueError:
        listed = " and ".join(map(str, shapes))
        raise ValueError(f"values of the shapes {listed} do not mix; {_WRITE_A_TUPLE}") from None
    return values


def _holds_expressions(items: NDArray[Any] | list[object]) -> bool:
    return isinstance(items, list) and any(isinstance(item, Expression) for item in items[:16])


def apply(operation: str, *operands: object) -> Expression:
    lifted = [lift(operand) for operand in operands]
    selection = None
    inputs: Inputs = ()
    for one in lifted:
        if one._selection is not selection:
            selection = narrower(selection, one._selection)
        inputs += one._inputs
    places = None
    if len(inputs) > _FEW_INPUTS:
        kinds = [kind for one in lifted for kind in one._shape.inputs]
        distinct = dict(zip(zip(map(id, inputs), kinds, strict=True), inputs, strict=True))
        place_of = {key: place for place, key in enumerate(distinct)}
        places = tuple(
            tuple(
                place_of[key] for key in zip(map(id, one._inputs), one._shape.inputs, strict=True)
            )
            for one in lifted
        )
        inputs = tuple(distinct.values())
    shape = _shape.apply(operation, tuple([one._shape for one in lifted]), places)
    return Expression(shape, inputs, selection)


def apply_again(operation: str, operands: tuple[object, ...]) -> Expression | None:
    """What `apply` gives, but quickly, if it has met such operands before and they are plain."""
    key: tuple[object, ...] = (operation,)
    inputs: Inputs = ()
    selection = None
    for one in operands:
        if isinstance(one, Expression) and (selection is None or one._selection is selection):
            selection = one._selection
            key += (one._shape,)
            inputs += one._inputs
        elif type(one) is float or type(one) is int:
            key += (_shape.INPUTS[_kinds.kind_of_int(one)] if type(one) is int else _FLOAT,)
            inputs += (one,)
        else:
            return None
    shape = _known.get(key)
    return None if shape is None else Expression(shape, inputs, selection)


def _operate(operation: str, *operands: object) -> Expression:
    """With an array of a value for each entity, the result is an array too."""
    if (again := apply_again(operation, operands)) is not None:
        return again
    if is_lazy(operands):
        return apply(operation, *operands)
    result: Expression = getattr(np, operation)(*as_arrays(operands))
    return result


def lanes_of(vector: Expression) -> list[Expression]:
    lanes = _evaluation.lanes_of(vector._shape)
    return [Expression(lane, vector._inputs, vector._selection) for lane in lanes]


def filtered(selection: Selection | None, condition: object) -> Selection:
    if not isinstance(condition, Expression) or condition._shape.kinds != (Kind.BOOL,):
        raise TypeError("a filter is an expression that gives one bool, such as pos.y < 0")
    wide = _evaluation.required(narrower(selection, condition._selection))
    whole = condition
    if wide.condition is not None:
        whole = apply("bitwise_and", Expression(wide.condition, wide.inputs, None), condition)
    return wide.narrowed(whole._shape, whole._inputs)
