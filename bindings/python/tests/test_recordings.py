"""Recordings, from all that Python may hold them in."""

import io
import pickle
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import nextpiece
from support import RECORDINGS, json_lines


@pytest.mark.parametrize(
    ("source", "options", "games"),
    [
        ("t j z ? i", {}, ["TJZ?I"]),
        (b"TJZ", {}, ["TJZ"]),
        (io.StringIO("TJZ"), {}, ["TJZ"]),
        (io.BytesIO("TJZ".encode("utf-16")), {}, ["TJZ"]),
        (["T", None, "Z"], {}, ["T?Z"]),
        (["YB", "RR"], {}, ["YB RR"]),
        (["TJ", "ZO"], {}, ["TJ", "ZO"]),
        (np.array([0, 1, 6]), {"order": "TJZOSLI"}, ["TJI"]),
        (np.array([[0, 1], [2, 6]]), {"order": list("TJZOSLI")}, ["TJ", "ZI"]),
        ("TJ\nZI", {"lines": "wrap"}, ["TJZI"]),
        ("a,b\nT,O\nJ,I\n", {"column": 2}, ["OI"]),
        ("T\nJ\n\nZ", {"lines": "paragraphs"}, ["TJ", "Z"]),
        ("Now: T, Next: J\nNow: J, Next: O", {"column": "Next"}, ["JO"]),
        ("+T\n-J\n+Z", {"match": r"\+(\w)"}, ["TZ"]),
        (["bar", "box", "T"], {"order": {"bar": "I", "box": "O"}}, ["IOT"]),
        ("g a", {"order": list("abcdefg")}, ["ZI"]),
        (["IBlock", "PieceType.T"], {}, ["IT"]),
        (np.array([0.0, np.nan, 6.0]), {"order": "TJZOSLI"}, ["T?I"]),
        ("FPFX", {"piece_set": "FPX"}, ["FPFX"]),
    ],
)
def test_sources(source: Any, options: dict[str, Any], games: list[str]) -> None:
    assert nextpiece.read(source, **options).games == games


def test_numpy_scalars_are_one_piece_each() -> None:
    with pytest.warns(nextpiece.InputWarning, match="orientation ids"):
        assert nextpiece.read(list(np.array([2, 10, 18])), order="TJZOSLI").games == ["TOI"]


@pytest.mark.parametrize("odd", [-1, 12, 255, 123456, 2.5, float("inf")])
def test_a_number_that_is_no_piece_is_an_error(odd: float) -> None:
    for source in ([odd], [odd, 0, 1, 2], np.array([0, odd]), np.array([[odd, 1], [2, 3]])):
        for order in ("IJLOSTZ", "YRB"):
            with pytest.raises(nextpiece.Error, match=str(odd)):
                nextpiece.read(source, order=order)


def test_what_was_dealt_reads_back() -> None:
    deals = [nextpiece.deal("tgm2", 30, seed=seed) for seed in range(3)]
    batch = nextpiece.deal_batch("tgm2", 30, seeds=range(3), order="TJZOSLI")
    games = [deal.pieces for deal in deals]
    assert nextpiece.read(deals).games == nextpiece.read(*deals).games == games
    assert nextpiece.read(batch, order="TJZOSLI").games == games


def test_a_file_is_a_path_a_name_or_open() -> None:
    path = RECORDINGS / "faults/ok-bag.txt"
    with path.open("rb") as file:
        assert nextpiece.read(file) == nextpiece.read(path) == nextpiece.read(str(path))


def test_a_missing_file_is_never_taken_for_pieces(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    for name in ("list.tsv", "./list"):
        with pytest.raises(FileNotFoundError):
            nextpiece.read(name)


def test_assumptions_are_warnings() -> None:
    with pytest.warns(nextpiece.InputWarning, match="took each line as a game"):
        assert nextpiece.read("TJZO\nSL").games == ["TJZO", "SL"]


def test_an_endless_dealer_is_refused() -> None:
    with pytest.raises(TypeError, match="not Dealer"):
        nextpiece.read(nextpiece.Dealer("bag7"))  # type: ignore[arg-type]


def test_a_read_recording_keeps_its_options() -> None:
    recording = pickle.loads(pickle.dumps(nextpiece.read("SZT", start=True, exact=True)))
    assert nextpiece.identify(recording, among=["tgm1", "bag7"]).best == "bag7"
    assert nextpiece.identify(recording, among=["tgm1", "bag7"]).also == []
    assert nextpiece.identify("SZT", among=["tgm1", "bag7"], exact=True).also != []
    with pytest.raises(nextpiece.Error, match=r"give hold to nextpiece\.read"):
        nextpiece.identify(recording, hold=True)


@pytest.mark.filterwarnings("ignore::nextpiece.InputWarning")
@pytest.mark.parametrize(
    "case", json_lines(RECORDINGS / "faults/expected.jsonl"), ids=lambda case: case["file"]
)
def test_the_known_faults(case: dict[str, Any]) -> None:
    flags = (flag.split() for flag in " ".join(case["args"]).split("--")[1:])
    options: dict[str, Any] = {name: value[0] if value else True for name, *value in flags}
    audit = nextpiece.audit(RECORDINGS / "faults" / case["file"], **options)
    assert audit.verdict == case["verdict"]
    if audit.verdict == "fault":
        assert audit.findings[0].kind == case["kind"]
        with pytest.raises(AssertionError) as caught:
            audit.assert_ok()
        assert str(audit) in str(caught.value)


def test_an_unlisted_rule_is_told_by_its_spec() -> None:
    found = nextpiece.identify(nextpiece.deal("bag:copies=3", 1000, seed=1))
    assert (found.verdict, found.fitted) == ("none", "bag:copies=3")
    assert found.rules[0].spec == found.fitted
    assert not found.rules[0].with_mistakes


def test_a_result_pickled_without_the_newer_fields_opens() -> None:
    found = nextpiece.identify("TJZ", among=["bag7"])
    assert found.observed.longest_i_wait == 3
    for name in ("rules", "fitted", "fault"):
        del vars(found)[name]
    del vars(found.observed)["longest_i_wait"]
    opened = pickle.loads(pickle.dumps(found))
    assert (opened.rules, opened.fitted, opened.observed.longest_i_wait) == ([], None, None)
