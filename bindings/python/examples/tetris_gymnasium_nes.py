"""Tetris-Gymnasium with the NES cartridge's randomizer, bit for bit.

Run it with `pip install tetris-gymnasium`, then `python tetris_gymnasium_nes.py`.
"""

from __future__ import annotations

import copy
from typing import Any

import gymnasium
import numpy as np
import tetris_gymnasium.envs  # noqa: F401 (it registers the environment)
from tetris_gymnasium.components.tetromino_queue import TetrominoQueue
from tetris_gymnasium.components.tetromino_randomizer import Randomizer

import nextpiece

# The pieces of `Tetris.TETROMINOES`, whose indexes a randomizer returns.
ORDER = "IOTSZJL"
# The cartridge's generator is stuck at the two seeds below these.
LIVE_SEEDS = (0x0002, 0x10000)


class NesRandomizer(Randomizer):
    """The cartridge's pieces. An agent presses no buttons in time, so its timing is simulated."""

    def __init__(self) -> None:
        super().__init__(len(ORDER))
        self.rng: np.random.Generator = np.random.default_rng()
        self.reset()

    def reset(self, seed: int | None = None) -> None:
        """Begins a game. As in Gymnasium, a seed (0 too) decides this and all later episodes."""
        if seed is not None:
            self.rng = np.random.default_rng(seed)
        self.dealer = nextpiece.Dealer("nes", self.rng.integers(*LIVE_SEEDS))

    def get_next_tetromino(self) -> int:
        return ORDER.index(next(self.dealer))

    def __copy__(self) -> NesRandomizer:
        """For `Tetris.get_state`."""
        twin = NesRandomizer.__new__(NesRandomizer)
        vars(twin).update(copy.deepcopy(vars(self)))
        return twin


def make_env(**settings: Any) -> gymnasium.Env[Any, Any]:
    """The usual environment, dealt by the NES."""
    env = gymnasium.make("tetris_gymnasium/Tetris", **settings)
    game: Any = env.unwrapped
    # Version 0.3 does not keep the `randomizer` and `queue` that its constructor is given.
    game.randomizer = NesRandomizer()
    game.queue = TetrominoQueue(game.randomizer, size=game.queue.size)
    return env


def main() -> None:
    env = make_env(render_mode="ansi")
    env.reset(seed=0)
    env.action_space.seed(0)
    is_over = False
    while not is_over:
        _, _, is_over, _, _ = env.step(env.action_space.sample())
    print(env.render())


if __name__ == "__main__":
    main()
