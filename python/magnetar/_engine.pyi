from collections.abc import Sequence
from typing import Annotated

import numpy
from numpy.typing import NDArray

class Game:
    @staticmethod
    def load(
        path: bytes,
        is_native: bool,
        seed: int | None,
        workers: int | None,
        vectorise: bool,
        step_budget: int,
    ) -> Game: ...
    def start(self) -> None: ...
    def tick(self, arg: int, /) -> int: ...
    def close(self) -> None: ...
    def save(self, arg: bytes, /) -> None: ...
    def load_save(self, arg: bytes, /) -> None: ...
    def take_output(self) -> list[tuple[bool, str]]: ...
    def qualified_name(self, arg: str, /) -> str: ...
    def define(self, arg0: str, arg1: Sequence[tuple[str, str, Sequence[int]]], /) -> None: ...
    def tick_count(self) -> int: ...
    def delta_time(self) -> float: ...
    def wants_to_quit(self) -> bool: ...
    def hash(self) -> int: ...
    def describe(self, arg: str, /) -> list[tuple[str, list[tuple[str, int, str, bool]]]]: ...
    def spawn(
        self, count: int, prefab: str | None, components: Sequence[str]
    ) -> Annotated[NDArray[numpy.uint64], dict(shape=(None,), order="C", device="cpu")]: ...
    def add(
        self,
        arg0: Annotated[
            NDArray[numpy.uint64], dict(shape=(None,), order="C", device="cpu", writable=False)
        ],
        arg1: Sequence[str],
        /,
    ) -> None: ...
    def remove(
        self,
        arg0: Annotated[
            NDArray[numpy.uint64], dict(shape=(None,), order="C", device="cpu", writable=False)
        ],
        arg1: str,
        /,
    ) -> None: ...
    def destroy(
        self,
        arg: Annotated[
            NDArray[numpy.uint64], dict(shape=(None,), order="C", device="cpu", writable=False)
        ],
        /,
    ) -> None: ...
    def has(self, arg0: int, arg1: str, /) -> bool: ...
    def scatter(
        self,
        arg0: Annotated[
            NDArray[numpy.uint64], dict(shape=(None,), order="C", device="cpu", writable=False)
        ],
        arg1: str,
        arg2: int,
        arg3: int,
        arg4: Annotated[
            NDArray[numpy.uint8], dict(shape=(None,), order="C", device="cpu", writable=False)
        ],
        /,
    ) -> None: ...
    def lend(
        self,
        arg0: Annotated[
            NDArray[numpy.uint64], dict(shape=(None,), order="C", device="cpu", writable=False)
        ],
        arg1: str,
        /,
    ) -> Annotated[NDArray[numpy.uint8], dict(shape=(None,), order="C", device="cpu")] | None: ...
    def lend_read_only(
        self,
        arg0: Annotated[
            NDArray[numpy.uint64], dict(shape=(None,), order="C", device="cpu", writable=False)
        ],
        arg1: str,
        /,
    ) -> (
        Annotated[
            NDArray[numpy.uint8], dict(shape=(None,), order="C", device="cpu", writable=False)
        ]
        | None
    ): ...
    def find(self, arg: str, /) -> int | None: ...
    def read(self, arg0: int, arg1: str, /) -> object: ...
    def write(self, entity: int, field: str, value: object | None) -> None: ...
    def fill(
        self,
        entities: Annotated[
            NDArray[numpy.uint64], dict(shape=(None,), order="C", device="cpu", writable=False)
        ],
        field: str,
        value: object | None,
    ) -> None: ...
    def call(
        self, arg0: int, arg1: str, arg2: tuple[object, ...], arg3: dict[str, object], /
    ) -> list[object]: ...
    def send(
        self,
        entity: int | None,
        event: str,
        positional: tuple[object, ...],
        keywords: dict[str, object],
    ) -> None: ...

class Pools:
    def __init__(self, arg0: Game, arg1: Sequence[str], /) -> None: ...
    def version(self) -> int: ...
    def check(self, arg: int, /) -> None: ...

class Program:
    def __init__(
        self,
        arg0: Pools,
        arg1: Sequence[str],
        arg2: Sequence[str],
        arg3: str,
        arg4: str,
        arg5: Sequence[tuple[str, str]],
        arg6: bool,
        /,
    ) -> None: ...
    def run(self, arg0: int, arg1: tuple[object, ...], /) -> int: ...
    def count(self, arg0: int, arg1: tuple[object, ...], /) -> int: ...
    def sum(
        self, arg0: int, arg1: tuple[object, ...], /
    ) -> tuple[bool | int | int | float, int]: ...
    def mean(
        self, arg0: int, arg1: tuple[object, ...], /
    ) -> tuple[bool | int | int | float, int]: ...
    def min(
        self, arg0: int, arg1: tuple[object, ...], /
    ) -> tuple[bool | int | int | float, int]: ...
    def max(
        self, arg0: int, arg1: tuple[object, ...], /
    ) -> tuple[bool | int | int | float, int]: ...
    def run_on(self, arg0: int, arg1: tuple[object, ...], arg2: int, /) -> bool: ...
    def evaluate(
        self, arg0: int, arg1: tuple[object, ...], arg2: int, /
    ) -> bool | int | int | float | None: ...
    def collect(
        self, arg0: int, arg1: tuple[object, ...], /
    ) -> Annotated[NDArray[numpy.uint8], dict(shape=(None,), order="C", device="cpu")]: ...
    def entities(
        self, arg0: int, arg1: tuple[object, ...], /
    ) -> Annotated[NDArray[numpy.uint64], dict(shape=(None,), order="C", device="cpu")]: ...
    def disassemble(self) -> str: ...

def quoted(arg: str, /) -> str: ...
