"""The entities that have some components, and lack others."""

from collections.abc import Callable, Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from magnetar._column import Column
from magnetar._expression import Expression, Operand, apply, filtered, lift
from magnetar._layout import Layout
from magnetar._selection import Selection


class View:
    """Comes from `World.view`, and lasts until an entity comes into or leaves its storage.

    Indexing it by a component's name gives a column. Unpacking it gives them all: those that it
    writes, and then those that it reads.
    """

    def __init__(
        self,
        selection: Selection,
        columns: Mapping[str, tuple[Layout, bool]],
        next_draw: Callable[[], int],
    ) -> None:
        self._selection = selection
        self._columns = columns
        self._next_draw = next_draw

    def __getitem__(self, component: str) -> Column:
        if component not in self._columns:
            raise KeyError(f"the view has no column {component!r}; name it in read or write")
        layout, is_writable = self._columns[component]
        return Column(layout, self._selection, is_writable)

    def __setitem__(self, component: str, value: Operand) -> None:
        self[component][...] = value

    def __iter__(self) -> Iterator[Column]:
        return (self[component] for component in self._columns)

    def __repr__(self) -> str:
        return f"<View of {', '.join(self._columns) or 'entities'}>"

    def count(self) -> int:
        """How many entities it has."""
        return self._selection.count()

    def entities(self) -> NDArray[np.uint64]:
        """Their ids, in the order of the rows of every array that its columns give or take."""
        return self._selection.entities()

    def filter(self, condition: Expression) -> View:
        """Those for which the condition holds, which each statement evaluates anew."""
        return View(filtered(self._selection, condition), self._columns, self._next_draw)

    def random(
        self, low: Operand | None = None, high: Operand | None = None, *, draw: int | None = None
    ) -> Expression:
        """A number for each entity from 0 up to 1, or else from `low` up to `high`.

        It depends on the world's seed, the tick, the entity and the draw alone. Each call is a new
        draw, unless it is given a draw's number. Vector bounds take a draw for each lane.
        """
        if (low is None) != (high is None):
            raise TypeError("give both low and high, or neither")
        if draw is not None and not 0 <= draw < 1 << 62:
            raise ValueError("a draw's number is from 0 up to 2**62")
        bounds = [lift(bound) for bound in (low, high) if bound is not None]
        width = max((len(bound._shape.kinds) for bound in bounds), default=1)
        draws = [self._next_draw() if draw is None else draw + i for i in range(width)]
        numbers = lift(draws if width > 1 else draws[0])
        numbers = Expression(numbers._shape, numbers._inputs, self._selection)
        return apply("random_range" if bounds else "random", *bounds, numbers)
