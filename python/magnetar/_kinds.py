"""The types that expressions compute in, and NumPy's rules for mixing them."""

from collections.abc import Sequence
from enum import StrEnum


class Kind(StrEnum):
    """Its value names it in messages."""

    BOOL = "bool"
    I64 = "i64"
    U64 = "u64"
    FLOAT = "float"
    # A narrower unsigned type. It computes as an i64, but goes with a u64.
    U32 = "u32"
    # A Python int takes the type of what it meets, so it is known by which types can hold it.
    NATURAL = "int"
    NEGATIVE = "negative int"
    LARGE = "int above the range of i64"
    HUGE = "int of more than 64 bits"


STORED = {
    "bool": Kind.BOOL,
    "f32": Kind.FLOAT,
    "f64": Kind.FLOAT,
    "i32": Kind.I64,
    "i64": Kind.I64,
    "u32": Kind.U32,
    "u64": Kind.U64,
}
COMPARISONS = {"equal", "not_equal", "less", "less_equal", "greater", "greater_equal"}
LOGIC = {"logical_and", "logical_or", "logical_xor", "logical_not"}
TESTS = {"isnan", "isinf", "isfinite"}
OF_FLOATS = {
    *("divide", "sqrt", "exp", "exp2", "log", "log2", "log10", "rint", "copysign", "fract"),
    *("lerp", "random", "random_range"),
    *("sin", "cos", "tan", "arcsin", "arccos", "arctan", "arctan2"),
}
_BITWISE = {"bitwise_and": "&", "bitwise_or": "|", "bitwise_xor": "^"}
_CASTS = {f"as_{kind}": kind for kind in (Kind.BOOL, Kind.I64, Kind.U64, Kind.FLOAT)}
_HELD = {
    Kind.U32: Kind.I64,
    Kind.NATURAL: Kind.I64,
    Kind.NEGATIVE: Kind.I64,
    Kind.LARGE: Kind.U64,
    Kind.HUGE: Kind.FLOAT,
}


def held(kind: Kind) -> Kind:
    """The type that it has in a program."""
    return _HELD.get(kind, kind)


def kind_of_int(number: int) -> Kind:
    if number < 0:
        return Kind.NEGATIVE if number >= -(1 << 63) else Kind.HUGE
    return Kind.NATURAL if number < 1 << 63 else Kind.LARGE if number < 1 << 64 else Kind.HUGE


def common(kinds: Sequence[Kind]) -> Kind:
    """The type to which operands are converted."""
    if Kind.FLOAT in kinds or (Kind.I64 in kinds and Kind.U64 in kinds):
        return Kind.FLOAT
    if all(kind is Kind.BOOL for kind in kinds):
        return Kind.BOOL
    is_unsigned = Kind.U64 in kinds
    for unfit in Kind.HUGE, Kind.NEGATIVE if is_unsigned else Kind.LARGE:
        if unfit in kinds:
            raise OverflowError(f"a Python {unfit} does not fit {'u64' if is_unsigned else 'i64'}")
    return Kind.U64 if is_unsigned else Kind.I64


def result(operation: str, kinds: Sequence[Kind]) -> Kind:
    """What an operation gives. It has the name of NumPy's ufunc, if there is one."""
    if operation in COMPARISONS or operation in LOGIC or operation in TESTS:
        return Kind.BOOL
    if operation in OF_FLOATS:
        return Kind.FLOAT
    if operation in _CASTS:
        return _CASTS[operation]
    kind = common(kinds[1:] if operation == "where" else kinds)
    if operation in _BITWISE and kind is not Kind.BOOL:
        symbol = _BITWISE[operation]
        raise TypeError(f"{symbol} takes bools, not {kind}; write (a < b) {symbol} (c < d)")
    if operation == "invert" and kind is Kind.FLOAT:
        raise TypeError("~ takes a bool or an integer, not a float")
    if operation == "power" and kind is not Kind.FLOAT and kinds[1] is Kind.NEGATIVE:
        raise ValueError("an integer cannot be raised to a negative integer power")
    if kind is Kind.BOOL and operation in {"subtract", "negative", "positive", "sign"}:
        raise TypeError(f"{operation} does not take bools; use ^ or ~, or astype(int)")
    if kind is Kind.BOOL and operation in {"floor_divide", "remainder", "fmod", "power", "square"}:
        return Kind.I64
    return kind
