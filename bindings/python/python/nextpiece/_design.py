"""From a wish to a file in a game."""

from collections.abc import Mapping

from nextpiece._ask import ask
from nextpiece._errors import whole
from nextpiece._randomizer import RandomizerLike, resolve
from nextpiece.results import Designs, Export

Limits = int | str | Mapping[str, int] | None
"""A number for every piece, a number by piece, or a spec's text such as "I:20/30"."""


def design(
    *,
    max_drought: Limits = None,
    max_run: Limits = None,
    set: str | None = None,
    even_shares: bool = False,
) -> Designs:
    """The most surprising rule within these limits, and the familiar rules that also keep them.

    A limit is `12` for every piece, `{"I": 20}` for one, `{"[SZ]": 3}` for several together, or
    text as in a spec. `set` names the pieces: their letters, "pentominoes" or "pills".
    """
    return ask(
        "design",
        Designs,
        max_drought=_written("max_drought", max_drought),
        max_run=_written("max_run", max_run),
        set=set,
        even_shares=bool(even_shares),
    )


def export(randomizer: RandomizerLike, lang: str, *, demo: bool = False) -> Export:
    """The rule as one source file with no dependencies, which is the result's `source`.

    `lang` is "c", "csharp", "gdscript", "js" or "lua". The file rolls with the game's own
    generator, so it has the rule's odds, and not the pieces of our seeds. With `demo` it is a whole
    program that prints 20,000 pieces.
    """
    return ask("export", Export, randomizer=resolve(randomizer), lang=lang, demo=bool(demo))


def _written(name: str, limits: Limits) -> list[str]:
    if limits is None:
        return []
    if isinstance(limits, Mapping):
        return [f"{piece}:{whole(f'a number in {name}', most)}" for piece, most in limits.items()]
    return [limits if isinstance(limits, str) else str(whole(name, limits))]
