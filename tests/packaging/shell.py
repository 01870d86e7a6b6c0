"""Runs make and other commands as a user would, in a shell that no outer make has touched."""

import os
import re
import subprocess

from program import ROOT, SAMPLE

BUILD = ROOT / os.environ.get("BUILD", "build")
VERSION = re.search(r'TS_VERSION "(.*)"', (ROOT / "include/tweetsent.h").read_text())[1]
NOTICES = {"LICENSE", "NOTICE", "NOTICE.libraries"}
OUTER_MAKE = ("MAKEFLAGS", "MFLAGS", "MAKELEVEL", "BUILD", "PREFIX", "DESTDIR", "PYTHONPATH")


def call(*command, cwd=ROOT, stdin="", succeeds=True, **variables):
    """Returns stdout, or stderr of a command that should fail."""
    environment = {name: value for name, value in os.environ.items() if name not in OUTER_MAKE}
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        input=stdin,
        env=environment | {name: str(value) for name, value in variables.items()},
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert (done.returncode == 0) == succeeds, done.stdout + done.stderr
    return done.stdout if succeeds else done.stderr


def make(*arguments, **options):
    """Shares the build folder of the make that runs the tests, so nothing is compiled again."""
    build = os.environ.get("BUILD", "build")
    return call("make", "-s", f"BUILD={build}", "LDCONFIG=true", *arguments, **options)


def files_under(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


def docs_example(page, language):
    """The first code block in that language."""
    return re.search(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)[1]


def check_trains_and_classifies(program, folder):
    (folder / "tweets.tsv").write_bytes(SAMPLE.read_bytes())
    call(program, "train", "tweets.tsv", "-o", "own.model", cwd=folder)
    for model in ([], ["-m", "own.model"]):
        answers = call(program, "classify", *model, stdin="love it\nawful, hate it\n", cwd=folder)
        assert answers.split()[::2] == ["positive", "negative"]
