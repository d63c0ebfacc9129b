"""The manual's examples, and the Tetris-Gymnasium example against that package."""

import doctest
import re
from typing import Any

import numpy as np
import pytest

import nextpiece
import tetris_gymnasium_nes
from support import ROOT

SHAPES = {
    "I": ["####"],
    "O": ["##", "##"],
    "T": [".#.", "###"],
    "S": [".##", "##."],
    "Z": ["##.", ".##"],
    "J": ["#..", "###"],
    "L": ["..#", "###"],
}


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


def play(env: Any, count: int) -> str:
    """The pieces that appear on the board, named by their shapes."""
    game, names = env.unwrapped, ""
    for _ in range(count):
        cells = game.active_tetromino.matrix > 0
        cells = cells[cells.any(axis=1)][:, cells.any(axis=0)]
        shape = ["".join(row) for row in np.where(cells, "#", ".")]
        names += next(name for name in SHAPES if SHAPES[name] == shape)
        game.board = game.create_board()
        env.step(game.actions.hard_drop)
    return names


def test_the_board_gets_the_cartridges_pieces() -> None:
    env: Any = tetris_gymnasium_nes.make_env()
    env.reset(seed=0)
    seed = env.unwrapped.randomizer.dealer.seed
    assert play(env, 100) == nextpiece.deal("nes", 100, seed=seed).pieces


def test_seed_0_decides_every_episode() -> None:
    def episodes() -> list[str]:
        env, games = tetris_gymnasium_nes.make_env(), []
        for seed in (0, None, None):
            env.reset(seed=seed)
            games.append(play(env, 20))
        return games

    games = episodes()
    assert games == episodes()
    assert len(set(games)) == 3


def test_a_saved_state_deals_the_same_again() -> None:
    env: Any = tetris_gymnasium_nes.make_env()
    env.reset(seed=1)
    state = env.unwrapped.get_state()
    first = play(env, 30)
    env.unwrapped.set_state(state)
    assert play(env, 30) == first


def test_the_example_plays_a_game(capsys: pytest.CaptureFixture[str]) -> None:
    tetris_gymnasium_nes.main()
    assert len(capsys.readouterr().out.splitlines()) == 20
