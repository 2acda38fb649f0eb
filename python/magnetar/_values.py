"""How the values of an array or a list become a component's."""

import numbers
from typing import Any

import numpy as np
from numpy.typing import NDArray

from magnetar import _arrays, _engine
from magnetar._layout import DTYPES, Lane, Layout


def exact_array(source: object) -> NDArray[Any]:
    """It holds objects where NumPy's floats would round a list's ints."""
    source = _arrays.plain(source)
    values = np.asarray(source)
    if isinstance(source, list | tuple) and values.dtype.kind == "f":
        sizes = np.abs(values, dtype=np.float64)
        if np.any((sizes >= 2**53) & (sizes <= 2**64)):
            return np.array(source, object)
    return values


def holds_numbers(values: NDArray[Any]) -> bool:
    if values.dtype.kind == "O":
        return all(isinstance(one, numbers.Real | np.bool) for one in values.flat)
    return values.dtype.kind in "biuf"


def _saturate_objects(values: NDArray[Any], lane: Lane) -> NDArray[Any]:
    dtype = DTYPES[lane.stored]
    if dtype.kind not in "iu":
        return saturate(values.astype(np.float64), lane)
    low, high = np.iinfo(dtype).min, np.iinfo(dtype).max
    exact = (one.item() if isinstance(one, np.generic) else one for one in values.flat)
    whole = [int(min(max(one, low), high)) if one == one else 0 for one in exact]
    return np.array(whole, dtype).reshape(values.shape)


def saturate(values: NDArray[Any], lane: Lane) -> NDArray[Any]:
    """Converts as a program's store does."""
    if values.dtype.kind == "O":
        return _saturate_objects(values, lane)
    dtype = DTYPES[lane.stored]
    with np.errstate(all="ignore"):
        stored = values.astype(dtype, order="C")
    if np.can_cast(values.dtype, dtype) or dtype.kind == "b":
        return stored
    if dtype.kind in "iu":
        limits = np.iinfo(dtype)
        exact = values.astype(np.float64, copy=False) if values.dtype.kind == "f" else values
        stored[exact <= limits.min] = limits.min
        stored[exact >= limits.max] = limits.max
        stored[exact != exact] = 0
    elif lane.stays_finite:
        overflowed = np.isinf(stored) & np.isfinite(values)
        stored[overflowed] = np.copysign(np.finfo(dtype).max, stored[overflowed])
    return stored


class Values:
    """An array's values for `count` entities, checked and ready to be stored."""

    def __init__(self, layout: Layout, source: object, count: int) -> None:
        values = exact_array(source)
        if not holds_numbers(values):
            raise TypeError(f"{layout.name}: expected numbers, got {values.dtype}")
        width = len(layout.lanes)
        wanted = (count, width) if width > 1 else (count,)
        try:
            values = np.broadcast_to(values, wanted).reshape(count, width)
        except ValueError:
            raise ValueError(
                f"{layout.name}: expected the shape {wanted}, got {values.shape}"
            ) from None
        if values.strides[0] == 0:
            values = values[:1]
        self._component = layout.component
        self._parts = (
            [(layout.lanes[0], saturate(values, layout.lanes[0]))]
            if layout.is_array()
            else [(lane, saturate(values[:, [i]], lane)) for i, lane in enumerate(layout.lanes)]
        )

    def store(self, game: _engine.Game, entities: NDArray[np.uint64]) -> None:
        for lane, values in self._parts:
            size = values.shape[1] * values.itemsize
            rows = values.reshape(-1).view(np.uint8)
            game.scatter(entities, self._component, lane.offset, size, rows)
