"""The manual's examples, and the Tetris-Gymnasium example."""

import doctest
import re

import pytest

import nextpiece
import tetris_gymnasium_nes
from support import ROOT


@pytest.mark.parametrize("page", ["docs/python.md", "docs/guide.md"])
def test_the_manual(page: str, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(ROOT)
    manual = re.sub(r"(?m)^```.*", "", (ROOT / page).read_text(encoding="utf-8"))
    examples = doctest.DocTestParser().get_doctest(manual, {}, "manual", page, 0)
    for outcome in (
        doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples),
        doctest.testmod(nextpiece),
    ):
        assert outcome.attempted > 0
        assert outcome.failed == 0


def test_the_example_plays_a_game(capsys: pytest.CaptureFixture[str]) -> None:
    tetris_gymnasium_nes.main()
    assert len(capsys.readouterr().out.splitlines()) == 20
