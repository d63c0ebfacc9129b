"""The adapter for Tetris-Gymnasium, against that package."""

import copy
import pickle
import subprocess
import sys
from typing import Any

import numpy as np
import pytest

import nextpiece
from nextpiece.tetris_gymnasium import Adapter, make_env

SHAPES = {
    "I": ["####"],
    "O": ["##", "##"],
    "T": [".#.", "###"],
    "S": [".##", "##."],
    "Z": ["##.", ".##"],
    "J": ["#..", "###"],
    "L": ["..#", "###"],
}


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


@pytest.mark.parametrize("name", ["nes", "tgm2", "jstris", "bag:copies=2", "bag:pieces=SZ"])
def test_the_board_gets_the_randomizers_pieces(name: str) -> None:
    env: Any = make_env(name)
    env.reset(seed=0)
    seed = env.unwrapped.randomizer.dealer.seed
    assert play(env, 60) == nextpiece.deal(name, 60, seed=seed).pieces


def test_every_id_of_tetrominoes_gets_live_seeds() -> None:
    for entry in nextpiece.catalog().randomizers:
        if sorted(nextpiece.Randomizer(entry.id).pieces) == sorted(SHAPES):
            adapter = Adapter(entry.id)
            for seed in range(5):
                adapter.reset(seed)
                assert adapter.get_next_tetromino() in range(7)


def test_seed_0_decides_every_episode() -> None:
    def episodes() -> list[str]:
        env, games = make_env("nes"), []
        for seed in (0, None, None):
            env.reset(seed=seed)
            games.append(play(env, 20))
        return games

    games = episodes()
    assert games == episodes()
    assert len(set(games)) == 3


def test_a_games_own_seed_deals_every_episode() -> None:
    env = make_env("nes-gym", game_seed="123456")
    for seed in (1, None):
        env.reset(seed=seed)
        assert play(env, 10) == "ZTZIJIJOZT"


def test_a_saved_state_deals_the_same_again() -> None:
    env: Any = make_env("nes")
    env.reset(seed=1)
    state = env.unwrapped.get_state()
    first = play(env, 30)
    env.unwrapped.set_state(state)
    assert play(env, 30) == first


def test_copies_go_on_alike_into_the_next_episode() -> None:
    adapter, games = Adapter("tgm2"), set()
    adapter.get_next_tetromino()
    for twin in (copy.copy(adapter), pickle.loads(pickle.dumps(adapter)), adapter):
        first = twin.dealer.take(20)
        twin.reset()
        games.add((*first, *twin.dealer.take(20)))
    assert len(games) == 1


def test_pieces_that_the_environment_lacks_are_refused() -> None:
    with pytest.raises(nextpiece.Error, match="deals YY YR"):
        make_env("dr-mario")
    with pytest.raises(nextpiece.Error, match="has 7 pieces, and the order names 2"):
        make_env("bag:pieces=SZ", order="SZ")
    with pytest.raises(nextpiece.Error, match="each piece once"):
        Adapter("bag7", order="IOTSZJLL")


def test_the_package_does_not_import_gymnasium() -> None:
    check = "import sys, nextpiece; sys.exit('gymnasium' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
