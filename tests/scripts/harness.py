"""What the script tests share.

Each is called with the path of the program under test, and then any of unittest's arguments.
"""

import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(sys.argv[1]).resolve()


class Limit(NamedTuple):
    name: str
    most: int


def limits() -> dict[str, Limit]:
    """Those of sim/model/limits.hpp, by the name of their constant."""
    found = {}
    header = (ROOT / "sim/model/limits.hpp").read_text()
    for constant, words, most in re.findall(r'Limit (k\w+)\{\s*((?:"[^"]*"\s*)+),\s*(.*?)\}', header, re.S):
        number, _, shift = most.replace("'", "").partition("<<")
        found[constant] = Limit("".join(re.findall(r'"([^"]*)"', words)), int(number) << int(shift or 0))
    return found


def need(program: str) -> str:
    """The program's path. A test that cannot run has failed, so that no gap goes unseen."""
    path = shutil.which(program)
    if path is None:
        sys.exit(f"this test needs {program}, which is not installed; ./dev setup installs it")
    return path


def ticksim(*arguments: object, cwd: Path = ROOT) -> subprocess.CompletedProcess[str]:
    return subprocess.run([PROGRAM, *map(str, arguments)], cwd=cwd, capture_output=True,
                          encoding="utf-8", check=False)


def main() -> None:
    unittest.main(argv=[sys.argv[0], *sys.argv[2:]])
