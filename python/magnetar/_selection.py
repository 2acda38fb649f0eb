"""Which entities a view covers, and the programs that have been compiled for them."""

import threading
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from magnetar import _engine, _lowering
from magnetar._errors import ExpressionError
from magnetar._layout import Layout
from magnetar._shape import Shape

type Number = bool | int | float
type Inputs = tuple[Number, ...]

_MOST_PROGRAMS = 256


class Query:
    """What views of the same components share, however often they are taken."""

    def __init__(
        self,
        game: _engine.Game,
        lock: threading.RLock,
        having: Sequence[str],
        without: Sequence[str],
        is_narrow: bool,
    ) -> None:
        self.game = game
        self.lock = lock
        self.is_narrow = is_narrow
        self.pools = _engine.Pools(game, [*having, *without])
        self.programs: dict[tuple[Layout | None, Shape | None, Shape | None], _engine.Program] = {}
        self._having = [_engine.quoted(game.qualified_name(name)) for name in having]
        self._without = [_engine.quoted(game.qualified_name(name)) for name in without]
        # So that a view that makes no sense is refused when it is taken.
        self.program(None, None, None)

    def program(
        self, target: Layout | None, value: Shape | None, condition: Shape | None
    ) -> _engine.Program:
        """Stores the value, or with no target gives it. The value's inputs come first."""
        key = (target, value, condition)
        if (program := self.programs.get(key)) is not None:
            return program
        text, filter_text, inputs = _lowering.write(target, value, condition)
        program = _engine.Program(
            self.pools, self._having, self._without, filter_text, text, inputs, self.is_narrow
        )
        if len(self.programs) >= _MOST_PROGRAMS:
            del self.programs[next(iter(self.programs))]
        self.programs[key] = program
        return program


class Selection:
    """A query at the time when a view was taken, with the view's filters."""

    __slots__ = ("condition", "inputs", "parent", "query", "version")

    def __init__(self, query: Query, version: int) -> None:
        self.query = query
        self.version = version
        self.condition: Shape | None = None
        self.inputs: Inputs = ()
        self.parent: Selection | None = None  # the same without its last filter

    def narrowed(self, condition: Shape, inputs: Inputs) -> Selection:
        """`condition` takes in its own."""
        narrower = Selection(self.query, self.version)
        narrower.condition = condition
        narrower.inputs = inputs
        narrower.parent = self
        return narrower

    def root(self) -> Selection:
        """The view's own, with no filter."""
        found = self
        while found.parent is not None:
            found = found.parent
        return found

    def covers(self, other: Selection) -> bool:
        """Whether `other` is of the same view, and its filters begin with the same ones."""
        if self.root() is not other.root():
            return False
        step: Selection | None = other
        while step is not None and not self._filters_as(step):
            step = step.parent
        return step is not None

    def _filters_as(self, other: Selection) -> bool:
        mine, theirs = self.condition, other.condition
        if self is other or mine is None or theirs is None:
            return self is other
        # As text, NaN is itself and -0.0 is not 0.0.
        if mine.depth != theirs.depth or repr(self.inputs) != repr(other.inputs):
            return False
        # Equal shapes are two objects if the first was forgotten in between.
        return mine is theirs or (
            _lowering.write(None, None, mine) == _lowering.write(None, None, theirs)
        )

    def check(self) -> None:
        with self.query.lock:
            self.query.pools.check(self.version)

    def entities(self) -> NDArray[np.uint64]:
        with self.query.lock:
            program = self.query.program(None, None, self.condition)
            return program.entities(self.version, self.inputs)

    def count(self) -> int:
        with self.query.lock:
            return self.query.program(None, None, self.condition).count(self.version, self.inputs)


def narrower(a: Selection | None, b: Selection | None) -> Selection | None:
    """The entities for which columns of both have a value."""
    if a is None or b is None:
        return a or b
    if b.covers(a):
        return a
    if a.covers(b):
        return b
    if a.query.game is not b.query.game:
        raise ExpressionError("the columns are of different worlds; copy one with to_numpy()")
    if a.root() is b.root():
        raise ExpressionError("the columns have different filters; give them the same one")
    raise ExpressionError(
        "the columns are of different views; take one view with all of the components"
    )
