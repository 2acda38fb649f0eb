"""Where a component's numbers lie."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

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
