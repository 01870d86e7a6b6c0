"""What the benchmarks share: their arguments, corpora, timing and tables."""

import argparse
import gzip
import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Rows = list[tuple[str, str]]
Command = Sequence[str | Path]


@dataclass(frozen=True)
class Setup:
    program: Path
    data: Path
    work: Path
    rounds: int

    def prepared(self, name: str, lines: Callable[[], Iterable[str]]) -> Path:
        """A file in the work folder, made the first time that it is needed."""
        path = self.work / name
        if not path.exists():
            partial = path.with_name(path.name + ".partial")
            with partial.open("w", encoding="utf-8", newline="") as file:
                file.writelines(f"{line}\n" for line in lines())
            partial.rename(path)
        return path

    def corpus(self, name: str) -> Path:
        """NAME.tsv, unpacked first if it is gzipped."""
        plain = self.data / f"{name}.tsv"
        if plain.exists():
            return plain
        packed = self.data / f"{name}.tsv.gz"
        return self.prepared(plain.name, lambda: lines_of(gzip.decompress(packed.read_bytes())))

    def rows(self, name: str) -> Rows:
        cells = (line.partition("\t") for line in lines_of(self.corpus(name).read_bytes()))
        return [(label, text) for label, _, text in cells]

    def report(self, *arguments: str | Path) -> dict[str, Any]:
        """The validation figures of a train or validate command."""
        command = [self.program, *arguments, "--json"]
        done = subprocess.run(command, capture_output=True, check=True)
        figures: dict[str, Any] = json.loads(done.stdout)["validation"]
        return figures

    def all_tweets(self) -> Path:
        """Sentiment140's 1.6M texts, one a line."""
        names = ["sentiment140.train", "sentiment140.test"]
        return self.prepared("tweets.txt", lambda: (t for n in names for _, t in self.rows(n)))


def parse_setup(parser: argparse.ArgumentParser) -> tuple[Setup, argparse.Namespace]:
    for name in ("program", "data", "work"):
        parser.add_argument(f"--{name}", type=Path, required=True)
    parser.add_argument("--rounds", type=int, default=3)
    given = parser.parse_args()
    given.work.mkdir(parents=True, exist_ok=True)
    return Setup(given.program.resolve(), given.data, given.work, given.rounds), given


def as_tsv(rows: Rows) -> Iterable[str]:
    return map("\t".join, rows)


def lines_of(content: bytes) -> list[str]:
    return content.decode().removesuffix("\n").split("\n")


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


def wall_seconds(command: Command, stdin: Path | None = None, stdout: Path | None = None) -> float:
    with open(stdin or os.devnull, "rb") as source, open(stdout or os.devnull, "wb") as sink:
        start = time.perf_counter()
        done = subprocess.run(command, stdin=source, stdout=sink, stderr=subprocess.PIPE)
        seconds = time.perf_counter() - start
    if done.returncode:
        raise SystemExit(f"{command} failed: {done.stderr.decode()}")
    return seconds


def cost_of(command: Command, stdin: Path | None = None, stdout: Path | None = None) -> Cost:
    """GNU time measures the memory: a child of this process would inherit its peak."""
    with tempfile.NamedTemporaryFile() as peak:
        seconds = wall_seconds(["/usr/bin/time", "-f%M", "-o", peak.name, *command], stdin, stdout)
        return Cost(seconds, int(peak.read()) * 1024 / 1e6)


def median_costs(jobs: dict[str, Callable[[], Cost]], rounds: int) -> dict[str, Cost]:
    """Runs the jobs in turn, so that a slow spell of the machine falls on all of them."""
    runs = [{name: job() for name, job in jobs.items()} for _ in range(rounds)]
    return {
        name: Cost(
            statistics.median(run[name].seconds for run in runs),
            statistics.median(run[name].megabytes for run in runs),
        )
        for name in jobs
    }


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for row in [header, ["---"] * len(header), *rows]:
        print("| " + " | ".join(row) + " |")
    print(flush=True)
