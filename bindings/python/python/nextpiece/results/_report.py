"""The answer of `report`."""

import html
import os
from dataclasses import field
from pathlib import Path

from nextpiece import _native
from nextpiece._errors import Error
from nextpiece.results._audit import Audit
from nextpiece.results._base import Result
from nextpiece.results._evidence import Identification
from nextpiece.results._luck import Luck
from nextpiece.results._odds import Stats


class Report(Result):
    """Tables and charts. A notebook shows the page."""

    randomizers: list[Stats]
    identification: Identification | None
    """With `audit`, what was found out about the recording, if one was given."""
    audit: Audit | None
    luck: Luck | None = None
    charts: dict[str, str] = field(repr=False)
    """Each chart's SVG, by name."""

    def to_html(self) -> str:
        """One page that needs no other file, no script and no network."""
        return self._required_form("html")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the page, whole or not at all."""
        self._write(Path(path), self.to_html())

    def save_charts(self, folder: str | os.PathLike[str]) -> None:
        """Writes each chart as an SVG file into this folder."""
        Path(folder).mkdir(parents=True, exist_ok=True)
        for name, svg in self.charts.items():
            self._write(Path(folder, f"{name}.svg"), svg)

    def _write(self, path: Path, text: str) -> None:
        inputs = vars(self).get("_inputs", [])
        if path.is_file() and any(os.path.exists(each) and path.samefile(each) for each in inputs):
            raise Error(f"{path} is an input, and would be lost; write to another file")
        _native.replace_file(path, text)

    def __str__(self) -> str:
        ids = ", ".join(stats.id for stats in self.randomizers)
        return f"<Report on {ids}, with {len(self.charts)} charts>"

    def _repr_html_(self) -> str:
        # A frame keeps the page's styles out of the notebook's.
        page = html.escape(self.to_html())
        return f'<iframe srcdoc="{page}" style="width: 100%; height: 40em; border: 0"></iframe>'
