"""The one way to the library's jobs: a request's fields in, a typed result out."""

from __future__ import annotations

import dataclasses
import json
from collections.abc import Callable
from typing import Any

from nextpiece import _native
from nextpiece._errors import warn
from nextpiece._randomizer import Randomizer
from nextpiece.results._base import R, load


@dataclasses.dataclass(frozen=True)
class Files:
    """A request's recording: each file's name and contents, and how to read them."""

    contents: list[tuple[str, bytes]]
    options: dict[str, Any]
    is_new: bool
    """Whether the reader's notes have yet to be given as warnings."""


def ask(
    job: str, cls: type[R], *, on_found: Callable[[str], object] | None = None, **fields: object
) -> R:
    """Does the job of this command. The fields may hold randomizers, and one `Files`."""
    randomizers: list[_native.Randomizer] = []
    files = next((field for field in fields.values() if isinstance(field, Files)), None)

    def as_json(value: object) -> object:
        if isinstance(value, Files):
            return value.options
        if isinstance(value, Randomizer):
            randomizers.append(value._native)
            return {"index": len(randomizers) - 1}
        raise TypeError(f"{value!r} cannot be an option's value")

    def listen(kind: str, text: str) -> None:
        if kind == "seed" and on_found is not None:
            on_found(text)
        elif kind == "note" and files and files.is_new:
            warn([text])

    request = json.dumps(fields, default=as_json)
    try:
        answer = _native.ask(job, request, randomizers, files.contents if files else [], listen)
    except KeyboardInterrupt as stop:
        if partial := vars(stop).pop("_partial", None):
            result = vars(stop)["result"] = load(cls, partial)
            # A traceback shows these, one of which says how to go on.
            vars(stop).setdefault("__notes__", []).extend(getattr(result, "notes", []))
        raise
    return load(cls, answer)
