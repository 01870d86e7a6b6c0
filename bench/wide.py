"""Times every command and interface on small and large inputs, odd text, and ten times the rows."""

import argparse
import csv
import gzip
import json
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import odd_text
import tweetsent
from harness import (
    Command,
    Rows,
    Setup,
    as_tsv,
    cost_of,
    lines_of,
    parse_setup,
    print_table,
    wall_seconds,
)

SIZES = [100, 1_000_000]
FEATURES = ["ngram", "frequency"]
ODD_ROWS = 400_000


def write_formats(setup: Setup, rows: Rows) -> dict[str, Path]:
    stem = f"wide-{len(rows)}"
    files = {
        "tsv": setup.prepared(f"{stem}.tsv", partial(as_tsv, rows)),
        "txt": setup.prepared(f"{stem}.txt", lambda: (text for _, text in rows)),
        "jsonl": setup.prepared(
            f"{stem}.jsonl",
            lambda: (json.dumps({"id": i, "text": t}) for i, (_, t) in enumerate(rows)),
        ),
        "csv": setup.work / f"{stem}.csv",
        "gz": setup.work / f"{stem}.txt.gz",
    }
    if not files["gz"].exists():
        with files["csv"].open("w", encoding="utf-8", newline="") as file:
            dated = ([f"2009-05-{1 + i % 28:02} 10:00:00", t] for i, (_, t) in enumerate(rows))
            csv.writer(file).writerows([["date", "text"], *dated])
        files["gz"].write_bytes(gzip.compress(files["txt"].read_bytes(), 6))
    return files


def python_seconds(model: Path, texts: list[str]) -> float:
    start = time.perf_counter()
    tweetsent.Classifier.load(model).predict(texts)
    return time.perf_counter() - start


def interfaces(
    setup: Setup, callers: Path, rows: Rows, features: str
) -> dict[str, Callable[[], float]]:
    files, model = write_formats(setup, rows), setup.work / f"wide-{features}.model"

    def run(command: str, *arguments: str | Path) -> Callable[[], float]:
        return partial(wall_seconds, [setup.program, command, "-m", model, *arguments])

    def call(batch: int) -> Callable[[], float]:
        command: Command = [callers / "classifying", files["txt"], str(batch), model]
        return lambda: float(subprocess.check_output(command))

    train: Command = [setup.program, "train", files["tsv"], "--features", features, "-o", model]
    pipe: Command = [
        "sh",
        "-c",
        'cat "$0" | "$1" classify -m "$2"',
        files["txt"],
        setup.program,
        model,
    ]
    return {
        "train": partial(wall_seconds, train),
        "validate": run("validate", files["tsv"]),
        "classify a file": run("classify", files["txt"]),
        "classify a pipe": partial(wall_seconds, pipe),
        "classify gzip": run("classify", files["gz"]),
        "classify CSV": run("classify", files["csv"]),
        "classify JSON Lines": run("classify", files["jsonl"]),
        "tokenize": run("tokenize", files["txt"]),
        "summarize": run("summarize", "--by=day", files["csv"]),
        "explain one tweet": run("explain", "--", rows[0][1]),
        "inspect": partial(wall_seconds, [setup.program, "inspect", model]),
        "C, one batch": call(len(rows)),
        "C, a tweet a call": call(1),
        "Python predict": partial(python_seconds, model, [text for _, text in rows]),
    }


def print_interfaces(setup: Setup, callers: Path, everything: Rows) -> None:
    table: dict[str, list[str]] = {}
    for features in FEATURES:
        for size in SIZES:
            rows = [everything[i * len(everything) // size] for i in range(size)]
            for name, job in interfaces(setup, callers, rows, features).items():
                seconds = statistics.median(job() for _ in range(setup.rounds))
                table.setdefault(name, [name]).append(f"{1000 * seconds:,.{int(seconds < 0.1)}f}")
    columns = [f"{features}, {size:,} rows" for features in FEATURES for size in SIZES]
    print_table(["Milliseconds", *columns], table.values())


def print_report_cost(setup: Setup, callers: Path) -> None:
    table = []
    for name in ["nltk.train", "sentiment140.train"]:
        command: Command = [callers / "training", setup.corpus(name)]
        pairs = [
            [float(subprocess.check_output(call)) for call in (command, [*command, "report"])]
            for _ in range(5 * setup.rounds)
        ]
        without, with_report = (min(times) for times in zip(*pairs, strict=True))
        cells = [f"{1000 * seconds:,.0f} ms" for seconds in (without, with_report)]
        table.append([name, *cells, f"{with_report / without - 1:z.0%}"])
    print_table(["Training from memory", "No report", "With it", "It adds"], table)


def print_odd_text(setup: Setup) -> None:
    def lines(make: Callable[[], str]) -> Iterator[str]:
        return (make() for _ in range(ODD_ROWS))

    english = setup.prepared(
        "english.txt", lambda: lines_of(setup.all_tweets().read_bytes())[:ODD_ROWS]
    )
    files = {"English tweets": english} | {
        name: setup.prepared(f"{name}.txt", partial(lines, make))
        for name, make in odd_text.kinds(setup).items()
    }
    costs = {
        name: statistics.median(
            wall_seconds([setup.program, "classify"], path) for _ in range(setup.rounds)
        )
        / path.stat().st_size
        for name, path in files.items()
    }
    print_table(
        ["Text, built-in model", "MB a second", "Cost of a byte"],
        ([n, f"{1e-6 / c:.0f}", f"{c / costs['English tweets']:.1f}×"] for n, c in costs.items()),
    )


def print_growth(setup: Setup, everything: Rows) -> None:
    table = []
    for count in [len(everything), 10 * len(everything)]:
        corpus = setup.prepared(
            f"mixed-{count}.tsv", partial(odd_text.recombined, everything, count)
        )
        model = setup.work / "mixed.model"
        train = cost_of([setup.program, "train", corpus, "--split=0", "-o", model])
        classify = cost_of([setup.program, "classify", "-m", model], corpus)
        cells = [f"{cost.seconds:.2f} s, {cost.megabytes:,.0f} MB" for cost in (train, classify)]
        table.append([f"{count:,}", *cells])
    print_table(["Recombined rows", "Train", "Classify"], table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--callers", type=Path, required=True)
    setup, given = parse_setup(parser)
    everything = setup.rows("sentiment140.train")
    print_interfaces(setup, given.callers.resolve(), everything)
    print_report_cost(setup, given.callers.resolve())
    print_odd_text(setup)
    print_growth(setup, everything)


if __name__ == "__main__":
    main()
