"""Questions about a randomizer: odds and statistics."""

from collections.abc import Iterable
from typing import Any

from nextpiece import _native
from nextpiece._errors import Error, optional_whole, whole
from nextpiece._randomizer import RandomizerLike, as_text, resolve
from nextpiece.results import Claims, Comparison, NextOdds, Odds, Stats
from nextpiece.results._base import load


def odds(
    randomizer: RandomizerLike,
    pattern: str | None = None,
    *,
    drought: tuple[str, int] | None = None,
    within: int | None = None,
    wait: bool = False,
    start: bool = False,
    after: str | Iterable[str] = "",
    real: bool = False,
    simulate: int | None = None,
    seed: int = 0,
) -> Odds:
    """The chance that the next pieces begin with a match of `pattern`, such as "[SZ]{3}".

    `drought=("I", 30)` is short for the pattern "[^I]{30}" with `after="I"`. `within` asks for a
    match anywhere in so many pieces, and `wait` for the average wait until one.
    The rest is as in `next_odds`.
    """
    event: str | tuple[str, int]
    if isinstance(pattern, str) and drought is None:
        event = pattern
    elif pattern is None and drought is not None:
        event = piece_and_length("drought", drought)
    else:
        raise Error('give either a pattern, such as "[SZ]{3}", or a drought, such as ("I", 30)')
    answer = _native.odds(
        resolve(randomizer)._native,
        event,
        (bool(start), as_text(after)),
        optional_whole("within", within),
        bool(wait),
        sampling(real, simulate, seed),
    )
    return load(Odds, answer)


def next_odds(
    randomizer: RandomizerLike,
    *,
    start: bool = False,
    after: str | Iterable[str] = "",
    real: bool = False,
    simulate: int | None = None,
    seed: int = 0,
) -> NextOdds:
    """The odds of each piece being next: the `next` command.

    It asks about a random place in a long game, or with `start` about a game's beginning.
    `after` is the pieces just seen. The rest is as in `stats`.
    """
    asked, place = resolve(randomizer)._native, (bool(start), as_text(after))
    return load(NextOdds, _native.next_odds(asked, place, sampling(real, simulate, seed)))


def stats(
    randomizer: RandomizerLike,
    *,
    piece: str | None = None,
    real: bool = False,
    simulate: int | None = None,
    seed: int = 0,
) -> Stats:
    """Shares, repeats, droughts, runs and entropy. The printed summary is about `piece`.

    `real` describes the game's own generator, not its rule with fair dice. `simulate` also deals
    so many pieces and measures on them. `seed` is that of any sampling.
    """
    return compare(randomizer, piece=piece, real=real, simulate=simulate, seed=seed).randomizers[0]


def compare(
    first: RandomizerLike,
    /,
    *others: RandomizerLike,
    piece: str | None = None,
    real: bool = False,
    simulate: int | None = None,
    seed: int = 0,
) -> Comparison:
    """The `stats` of several randomizers, side by side."""
    asked = [resolve(randomizer)._native for randomizer in (first, *others)]
    table, each = _native.stats(asked, piece, sampling(real, simulate, seed))
    return load(Comparison, table, randomizers=[load(Stats, alone) for alone in each])


def claims() -> Claims:
    """Recomputes published figures about randomizers, and says which are wrong."""
    return load(Claims, _native.claims())


def sampling(real: bool, simulate: int | None, seed: int) -> dict[str, Any]:
    pieces = optional_whole("simulate", simulate)
    return {"real": bool(real), "simulate": pieces, "seed": whole("seed", seed)}


def piece_and_length(name: str, pair: tuple[str, int]) -> tuple[str, int]:
    match pair:
        case (str(piece), length) if whole(f"the length in {name}", length) > 0:
            return piece, int(length)
    raise Error(f'{name} is {pair!r}: give a piece and a length of 1 or more, as in ("I", 30)')
