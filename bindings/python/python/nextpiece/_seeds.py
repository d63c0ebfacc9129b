"""Finding seeds: from a recording, or by conditions."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from nextpiece._ask import ask
from nextpiece._dealing import Seed, written_seed
from nextpiece._errors import Error, optional_whole, whole
from nextpiece._randomizer import Randomizer, RandomizerLike, resolve, text_file
from nextpiece._recording import ReadOptions, RecordingLike, files_of
from nextpiece.results import Recovery, Search

if TYPE_CHECKING:
    from typing_extensions import Unpack

Count = int | tuple[int | None, int | None]
"""A number, or the least and the most, both included. None sets no bound."""


def recover(
    game: RandomizerLike,
    recording: RecordingLike,
    *,
    length: int | None = None,
    missed: int | None = None,
    limit: int | None = None,
    range: tuple[Seed, Seed] | None = None,
    shard: tuple[int, int] = (1, 1),
    resume: str | None = None,
    on_found: Callable[[str], object] | None = None,
    **options: Unpack[ReadOptions],
) -> Recovery:
    """The seeds that deal a recording, and the pieces that come next.

    `length`: for Jstris, the most characters in a seed. `missed`: deal each seed, and look for the
    recording after up to so many pieces. `limit`, `range`, `shard`, `resume` and `on_found` are
    as in `search`, and the other options are those of `read`.
    """
    dealer = resolve(game)
    return ask(
        "recover",
        Recovery,
        recording=files_of(recording, **options),
        length=optional_whole("length", length, 2**32 - 1),
        missed=optional_whole("missed", missed),
        resume=resume,
        **_scan(dealer, limit, range, shard, on_found),
    )


def search(
    game: RandomizerLike,
    n: int = 100,
    *,
    opens: str | Iterable[str] = (),
    contains: str | Iterable[str] = (),
    avoid: str | Iterable[str] = (),
    max_drought: Mapping[str, int] | None = None,
    count: Mapping[str, Count] | None = None,
    distinct: bool = False,
    exclude: Iterable[Seed] | os.PathLike[str] | None = None,
    random_order: str | int | None = None,
    all: bool = False,
    limit: int | None = None,
    range: tuple[Seed, Seed] | None = None,
    shard: tuple[int, int] = (1, 1),
    resume: str | None = None,
    on_found: Callable[[str], object] | None = None,
) -> Search:
    """The seeds whose first `n` pieces meet all the conditions, lowest first.

    `opens`, `contains` and `avoid` take a pattern or several. `max_drought={"I": 25}` counts the
    waits at both ends too. `count={"I": (15, None), "[SZ]": 20}` says how often pieces come.

    `distinct`: no two results merge into one sequence. `exclude`: seeds, or the `Path` of a list
    of them, to leave out with all that merge with them. `random_order`: any text, which gives the
    same draw again. `all`: go through every seed, and count those that fit.

    `limit`: the most seeds to list. `range`: the first and last seed to try. `shard=(2, 8)`: do
    the second of eight parts. `on_found` is called with each seed as it is found, so that Ctrl-C
    loses none. `resume`: go on from Ctrl-C, whose exception has this token as `result.resume`.
    """
    dealer = resolve(game)
    return ask(
        "search",
        Search,
        n=whole("n", n),
        opens=_patterns(opens),
        contains=_patterns(contains),
        avoid=_patterns(avoid),
        max_drought=_by_piece("max_drought", max_drought),
        count=_by_piece("count", count),
        distinct=bool(distinct),
        exclude=[] if exclude is None else [_excluded(dealer, exclude)],
        random_order=None if random_order is None else str(random_order),
        all=bool(all),
        resume=resume,
        **_scan(dealer, limit, range, shard, on_found),
    )


def _scan(
    game: Randomizer,
    limit: int | None,
    ends: tuple[Seed, Seed] | None,
    shard: tuple[int, int],
    on_found: Callable[[str], object] | None,
) -> dict[str, Any]:
    if ends is not None:
        _check_pair("range", ends, "(first seed, last seed)")
    _check_pair("shard", shard, "(part, parts), such as (2, 8)")
    return {
        "game": game,
        "limit": optional_whole("limit", limit),
        "range": None if ends is None else "..".join(written_seed(game, end) for end in ends),
        "shard": "/".join(str(whole("a number of the shard", number)) for number in shard),
        "on_found": on_found,
    }


def _check_pair(name: str, pair: object, form: str) -> None:
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise Error(f"{name} is {pair!r}: give {form}")


def _patterns(patterns: str | Iterable[str]) -> list[str]:
    return [patterns] if isinstance(patterns, str) else list(patterns)


def _by_piece(name: str, conditions: Mapping[str, Count] | None) -> list[str]:
    """Conditions as the program takes them, such as `I:15..`."""

    def written(count: Count) -> str:
        if not isinstance(count, tuple | list):
            return str(whole(f"a number in {name}", count))
        _check_pair(f"a range in {name}", count, "(least, most)")
        return "..".join("" if end is None else written(end) for end in count)

    if not isinstance(conditions, Mapping | None):
        raise TypeError(f'{name} is {conditions!r}: give a mapping, such as {{"I": 25}}')
    return [f"{piece}:{written(count)}" for piece, count in (conditions or {}).items()]


def _excluded(game: Randomizer, seeds: Iterable[Seed] | os.PathLike[str]) -> tuple[str, str]:
    if isinstance(seeds, os.PathLike):
        return os.fspath(seeds), text_file(os.fspath(seeds), "list of seeds")
    if isinstance(seeds, str):
        raise TypeError(f"exclude is the text {seeds!r}: give a list of seeds, or a Path")
    return "exclude", "\n".join(written_seed(game, seed) for seed in seeds)
