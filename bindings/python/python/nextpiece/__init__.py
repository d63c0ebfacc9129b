"""Deal, measure and identify the piece randomizers of falling-block games.

>>> import nextpiece
>>> nextpiece.odds("bag7", "[SZ]{3}").probability.fraction
Fraction(4, 1029)
"""

from nextpiece import _native, results
from nextpiece._catalog import catalog, show
from nextpiece._dealing import Dealer, deal, deal_array, deal_batch
from nextpiece._design import design, export
from nextpiece._errors import Error, InputWarning
from nextpiece._evidence import audit, identify, luck, report
from nextpiece._odds import claims, compare, next_odds, odds, stats
from nextpiece._randomizer import Randomizer
from nextpiece._recording import read
from nextpiece._rule import Dice, Rule
from nextpiece._seeds import recover, search
from nextpiece._tracker import Tracker

__version__ = _native.VERSION

__all__ = [
    "Dealer",
    "Dice",
    "Error",
    "InputWarning",
    "Randomizer",
    "Rule",
    "Tracker",
    "audit",
    "catalog",
    "claims",
    "compare",
    "deal",
    "deal_array",
    "deal_batch",
    "design",
    "export",
    "identify",
    "luck",
    "next_odds",
    "odds",
    "read",
    "recover",
    "report",
    "results",
    "search",
    "show",
    "stats",
]
