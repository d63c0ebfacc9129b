"""The answer of `export`."""

from typing import Literal

from nextpiece.results._base import Result


class Export(Result):
    """A rule as one source file."""

    id: str
    language: Literal["c", "csharp", "gdscript", "js", "lua"]
    source: str
    states: int
    """The rows of its table."""
    exact: bool
    """Whether its odds are exactly the rule's. If not, they are rounded by under 1e-10."""
    notes: list[str]
