"""Odds, statistics and the tracker."""

import pickle
from fractions import Fraction

import pytest

import nextpiece
from support import DATA, json_lines


def test_the_known_answers() -> None:
    for case in json_lines(DATA / "odds.jsonl"):
        options = {key: case[key] for key in ("start", "after", "within") if key in case}
        chance = nextpiece.odds(case["id"], case["pattern"], **options).probability
        assert float(chance) == pytest.approx(case["value"], rel=1e-9), case
        if "fraction" in case:
            assert (chance.method, chance.fraction) == ("exact", Fraction(case["fraction"])), case


def test_a_fraction_is_whole_where_the_json_leaves_it_out() -> None:
    odds = nextpiece.odds("uniform", drought=("I", 300))
    assert odds.probability.fraction == Fraction(6, 7) ** 300
    assert "fraction" not in odds.to_json()


def test_a_sampled_figure_has_bounds_and_no_fraction() -> None:
    odds = nextpiece.odds("bag7", "II", simulate=100_000)
    assert odds.simulated is not None
    sampled = odds.simulated.probability
    assert (sampled.method, sampled.fraction) == ("sampled", None)
    assert sampled.low is not None
    assert sampled.high is not None
    assert sampled.low < 1 / 343 < sampled.high
    assert odds == nextpiece.odds("bag7", "II", simulate=100_000, seed=0)
    assert odds != nextpiece.odds("bag7", "II", simulate=100_000, seed=1)


def test_figures_print_and_format() -> None:
    chance = nextpiece.odds("bag7", "[SZ]{3}").probability
    assert str(chance) == f"{chance}" == "0.389% (4/1029, 1 in 257)"
    assert f"{chance:.2%} {chance:>26}" == "0.39%  0.389% (4/1029, 1 in 257)"


def test_stats_are_typed_to_the_bottom() -> None:
    stats = nextpiece.stats("bag7")
    drought = stats.drought["I"]
    assert drought is not None
    assert drought.mean.fraction == 6
    assert (drought.max.value, drought.max.status) == (12, "proved")
    assert drought.at_least[12].fraction == stats.repeat.fraction == Fraction(1, 49)
    assert stats.snakes_in_a_row[3].fraction == Fraction(4, 1029)
    assert nextpiece.compare("nes", "bag7").randomizers[1] == stats


@pytest.mark.parametrize(
    "options",
    [{}, {"pattern": "I", "drought": ("I", 3)}, {"drought": "I:30"}, {"drought": ("I", 0)}],
)
def test_a_question_is_one_pattern_or_one_drought(options: dict[str, str]) -> None:
    with pytest.raises(nextpiece.Error, match=r'\("I", 30\)'):
        nextpiece.odds("bag7", **options)  # type: ignore[arg-type]


@pytest.mark.parametrize("start", [False, True])
@pytest.mark.parametrize("name", ["bag7", "nes", "dr-mario"])
def test_the_tracker_agrees_with_the_exact_odds(name: str, start: bool) -> None:
    seen = nextpiece.Dealer(name, 99).take(12)
    tracker = nextpiece.Tracker(name, start=start)
    tracker.see(seen[0])
    tracker.see(seen[1:])
    exact = nextpiece.next_odds(name, after=seen, start=start).next
    assert tracker.odds() == pytest.approx({piece: exact[piece].value for piece in exact})
    assert pickle.loads(pickle.dumps(tracker)).odds() == tracker.odds()


def test_a_tracker_is_unharmed_by_its_copies_and_by_impossible_pieces() -> None:
    tracker = nextpiece.Tracker("bag7", start=True)
    tracker.see("IJLOS")
    tracker.copy().see("T")
    with pytest.raises(nextpiece.Error, match="piece 2"):
        tracker.see("TI")
    assert tracker.odds()["T"] == pytest.approx(0.5)
    assert pickle.loads(pickle.dumps(tracker)).odds() == tracker.odds()
