"""The answer of `luck`."""

from typing import Literal

from nextpiece.results._base import Record, Result
from nextpiece.results._figures import Figure

Measure = Literal["count", "longest_drought", "long_droughts", "snakes"]


class GameLuck(Record):
    """One game among all games of its length. Each chance includes the games that tie with it."""

    name: str
    pieces: int
    unseen: int
    """Such pieces count as nothing and end a drought, here and in the games compared with."""
    count: int
    average_count: Figure
    as_few: Figure
    as_many: Figure
    longest_drought: int
    """The game's opening and end count too."""
    longest_drought_at: int | None
    """Its first piece, counting from 1."""
    longest_possible_drought: int
    """What it would be if no unseen piece was the piece waited for."""
    as_long: Figure
    as_short: Figure
    long_droughts: int
    """Those of 13 or more."""
    as_few_droughts: Figure
    as_many_droughts: Figure
    snakes: int | None
    """How often S or Z came, if the set has both."""
    as_few_snakes: Figure | None
    as_many_snakes: Figure | None


class WorstLuck(Record):
    """The game that stands worst by one measure."""

    measure: Measure
    game: int
    """Counting from 1."""
    alone: Figure
    """The chance that one game of its length is as bad."""
    among: int
    as_bad: Figure
    """The chance that at least one of `among` games stands as badly."""


class LuckGap(Record):
    """Two games or players compared by one count, over the places that were seen in both."""

    measure: Measure
    games: list[int]
    pieces: int
    same_pieces: bool
    counts: list[int]
    better: int | None
    """The game with more of the piece, or with fewer droughts or snakes."""
    as_wide: Figure
    """The chance that two games differ by that much or more, either way."""


class Luck(Result):
    """How a recording's games stand among all games of their lengths."""

    rule: str
    piece: str
    games: list[GameLuck]
    worst: list[WorstLuck]
    gaps: list[LuckGap]
    notes: list[str]
