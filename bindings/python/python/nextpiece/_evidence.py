"""Questions about a recording, and the page of charts that can show one."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from nextpiece import _native
from nextpiece._errors import Error
from nextpiece._randomizer import Randomizer, RandomizerLike, resolve
from nextpiece._recording import ReadOptions, RecordingLike, reading_of
from nextpiece.results import Audit, Identification, Report
from nextpiece.results._base import load

if TYPE_CHECKING:
    from typing_extensions import Unpack


def identify(
    recording: RecordingLike,
    *,
    among: Iterable[RandomizerLike] = (),
    also: Iterable[RandomizerLike] = (),
    alpha: float = _native.DEFAULT_ALPHA,
    all: bool = False,
    **options: Unpack[ReadOptions],
) -> Identification:
    """Tells which randomizer dealt a recording, and never guesses.

    The whole catalog competes, or else those in `among`; those in `also` compete as well. The true
    rule is ruled out at most `alpha` of the time. With `all`, the result prints every rule, seed
    and suspect piece. The other options are those of `read`.
    """
    field, guests = _listed("among", among), _listed("also", also)
    is_one_set = len({rule.pieces for rule in field + guests}) == 1
    reading = reading_of(recording, field[0] if field and is_one_set else None, **options)
    answer = _native.identify(
        reading, [rule._native for rule in field], [rule._native for rule in guests], alpha, all
    )
    return load(Identification, answer)


def audit(
    recording: RecordingLike,
    *,
    expect: RandomizerLike | None = None,
    alpha: float = _native.DEFAULT_ALPHA,
    **options: Unpack[ReadOptions],
) -> Audit:
    """Tells whether a recording is what the `expect`ed randomizer deals, and if not names the bug.

    A sound one is accused at most `alpha` of the time. The other options are those of `read`.
    """
    expected = None if expect is None else resolve(expect)
    reading = reading_of(recording, expected, **options)
    return load(Audit, _native.audit(reading, expected._native if expected else None, alpha))


def report(
    first: RandomizerLike,
    /,
    *others: RandomizerLike,
    recording: RecordingLike | None = None,
    piece: str | None = None,
    real: bool = False,
    **options: Unpack[ReadOptions],
) -> Report:
    """Tables and charts of these randomizers, and of a recording, as one HTML page.

    `piece` and `real` are as in `stats`. The other options are those of `read`.
    """
    if recording is None and options:
        raise Error(f"there is no recording; give one, or leave out {', '.join(options)}")
    main, rest = resolve(first), [resolve(other)._native for other in others]
    reading = None if recording is None else reading_of(recording, main, **options)
    answer, charts = _native.report(main._native, rest, reading, piece, real)
    return load(Report, answer, charts=dict(charts))


def _listed(name: str, randomizers: Iterable[RandomizerLike]) -> list[Randomizer]:
    if isinstance(randomizers, str | Randomizer):
        raise TypeError(f'{name} is {randomizers!r}: give a list, such as ["nes", "bag7"]')
    return [resolve(randomizer) for randomizer in randomizers]
