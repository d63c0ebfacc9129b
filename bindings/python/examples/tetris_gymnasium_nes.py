"""Tetris-Gymnasium with the NES cartridge's randomizer, bit for bit.

Run it with `pip install nextpiece[gymnasium]`, then `python tetris_gymnasium_nes.py`.
"""

from nextpiece.tetris_gymnasium import make_env


def main() -> None:
    env = make_env("nes", render_mode="ansi")
    env.reset(seed=0)
    env.action_space.seed(0)
    is_over = False
    while not is_over:
        _, _, is_over, _, _ = env.step(env.action_space.sample())
    print(env.render())


if __name__ == "__main__":
    main()
