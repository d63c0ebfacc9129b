"""Figures that say how they were found."""

from fractions import Fraction
from typing import Literal

from nextpiece.results._base import Record


class Figure(Record):
    """A probability, mean or other quantity. `float(figure)` is its value."""

    value: float
    method: Literal["exact", "numeric", "sampled"]
    fraction: Fraction | None
    """The whole fraction, however long, if the figure is exact."""
    low: float | None
    """With `high`: bounds that hold if it is numeric, and a 99% interval if it is sampled."""
    high: float | None
    samples: int | None
    text: str
    """The figure in the program's words, such as `0.389% (4/1029, 1 in 257)`."""

    def __float__(self) -> float:
        return self.value

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Figure {self.text}>"

    def __format__(self, spec: str) -> str:
        """A format for numbers, such as `.2%`, applies to the value, and any other to the text."""
        is_for_numbers = spec.endswith(tuple("eEfFgGn%")) or "." in spec or "," in spec
        return format(self.value if is_for_numbers else self.text, spec)


class Limit(Record):
    """The longest that a drought or a run can be."""

    value: int | None
    """None if it is unbounded."""
    status: Literal["proved", "unbounded", "seen"]
    example: str | None
    """For a limit proved from the rule: a game's first pieces, ending in such a stretch."""
