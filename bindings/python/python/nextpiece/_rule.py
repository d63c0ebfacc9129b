"""Rules written as Python functions."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from numbers import Rational
from typing import Any, TypeVar

from nextpiece import _native
from nextpiece._errors import Error
from nextpiece._randomizer import Randomizer

T = TypeVar("T")

# A prime, so that a rule which counts its calls outside the state is out of step the second time.
TRIAL_PIECES = 101


class Dice:
    """A rule's only source of chance. They deal a game, or fall every way to give exact odds."""

    __module__ = "nextpiece"
    __slots__ = ("_native",)

    def __init__(self, native: _native.Dice) -> None:
        self._native = native

    def roll(self, sides: int) -> int:
        """A number from 0 to `sides - 1`, each equally likely."""
        return self._native.roll(sides)

    def weighted(self, weights: Iterable[int | Fraction]) -> int:
        """An index into `weights`, with a chance in proportion to its weight."""
        if isinstance(weights, Mapping):
            raise Error("dice.weighted takes a list; for a mapping to weights, use dice.choice")
        listed = list(weights)
        if all(type(weight) is int for weight in listed):
            return self._native.weighted(listed)
        for weight in listed:
            if not isinstance(weight, Rational):
                raise Error(f"the weight {weight!r} is not exact; give an int or a Fraction")
        scale = math.lcm(*(weight.denominator for weight in listed))
        return self._native.weighted([int(weight * scale) for weight in listed])

    def choice(self, options: Sequence[T] | Mapping[T, int | Fraction]) -> T:
        """One of a sequence's items, each equally likely, or a mapping's key by its weight."""
        if isinstance(options, set | frozenset):
            raise Error("dice.choice: a set's order changes from run to run; give sorted(options)")
        if len(options) == 0:
            raise Error("dice.choice: there is nothing to choose from")
        if isinstance(options, Mapping):
            return list(options)[self.weighted(options.values())]
        return options[self._native.roll(len(options))]

    def roll_avoiding(self, sides: int, refused: Iterable[int], tries: int | None = None) -> int:
        """Rolls until the face is not in `refused`, at most `tries` times; the last try stands.

        `sides` is at most 32. With no limit and every face refused, it is a plain roll.
        A loop over `roll` has the same odds, but exact analysis has to follow its every path.
        """
        return self._native.roll_avoiding(sides, refused, tries)


class Rule(Randomizer):
    """A randomizer written as a function: `deal(state, dice)` returns `(piece, next state)`.

    A state is anything hashable. `start` is the first one, or a function of the dice that gives it.
    `pieces` names the set, a letter or digit each. The functions are called for every way that
    the dice can fall, in no set order, so they must depend on their arguments alone.
    """

    __module__ = "nextpiece"

    def __init__(
        self,
        deal: Callable[[Any, Dice], tuple[str, Hashable]],
        *,
        start: Hashable | Callable[[Dice], Hashable] = None,
        pieces: Iterable[str] = "IJLOSTZ",
        name: str | None = None,
    ) -> None:
        if not callable(deal):
            raise TypeError(f"a rule is a function of the state and the dice, not {deal!r}")
        name = name or getattr(deal, "__name__", "rule")
        self.__setstate__({"name": name, "pieces": list(pieces), "start": start, "deal": deal})
        self._check_repeatable()

    def _build(self, **recipe: Any) -> _native.Randomizer:
        start, deal = recipe["start"], recipe["deal"]
        return _native.Randomizer.from_functions(
            recipe["name"],
            recipe["pieces"],
            lambda dice: start(Dice(dice)) if callable(start) else start,
            lambda state, dice: deal(state, Dice(dice)),
        )

    def _check_repeatable(self) -> None:
        """Chance from anywhere but the dice would give wrong odds that call themselves exact."""

        def trial() -> bytearray:
            setup = dict.fromkeys(["timing", "counter", "previous", "level"])
            dealer = _native.Dealer(self._native, 0, 0, setup)
            return dealer.codes(TRIAL_PIECES, bytes(range(len(self.pieces))))

        try:
            first, second = trial(), trial()
        except Exception:
            # The first call that needs those pieces raises it again.
            return
        if first != second:
            raise Error(
                f"{self.id} dealt different pieces from the same dice; take all chance from "
                "the dice (not from `random`), and keep all that changes in the state"
            )
