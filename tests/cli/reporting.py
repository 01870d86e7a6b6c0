"""Corpora and helpers for the tests of train, validate, explain, inspect and summarize."""

import csv
import io
import json
import os
import pty
import random
import subprocess

from program import PROGRAM, ROOT, run

COURSE = ROOT / "config" / "course.ini"

# Words that no stemmer, stop list or rating changes.
WORDS = {
    "negative": ["grub", "murk", "slog", "dreck"],
    "neutral": ["bus", "desk", "fork", "lamp"],
    "positive": ["glow", "zest", "mirth", "spark"],
}


def noisy_rows(seed, count, labels=("negative", "positive")):
    """(label, text) pairs, with unequal classes and with words that only lean toward the label."""
    draw = random.Random(seed).random
    rows = []
    for _ in range(count):
        label = labels[int(draw() ** 1.5 * len(labels))]
        sources = [label if draw() < 0.45 else labels[int(draw() * len(labels))] for _ in range(6)]
        words = [WORDS[source][int(draw() * 4)] for source in sources[: 3 + int(draw() * 4)]]
        rows.append((label, " ".join(words)))
    return rows


def scored_rows(seed, count):
    draw = random.Random(seed + 100).random
    rows = noisy_rows(seed, count)
    return [(f"{(label == 'positive') * 3 - 2 + draw():.2f}", text) for label, text in rows]


def write_corpus(path, rows):
    path.write_text("".join(f"{label}\t{text}\n" for label, text in rows), encoding="utf-8")
    return path


def run_json(*arguments, **options):
    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    return json.loads(run(*arguments, "--json", **options).stdout, parse_constant=refuse)


def csv_rows(text, **options):
    return list(csv.DictReader(io.StringIO(text, newline=""), **options))


def on_terminal(*arguments, stream="stdout", **environment):
    """What the program writes to a stream that is a terminal."""
    screen, device = pty.openpty()
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, stream: device}
    inherited = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    env = {**inherited, "TERM": "xterm", **environment}
    shown = b""
    with subprocess.Popen([PROGRAM, *map(str, arguments)], env=env, **streams) as process:
        os.close(device)
        try:
            while chunk := os.read(screen, 65536):
                shown += chunk
        except OSError:  # how Linux says that the other end has closed
            pass
    os.close(screen)
    assert process.returncode == 0
    return shown.decode()
