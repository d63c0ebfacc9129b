"""Next-piece odds for a bot, kept up as the pieces come."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from typing import Any

from nextpiece import _native
from nextpiece._randomizer import RandomizerLike, as_text, resolve

# The pieces seen, as (earlier ones, the latest): copies share all that they have in common.
History = tuple["History", str] | None


class Tracker:
    """Follows the pieces seen, and gives the odds of the next in constant time a piece.

    It joins a game at an unknown place, and works out the bag's boundary or the NES counter by
    itself. With `start`, it follows from the first piece. It knows the rule, not the seed.
    """

    __module__ = "nextpiece"

    def __init__(self, randomizer: RandomizerLike, *, start: bool = False) -> None:
        self._randomizer, self._start = resolve(randomizer), start
        self._native = _native.Tracker(self._randomizer._native, start)
        self._seen: History = None
        self._lock = threading.RLock()

    def see(self, pieces: str | Iterable[str]) -> None:
        """Takes in one piece or several. If one cannot come, it raises and takes in none."""
        text = as_text(pieces)
        with self._lock:
            self._native = self._native.after(text)
            self._seen = (self._seen, text)

    def odds(self) -> dict[str, float]:
        """The chance of each piece being next, in floating point."""
        return dict(zip(self._randomizer.pieces, self._native.odds, strict=True))

    @property
    def is_rough(self) -> bool:
        """Whether the odds are still approximate, as they are just after joining some rules."""
        return self._native.is_rough

    def copy(self) -> Tracker:
        """A tracker that goes on by itself from here, as a search needs for each branch."""
        twin = type(self).__new__(type(self))
        with self._lock:
            vars(twin).update(vars(self), _lock=threading.RLock())
        return twin

    __copy__ = copy

    def __deepcopy__(self, _: object) -> Tracker:
        return self.copy()

    def __getstate__(self) -> dict[str, Any]:
        texts, seen = [], self._seen
        while seen:
            seen, text = seen
            texts.append(text)
        return {"randomizer": self._randomizer, "start": self._start, "seen": "".join(texts[::-1])}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Tracker.__init__(self, state["randomizer"], start=state["start"])
        self.see(state["seen"])

    def __repr__(self) -> str:
        odds = ", ".join(f"{name} {chance:.1%}" for name, chance in self.odds().items())
        return f"<Tracker of {self._randomizer.id}: {odds}>"
