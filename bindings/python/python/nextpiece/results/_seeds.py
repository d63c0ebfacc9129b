"""The answers of `recover` and `search`."""

from typing import Literal

from nextpiece.results._base import Record, Result


class SeedGroup(Record):
    """Seeds that go on with the same pieces."""

    seeds: list[str]
    count: int
    next: str


class RecoveredState(Record):
    """A place in mid-game that deals the recording."""

    state: str
    seed: str | None
    position: int | None
    """The recording's first piece is this piece of that seed's game, counting from 1."""
    next: str


class RecoveredGame(Record):
    """What deals one game of a recording."""

    pieces: int
    seeds: list[str]
    """The lowest seeds that deal it from their first piece, twins included."""
    count: int
    false_match: float | None
    """At most this often would fair dice deal pieces that fit as well."""
    groups: list[SeedGroup]
    states: list[RecoveredState]
    more_states: bool
    more_pieces: int | None
    """About how many more pieces would leave one sequence."""


class Recovery(Result):
    """The seeds that deal a recording."""

    id: str
    games: list[RecoveredGame]
    complete: bool
    resume: str | None = None
    """If it was stopped, the token that goes on from there."""
    notes: list[str]


class FoundSeed(Record):
    """What a seed deals. The count and the drought are those of `Search.piece`."""

    seed: str
    count: int
    longest_drought: int
    opening: str


class Search(Result):
    """The seeds whose first pieces meet the conditions."""

    id: str
    length: int
    seeds: list[str]
    """The lowest of a set of twins stands for all."""
    count: int | None
    """With `all`, how many seeds fit, twins included."""
    piece: str
    results: list[FoundSeed]
    ended: Literal["limit", "complete", "gave-up", "stopped"]
    resume: str | None = None
    """If it was stopped, the token that goes on from there."""
    notes: list[str]
