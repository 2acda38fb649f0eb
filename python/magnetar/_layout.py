"""Where a component's numbers lie, and how an array's values become theirs."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from magnetar import _engine, _kinds, _shape

DTYPES: dict[str, np.dtype[Any]] = {
    "f32": np.dtype(np.float32),
    "f64": np.dtype(np.float64),
    "i32": np.dtype(np.int32),
    "i64": np.dtype(np.int64),
    "u32": np.dtype(np.uint32),
    "u64": np.dtype(np.uint64),
    "bool": np.dtype(np.bool),
}


@dataclass(frozen=True, slots=True)
class Lane:
    """One number of a component."""

    path: str  # as a program spells it
    offset: int
    stored: str
    stays_finite: bool


@dataclass(slots=True, eq=False)
class Layout:
    """A component, or a member of one however deep.

    It has `lanes` and a `shape` if it is a number, or all its members are.
    """

    component: str  # by a name that no later definition can hide
    name: str
    members: dict[str, Layout] = field(default_factory=dict)
    lanes: tuple[Lane, ...] = ()
    shape: _shape.Shape | None = None

    def member(self, name: str) -> Layout:
        """Adds it unless it is there."""
        return self.members.setdefault(name, Layout(self.component, f"{self.name}.{name}"))

    def finish(self) -> None:
        members = self.members.values()
        for member in members:
            member.finish()
        if members and all(member.lanes and not member.members for member in members):
            self.lanes = tuple(member.lanes[0] for member in members)
        if self.lanes:
            shapes = tuple(_shape.field(one.path, _kinds.STORED[one.stored]) for one in self.lanes)
            self.shape = shapes[0] if len(shapes) == 1 else _shape.apply("vector", shapes)

    def is_array(self) -> bool:
        """Whether its lanes are of one type, and lie side by side."""
        first = self.lanes[0]
        size = DTYPES[first.stored].itemsize
        return all(
            (lane.stored, lane.stays_finite, lane.offset)
            == (first.stored, first.stays_finite, first.offset + i * size)
            for i, lane in enumerate(self.lanes)
        )


def describe(game: _engine.Game, component: str) -> Layout:
    known_as = game.qualified_name(component)
    whole = Layout(known_as, component)
    for name, numbers in game.describe(component):
        whole.member(name)
        for path, offset, stored, stays_finite in numbers:
            names = [name, *path.split(".")[1:]]
            layout = whole
            for step in names:
                layout = layout.member(step)
            spelling = ".".join(map(_engine.quoted, [known_as, *names]))
            layout.lanes = (Lane(spelling, offset, stored, stays_finite),)
    whole.finish()
    return whole


def _saturate(values: NDArray[Any], lane: Lane) -> NDArray[Any]:
    """Converts as a program's store does."""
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

    def __init__(self, layout: Layout, source: ArrayLike, count: int) -> None:
        values = np.asarray(source)
        if values.dtype.kind not in "biuf":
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
            [(layout.lanes[0], _saturate(values, layout.lanes[0]))]
            if layout.is_array()
            else [(lane, _saturate(values[:, [i]], lane)) for i, lane in enumerate(layout.lanes)]
        )

    def store(self, game: _engine.Game, entities: NDArray[np.uint64]) -> None:
        for lane, values in self._parts:
            size = values.shape[1] * values.itemsize
            rows = values.reshape(-1).view(np.uint8)
            game.scatter(entities, self._component, lane.offset, size, rows)
