"""A running game."""

import contextlib
import operator
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, Literal, Self, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from magnetar import _engine, _spawning
from magnetar._arrays import plain
from magnetar._evaluation import entity_id
from magnetar._layout import Layout, describe
from magnetar._selection import Query, Selection
from magnetar._spawning import Components, Fields, FieldType, InitialValues
from magnetar._view import View

type Entities = SupportsIndex | Iterable[SupportsIndex]
type Names = str | Iterable[str]

_EMPTY_PROJECT = Path(__file__).parent / "empty_project"
_MOST_ENTITIES = (1 << 32) - 2
_MOST_QUERIES = 256


def _log_to_stderr(line: str) -> None:
    print(line, file=sys.stderr)


def _ids(entities: Entities) -> NDArray[np.uint64]:
    if isinstance(entities, np.ndarray) and entities.dtype == np.uint64:
        return entities.flatten()
    several = entities if isinstance(entities, Iterable) else [entities]
    return np.fromiter(map(entity_id, several), np.uint64)


def _whole_number(name: str, value: int, most: int) -> int:
    if not 0 <= operator.index(value) <= most:
        raise ValueError(f"{name} must be from 0 to {most}, not {value}")
    return operator.index(value)


class World:
    """An empty world, or that of a project, scene or blueprint, after `main` and `begin_play`.

    Entities are ints. Threads that share a world take turns, a call at a time.
    """

    def __init__(
        self,
        path: str | os.PathLike[str] | None = None,
        *,
        seed: int | None = None,
        backend: Literal["vm", "native"] = "vm",
        workers: int | None = None,
        vectorise: bool = True,
        step_budget: int = 10_000_000,
        output: Callable[[str], object] = print,
        log: Callable[[str], object] = _log_to_stderr,
    ) -> None:
        """`workers` are threads beside the caller's. `output` gets each line that graphs print,
        and `log` each warning; both are called between ticks, and may use the world."""
        if backend not in {"vm", "native"}:
            raise ValueError(f"backend must be 'vm' or 'native', not {backend!r}")
        self._game = _engine.Game.load(
            os.fsencode(_EMPTY_PROJECT if path is None else path),
            backend == "native" and path is not None,
            None if seed is None else operator.index(seed) % (1 << 64),
            None if workers is None else _whole_number("workers", workers, sys.maxsize),
            bool(vectorise),
            _whole_number("step_budget", step_budget, sys.maxsize),
        )
        self._lock = threading.RLock()
        self._sinks = (output, log)
        self._layouts: dict[str, Layout] = {}
        self._queries: dict[tuple[tuple[str, ...], tuple[str, ...], bool], Query] = {}
        self._last_draw = 0
        with self._running():
            self._game.start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Runs `end_play` and frees the world. Closing it again does nothing."""
        with self._running():
            self._game.close()

    @property
    def tick_count(self) -> int:
        with self._lock:
            return self._game.tick_count()

    @property
    def delta_time(self) -> float:
        """The length of a tick, in seconds."""
        with self._lock:
            return self._game.delta_time()

    @property
    def wants_to_quit(self) -> bool:
        with self._lock:
            return self._game.wants_to_quit()

    def tick(self, count: int = 1) -> int:
        """Gives how many ticks it ran, which is fewer once a graph quits."""
        count = _whole_number("count", count, sys.maxsize)
        done = 0
        while done < count:
            with self._running():
                ran = self._game.tick(count - done)
            if ran == 0:
                break
            done += ran
        return done

    def hash(self) -> int:
        """What `magnetar run --print-hash` prints."""
        with self._lock:
            return self._game.hash()

    def save(self, file: str | os.PathLike[str]) -> None:
        with self._running():
            self._game.save(os.fsencode(file))

    def load_save(self, file: str | os.PathLike[str]) -> None:
        """Replaces the world by a saved one. Define Python's components first."""
        with self._running():
            self._game.load_save(os.fsencode(file))
            self._last_draw = 0

    def define(self, name: str, /, **fields: FieldType | tuple[FieldType, object]) -> None:
        """Adds a component. A field is its type, or its type and default: `hp=("i32", 100)`."""
        definitions = []
        for field, given in fields.items():
            field_type = given[0] if isinstance(given, tuple) and given else given
            type_name = _spawning.type_name(field, field_type)
            default = b""
            if isinstance(given, tuple):
                default = _spawning.default_bytes(field, type_name, given[1:])
            elif type_name in {"quat", "color"}:
                default = _spawning.default_bytes(field, type_name, ((0, 0, 0, 1),))
            definitions.append((field, type_name, list(default)))
        with self._lock:
            self._game.define(name, definitions)
            # The name may have been that of a built-in component.
            self._layouts.pop(name, None)
            self._queries.clear()

    def spawn(
        self, count: int = 1, components: Components = (), *, prefab: str | None = None
    ) -> NDArray[np.uint64]:
        """Makes entities, and gives their ids.

        `components` are names, or a dict from names to their fields' values. A value is one for
        all, or an array with a row for each entity.
        """
        count = _whole_number("count", count, _MOST_ENTITIES)
        given = _spawning.by_name(components)
        with self._lock:
            values = [self._values(name, fields, count) for name, fields in given.items()]
            entities = self._game.spawn(count, prefab, list(given))
            for initial in values:
                initial.store(entities)
        return entities

    def add(self, entities: Entities, components: Components) -> None:
        """Adds the components where they are missing, and stores the values in all."""
        ids = _ids(entities)
        given = _spawning.by_name(components)
        with self._lock:
            values = [self._values(name, fields, len(ids)) for name, fields in given.items()]
            self._game.add(ids, list(given))
            for initial in values:
                initial.store(ids)

    def remove(self, entities: Entities, component: str) -> None:
        """It leaves views at once, and is removed at the end of the next tick."""
        ids = _ids(entities)
        with self._lock:
            self._game.remove(ids, component)

    def destroy(self, entities: Entities) -> None:
        """They and their children leave views at once, and go at the end of the next tick."""
        ids = _ids(entities)
        with self._lock:
            self._game.destroy(ids)

    def is_valid(self, entity: SupportsIndex) -> bool:
        return self.has(entity, "magnetar/Transform")

    def has(self, entity: SupportsIndex, component: str) -> bool:
        with self._lock:
            return self._game.has(entity_id(entity), component)

    def find(self, path: str) -> int:
        """The scene's entity with a path such as "house/door"."""
        with self._lock:
            found = self._game.find(path)
        if found is None:
            raise LookupError(f"the scene has no entity {path!r}")
        return found

    def read(self, entity: SupportsIndex, field: str) -> Any:  # noqa: ANN401
        """A copy of a whole field of any type, such as "Door.speed"."""
        with self._lock:
            return self._game.read(entity_id(entity), field)

    def write(self, entity: SupportsIndex, field: str, value: object) -> None:
        with self._lock:
            self._game.write(entity_id(entity), field, plain(value))

    def call(
        self, entity: SupportsIndex, function: str, /, *arguments: object, **keywords: object
    ) -> Any:  # noqa: ANN401
        """Calls a blueprint's function or custom event, such as "Door.open".

        Gives None, its one result, or a tuple of several. If it waits, it goes on by itself.
        """
        with self._running():
            results = self._game.call(
                entity_id(entity), function, plain(arguments), plain(keywords)
            )
        return tuple(results) if len(results) > 1 else results[0] if results else None

    def send(
        self, entity: SupportsIndex | None, event: str, /, *arguments: object, **keywords: object
    ) -> None:
        """Runs an event that C++ declares, such as "on_input_key". With None, on every entity."""
        with self._running():
            self._game.send(
                None if entity is None else entity_id(entity),
                event,
                plain(arguments),
                plain(keywords),
            )

    def view(
        self,
        *,
        write: Names = (),
        read: Names = (),
        having: Names = (),
        without: Names = (),
        precision: Literal["f64", "f32"] = "f64",
    ) -> View:
        """The entities with all of `write`, `read` and `having`, and none of `without`."""
        if precision not in {"f64", "f32"}:
            raise ValueError(f"precision must be 'f64' or 'f32', not {precision!r}")
        written, only_read = _spawning.names_of(write), _spawning.names_of(read)
        if len({*written, *only_read}) != len(written) + len(only_read):
            raise ValueError("name a component once in write and read; a written one can be read")
        needed = tuple(dict.fromkeys(written + only_read + _spawning.names_of(having)))
        key = (needed or ("magnetar/Transform",), _spawning.names_of(without), precision == "f32")
        with self._lock:
            if key not in self._queries:
                if len(self._queries) >= _MOST_QUERIES:
                    del self._queries[next(iter(self._queries))]
                self._queries[key] = Query(self._game, self._lock, *key)
            query = self._queries[key]
            columns = {name: (self._layout(name), name in written) for name in written + only_read}
            return View(Selection(query, query.pools.version()), columns, self._next_draw)

    @contextlib.contextmanager
    def _running(self) -> Iterator[None]:
        """Holds the lock, and hands on what was printed once that has been let go."""
        lines = []
        try:
            with self._lock:
                try:
                    yield
                finally:
                    lines = self._game.take_output()
        finally:
            for is_log, line in lines:
                self._sinks[is_log](line)

    def _layout(self, component: str) -> Layout:
        if component not in self._layouts:
            self._layouts[component] = describe(self._game, component)
        return self._layouts[component]

    def _values(self, component: str, fields: Fields, count: int) -> InitialValues:
        return InitialValues(self._game, self._layout(component), fields, count)

    def _next_draw(self) -> int:
        # A save has no room for the count, so it starts anew with each tick.
        with self._lock:
            first = (1 << 62) + (self._game.tick_count() % (1 << 30) << 32)
            self._last_draw = max(self._last_draw + 1, first)
            return self._last_draw
