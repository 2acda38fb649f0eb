"""NumPy arrays that lie in a pool."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from magnetar._errors import Error
from magnetar._layout import DTYPES, Layout
from magnetar._selection import Selection


def _plain(value: object) -> Any:  # noqa: ANN401
    """The same, with each `PoolArray` in it checked and made an ordinary array."""
    if type(value) is tuple or type(value) is list:
        return type(value)(map(_plain, value))
    if type(value) is dict:
        return {key: _plain(item) for key, item in value.items()}
    if not isinstance(value, PoolArray):
        return value
    if value._selection is not None:
        value._selection.check()
    return np.asarray(value)


def _guarded(array: NDArray[Any], selection: Selection | None) -> NDArray[Any]:
    guarded = array.view(PoolArray)
    guarded._selection = selection
    return guarded


class PoolArray(np.ndarray[tuple[int, ...], np.dtype[Any]]):
    """Raises an exception once its view is stale, where a plain array would give old values.

    Safety does not rest on it: the array keeps its memory alive, whatever becomes of the pool.
    """

    _selection: Selection | None = None

    def __getattribute__(self, name: str) -> object:
        if name.startswith("_"):
            return super().__getattribute__(name)
        return getattr(_plain(self), name)

    def __getitem__(self, key: Any) -> Any:  # noqa: ANN401
        whole = _plain(self)
        part = whole[_plain(key)]
        is_shared = isinstance(part, np.ndarray) and np.may_share_memory(part, whole)
        return _guarded(part, self._selection) if is_shared else part

    def __setitem__(self, key: object, value: object) -> None:
        _plain(self)[_plain(key)] = _plain(value)

    def __iter__(self) -> Iterator[Any]:
        return (self[i] for i in range(len(self)))

    def __array_ufunc__(
        self, ufunc: np.ufunc, method: str, *inputs: object, **options: object
    ) -> object:
        result = getattr(ufunc, method)(*_plain(inputs), **_plain(options))
        # So that `array += 1` leaves the name with a guarded array.
        match options.get("out"):
            case (PoolArray() as out,):
                return out
        return result

    def __array_function__(
        self,
        func: Any,  # noqa: ANN401
        types: Iterable[type],
        args: Iterable[object],
        kwargs: Mapping[str, object],
    ) -> object:
        implementation = getattr(func, "_implementation", func)
        return implementation(*_plain(args), **_plain(kwargs))

    def __repr__(self) -> str:
        try:
            return repr(_plain(self))
        except Error:
            return "<stale array>"

    def __str__(self) -> str:
        return str(_plain(self))


def in_place(selection: Selection, layout: Layout, is_writable: bool) -> NDArray[Any]:
    if selection.condition is not None:
        raise ValueError("a filtered view has no array in place; to_numpy() gives a copy")
    if not layout.is_array():
        raise TypeError(f"the members of {layout.name} differ in type; take an array of each")
    first = layout.lanes[0]
    dtype = DTYPES[first.stored]
    game = selection.query.game
    with selection.query.lock:
        entities = selection.entities()
        memory = (game.lend if is_writable else game.lend_read_only)(entities, layout.component)
    count, width = len(entities), len(layout.lanes)
    if count == 0:
        array = np.empty((0, width), dtype)
        array.flags.writeable = is_writable
    elif memory is None:
        raise ValueError(
            f"the view's values of {layout.name} do not lie in a row; to_numpy() gives a "
            "copy, and an array can be assigned to the column"
        )
    else:
        strides = (len(memory) // count, dtype.itemsize)
        array = np.ndarray((count, width), dtype, memory.data, first.offset, strides)
    return _guarded(array if width > 1 else array[:, 0], selection)
