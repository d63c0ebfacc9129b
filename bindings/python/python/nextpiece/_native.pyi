from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, final

from nextpiece._recording import Reading
from nextpiece.results._base import Answer

__all__ = [
    "DEFAULT_ALPHA",
    "MAX_FILE_BYTES",
    "VERSION",
    "Dealer",
    "Dice",
    "Randomizer",
    "Tracker",
    "audit",
    "catalog",
    "claims",
    "deal_batch",
    "identify",
    "next_odds",
    "odds",
    "read",
    "recover",
    "report",
    "run",
    "search",
    "stats",
]

VERSION: str
MAX_FILE_BYTES: int
DEFAULT_ALPHA: float

@final
class Dice:
    def roll(self, sides: object) -> int: ...
    def weighted(self, weights: object) -> int: ...
    def roll_avoiding(self, sides: object, refused: Iterable[int], tries: object) -> int: ...

@final
class Randomizer:
    def __new__(cls, name: str) -> Randomizer: ...
    @staticmethod
    def from_toml(name: str, text: str) -> Randomizer: ...
    @staticmethod
    def from_functions(
        name: str,
        pieces: Sequence[str],
        start: Callable[[Dice], object],
        deal: Callable[[Any, Dice], object],
    ) -> Randomizer: ...
    @property
    def id(self) -> str: ...
    @property
    def pieces(self) -> list[str]: ...
    def describe(self) -> Answer: ...
    def write_seed(self, seed: int) -> str: ...

@final
class Dealer:
    def __new__(
        cls, randomizer: Randomizer, seed: int | str | None, entropy: int, setup: Mapping[str, Any]
    ) -> Dealer: ...
    def copy(self) -> Dealer: ...
    def about(self) -> dict[str, Any]: ...
    def deal(self) -> str: ...
    def codes(self, count: int, codes: bytes) -> bytearray: ...
    def report(self, count: int) -> Answer: ...

@final
class Tracker:
    def __new__(cls, randomizer: Randomizer, start: bool) -> Tracker: ...
    def after(self, text: str) -> Tracker: ...
    @property
    def odds(self) -> list[float]: ...
    @property
    def is_rough(self) -> bool: ...

def run(arguments: Sequence[str]) -> int: ...
def catalog() -> tuple[Answer, list[Answer]]: ...
def deal_batch(
    randomizer: Randomizer, seeds: Sequence[int | str], count: int, codes: bytes
) -> tuple[bytearray, list[str]]: ...
def odds(
    randomizer: Randomizer,
    event: str | tuple[str, int],
    place: tuple[bool, str],
    within: int | None,
    wait: bool,
    sampling: Mapping[str, Any],
) -> Answer: ...
def next_odds(
    randomizer: Randomizer, place: tuple[bool, str], sampling: Mapping[str, Any]
) -> Answer: ...
def stats(
    randomizers: Sequence[Randomizer], piece: str | None, sampling: Mapping[str, Any]
) -> tuple[Answer, list[Answer]]: ...
def claims() -> Answer: ...
def read(reading: Reading) -> Answer: ...
def identify(
    reading: Reading,
    among: Sequence[Randomizer],
    also: Sequence[Randomizer],
    alpha: float,
    all: bool,
) -> Answer: ...
def audit(reading: Reading, expect: Randomizer | None, alpha: float) -> Answer: ...
def search(game: Randomizer, wishes: Mapping[str, Any], scan: Mapping[str, Any]) -> Answer: ...
def recover(
    game: Randomizer,
    reading: Reading,
    length: int | None,
    missed: int | None,
    scan: Mapping[str, Any],
) -> Answer: ...
def report(
    first: Randomizer,
    others: Sequence[Randomizer],
    reading: Reading | None,
    piece: str | None,
    real: bool,
) -> tuple[Answer, list[tuple[str, str]]]: ...
