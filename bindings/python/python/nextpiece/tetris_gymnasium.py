"""Any randomizer in Tetris-Gymnasium, which `pip install nextpiece[gymnasium]` adds."""

from __future__ import annotations

import copy
from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
import tetris_gymnasium.envs  # noqa: F401 (it registers the environment)
from tetris_gymnasium.components.tetromino_queue import TetrominoQueue
from tetris_gymnasium.components.tetromino_randomizer import Randomizer

from nextpiece._dealing import Dealer, Seed
from nextpiece._errors import Error
from nextpiece._randomizer import RandomizerLike, resolve

__all__ = ["Adapter", "install", "make_env"]

# The pieces of `Tetris.TETROMINOES`, whose indexes a randomizer returns.
ORDER = "IOTSZJL"


class Adapter(Randomizer):
    """Deals Tetris-Gymnasium's pieces from any randomizer. `dealer` is the episode's game.

    As in Gymnasium, the seed of a reset (0 too) decides that episode and all later ones. With
    `game_seed`, which is one of the game's own, every episode deals that seed's pieces instead.
    `order` names the environment's pieces, if they are not its usual ones.
    """

    def __init__(
        self,
        randomizer: RandomizerLike,
        *,
        game_seed: Seed | None = None,
        order: Iterable[str] = ORDER,
    ) -> None:
        names = [name.upper() for name in order]
        super().__init__(len(names))
        self._randomizer, self._game_seed = resolve(randomizer), game_seed
        self._indexes = {name: index for index, name in enumerate(names)}
        if len(self._indexes) < len(names):
            raise Error(f"the order is {' '.join(names)}: name each piece once")
        if missing := [name for name in self._randomizer.pieces if name not in self._indexes]:
            raise Error(
                f"{self._randomizer.id} deals {' '.join(missing)}, but the environment's pieces "
                f"are {' '.join(names)}; if it has others, name them with order="
            )
        self.rng: np.random.Generator = np.random.default_rng()
        self.reset()

    def reset(self, seed: int | None = None) -> None:
        """Begins a game."""
        if seed is not None:
            self.rng = np.random.default_rng(seed)
        entropy = int.from_bytes(self.rng.bytes(8), "little")
        self.dealer = Dealer._picking(self._randomizer, self._game_seed, entropy)

    def get_next_tetromino(self) -> int:
        """Deals a piece, as its place in the order."""
        return self._indexes[next(self.dealer)]

    def __copy__(self) -> Adapter:
        """For `Tetris.get_state`."""
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), rng=copy.deepcopy(self.rng), dealer=self.dealer.copy())
        return twin


def install(env: gymnasium.Env[Any, Any], adapter: Adapter) -> None:
    """Has the adapter deal an environment's pieces, from its next reset on."""
    game: Any = env.unwrapped
    if adapter.size != len(game.tetrominoes):
        raise Error(
            f"the environment has {len(game.tetrominoes)} pieces, and the order names "
            f"{adapter.size}; name each of them with order="
        )
    # Version 0.3 does not keep the `randomizer` and `queue` that its constructor is given.
    game.randomizer = adapter
    game.queue = TetrominoQueue(adapter, size=game.queue.size)


def make_env(
    randomizer: RandomizerLike,
    *,
    game_seed: Seed | None = None,
    order: Iterable[str] = ORDER,
    **settings: Any,
) -> gymnasium.Env[Any, Any]:
    """The usual environment with an `Adapter` installed. `settings` go to `gymnasium.make`."""
    adapter = Adapter(randomizer, game_seed=game_seed, order=order)
    env = gymnasium.make("tetris_gymnasium/Tetris", **settings)
    install(env, adapter)
    return env
