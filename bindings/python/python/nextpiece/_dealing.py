"""Dealing: an iterator, the `deal` command, and NumPy arrays."""

from __future__ import annotations

import itertools
import operator
import secrets
import threading
import zlib
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, SupportsIndex, TypedDict

from nextpiece import _native
from nextpiece._errors import U64_MAX, Error, optional_whole, warn, whole
from nextpiece._randomizer import Randomizer, RandomizerLike, resolve
from nextpiece.results import Deal
from nextpiece.results._base import load

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from typing_extensions import Unpack

Seed = str | SupportsIndex
"""Text in the game's notation, or the seed's value: Tengen's "2B93" is 0x2B93."""

DEFAULT_COUNT = 70
PICKLE_VERSION = 1
SKIPPED_AT_ONCE = 1 << 20
# Python would give a larger array its memory bit by bit, until the system ends the process.
MOST_PIECES = 10**9
MOST_SEEDS = 10**7


class GameOptions(TypedDict, total=False):
    """What some games need besides a seed. See `Dealer`."""

    timing: Iterable[SupportsIndex] | None
    counter: int | None
    previous: str | None
    level: int | None


class Dealer:
    """A game in progress: an iterator of pieces' names. A seed deals the same pieces for ever.

    With no seed, one is picked and kept in `seed`. `nes` and `game-boy` depend on the player's
    `timing`, one number a piece: the dealer ends where that does, and simulates it if none is
    given. `counter` and `previous` are what those consoles remember from the last game.
    `level` is for `deal`, whose result then has Dr. Mario's bottle.

    A copy deals what the original would, and so does a pickle. Threads may share a dealer:
    each call deals pieces that follow one another.
    """

    __module__ = "nextpiece"

    def __init__(
        self,
        randomizer: RandomizerLike,
        seed: Seed | None = None,
        *,
        timing: Iterable[SupportsIndex] | None = None,
        counter: int | None = None,
        previous: str | None = None,
        level: int | None = None,
    ) -> None:
        frames = None if timing is None else [whole("a timing", n, 2**32 - 1) for n in timing]
        resolved = resolve(randomizer)
        setup = {
            "timing": frames,
            "counter": optional_whole("counter", counter, 255),
            "previous": previous,
            "level": optional_whole("level", level, 255),
        }
        self._begin(resolved, seed, secrets.randbits(64) if seed is None else 0, setup)

    @staticmethod
    def _picking(randomizer: Randomizer, seed: Seed | None, entropy: int) -> Dealer:
        """A dealer that, given no seed, picks a live one by these 64 bits."""
        dealer, setup = Dealer.__new__(Dealer), dict.fromkeys(GameOptions.__annotations__)
        dealer._begin(randomizer, seed, entropy, setup)
        return dealer

    def _begin(
        self, randomizer: Randomizer, seed: Seed | None, entropy: int, setup: dict[str, Any]
    ) -> None:
        self._randomizer, self._setup = randomizer, setup
        given = None if seed is None else _seed(seed)
        self._native = _native.Dealer(randomizer._native, given, entropy, setup)
        self._about = self._native.about()
        self._position = 0
        self._lock = threading.RLock()
        self._end = None if setup["timing"] is None else len(setup["timing"])
        warn(self._about["warnings"])

    @property
    def randomizer(self) -> Randomizer:
        return self._randomizer

    @property
    def seed(self) -> str | None:
        """The seed in the game's notation. `game-boy` with given timing has none."""
        seed: str | None = self._about["seed"]
        return seed

    @property
    def position(self) -> int:
        """How many pieces it has dealt."""
        return self._position

    def __iter__(self) -> Dealer:
        return self

    def __next__(self) -> str:
        with self._lock:
            if self._position == self._end:
                raise StopIteration
            try:
                piece = self._native.deal()
            except StopIteration as error:
                # From a Python rule, this would pass for the game's end.
                raise RuntimeError("the rule raised StopIteration") from error
            self._position += 1
            return piece

    def take(self, n: int) -> list[str]:
        """Deals `n` pieces."""
        names = self._randomizer.pieces
        return [names[code] for code in self._deal_codes(n, bytes(range(len(names))))]

    def preview(self, n: int) -> list[str]:
        """The next `n` pieces, or as many as the timing covers. Looking changes nothing."""
        twin = self.copy()
        return twin.take(n if twin._end is None else min(n, twin._end - twin._position))

    def left_in_bag(self) -> list[str] | None:
        """The pieces that the present bag has yet to deal, in the order of `randomizer.pieces`.

        Between two bags there are none. It is `None` if the randomizer has no bag.
        """
        with self._lock:
            count = self._randomizer._native.rest_of_bag(self._position)
            if count is None:
                return None
            return sorted(self.preview(count), key=self._randomizer.pieces.index)

    def array(self, n: int, *, order: Iterable[str] | None = None) -> NDArray[np.uint8]:
        """Deals `n` pieces as their places in `order`, which is `randomizer.pieces` by default."""
        return _array(self._deal_codes(n, _codes(self._randomizer, order)))

    def copy(self) -> Dealer:
        """A dealer that deals what this one would: for rollback, or for a second player."""
        twin = type(self).__new__(type(self))
        with self._lock:
            vars(twin).update(vars(self), _native=self._native.copy(), _lock=threading.RLock())
        return twin

    __copy__ = copy

    def __deepcopy__(self, _: object) -> Dealer:
        return self.copy()

    def _covered(self, n: int) -> int:
        n = whole("n", n)
        if self._end is not None and self._position + n > self._end:
            raise Error(f"the timing ends after piece {self._end:,}: give more, or lower n")
        _check_size(n)
        return n

    def _deal_codes(self, n: int, codes: bytes) -> bytearray:
        with self._lock:
            dealt = self._native.codes(self._covered(n), codes)
            self._position += len(dealt)
            return dealt

    def __getstate__(self) -> dict[str, Any]:
        place = {"seed": self.seed, "position": self._position, "setup": self._setup}
        return {
            "version": PICKLE_VERSION,
            "randomizer": self._randomizer,
            "check": _checksum(place),
            "place": place,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state["version"] != PICKLE_VERSION:
            raise Error("this dealer was saved by a newer nextpiece; upgrade to load it")
        place = state["place"]
        # A damaged position could take years to deal up to.
        if state["check"] != _checksum(place):
            raise Error("this saved dealer is damaged; begin again from its seed")
        Dealer.__init__(self, state["randomizer"], place["seed"], **place["setup"])
        while self._position < place["position"]:
            self._deal_codes(min(place["position"] - self._position, SKIPPED_AT_ONCE), b"")

    def __repr__(self) -> str:
        return f"<Dealer of {self._randomizer.id}, seed {self.seed}, {self._position:,} dealt>"


def deal(
    randomizer: RandomizerLike,
    n: int | None = None,
    *,
    seed: Seed | None = None,
    **options: Unpack[GameOptions],
) -> Deal:
    """A game's first `n` pieces (70, or as many as the timing covers), with its seed."""
    dealer = Dealer(randomizer, seed, **options)
    if n is None:
        n = DEFAULT_COUNT if dealer._end is None else dealer._end
    return load(Deal, dealer._native.report(dealer._covered(n)))


def deal_array(
    randomizer: RandomizerLike,
    n: int,
    *,
    seed: Seed | None = None,
    order: Iterable[str] | None = None,
    **options: Unpack[GameOptions],
) -> NDArray[np.uint8]:
    """A game's first `n` pieces as their places in `order`, such as "TJZOSLI"."""
    return Dealer(randomizer, seed, **options).array(n, order=order)


def deal_batch(
    randomizer: RandomizerLike,
    n: int,
    *,
    seeds: Iterable[Seed],
    order: Iterable[str] | None = None,
) -> NDArray[np.uint8]:
    """One row for each seed, as `deal_array` gives it."""
    if isinstance(seeds, str):
        raise TypeError(f"seeds is the text {seeds!r}: give a list of seeds")
    dealt, n = resolve(randomizer), whole("n", n)
    # The seeds may never end, so one more than will fit is all that is looked at.
    fitting = min(MOST_SEEDS, MOST_PIECES // max(n, 1))
    given = list(itertools.islice(seeds, fitting + 1))
    _check_size(n * len(given))
    if len(given) > MOST_SEEDS:
        raise MemoryError(f"a batch has at most {MOST_SEEDS:,} seeds; deal several batches")
    listed = [_seed(seed) for seed in given]
    codes, warnings = _native.deal_batch(dealt._native, listed, n, _codes(dealt, order))
    if len(warnings) > 1:
        warnings = [f"{warnings[0]} ({len(warnings):,} seeds of this batch are dead)"]
    warn(warnings)
    return _array(codes).reshape(len(listed), n)


def _check_size(pieces: int) -> None:
    if pieces > MOST_PIECES:
        raise MemoryError(
            f"one call deals at most {MOST_PIECES:,} pieces; take them from a Dealer in parts"
        )


def _seed(seed: Seed) -> int | str:
    if isinstance(seed, str):
        return seed
    try:
        value = operator.index(seed)
    except TypeError:
        raise TypeError(f"the seed is {seed!r}: give text or a whole number") from None
    # Only decimal notations go beyond these bounds, and the others refuse the text.
    return value if 0 <= value <= U64_MAX else str(value)


def written_seed(randomizer: Randomizer, seed: Seed) -> str:
    """A seed in the game's notation."""
    given = _seed(seed)
    return given if isinstance(given, str) else randomizer._native.write_seed(given)


def _codes(randomizer: Randomizer, order: Iterable[str] | None) -> bytes:
    """For each of the randomizer's pieces, its place in `order`."""
    pieces = randomizer.pieces
    if order is None:
        return bytes(range(len(pieces)))
    if isinstance(order, str):
        text, width = "".join(order.replace(",", " ").split()), len(pieces[0])
        order = [text[at : at + width] for at in range(0, len(text), width)]
    names = [name.upper() for name in order]
    if sorted(names) != sorted(pieces):
        raise Error(f"the order is {' '.join(names)}: name each of {' '.join(pieces)} once")
    return bytes(names.index(name) for name in pieces)


def _array(codes: bytearray) -> NDArray[np.uint8]:
    # Importing NumPy takes longer than most commands do.
    import numpy as np

    return np.frombuffer(codes, dtype=np.uint8)


def _checksum(place: dict[str, Any]) -> int:
    return zlib.crc32(ascii(place).encode())
