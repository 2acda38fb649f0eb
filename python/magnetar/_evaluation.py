"""Running an expression for its values. A vector is evaluated one lane at a time."""

import math
import operator
from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from magnetar import _kinds, _shape
from magnetar._errors import ExpressionError
from magnetar._kinds import Kind
from magnetar._selection import Inputs, Number, Selection
from magnetar._shape import Shape

_DTYPES = {Kind.BOOL: "bool", Kind.I64: "int64", Kind.U64: "uint64", Kind.FLOAT: "float64"}


def required(selection: Selection | None) -> Selection:
    if selection is None:
        raise ExpressionError("the expression has no column in it, so it is of no entities")
    return selection


def entity_id(entity: SupportsIndex) -> int:
    if isinstance(entity, bool | np.bool):
        raise TypeError("a bool is no entity's id; for those that a mask picks, write ids[mask]")
    number = operator.index(entity)
    if not 0 <= number < 1 << 64:
        raise ValueError(f"{number} is no entity's id")
    return number


def lanes_of(shape: Shape) -> list[Shape]:
    width = len(shape.kinds)
    return [shape] if width == 1 else [_shape.lane(shape, i) for i in range(width)]


def _whole(lanes: list[Number]) -> Number | tuple[Number, ...]:
    return lanes[0] if len(lanes) == 1 else tuple(lanes)


def collect(shape: Shape, inputs: Inputs, selection: Selection | None) -> NDArray[Any]:
    selection = required(selection)
    query = selection.query
    lanes = []
    with query.lock:
        for lane in lanes_of(shape):
            kind = _kinds.held(lane.kinds[0])
            dtype = "float32" if kind is Kind.FLOAT and query.is_narrow else _DTYPES[kind]
            program = query.program(None, lane, selection.condition)
            lanes.append(program.collect(selection.version, inputs + selection.inputs).view(dtype))
    return lanes[0] if len(lanes) == 1 else np.stack(lanes, axis=1)


def evaluate(
    shape: Shape, inputs: Inputs, selection: Selection | None, entity: SupportsIndex
) -> Number | tuple[Number, ...]:
    selection = required(selection)
    number = entity_id(entity)
    lanes = []
    with selection.query.lock:
        for lane in lanes_of(shape):
            program = selection.query.program(None, lane, selection.condition)
            value = program.evaluate(selection.version, inputs + selection.inputs, number)
            if value is None:
                raise LookupError(f"the entity {number} is not in the view")
            lanes.append(value)
    return _whole(lanes)


def reduce(
    shape: Shape,
    inputs: Inputs,
    selection: Selection | None,
    how: Literal["sum", "mean", "min", "max"],
) -> Number | tuple[Number, ...]:
    selection = required(selection)
    is_extreme = how in {"min", "max"}
    lanes = []
    with selection.query.lock:
        for lane in lanes_of(shape):
            program = selection.query.program(None, lane, selection.condition)
            total, count = getattr(program, how)(selection.version, inputs + selection.inputs)
            if count == 0 and is_extreme:
                raise ValueError(f"the view is empty, so it has no {how}")
            if count == 0 and how == "mean":
                total = math.nan
            lanes.append(bool(total) if is_extreme and lane.kinds[0] is Kind.BOOL else total)
    return _whole(lanes)


def disassemble(shape: Shape, selection: Selection | None) -> str:
    selection = required(selection)
    query = selection.query
    with query.lock:
        programs = [query.program(None, lane, selection.condition) for lane in lanes_of(shape)]
        return "\n".join(program.disassemble() for program in programs)
