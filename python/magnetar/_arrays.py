"""NumPy arrays that lie in a pool."""

import functools
import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from magnetar._errors import Error
from magnetar._layout import DTYPES, Layout
from magnetar._selection import Selection


def plain(value: object, found: list[PoolArray] | None = None) -> Any:  # noqa: ANN401
    """The same, with each `PoolArray` in it checked, made an ordinary array, and put in `found`."""
    if type(value) is tuple or type(value) is list:
        if _HOLDERS.isdisjoint(map(type, value)):
            return value
        return type(value)(plain(item, found) for item in value)
    if type(value) is dict:
        return {key: plain(item, found) for key, item in value.items()}
    if not isinstance(value, PoolArray):
        return value
    if value._selection is not None:
        value._selection.check()
    if found is not None:
        found.append(value)
    return np.asarray(value)


def _call(function: Callable[..., object], /, *arguments: object, **options: object) -> Any:  # noqa: ANN401
    """Calls it with ordinary arrays, and guards what it gives of their memory."""
    sources: list[PoolArray] = []
    return _guarded_like(function(*plain(arguments, sources), **plain(options, sources)), sources)


def _guarded_like(result: object, sources: list[PoolArray]) -> object:
    if type(result) is np.ndarray:
        for source in sources:
            if np.may_share_memory(result, np.asarray(source)):
                return _guarded(result, source._selection)
    elif (type(result) is tuple or type(result) is list) and np.ndarray in map(type, result):
        return type(result)(_guarded_like(item, sources) for item in result)
    return result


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
        member = getattr(np.ndarray, name, None)
        if callable(member):
            return functools.partial(_call, member, self)
        return _call(getattr, self, name)

    def __setattr__(self, name: str, value: object) -> None:
        if not name.startswith("_"):
            plain(self)
        super().__setattr__(name, plain(value))

    def __array_finalize__(self, source: object) -> None:
        # For what NumPy makes of it without asking, as in `copy.copy`.
        if isinstance(source, PoolArray) and np.may_share_memory(np.asarray(self), plain(source)):
            self._selection = source._selection

    def __getitem__(self, key: Any) -> Any:  # noqa: ANN401
        return _call(operator.getitem, self, key)

    def __setitem__(self, key: object, value: object) -> None:
        plain(self)[plain(key)] = plain(value)

    def __iter__(self) -> Iterator[Any]:
        return (self[i] for i in range(len(self)))

    def __array_ufunc__(
        self, ufunc: np.ufunc, method: str, *inputs: object, **options: object
    ) -> object:
        result = _call(getattr(ufunc, method), *inputs, **options)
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
        return _call(getattr(func, "_implementation", func), *args, **kwargs)

    def __repr__(self) -> str:
        try:
            return repr(plain(self))
        except Error:
            return "<stale array>"

    def __str__(self) -> str:
        return str(plain(self))


_HOLDERS = frozenset({tuple, list, dict, PoolArray})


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
