"""Next-piece odds for a bot, kept up as the pieces come."""

from __future__ import annotations

import json
import threading
from collections.abc import Iterable, Mapping
from typing import Any

from nextpiece import _native
from nextpiece._randomizer import Randomizer, RandomizerLike, as_text, resolve

# The pieces seen, as (earlier ones, the latest): copies share all that they have in common.
History = tuple["History", str] | None


class Tracker:
    """Follows the pieces seen, and gives the odds of the next in constant time a piece.

    It joins a game at an unknown place, and works out the bag's boundary or the NES counter by
    itself. With `start`, it follows from the first piece. It knows the rule, not the seed.

    Trackers of one rule are equal, and hash alike, if they believe the same, whatever pieces led
    there. `see` and `skip` change that, so a key of a dict or set must be a `copy` that sees no
    more. To look up a tracker that goes on, key it by `id(tracker)`.
    """

    __module__ = "nextpiece"

    def __init__(self, randomizer: RandomizerLike, *, start: bool = False) -> None:
        self._randomizer, self._start = resolve(randomizer), start
        self._native = _native.Tracker(self._randomizer._native, start)
        self._tbp: str | None = None
        self._seen: History = None
        self._lock = threading.RLock()

    @classmethod
    def from_tbp(cls, randomizer: Mapping[str, Any] | str | None) -> Tracker:
        """From the `randomizer` object of the Tetris Bot Protocol's `start` message, or its JSON.

        That is the state at the end of the queue. `None` and an unknown type count as uniform.
        """
        given = dict(randomizer) if isinstance(randomizer, Mapping) else randomizer
        tracker = cls.__new__(cls)
        tracker._begin_at(given if isinstance(given, str) else json.dumps(given))
        return tracker

    def _begin_at(self, tbp: str) -> None:
        native = _native.Tracker.from_tbp(tbp)
        Tracker.__init__(self, Randomizer(native.spec or ""), start=True)
        self._native, self._tbp = native, tbp

    def to_tbp(self) -> dict[str, Any]:
        """That object. It raises if the rule has no type there, or the bag is not certain."""
        written: dict[str, Any] = json.loads(self._native.to_tbp())
        return {"type": written["type"], **written}

    def see(self, pieces: str | Iterable[str]) -> None:
        """Takes in one piece or several. If one cannot come, it raises and takes in none.

        `?` is a piece that was not seen, and `??` such a pill.
        """
        text = as_text(pieces)
        with self._lock:
            self._native = self._native.after(text)
            self._seen = (self._seen, text)

    def skip(self) -> None:
        """Takes in a piece that the game dealt, but that was not seen."""
        self.see("?" * len(self._randomizer.pieces[0]))

    def left_in_bag(self) -> list[str] | None:
        """The pieces that the present bag has yet to deal. Between two bags there are none.

        It is `None` if the pieces seen do not settle it, or if the rule has no bag.
        """
        return self._native.left_in_bag()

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

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tracker):
            return NotImplemented
        # A pickle builds its rule anew, and one that no spec can write is then known by its recipe.
        is_same_rule = self._randomizer._recipe == other._randomizer._recipe
        return self._native.equals(other._native, is_same_rule)

    def __hash__(self) -> int:
        return self._native.digest()

    def __getstate__(self) -> dict[str, Any]:
        texts, seen = [], self._seen
        while seen:
            seen, text = seen
            texts.append(text)
        state = {"randomizer": self._randomizer, "start": self._start, "seen": "".join(texts[::-1])}
        return state if self._tbp is None else {**state, "tbp": self._tbp}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "tbp" in state:
            self._begin_at(state["tbp"])
        else:
            Tracker.__init__(self, state["randomizer"], start=state["start"])
        self.see(state["seen"])

    def __repr__(self) -> str:
        odds = ", ".join(f"{name} {chance:.1%}" for name, chance in self.odds().items())
        return f"<Tracker of {self._randomizer.id}: {odds}>"
