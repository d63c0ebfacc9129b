import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, final

from nextpiece.results._base import Answer

__all__ = [
    "DEFAULT_ALPHA",
    "JOBS",
    "MAX_FILE_BYTES",
    "VERSION",
    "Dealer",
    "Dice",
    "Randomizer",
    "Tracker",
    "ask",
    "deal_batch",
    "decode",
    "replace_file",
    "run",
]

VERSION: str
JOBS: list[str]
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
def decode(name: str, bytes: bytes) -> str: ...
def replace_file(path: str | os.PathLike[str], text: str) -> None: ...
def ask(
    job: str,
    request: str,
    randomizers: Sequence[Randomizer],
    files: Sequence[tuple[str, bytes]],
    listener: Callable[[str, str], object],
) -> Answer: ...
def deal_batch(
    randomizer: Randomizer, seeds: Sequence[int | str], count: int, codes: bytes
) -> tuple[bytearray, list[str]]: ...
