"""The answers of `odds`, `next_odds`, `stats`, `compare` and `claims`."""

from __future__ import annotations

from dataclasses import field
from typing import Literal

from nextpiece.results._base import Record, Result
from nextpiece.results._figures import Figure, Limit


class Odds(Result):
    """The chance of a pattern."""

    id: str
    question: str
    probability: Figure
    wait: Figure | None
    """If asked for, the average number of pieces until a match, unless one may never come."""
    queues: int | None = None
    """If it is about queues, their number, whether the rule can deal them or not."""
    listed: int | None = None
    """For a file that lists queues as succeeding or failing, the number of both."""
    covered: Figure | None = None
    """The chance that one of those comes. The file says nothing about the rest."""
    simulated: Odds | None
    notes: list[str]


class RestOfBag(Record):
    """One possibility for what the present bag has yet to deal."""

    left: str
    chance: Figure


class NextOdds(Result):
    """The chance of each piece being next."""

    id: str
    question: str
    next: dict[str, Figure]
    simulated: dict[str, Figure] | None
    bag: list[RestOfBag] | None = None
    """For a rule with a bag, the possibilities, likeliest first."""
    notes: list[str]


class Percentiles(Record):
    """Lengths that 50%, 90%, 99% and 99.9% of droughts do not pass."""

    p50: Figure | None
    p90: Figure | None
    p99: Figure | None
    p999: Figure | None


class Drought(Record):
    """The number of other pieces between two of one piece."""

    mean: Figure
    variance: Figure
    max: Limit
    percentiles: Percentiles
    at_least: list[Figure] = field(repr=False)
    """Entry n is the chance of a drought of n or more."""


class _Tables(Result):
    def to_markdown(self) -> str:
        """The tables as Markdown, for a wiki."""
        return self._required_form("markdown")

    def to_mediawiki(self) -> str:
        """The tables as MediaWiki's markup."""
        return self._required_form("mediawiki")

    def to_csv(self) -> str:
        """Every figure as CSV, one a row, unrounded."""
        return self._required_form("csv")


class Stats(_Tables):
    """A randomizer's statistics. Chances are those of a random place in a long game."""

    id: str
    real: bool
    shares: dict[str, Figure]
    repeat: Figure
    drought: dict[str, Drought | None]
    """None for a piece that does not keep coming."""
    longest_run: dict[str, Limit]
    longest_snake_run: Limit | None
    snakes_in_a_row: dict[int, Figure]
    entropy: Figure | None
    """The bits of surprise in a piece, for someone who knows the rule and has seen the game."""
    guess: Figure | None
    """How often that person's best guess is right."""
    first_piece: dict[str, Figure] | None
    next_piece: dict[str, dict[str, Figure] | None] | None = field(default=None, repr=False)
    """After each piece that keeps coming, the chance of each piece being next."""
    simulated: Stats | None
    notes: list[str]


class Comparison(_Tables):
    """The statistics of several randomizers, side by side."""

    randomizers: list[Stats]

    @property
    def notes(self) -> list[str]:
        return [f"{stats.id}: {note}" for stats in self.randomizers for note in stats.notes]


class Claim(Record):
    """A published claim, and what became of it."""

    claim: str
    source: str
    computed: str
    verdict: Literal["holds", "partly", "wrong", "answered"]


class Claims(Result):
    """Published figures, recomputed."""

    claims: list[Claim]
