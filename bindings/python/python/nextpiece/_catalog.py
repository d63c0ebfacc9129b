"""What is known about the randomizers."""

from nextpiece._ask import ask
from nextpiece._randomizer import RandomizerLike, resolve
from nextpiece.results import Catalog, Description


def catalog() -> Catalog:
    """Every rule and game that has an id: the `list` command."""
    return ask("list", Catalog)


def show(randomizer: RandomizerLike) -> Description:
    """A randomizer's rule in words, its seeds, its sources and how well it is verified."""
    return ask("show", Description, randomizer=resolve(randomizer))
