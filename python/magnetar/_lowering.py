"""Shapes as the text of batch expressions: a temporary for each step of each lane.

Every conversion is spelled out, so NumPy's rules decide the types and not the language's.
"""

from collections.abc import Sequence
from typing import NamedTuple

from magnetar import _kinds
from magnetar._kinds import Kind
from magnetar._layout import Layout
from magnetar._shape import Places, Shape

_FUNCTIONS = {
    **{name: name for name in ("add", "subtract", "multiply", "divide", "floor_divide")},
    **{name: name for name in ("floor", "ceil", "fract", "lerp", "sqrt")},
    **{name: name for name in ("sin", "cos", "tan", "exp", "exp2", "log2", "log10")},
    **{f"arc{name}": f"a{name}" for name in ("sin", "cos", "tan", "tan2")},
    "absolute": "abs",
    "copysign": "copy_sign",
    "fmod": "modulo",
    "isfinite": "is_finite",
    "isnan": "is_nan",
    "log": "ln",
    "negative": "negate",
    "power": "pow",
    "remainder": "floor_modulo",
    "rint": "round_even",
    "trunc": "truncate",
}
_FORMULAS = {
    "invert": "-{0} - 1",
    "isinf": "abs({0}) == inf",
    # Of two zeros, NumPy gives the second and the language the first.
    "maximum": "maximum({1}, {0})",
    "minimum": "minimum({1}, {0})",
    "positive": "{0}",
    "sign": "sign({0}) + 0",  # which makes -0 a 0
    "square": "{0} * {0}",
}
_OF_BOOLS = {
    **dict.fromkeys(("add", "maximum", "bitwise_or", "logical_or"), "{0} or {1}"),
    **dict.fromkeys(("multiply", "minimum", "bitwise_and", "logical_and"), "{0} and {1}"),
    **dict.fromkeys(("bitwise_xor", "logical_xor"), "xor({0}, {1})"),
    **dict.fromkeys(("invert", "logical_not"), "not {0}"),
    "absolute": "{0}",
}
_COMPARISONS = {
    "equal": "==",
    "not_equal": "!=",
    "less": "<",
    "less_equal": "<=",
    "greater": ">",
    "greater_equal": ">=",
}
_CONVERSIONS = {
    Kind.BOOL: "to_bool",
    Kind.I64: "to_int",
    Kind.U64: "to_unsigned",
    Kind.FLOAT: "to_float",
}

OPERATIONS = frozenset({*_FUNCTIONS, *_FORMULAS, *_OF_BOOLS, *_COMPARISONS})


class _Term(NamedTuple):
    text: str
    kind: Kind

    def converted(self, kind: Kind) -> str:
        return self.text if _kinds.held(self.kind) is kind else f"{_CONVERSIONS[kind]}({self.text})"


class _Step(NamedTuple):
    """One lane of a shape, and the program's inputs that are its own."""

    shape: Shape
    lane: int
    inputs: Places

    def operands(self) -> list[_Step]:
        shape = self.shape
        wanted = shape.lane if shape.operation == "lane" else self.lane
        pairs = list(zip(shape.operands, shape.places, strict=True))
        return [
            _Step(operand, wanted % len(operand.kinds), tuple(self.inputs[i] for i in places))
            for operand, places in ([pairs[self.lane]] if shape.operation == "vector" else pairs)
        ]


def _compare(symbol: str, a: _Term, b: _Term) -> str:
    kinds = {a.kind, b.kind}
    if Kind.HUGE in kinds and Kind.FLOAT not in kinds:
        # It lies beyond every integer, as it would not once that was rounded to a float.
        texts = [
            term.text if term.kind is Kind.HUGE else f"0 * to_float({term.text})" for term in (a, b)
        ]
    else:
        texts = [
            term.converted(Kind.I64) if term.kind is Kind.BOOL else term.text for term in (a, b)
        ]
    return f" {symbol} ".join(texts)


def _cast(term: _Term, kind: Kind) -> str:
    if {_kinds.held(term.kind), kind} == {Kind.I64, Kind.U64}:
        return f"{'wrap_int' if kind is Kind.I64 else 'wrap_unsigned'}({term.text})"
    return term.converted(kind)


def _spell(operation: str, terms: Sequence[_Term], result: Kind) -> str:
    if operation in _COMPARISONS:
        return _compare(_COMPARISONS[operation], *terms)
    if operation.startswith("as_"):
        return _cast(terms[0], result)
    if operation == "where":
        choices = [term.converted(result) for term in terms[1:]]
        return f"where({terms[0].converted(Kind.BOOL)}, {', '.join(choices)})"
    if operation in {"random", "random_range"}:
        limits = [term.converted(Kind.FLOAT) for term in terms[:-1]]
        return f"{operation}({', '.join([*limits, terms[-1].text])})"
    kind = Kind.FLOAT if operation in _kinds.TESTS else result
    texts = [term.converted(kind) for term in terms]
    if operation in {"floor", "ceil", "trunc"} and kind is not Kind.FLOAT:
        return texts[0]
    formula = (_OF_BOOLS if kind is Kind.BOOL else _FORMULAS).get(operation)
    return formula.format(*texts) if formula else f"{_FUNCTIONS[operation]}({', '.join(texts)})"


class _Writer:
    def __init__(self, first_input: int) -> None:
        self.lines: list[str] = []
        self._first_input = first_input
        self._terms: dict[_Step, _Term] = {}

    def term(self, shape: Shape, lane: int = 0) -> _Term:
        """With a stack of its own, since shapes nest deeper than Python's calls may."""
        inputs = range(self._first_input, self._first_input + len(shape.inputs))
        root = _Step(shape, lane % len(shape.kinds), tuple(inputs))
        stack = [root]
        while stack:
            step = stack[-1]
            operands = step.operands()
            if missing := [operand for operand in operands if operand not in self._terms]:
                stack.extend(reversed(missing))
            elif stack.pop() not in self._terms:
                self._terms[step] = self._write(step, [self._terms[one] for one in operands])
        return self._terms[root]

    def _write(self, step: _Step, operands: Sequence[_Term]) -> _Term:
        shape = step.shape
        kind = shape.kinds[step.lane]
        if shape.operation in {"vector", "lane"}:
            return operands[0]
        if shape.operation == "input":
            return _Term(f"input{step.inputs[0]}", kind)
        # A field is copied too, so that no lane's store is seen by the next.
        text = shape.path or _spell(shape.operation, operands, kind)
        name = f"step{len(self.lines)}"
        self.lines.append(f"{name} = {text}")
        return _Term(name, kind)


def write(
    target: Layout | None, value: Shape | None, condition: Shape | None
) -> tuple[str, str, list[tuple[str, str]]]:
    """The text, that of the filter, and the inputs with a letter for each one's type."""
    inputs = value.inputs if value is not None else ()
    text = _Writer(0)
    if value is None:
        text.lines.append("true")
    elif target is None:
        text.lines.append(text.term(value).text)
    else:
        terms = [text.term(value, lane) for lane in range(len(target.lanes))]
        for lane, term in zip(target.lanes, terms, strict=True):
            kind = _kinds.held(_kinds.STORED[lane.stored])
            text.lines.append(f"{lane.path} = {term.converted(kind)}")
    filter_text = _Writer(len(inputs))
    if condition is not None:
        filter_text.lines.append(filter_text.term(condition).text)
        inputs += condition.inputs
    declared = [(f"input{i}", _kinds.held(kind)[0]) for i, kind in enumerate(inputs)]
    return "\n".join(text.lines), "\n".join(filter_text.lines), declared
