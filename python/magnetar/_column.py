"""A component's numbers across the entities of a view."""

import operator
from collections.abc import Callable
from types import EllipsisType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from magnetar import _arrays, _evaluation, _kinds
from magnetar._errors import ExpressionError, ReadOnlyError
from magnetar._expression import Expression, Operand, filtered, is_lazy, lift
from magnetar._kinds import Kind
from magnetar._layout import Layout
from magnetar._selection import Selection, narrower
from magnetar._values import Values

type Key = str | Expression | slice | EllipsisType


def _in_place(
    operate: Callable[[Expression, Operand], Expression],
) -> Callable[[Column, Operand], Column]:
    def method(self: Column, other: Operand) -> Column:
        result = operate(self, other)
        if self._has_whole_numbers:
            self._check_in_place(result)
        self._store(result)
        return self

    return method


class Column(Expression):
    """A component, a field or a lane. Its members are its attributes, and items by their names.

    One whose members are all numbers, such as a vec3 or a component with x and y, is a vector. A
    member hides a method of the same name, which `Column.max(health)` still reaches.
    """

    _selection: Selection
    _layout: Layout
    _is_writable: bool
    _has_whole_numbers: bool

    def __init__(self, layout: Layout, selection: Selection, is_writable: bool) -> None:
        own = {"_layout": layout, "_selection": selection, "_is_writable": is_writable}
        if layout.shape is not None:
            has_whole_numbers = any(kind is not Kind.FLOAT for kind in layout.shape.kinds)
            own |= {"_shape": layout.shape, "_inputs": (), "_has_whole_numbers": has_whole_numbers}
        for name, value in own.items():
            object.__setattr__(self, name, value)
        for name in _METHODS.intersection(layout.members):
            self.__dict__[name] = self._member(name)

    def _member(self, name: str) -> Column:
        layout = self._layout
        if name not in layout.members:
            members = ", ".join(layout.members) or "none"
            raise AttributeError(f"{layout.name} has no member '{name}'; it has {members}")
        return Column(layout.members[name], self._selection, self._is_writable)

    def __getattr__(self, name: str) -> Column:
        if name in {"_shape", "_inputs", "_has_whole_numbers"}:
            layout = self._layout
            hint = f"use one of {', '.join(layout.members)}" if layout.members else "use world.read"
            raise TypeError(f"{layout.name} is neither a number nor a vector; {hint}")
        if name == "_layout":
            raise AttributeError(name)
        member = self.__dict__[name] = self._member(name)
        return member

    def __setattr__(self, name: str, value: Operand | ArrayLike) -> None:
        member = self.__dict__.get(name)
        if type(member) is not Column:
            member = self._member(name)
        # `pos.x += 1` has stored already, and then assigns the column to itself.
        if value is not member or not member._is_writable:
            member._store(value)

    def __getitem__(self, key: Key) -> Column:
        """A member by its name, or the same column for the entities that pass a filter."""
        if isinstance(key, str):
            try:
                return self._member(key)
            except AttributeError as error:
                raise KeyError(str(error)) from None
        if key is ... or (isinstance(key, slice) and key == slice(None)):
            return self
        return Column(self._layout, filtered(self._selection, key), self._is_writable)

    def __setitem__(self, key: Key, value: Operand | ArrayLike) -> None:
        part = self[key]
        is_itself = (
            isinstance(value, Column)
            and value._layout is part._layout
            and value._selection.covers(part._selection)
        )
        if not is_itself or not self._is_writable:
            part._store(value)

    def __dir__(self) -> list[str]:
        return sorted({*_METHODS, *self._layout.members})

    def __repr__(self) -> str:
        return f"<{'Writable' if self._is_writable else 'Read-only'} column {self._layout.name}>"

    __iadd__ = _in_place(Expression.__add__)
    __isub__ = _in_place(Expression.__sub__)
    __imul__ = _in_place(Expression.__mul__)
    __itruediv__ = _in_place(Expression.__truediv__)
    __ifloordiv__ = _in_place(Expression.__floordiv__)
    __imod__ = _in_place(Expression.__mod__)
    __ipow__ = _in_place(Expression.__pow__)
    __iand__ = _in_place(Expression.__and__)
    __ior__ = _in_place(operator.or_)
    __ixor__ = _in_place(Expression.__xor__)

    def assign(
        self, value: Operand | ArrayLike, entity: int | np.integer[Any] | None = None
    ) -> None:
        """Stores an expression, a number or an array: for all of the view, or for one entity."""
        if entity is None:
            self._store(value)
            return
        number = _evaluation.entity_id(entity)
        selection = self._selection
        stored = self._checked(value)
        with selection.query.lock:
            program = selection.query.program(self._layout, stored._shape, selection.condition)
            if not program.run_on(selection.version, stored._inputs + selection.inputs, number):
                raise LookupError(f"the entity {number} is not in the view")

    def array(self) -> NDArray[Any]:
        """The numbers where they lie, with no copy. It is writable if the column is."""
        self._shape  # noqa: B018
        return _arrays.in_place(self._selection, self._layout, self._is_writable)

    def _check_writable(self) -> None:
        if not self._is_writable:
            raise ReadOnlyError(
                f"{self._layout.name} is read-only; take the view with "
                f"write='{self._layout.name.partition('.')[0]}'"
            )

    def _check_in_place(self, result: Expression | NDArray[Any]) -> None:
        """NumPy refuses to lose a fraction in `n += 0.5`, though not in `n[:] = n + 0.5`."""
        self._check_writable()
        own = self._shape.kinds
        if isinstance(result, Expression):
            kinds = result._shape.kinds
        else:
            kinds = (Kind.FLOAT if result.dtype.kind == "f" else own[0],) * len(own)
        for mine, given in zip(own, kinds, strict=False):
            if mine not in {given, Kind.FLOAT} and (mine is Kind.BOOL or given is Kind.FLOAT):
                raise TypeError(
                    f"{self._layout.name} cannot take a {_kinds.held(given)} in place; "
                    "assign the result to convert it"
                )

    def _checked(self, value: object) -> Expression:
        self._check_writable()
        stored = lift(value)
        width = len(stored._shape.kinds)
        if width not in {1, len(self._shape.kinds)}:
            raise ValueError(f"{self._layout.name} cannot take a vector of {width} lanes")
        if narrower(self._selection, stored._selection) is not self._selection:
            raise ExpressionError(
                "the value is filtered, but the column is not; write column[condition] = value"
            )
        return stored

    def _store(self, value: object) -> None:
        selection = self._selection
        query = selection.query
        if type(value) is Expression and value._selection is selection:
            program = query.programs.get((self._layout, value._shape, selection.condition))
            if program is not None and self._is_writable:
                with query.lock:
                    program.run(selection.version, value._inputs + selection.inputs)
                return
        with query.lock:
            if not is_lazy([self, value]):
                self._check_writable()
                entities = selection.entities()
                Values(self._layout, value, len(entities)).store(query.game, entities)
                return
            stored = self._checked(value)
            program = query.program(self._layout, stored._shape, selection.condition)
            program.run(selection.version, stored._inputs + selection.inputs)

    def _listing(self, value: Expression) -> str:
        query = self._selection.query
        shape = self._checked(value)._shape
        with query.lock:
            return query.program(self._layout, shape, self._selection.condition).disassemble()


_METHODS = frozenset(name for name in dir(Column) if not name.startswith("_"))
