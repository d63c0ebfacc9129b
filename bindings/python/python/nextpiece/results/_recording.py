"""The answer of `read`."""

from typing import Literal

from nextpiece.results._base import Result


class Recording(Result):
    """A recording as it was understood. Every question about a recording takes one."""

    games: list[str]
    """Each game's pieces, with ? for one that was not seen."""
    pieces: int
    seeds: list[str | None] | None
    """Each game's seed, if a replay gave any."""
    randomizers: list[str | None] | None
    seconds: list[list[float] | None] | None
    """When each piece came, if the file says."""
    lines: Literal["wrap", "games", "players", "paragraphs"] | None
    notes: list[str]
