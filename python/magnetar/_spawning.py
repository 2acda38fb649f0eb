"""The fields of components that Python defines, and the values with which instances start."""

from collections.abc import Iterable, Mapping

import numpy as np
from numpy.typing import NDArray

from magnetar import _arrays, _engine, _values
from magnetar._layout import DTYPES, Lane, Layout
from magnetar._values import Values

type Fields = Mapping[str, object]
type Components = str | Iterable[str] | Mapping[str, Fields]
type FieldType = str | type | np.dtype[np.generic]

NO_ENTITIES = np.empty(0, np.uint64)
_WIDTHS = {"vec2": 2, "vec3": 3, "vec4": 4, "quat": 4, "color": 4}
_NAMES = {dtype: name for name, dtype in DTYPES.items()}


def type_name(field: str, given: object) -> str:
    if isinstance(given, str):
        return given
    if not isinstance(given, type | np.dtype) or np.dtype(given) not in _NAMES:
        raise TypeError(f"field '{field}': {given!r} is no type of a field, as 'f32' is")
    return _NAMES[np.dtype(given)]


def default_bytes(field: str, type_name: str, given: tuple[object, ...]) -> bytes:
    value = _values.exact_array(given[0] if len(given) == 1 else None)
    width = _WIDTHS.get(type_name)
    if not _values.holds_numbers(value) or value.shape not in {(), (width,)}:
        raise TypeError(f"field '{field}': write its type and then a default that is a {type_name}")
    stored = "f32" if width else type_name
    if stored not in DTYPES:
        return b""  # The engine refuses the type, and lists those that there are.
    lane = Lane(field, 0, stored, stays_finite=type_name == "f32")
    return _values.saturate(np.broadcast_to(value, width or 1), lane).tobytes()


def names_of(components: str | Iterable[str]) -> tuple[str, ...]:
    names = (components,) if isinstance(components, str) else tuple(components)
    if not all(isinstance(name, str) for name in names):
        raise TypeError("a component is given by its name")
    return names


def by_name(components: Components) -> Mapping[str, Fields]:
    if isinstance(components, Mapping):
        if not all(isinstance(fields, Mapping) for fields in components.values()):
            raise TypeError("a component's values are a dict from its fields' names")
        return {name: components[name] for name in names_of(components)}
    return {name: {} for name in names_of(components)}


class InitialValues:
    """Values for a component's fields in `count` entities. Making it checks them all."""

    def __init__(self, game: _engine.Game, layout: Layout, fields: Fields, count: int) -> None:
        self._game = game
        self._arrays: list[Values] = []
        self._others: list[tuple[str, object]] = []
        for name, value in fields.items():
            member = layout.members.get(name)
            is_numeric = not isinstance(value, str | Mapping) and value is not None
            if member is not None and member.lanes and is_numeric:
                self._arrays.append(Values(member, value, count))
            else:
                self._others.append((f"{layout.name}.{name}", _arrays.plain(value)))
                game.fill(NO_ENTITIES, *self._others[-1])

    def store(self, entities: NDArray[np.uint64]) -> None:
        for values in self._arrays:
            values.store(self._game, entities)
        for name, value in self._others:
            self._game.fill(entities, name, value)
