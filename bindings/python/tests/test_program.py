"""The installed program, and that each call answers as its command does."""

import dataclasses
import json
import pickle
import re
import shlex
import subprocess
import sys
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import Any

import pytest

import nextpiece
from nextpiece.results import Result
from support import RECORDINGS, ROOT, program

pytestmark = pytest.mark.filterwarnings("ignore::nextpiece.InputWarning")

STORMS = ROOT / "examples/rules/storms.toml"

ANSWERS: dict[str, Callable[[], Result]] = {
    "list": nextpiece.catalog,
    "show tgm2": lambda: nextpiece.show("tgm2"),
    f"show '{STORMS}'": lambda: nextpiece.show(STORMS),
    "deal bag7 --seed 0": lambda: nextpiece.deal("bag7", seed=0),
    "deal new-tetris --seed 1 -n 9": lambda: nextpiece.deal("new-tetris", 9, seed=1),
    "deal dr-mario --seed 8988 --level 3": lambda: nextpiece.deal("dr-mario", seed="8988", level=3),
    "odds nes --drought I:30 --within 99": lambda: nextpiece.odds(
        "nes", drought=("I", 30), within=99
    ),
    "odds tgm2 II --wait --simulate 50000 --seed 4": lambda: nextpiece.odds(
        "tgm2", "II", wait=True, simulate=50_000, seed=4
    ),
    "odds bag7 --queue '[TTIS]!' --at 12 --held T": lambda: nextpiece.odds(
        "bag7", queue="[TTIS]!", at=12, held="T"
    ),
    "odds bag14 --queues ../cover.csv": lambda: nextpiece.odds("bag14", queues="../cover.csv"),
    "next bag7 --at 9 --after 'T?'": lambda: nextpiece.next_odds("bag7", at=9, after="T?"),
    "next bag7 --start --after TS": lambda: nextpiece.next_odds("bag7", start=True, after="TS"),
    "next tengen --real": lambda: nextpiece.next_odds("tengen", real=True),
    "stats bag7 --simulate 50000": lambda: nextpiece.compare("bag7", simulate=50_000),
    "stats bag7 nes --piece T": lambda: nextpiece.compare("bag7", "nes", piece="T"),
    "claims": nextpiece.claims,
    "identify games/tengen.txt --start": lambda: nextpiece.identify("games/tengen.txt", start=True),
    "identify faults/ok-bag-three-misreads.txt --among bag7 --all --alpha 0.01": lambda: (
        nextpiece.identify("faults/ok-bag-three-misreads.txt", among=["bag7"], all=True, alpha=0.01)
    ),
    "identify faults/ok-bag-placed-order-with-hold.txt --among bag7,nes": lambda: (
        nextpiece.identify("faults/ok-bag-placed-order-with-hold.txt", among=["bag7", "nes"])
    ),
    "identify faults/short-cycle.txt --among bag7": lambda: nextpiece.identify(
        "faults/short-cycle.txt", among=["bag7"]
    ),
    "audit faults/ok-bag.txt --expect bag7": lambda: nextpiece.audit(
        "faults/ok-bag.txt", expect="bag7"
    ),
    "audit faults/sort-shuffle.txt --expect bag7": lambda: nextpiece.audit(
        "faults/sort-shuffle.txt", expect="bag7"
    ),
    "audit games/nes-timed.jsonl --expect nes": lambda: nextpiece.audit(
        "games/nes-timed.jsonl", expect="nes"
    ),
    "luck games/nes.txt --expect nes --piece T": lambda: nextpiece.luck(
        "games/nes.txt", expect="nes", piece="T"
    ),
    "luck --pieces 'TJZ?SI\nOOLIIZ' --lines players --expect uniform": lambda: nextpiece.luck(
        "TJZ?SI\nOOLIIZ", lines="players", expect="uniform"
    ),
    "recover tengen games/tengen.txt": lambda: nextpiece.recover("tengen", "games/tengen.txt"),
    "recover nes-gym --pieces IJOZT --limit 3 --range 120000..12FFFF": lambda: nextpiece.recover(
        "nes-gym", "IJOZT", limit=3, range=(0x120000, "12FFFF")
    ),
    "search tengen --count I:15.. --count O:14 --max-drought I:20 --all --shard 2/9": lambda: (
        nextpiece.search(
            "tengen",
            count={"I": (15, None), "O": 14},
            max_drought={"I": 20},
            all=True,
            shard=(2, 9),
        )
    ),
    "search ppt -n 20 --opens T --avoid SZ --avoid ZS --contains II --distinct --random-order 0": (
        lambda: nextpiece.search(
            "ppt", 20, opens="T", avoid=["SZ", "ZS"], contains="II", distinct=True, random_order=0
        )
    ),
    "design --max-drought A:4 --max-run 2 --set ABC --even-shares": lambda: nextpiece.design(
        max_drought={"A": 4}, max_run=2, set="ABC", even_shares=True
    ),
    "export bag7 --lang c --demo": lambda: nextpiece.export("bag7", "c", demo=True),
    "read games/nes-timed.jsonl": lambda: nextpiece.read("games/nes-timed.jsonl"),
}

REFUSALS: dict[str, Callable[[], object]] = {
    "show tmg2": lambda: nextpiece.show("tmg2"),
    "show history:tries=0": lambda: nextpiece.Randomizer("history:tries=0"),
    "deal tengen --seed xyz": lambda: nextpiece.deal("tengen", seed="xyz"),
    "odds bag7 '[SZ'": lambda: nextpiece.odds("bag7", "[SZ"),
    "next bag7 --after III": lambda: nextpiece.next_odds("bag7", after="III"),
    "identify --pieces TJZ --alpha 2": lambda: nextpiece.identify("TJZ", alpha=2),
    "luck --pieces TJZ": lambda: nextpiece.luck("TJZ"),
    "search nes --opens T": lambda: nextpiece.search("nes", opens="T"),
    "export bag7 --lang rust": lambda: nextpiece.export("bag7", "rust"),
    "stats bag7 --piece X": lambda: nextpiece.stats("bag7", piece="X"),
    "read faults/stuck.txt --order TJ": lambda: nextpiece.read("faults/stuck.txt", order="TJ"),
}


@pytest.fixture(autouse=True)
def _among_the_recordings(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(RECORDINGS)


def as_program(text: object) -> str:
    """The text with its keywords and functions as the program's flags and commands."""
    assert not re.search(r"(?<![-\w(])--[a-z]+(?![-\w:])|`nextpiece ", str(text))
    names = "all|expect|hold|limit|lines|missed|order|random_order|real|seed|start|timing|within"
    keyword = rf'(?<![,:\w])({names})=(?:True|"?(\w+)"?)?'
    text = re.sub(keyword, lambda m: f"--{m[1].replace('_', '-')} {m[2] or ''}".strip(), str(text))
    text = text.replace("nextpiece.catalog()", "`nextpiece list`").replace("to_json()", "--json")
    return re.sub(r"nextpiece\.(\w+)\(\)", r"`nextpiece \1`", text)


def assert_holds(fields: Any, printed: Any, place: str) -> None:
    """Everything in the JSON must be in the typed result."""
    if isinstance(printed, dict):
        fields = {str(key): value for key, value in fields.items()}
        for key, value in printed.items():
            assert key in fields, f"{place} lacks the field {key}"
            assert_holds(fields[key], value, f"{place}.{key}")
    elif isinstance(printed, list):
        for ours, theirs in zip(fields, printed, strict=True):
            assert_holds(ours, theirs, f"{place}[]")
    else:
        assert fields == (Fraction(printed) if isinstance(fields, Fraction) else printed), place


@pytest.mark.parametrize("command", ANSWERS)
def test_a_result_is_the_commands(command: str) -> None:
    result, arguments = ANSWERS[command](), shlex.split(command)
    assert f"{as_program(result)}\n" == program(*arguments).stdout
    assert f"{as_program(result.to_json())}\n" == program(*arguments, "--json").stdout
    fields = dataclasses.asdict(result)
    assert_holds(fields, json.loads(result.to_json()), type(result).__name__)
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, repr(copy), copy.to_json()) == (result, repr(result), result.to_json())


@pytest.mark.parametrize("command", REFUSALS)
def test_an_exception_has_the_commands_message(command: str) -> None:
    with pytest.raises(nextpiece.Error) as caught:
        REFUSALS[command]()
    ran = program(*shlex.split(command))
    message = re.sub("^after:", "--after:", as_program(caught.value))
    assert (ran.returncode, ran.stderr) == (2, f"error: {message}\n")
    assert pickle.loads(pickle.dumps(caught.value)).args == caught.value.args


def test_every_command_is_compared() -> None:
    listing = program("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    commands = {line.split()[0] for line in listing.splitlines() if not line.startswith("   ")}
    assert commands - {"help", "completions", "man", "report"} == {
        line.split()[0] for line in ANSWERS
    }


def test_the_other_forms_of_stats() -> None:
    stats = nextpiece.stats("nes")
    assert f"{stats}\n" == program("stats", "nes").stdout
    assert stats.to_markdown().strip() == program("stats", "nes", "--markdown").stdout.strip()
    assert stats.to_mediawiki() == program("stats", "nes", "--mediawiki").stdout
    assert stats.to_csv() == program("stats", "nes", "--csv").stdout


def test_a_report_is_the_commands(tmp_path: Path) -> None:
    ours, theirs, recording = tmp_path / "ours", tmp_path / "theirs", "faults/ok-bag.txt"
    report = nextpiece.report("bag7", "nes", recording=recording, piece="T", exact=True)
    report = pickle.loads(pickle.dumps(report))
    report.save_charts(ours)
    report.save(ours / "page.html")
    theirs.mkdir()
    flags = ["--recording", recording, "--piece", "T", "--exact", "--svg", theirs]
    program("report", "bag7", "nes", *flags, "-o", theirs / "page.html")
    files = [{path.name: path.read_bytes() for path in each.iterdir()} for each in (ours, theirs)]
    files[0]["page.html"] = as_program(files[0]["page.html"].decode()).encode()
    assert files[0] == files[1]
    assert "droughts.svg" in files[0]
    assert_holds(dataclasses.asdict(report), json.loads(report.to_json()), "Report")


def test_repr_adds_the_notes() -> None:
    deal = nextpiece.deal("nes", 9, seed="8988")
    ran = program("deal", "nes", "-n", 9, "--seed", "8988")
    assert ran.stderr
    assert f"{as_program(repr(deal))}\n" == ran.stdout + ran.stderr


def test_the_program_reads_its_input_and_runs_as_a_module() -> None:
    assert program("read", "-", stdin="t j z").stdout == "TJZ\n"
    version = subprocess.check_output([sys.executable, "-m", "nextpiece", "--version"], text=True)
    assert version == f"nextpiece {nextpiece.__version__}\n"


def test_the_installed_package_is_typed() -> None:
    assert (Path(nextpiece.__file__).parent / "py.typed").is_file()
