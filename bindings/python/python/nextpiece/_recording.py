"""Recordings: from files, text, lists and arrays."""

from __future__ import annotations

import dataclasses
import os
import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypedDict, runtime_checkable

from nextpiece import _native
from nextpiece._errors import Error, warn
from nextpiece._randomizer import Randomizer, as_text
from nextpiece.results import Deal, Recording
from nextpiece.results._base import load

if TYPE_CHECKING:
    from typing_extensions import Unpack


@runtime_checkable
class OpenFile(Protocol):
    def read(self, size: int, /) -> str | bytes: ...


@runtime_checkable
class Array(Protocol):
    def tolist(self) -> Any: ...


Source = str | bytes | os.PathLike[str] | OpenFile | Sequence[Any] | Array | Deal
RecordingLike = Recording | Source


class ReadOptions(TypedDict, total=False):
    """How to read a recording. See `read`."""

    start: bool
    lines: Literal["wrap", "games", "players"] | None
    order: str | Iterable[str] | None
    column: str | int | None
    hold: bool
    exact: bool
    piece_set: Iterable[str] | None


@dataclasses.dataclass(frozen=True)
class Reading:
    """All that a recording is read from."""

    first: tuple[str, bytes]
    others: list[tuple[str, bytes]]
    start: bool
    lines: str | None
    order: str | None
    column: str | None
    hold: bool
    exact: bool
    piece_set: list[str] | None


def read(
    source: Source,
    /,
    *more: Source,
    start: bool = False,
    lines: Literal["wrap", "games", "players"] | None = None,
    order: str | Iterable[str] | None = None,
    column: str | int | None = None,
    hold: bool = False,
    exact: bool = False,
    piece_set: Iterable[str] | None = None,
) -> Recording:
    """Reads a recording. What is skipped or assumed comes as an `InputWarning`.

    A source is a path, an open file, a file's bytes, the pieces as text, or a list or array of
    pieces (None for one not seen) or of games. A string is a path if there is such a file, or it
    begins with / or ./ or ends in an extension.

    `start`: each game begins at its first piece. `lines`: what line breaks mean. `order`: the
    pieces that the numbers 0, 1, 2 and so on stand for. `column`: the column or JSON field that
    holds them. `hold`: they were noted as placed, by a player with a hold slot. `exact`: a program
    wrote them, so allow for no mistakes. `piece_set`: the set, if neither tetrominoes nor pills.
    """
    first, *others = [_file(each) for each in (source, *more)]
    reading = Reading(
        first,
        others,
        start=bool(start),
        lines=lines,
        order=None if order is None else as_text(order),
        column=None if column is None else str(column),
        hold=bool(hold),
        exact=bool(exact),
        piece_set=None if piece_set is None else list(piece_set),
    )
    recording = load(Recording, _native.read(reading), _reading=reading)
    warn(recording.notes)
    return recording


def reading_of(
    recording: RecordingLike, about: Randomizer | None, **options: Unpack[ReadOptions]
) -> Reading:
    """What a question reads, in the set of the randomizer that it is about."""
    if not isinstance(recording, Recording):
        if about is not None:
            options.setdefault("piece_set", about.pieces)
        recording = read(recording, **options)
    elif options:
        raise Error(f"this recording has been read; give {', '.join(options)} to nextpiece.read")
    reading: Reading = vars(recording)["_reading"]
    return dataclasses.replace(reading, piece_set=list(about.pieces)) if about else reading


def _file(source: Source) -> tuple[str, bytes]:
    """A source's name and contents, up to one byte more than the reader accepts."""
    limit = _native.MAX_FILE_BYTES + 1
    if isinstance(source, os.PathLike) or (isinstance(source, str) and _is_path(source)):
        with open(source, "rb") as file:
            return os.fspath(source).encode(errors="replace").decode(), file.read(limit)
    if isinstance(source, OpenFile):
        name, contents = getattr(source, "name", ""), source.read(limit)
        return name if isinstance(name, str) else "", _encoded(contents)
    if isinstance(source, Deal):
        return "", source.pieces.encode()
    if isinstance(source, str | bytes | bytearray):
        return "", _encoded(source)
    items = source.tolist() if isinstance(source, Array) else source
    if not isinstance(items, Sequence):
        raise TypeError(
            f"a recording is a path, a file, text, a list or an array, not {type(source).__name__}"
        )
    return "", _listed(items).encode()


def _is_path(text: str) -> bool:
    return bool(re.fullmatch(r"\.{0,2}/\w.*|.*\w\.[A-Za-z]\w{1,5}", text[:4096])) or os.path.isfile(
        text
    )


def _encoded(contents: str | bytes | bytearray) -> bytes:
    return contents.encode(errors="replace") if isinstance(contents, str) else bytes(contents)


def _listed(items: Sequence[Any]) -> str:
    """Pieces, or games of pieces, as text."""
    if all(not isinstance(item, Sequence | Array | Deal) or _is_name(item) for item in items):
        return " ".join("?" if item is None else str(item) for item in items)
    return "\n---\n".join(_file(game)[1].decode() for game in items)


def _is_name(item: object) -> bool:
    """Whether it is one piece, not a game: a character, a number or a pill."""
    return isinstance(item, str) and bool(re.fullmatch(r"(?i).?|\d+|[YRB]{2}", item))
