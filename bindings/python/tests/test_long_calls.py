"""Long calls let other threads run, answer Ctrl-C, and survive a fork."""

import multiprocessing
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from threading import Timer

import pytest

import nextpiece
from support import PROGRAM

HOURS = 10**12


@pytest.fixture(autouse=True)
def heed_ctrl_c() -> Iterator[None]:
    """A shell starts a background job with the signal ignored, and these calls would never end."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def coin(_: None, dice: nextpiece.Dice) -> tuple[str, None]:
    return dice.choice("IO"), None


@pytest.mark.parametrize(
    "call",
    [
        lambda: nextpiece.stats("tgm3", simulate=HOURS),
        lambda: nextpiece.odds(nextpiece.Rule(coin), "II", simulate=HOURS),
        lambda: nextpiece.search("tetrio", 1000, count={"I": 143}, all=True, limit=1),
        lambda: nextpiece.recover("tetrio", "IJLOSTZ" * 5, missed=1000),
        lambda: nextpiece.audit(nextpiece.deal("tgm3", 10**6, seed=1), expect="tgm3"),
        lambda: nextpiece.identify(nextpiece.deal("tgm3", 10**6, seed=1)),
        lambda: nextpiece.deal("pool:size=255,tries=255,copies=255", 10**8),
        lambda: nextpiece.deal("nullpomino-exp", 3 * 10**8),
        lambda: nextpiece.deal_array("nullpomino-exp", 3 * 10**8),
        lambda: nextpiece.deal_batch("nullpomino-exp", 10**5, seeds=range(3000)),
    ],
)
def test_ctrl_c_stops_the_work(call: Callable[[], object]) -> None:
    # The timer's thread needs the GIL, so the signal comes only if the call has let go of it.
    timer = Timer(0.3, signal.raise_signal, [signal.SIGINT])
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            call()
    finally:
        timer.cancel()
    assert comes_to_rest()
    assert nextpiece.odds("bag7", "III").probability.fraction == 0


def test_a_stopped_search_goes_on_from_its_token() -> None:
    def interrupt(_: str) -> None:
        raise KeyboardInterrupt

    options = {"opens": "TSZIOJL", "random_order": "cup", "limit": 2000}
    with pytest.raises(KeyboardInterrupt) as caught:
        nextpiece.search("tetrio", on_found=interrupt, **options)
    stopped = caught.value.result
    assert any(f'resume="{stopped.resume}"' in note for note in caught.value.__notes__)
    rest = nextpiece.search("tetrio", resume=stopped.resume, **options)
    assert stopped.seeds + rest.seeds == nextpiece.search("tetrio", **options).seeds


def comes_to_rest() -> bool:
    for _ in range(100):
        before = time.process_time()
        time.sleep(0.2)
        if time.process_time() - before < 0.002:
            return True
    return False


@pytest.mark.skipif(sys.platform == "win32", reason="signals are POSIX's")
def test_ctrl_c_stops_the_program() -> None:
    command = [str(PROGRAM), "deal", "bag7", "--seed", "0", "-n", str(HOURS)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout is not None
        process.stdout.read(1)
        process.send_signal(signal.SIGINT)
        try:
            assert process.wait(timeout=30) == -signal.SIGINT
        finally:
            process.kill()


def sample(seed: int) -> nextpiece.results.Odds:
    return nextpiece.odds("bag7", "II", simulate=100_000, seed=seed)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_worker_has_threads_of_its_own() -> None:
    expected = [sample(0), sample(1)]
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(sample, [0, 1]).get(timeout=60) == expected
