"""The answer of `audit`."""

from typing import Literal

from nextpiece.results._base import Record, Result


class Finding(Record):
    """Something that an audit found."""

    kind: str
    fault: bool
    """Whether it blames the randomizer. Otherwise it only stands in the way of an `ok`."""
    evidence: str
    advice: str


class Sensitivity(Record):
    """How large a bias so many pieces would show."""

    of: str
    fair: float
    shift: float


class Timing(Record):
    """How well the times of the pieces fit the NES cartridge's generator."""

    bits: float
    fits: bool
    pieces: int


class Audit(Result):
    """Whether a randomizer works as it should."""

    verdict: Literal["ok", "fault", "undecided"]
    findings: list[Finding]
    """The main one first."""
    expected: str | None
    assumed: str | None
    """With none expected, the catalog's rule that fitted best and was tested instead."""
    pieces: int
    games: int
    alpha: float
    sensitivity: Sensitivity | None
    timing: Timing | None
    notes: list[str]

    def assert_ok(self) -> None:
        """For a game's tests: fails with the report unless the verdict is `ok`."""
        if self.verdict != "ok":
            raise AssertionError(repr(self))
