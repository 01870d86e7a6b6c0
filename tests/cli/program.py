"""Runs the built program as a user would."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("TWEETSENT", str(ROOT / "build" / "tweetsent"))
SAMPLE = ROOT / "corpus" / "sample.tsv"


def run(*arguments, stdin=b"", status=0, **options):
    """Checks the exit status, and returns the process with its output decoded as UTF-8."""
    done = subprocess.run(
        [PROGRAM, *map(str, arguments)],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        timeout=120,
        check=False,
        **options,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert done.returncode == status, done.stderr
    return done


def in_locale(name, folder):
    """The environment for a locale such as de_DE, compiled here because few machines have it."""
    subprocess.run(["localedef", "-i", name, "-f", "ISO-8859-9", folder / name], check=True)
    return {"LOCPATH": str(folder), "LC_ALL": name}
