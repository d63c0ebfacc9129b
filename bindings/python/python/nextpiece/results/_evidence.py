"""The answer of `identify`."""

from dataclasses import field
from typing import Literal

from nextpiece.results._base import Record, Result


class Position(Record):
    """A place in a recording. Both numbers count from 1."""

    game: int
    piece: int


class Observed(Record):
    """What a player could count."""

    complete_bags: bool | None
    bag_offsets: list[list[int]]
    """For each game, the cuts that fit: how many pieces come before its first whole bag."""
    longest_i_drought: int | None
    longest_i_drought_at: Position | None
    longest_i_wait: int | None = None
    """The longest stretch without an I, a game's opening and end included."""
    longest_i_wait_at: Position | None = None
    longest_snake_run: int
    longest_snake_run_at: Position | None
    repeats: int
    pairs: int
    """The pieces that could have been repeats."""
    counts: dict[str, int]
    shares: dict[str, float]


class Mistake(Position):
    """A slip in noting the pieces that would make a rule fit."""

    kind: Literal["wrong", "missing", "extra"]
    dealt: str | None
    place: str
    """The file and line, as far as they are known."""


class Candidate(Record):
    """A rule's standing."""

    id: str
    status: Literal["consistent", "unlikely", "impossible"]
    """About the recording as written, with no mistakes allowed."""
    log2_likelihood: float | None
    sampled: bool
    impossible_at: Position | None
    reason: str | None
    survives: bool
    """Whether it is left in the verdict, which allows for mistakes."""
    bits_against: float | None
    mistakes: int | None
    suspects: list[Mistake]
    title: str | None
    group: str
    games: list[str]


class FamilyMember(Record):
    """A member of a family of rules, such as the histories, that still stands."""

    spec: str
    log2_likelihood: float
    sampled: bool
    with_mistakes: bool
    """Whether it stands only if the recording has mistakes."""


class SeedMatch(Record):
    """A game whose generator deals one game of the recording."""

    id: str
    seeds: list[str]
    states: list[str]
    false_match: float
    game: int


class Replay(Record):
    """A stretch that repeats an earlier one, and so counted once."""

    at: Position
    length: int
    of: Position


class Misreading(Record):
    """Another way to take the recording, and the rule that then fits."""

    notation: Literal["dealt", "hold", "lost-repeats"]
    id: str
    also: list[str]


class Identification(Result):
    """Which rules could have dealt a recording."""

    pieces: int
    games: int
    observed: Observed
    verdict: Literal["identified", "undecided", "none"]
    best: str | None
    """The likeliest rule left. Only the verdict says whether the others are ruled out."""
    also: list[str]
    more_pieces: int | None
    candidates: list[Candidate]
    rules: list[FamilyMember] = field(default_factory=list)
    """Likeliest first. Empty with `among`."""
    fitted: str | None = None
    """The spec that describes the recording best for its complexity, listed or not."""
    fault: str | None = None
    """The kind of fault that an audit finds if it expects the rule that is identified."""
    seeds: list[SeedMatch]
    replays: list[Replay]
    misreading: Misreading | None
    alpha: float
    notes: list[str]
