"""From a wish to a file in a game."""

from nextpiece._ask import ask
from nextpiece._randomizer import RandomizerLike, resolve
from nextpiece.results import Export


def export(randomizer: RandomizerLike, lang: str, *, demo: bool = False) -> Export:
    """The rule as one source file with no dependencies, which is the result's `source`.

    `lang` is "c", "csharp", "gdscript", "js" or "lua". The file rolls with the game's own
    generator, so it has the rule's odds, and not the pieces of our seeds. With `demo` it is a whole
    program that prints 20,000 pieces.
    """
    return ask("export", Export, randomizer=resolve(randomizer), lang=lang, demo=bool(demo))
