"""The types of results: frozen dataclasses whose fields are those of the program's `--json`."""

from nextpiece.results._audit import Audit, Finding, Sensitivity, Timing
from nextpiece.results._base import Result
from nextpiece.results._catalog import Catalog, Deal, Description, Source, Undocumented
from nextpiece.results._design import Design, Designs, Export
from nextpiece.results._evidence import (
    Candidate,
    FamilyMember,
    Identification,
    Misreading,
    Mistake,
    Observed,
    Position,
    Replay,
    SeedMatch,
)
from nextpiece.results._figures import Figure, Limit
from nextpiece.results._luck import GameLuck, Luck, LuckGap, WorstLuck
from nextpiece.results._odds import (
    Claim,
    Claims,
    Comparison,
    Drought,
    NextOdds,
    Odds,
    Percentiles,
    RestOfBag,
    Stats,
)
from nextpiece.results._recording import Recording
from nextpiece.results._report import Report
from nextpiece.results._seeds import (
    FoundSeed,
    RecoveredGame,
    RecoveredState,
    Recovery,
    Search,
    SeedGroup,
)

__all__ = [
    "Audit",
    "Candidate",
    "Catalog",
    "Claim",
    "Claims",
    "Comparison",
    "Deal",
    "Description",
    "Design",
    "Designs",
    "Drought",
    "Export",
    "FamilyMember",
    "Figure",
    "Finding",
    "FoundSeed",
    "GameLuck",
    "Identification",
    "Limit",
    "Luck",
    "LuckGap",
    "Misreading",
    "Mistake",
    "NextOdds",
    "Observed",
    "Odds",
    "Percentiles",
    "Position",
    "Recording",
    "RecoveredGame",
    "RecoveredState",
    "Recovery",
    "Replay",
    "Report",
    "RestOfBag",
    "Result",
    "Search",
    "SeedGroup",
    "SeedMatch",
    "Sensitivity",
    "Source",
    "Stats",
    "Timing",
    "Undocumented",
    "WorstLuck",
]
