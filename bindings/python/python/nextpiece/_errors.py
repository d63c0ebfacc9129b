"""The package's exception and warning, and the checks of whole-number arguments."""

import inspect
import operator
import warnings
from collections.abc import Iterable
from typing import SupportsIndex

U64_MAX = 2**64 - 1


class Error(ValueError):
    """Something that could not be done. Its text says what, where, and the remedy."""

    __module__ = "nextpiece"

    option: str | None = None
    """The keyword at fault, such as "within", where the library names one."""


class InputWarning(UserWarning):
    """A seed is dead, or something was skipped or assumed in reading a recording."""

    __module__ = "nextpiece"


def warn(messages: Iterable[str]) -> None:
    """Warns at the caller's own line, however deep in the package this is."""
    for message in messages:
        level, frame = 1, inspect.currentframe()
        while frame and frame.f_globals.get("__name__", "").partition(".")[0] == "nextpiece":
            level, frame = level + 1, frame.f_back
        warnings.warn(message, InputWarning, stacklevel=level)


def whole(name: str, number: SupportsIndex, most: int = U64_MAX) -> int:
    """The argument as an int from 0 to `most`."""
    try:
        value = operator.index(number)
    except TypeError:
        raise TypeError(f"{name} is {number!r}: give a whole number") from None
    if not 0 <= value <= most:
        largest = "2**64 - 1" if most == U64_MAX else most
        raise Error(f"{name} is {value}: give a whole number from 0 to {largest}")
    return value


def optional_whole(name: str, number: SupportsIndex | None, most: int = U64_MAX) -> int | None:
    return None if number is None else whole(name, number, most)
