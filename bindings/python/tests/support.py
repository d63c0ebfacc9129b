"""What the tests share: the repository's data, and the installed program."""

import json
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[3]
DATA = ROOT / "tests" / "data"
RECORDINGS = DATA / "recordings"
PROGRAM = Path(sysconfig.get_path("scripts")) / "nextpiece"


def json_lines(path: Path) -> list[dict[str, Any]]:
    rows = [json.loads(line) for line in path.read_text().splitlines()]
    assert rows
    return rows


def program(*arguments: object, stdin: str = "") -> subprocess.CompletedProcess[str]:
    command = [str(PROGRAM), *map(str, arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", check=False)
