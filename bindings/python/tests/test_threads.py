"""Dealers and trackers that threads share."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import nextpiece


def in_threads(call, times):
    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(lambda _: call(), range(times)))


def test_threads_share_a_dealer_and_lose_no_piece():
    dealer, size = nextpiece.Dealer("tgm2", 1), 200_000
    parts = in_threads(lambda: (dealer.preview(3), dealer.array(size).tobytes())[1], 12)
    whole = nextpiece.deal_array("tgm2", 12 * size, seed=1).reshape(12, size)
    assert sorted(parts) == sorted(row.tobytes() for row in whole)
    assert dealer.position == 12 * size


def slow_coin(_, dice):
    time.sleep(0.001)
    return dice.choice("IO"), None


def test_threads_share_a_dealer_of_a_rule_in_python():
    dealer = nextpiece.Dealer(nextpiece.Rule(slow_coin), 1)
    expected = dealer.preview(40)
    assert sorted(in_threads(lambda: next(dealer), 40)) == sorted(expected)


def test_threads_share_a_tracker_and_lose_no_piece():
    def count(dealt, _):
        time.sleep(0.001)
        return ("I" if dealt < 40 else "O"), dealt + 1

    tracker = nextpiece.Tracker(nextpiece.Rule(count, start=lambda _: 0), start=True)
    in_threads(lambda: tracker.see("I"), 40)
    assert tracker.odds()["O"] == 1


def test_a_rule_that_asks_its_own_dealer_is_told_why_not():
    dealer = nextpiece.Dealer(nextpiece.Rule(lambda _, dice: (next(dealer), None)), 1)
    with pytest.raises(RuntimeError, match="in the middle of dealing"):
        next(dealer)
