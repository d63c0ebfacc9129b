"""Trackers as keys, unseen pieces, what is left in a bag, and the Tetris Bot Protocol."""

import pickle
from fractions import Fraction
from pathlib import Path

import pytest

import nextpiece
from nextpiece import Dealer, Randomizer, Rule, Tracker
from support import ROOT


def after(randomizer, pieces, start=True):
    tracker = Tracker(randomizer, start=start)
    tracker.see(pieces)
    return tracker


def shy(last, dice):
    piece = dice.choice([name for name in "IJLOSTZ" if name != last])
    return piece, piece


def test_equal_beliefs_are_one_key():
    routes = [
        after("bag7", "TJZOS"),
        after("tetrio", "IJLOSTZ SOZJT"),
        after("bag7", "TTJZOS", False),
    ]
    assert len(set(routes)) == 1
    others = [after("bag7", "TJZOL"), after("bag14", "TJZOS"), after("tgm-ace", "TJZOS"), "TJZOS"]
    assert len({*routes, *others}) == 5
    assert all(routes[0] != other for other in others)


def test_a_copy_stays_a_key_while_its_tracker_goes_on():
    tracker = after("bag7", "T")
    table = {tracker.copy(): "found"}
    tracker.see("IJLOSZ")
    assert tracker not in table
    tracker.see("T")
    assert table[tracker] == "found"


@pytest.mark.parametrize("start", [True, False])
@pytest.mark.parametrize("randomizer", ["bag7", "nes", "tgm2", "bag8", Rule(shy)])
def test_a_pickle_is_equal(randomizer, start):
    tracker = after(randomizer, "T?J", start)
    tracker.skip()
    twin = pickle.loads(pickle.dumps(tracker))
    assert (twin, hash(twin), twin.odds()) == (tracker, hash(tracker), tracker.odds())
    assert twin != after(randomizer, "T?J", start)


def test_rules_that_no_spec_can_write_are_told_apart():
    storms = Randomizer(ROOT / "examples/rules/storms.toml")
    tracker = Tracker(storms, start=True)
    assert tracker == pickle.loads(pickle.dumps(tracker))
    assert after(Rule(shy), "TJ") == after(Rule(shy), "SJ")
    assert after(Rule(shy), "J") != after(Rule(lambda _, dice: (dice.choice("J"), "J")), "J")


def test_a_released_pickle_opens():
    saved = (Path(__file__).parent / "tracker-version-1.pickle").read_bytes()
    assert pickle.loads(saved) == after("bag7", "TJZOS")


def test_an_unseen_piece_is_any_of_those_possible():
    tracker = after("bag7", "TJZO?")
    assert tracker.odds()["I"] == pytest.approx(1 / 3)
    assert tracker.left_in_bag() is None
    tracker.see("IL")
    assert tracker.left_in_bag() == []
    pills = Tracker("dr-mario", start=True)
    pills.skip()
    assert pills == after("dr-mario", "??")
    with pytest.raises(nextpiece.Error, match="piece 3 is 'X'"):
        tracker.see("?IX")


BAGS = ["bag:loop=10", "bag:copies=I:3/1", "bag:max-run=1", "bag:extra=2/0/1,deal=8"]


def test_a_dealers_bag_is_what_comes_before_the_next():
    bags = 0
    for name in [*BAGS, *(entry.id for entry in nextpiece.catalog().randomizers)]:
        dealer = Dealer(name)
        if dealer.left_in_bag() is None:
            continue
        bags, tracker = bags + 1, Tracker(name, start=True)
        for _ in range(10 if "loop" in name else 70):
            left = dealer.left_in_bag()
            assert left == sorted(dealer.preview(len(left)))
            if "loop" not in name:
                assert tracker.left_in_bag() in (None, left), name
                assert (tracker.left_in_bag() == []) == (left == []), name
            tracker.see(next(dealer))
    assert bags > 20
    assert Dealer("nes").left_in_bag() is None


def test_a_loop_cuts_its_last_bag_short():
    dealer, counts = Dealer("bag:loop=10", 1), []
    for _ in range(12):
        counts.append(len(dealer.left_in_bag()))
        next(dealer)
    assert counts == [0, 6, 5, 4, 3, 2, 1, 0, 2, 1, 0, 6]


def test_a_huge_bag_is_not_listed():
    dealer = Dealer("bag:copies=100000000", 1)
    for each in (dealer, after(dealer.randomizer, next(dealer))):
        with pytest.raises(nextpiece.Error, match="at most 65,535"):
            each.left_in_bag()


def test_the_protocols_object_goes_on_and_pickles():
    given = {"type": "general_bag", "current_bag": [*"IIO"], "filled_bag": [*"IIJLOT"]}
    tracker = Tracker.from_tbp(given)
    assert tracker.to_tbp() == given
    tracker.see("I")
    twin = pickle.loads(pickle.dumps(tracker.copy()))
    assert twin == tracker == after("bag:copies=I:2/SZ:0/1", "JLTI")
    assert twin.left_in_bag() == ["I", "O"]
    assert Tracker.from_tbp(None) == Tracker.from_tbp('{"type": "new"}') == Tracker("uniform")
    with pytest.raises(nextpiece.Error, match="start message's randomizer"):
        Tracker.from_tbp({"type": "start", "randomizer": given})


def test_next_odds_says_what_is_left():
    [rest] = nextpiece.next_odds("bag7", after="TTJZOS").bag
    assert (rest.left, rest.chance.fraction) == ("IL", Fraction(1))
    assert nextpiece.next_odds("nes").bag is None
