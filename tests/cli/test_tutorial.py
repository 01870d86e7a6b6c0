"""Runs the tutorial's commands as they are printed."""

import os
import re
import subprocess
from pathlib import Path

from program import PROGRAM, ROOT


def test_the_tutorial_works(tmp_path):
    page = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
    script = "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL))
    (tmp_path / "corpus").symlink_to(ROOT / "corpus")
    path = f"{Path(PROGRAM).parent}{os.pathsep}{os.environ['PATH']}"
    output = subprocess.check_output(
        ["sh", "-ec", script], cwd=tmp_path, env={**os.environ, "PATH": path}, encoding="utf-8"
    )
    assert re.match(r"positive\t\S+\nnegative\t", output)
    assert "x = [1, " in output
    assert "lovely flight,positive," in (tmp_path / "labelled.csv").read_text()
