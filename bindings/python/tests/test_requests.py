"""The keywords and the library's requests agree, and messages speak of the keywords."""

import inspect
import pickle
import re

import pytest

import nextpiece
from nextpiece import _native
from nextpiece._recording import ReadOptions

FUNCTIONS = {"list": nextpiece.catalog, "stats": nextpiece.compare, "next": nextpiece.next_odds}


def fields(job, request='{"?": 0}'):
    """A request's fields, which its refusal of another one lists."""
    with pytest.raises(TypeError) as caught:
        _native.ask(job, request, [], [], print)
    return set(re.findall(r"`(\w+)`", str(caught.value)))


@pytest.mark.parametrize("job", _native.JOBS)
def test_every_field_of_a_request_has_a_keyword(job):
    function = FUNCTIONS.get(job) or getattr(nextpiece, job)
    keywords = set(inspect.signature(function).parameters)
    keywords |= {"randomizers"} if "others" in keywords else set()
    keywords |= {"recording"} if "source" in keywords else set()
    keywords |= {"set"} if "piece_set" in keywords else set()
    assert fields(job) <= keywords


def test_every_way_to_read_has_a_keyword():
    keywords = {name.removeprefix("piece_") for name in ReadOptions.__annotations__}
    assert fields("read", '{"recording": {"?": 0}}') == keywords


def test_an_error_names_its_keyword():
    with pytest.raises(nextpiece.Error, match=r"^after: piece 3 .* add start=True") as caught:
        nextpiece.next_odds("bag7", after="III")
    assert pickle.loads(pickle.dumps(caught.value)).option == "after"
    with pytest.raises(nextpiece.Error, match=r"nextpiece\.catalog\(\) shows") as caught:
        nextpiece.Randomizer("zebra")
    assert caught.value.option is None
    with pytest.raises(nextpiece.Error, match=r"^level= is only for dr-mario"):
        nextpiece.Dealer("bag7", level=3)


@pytest.mark.filterwarnings("ignore::nextpiece.InputWarning")
def test_advice_can_be_pasted_into_a_call():
    log = "spawn T at 1 then J\nspawn J at 2 then O\nspawn O at 3 then I\nspawn I at 4 then L"
    with pytest.raises(nextpiece.Error) as caught:
        nextpiece.read(log)
    offers = re.findall(r"(?m)^  (.+?)   for", str(caught.value))
    games = [eval(f"nextpiece.read({log!r}, {offer})").games for offer in offers]
    assert games[:2] == [["TJOI"], ["JOIL"]]


def test_a_misspelt_or_mistyped_option_is_a_type_error():
    with pytest.raises(TypeError, match="strat"):
        nextpiece.identify("TJZ", strat=True)
    with pytest.raises(TypeError, match="piece"):
        nextpiece.stats("bag7", piece=3)
    with pytest.raises(nextpiece.Error, match="alpha is nan"):
        nextpiece.audit("TJZ", alpha=float("nan"))


def test_a_report_is_not_saved_over_its_recording(tmp_path):
    game = tmp_path / "game.html"
    game.write_text("TJZOSLI")
    with pytest.raises(nextpiece.Error, match="is an input"):
        nextpiece.report("bag7", recording=game).save(game)
    assert game.read_text() == "TJZOSLI"
