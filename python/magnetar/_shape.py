"""An expression without its numbers.

Expressions that differ only in their numbers share one `Shape`. So types are worked out once, and a
statement finds its compiled program by identity, with no walk over the tree.
"""

from collections.abc import Hashable
from dataclasses import dataclass

from magnetar import _kinds
from magnetar._errors import ExpressionError
from magnetar._kinds import Kind

DEPTH_LIMIT = 1000
_MOST_KNOWN = 20_000

type Places = tuple[int, ...]


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Shape:
    """`operation` is a ufunc's name, or else "input", "field", "vector" or "lane"."""

    operation: str
    kinds: tuple[Kind, ...]  # one for each lane
    inputs: tuple[Kind, ...] = ()
    operands: tuple[Shape, ...] = ()
    places: tuple[Places, ...] = ()  # of each operand's inputs among its own
    path: str = ""  # of a field
    lane: int = 0
    depth: int = 0


INPUTS = {kind: Shape("input", (kind,), (kind,)) for kind in Kind}
known: dict[Hashable, Shape] = {}


def _remember(key: Hashable, shape: Shape) -> Shape:
    if shape.depth > DEPTH_LIMIT:
        raise ExpressionError(
            f"the expression is nested more than {DEPTH_LIMIT} deep; store a part of it in a field"
        )
    # Forgetting only has some programs compiled again.
    if len(known) >= _MOST_KNOWN:
        known.clear()
    known[key] = shape
    return shape


def field(path: str, kind: Kind) -> Shape:
    return known.get((path, kind)) or _remember((path, kind), Shape("field", (kind,), path=path))


def lane(vector: Shape, index: int) -> Shape:
    places = (tuple(range(len(vector.inputs))),)
    kinds = (vector.kinds[index],)
    shape = Shape("lane", kinds, vector.inputs, (vector,), places, "", index, vector.depth + 1)
    return known.get((vector, index)) or _remember((vector, index), shape)


def _kinds_of(operation: str, operands: tuple[Shape, ...]) -> tuple[Kind, ...]:
    widths = {len(operand.kinds) for operand in operands} - {1}
    if operation == "vector":
        if widths:
            raise TypeError("a vector's lanes are numbers, not vectors")
        return tuple(operand.kinds[0] for operand in operands)
    if len(widths) > 1:
        raise ValueError(f"vectors of {' and '.join(map(str, sorted(widths)))} lanes do not mix")
    return tuple(
        _kinds.result(operation, [operand.kinds[i % len(operand.kinds)] for operand in operands])
        for i in range(max(widths, default=1))
    )


def apply(
    operation: str, operands: tuple[Shape, ...], places: tuple[Places, ...] | None = None
) -> Shape:
    """Without `places`, its inputs are those of the operands, one after the other."""
    key = (operation, *operands) if places is None else (operation, *operands, places)
    if (shape := known.get(key)) is not None:
        return shape
    inputs: dict[int, Kind] = {}
    all_places = []
    for i, operand in enumerate(operands):
        end = len(inputs) + len(operand.inputs)
        all_places.append(tuple(range(len(inputs), end)) if places is None else places[i])
        inputs.update(zip(all_places[-1], operand.inputs, strict=True))
    kinds = _kinds_of(operation, operands)
    depth = 1 + max(operand.depth for operand in operands)
    shape = Shape(
        operation, kinds, tuple(inputs.values()), operands, tuple(all_places), depth=depth
    )
    return _remember(key, shape)
