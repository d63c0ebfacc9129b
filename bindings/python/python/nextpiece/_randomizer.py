"""Randomizers by id, spec or rule file."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

from nextpiece import _native
from nextpiece._errors import Error


class Randomizer:
    """A catalog id such as `bag7`, a spec such as `bag:copies=2`, or the path of a rule file.

    Every function takes those directly too. Making the object once saves reading them again.
    """

    __module__ = "nextpiece"

    def __init__(self, name: str | os.PathLike[str]) -> None:
        if not isinstance(name, str | os.PathLike):
            hint = "; wrap a function in nextpiece.Rule" if callable(name) else ""
            raise TypeError(f"a randomizer is an id, a spec or a rule file, not {name!r}{hint}")
        is_file = not isinstance(name, str) or name.lower().endswith(".toml")
        name = os.fspath(name)
        toml = text_file(name, "rule file") if is_file else None
        self.__setstate__({"name": name, "toml": toml})

    @staticmethod
    def from_toml(text: str, name: str = "rule") -> Randomizer:
        """The randomizer of a rule file's text. Results and errors call it `name`."""
        randomizer = Randomizer.__new__(Randomizer)
        randomizer.__setstate__({"name": name, "toml": text})
        return randomizer

    @property
    def id(self) -> str:
        """What results call it."""
        return self._native.id

    @property
    def pieces(self) -> tuple[str, ...]:
        """The names of its pieces, in the order that arrays use unless given another."""
        return self._pieces

    def _build(self, **recipe: Any) -> _native.Randomizer:
        if recipe["toml"] is None:
            return _native.Randomizer(recipe["name"])
        return _native.Randomizer.from_toml(recipe["name"], recipe["toml"])

    def __getstate__(self) -> dict[str, Any]:
        return self._recipe

    def __setstate__(self, recipe: dict[str, Any]) -> None:
        self._recipe = recipe
        self._native = self._build(**recipe)
        self._pieces = tuple(self._native.pieces)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.id!r})"


RandomizerLike = Randomizer | str | os.PathLike[str]


def resolve(randomizer: RandomizerLike) -> Randomizer:
    return randomizer if isinstance(randomizer, Randomizer) else Randomizer(randomizer)


def as_text(pieces: str | Iterable[str]) -> str:
    """Pieces as the program reads them."""
    return pieces if isinstance(pieces, str) else " ".join(pieces)


def text_file(path: str, kind: str, most_mib: int = 16) -> str:
    limit = most_mib << 20
    with open(path, "rb") as file:
        contents = file.read(limit + 1)
    if len(contents) > limit:
        raise Error(f"{path}: a {kind} holds at most {most_mib} MiB; shorten it")
    return _native.decode(path, contents)
