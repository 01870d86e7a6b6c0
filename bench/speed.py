"""Times tweetsent and its peers in turn on the same tweets, and prints medians and ratios."""

import argparse
import csv
import io
import statistics
from collections.abc import Callable, Iterator
from pathlib import Path

import peers
from harness import (
    Command,
    Cost,
    Setup,
    cost_of,
    lines_of,
    median_costs,
    parse_setup,
    print_table,
    wall_seconds,
)

TRAIN, TEST = "sentiment140.train", "sentiment140.test"


def csv_file(setup: Setup) -> Path:
    def lines() -> Iterator[str]:
        yield "id,text"
        for number, text in enumerate(lines_of(setup.all_tweets().read_bytes())):
            line = io.StringIO()
            csv.writer(line, lineterminator="").writerow([1467810369 + number, text])
            yield line.getvalue()

    return setup.prepared("tweets.csv", lines)


def timed_jobs(setup: Setup, fasttext_model: Path) -> dict[str, Callable[[], Cost]]:
    work, program, tweets = setup.work, setup.program, setup.all_tweets()
    out, table = work / "answers.txt", csv_file(setup)
    vw_rows = peers.peer_file(setup, TRAIN, "vw")
    vw_tweets = setup.prepared(
        "tweets.vw", lambda: (f"| {peers.normalise(t)}" for t in lines_of(tweets.read_bytes()))
    )
    one_tweet = setup.prepared("one.txt", lambda: ["i love this , it is great"])

    def train(name: str) -> Callable[[], Cost]:
        corpus, model = setup.corpus(name), work / f"{name}.model"
        return lambda: cost_of([program, "train", corpus, "--split=0", "-o", model])

    def train_vw(settings: str, model: str) -> Callable[[], Cost]:
        return lambda: peers.run_vw(setup, settings, "-d", vw_rows, "-f", work / model)

    def classify(*options: str | Path) -> Callable[[], Cost]:
        return lambda: cost_of([program, "classify", *options], tweets, out)

    def start(command: Command, times: int) -> Callable[[], Cost]:
        return lambda: Cost(
            statistics.median(wall_seconds(command, one_tweet) for _ in range(times)),
            cost_of(command, one_tweet).megabytes,
        )

    model = work / f"{TRAIN}.model"
    return {
        "train: VW fast": train_vw(peers.VW_FAST, "fast.vw"),
        "train: VW accurate": train_vw(peers.VW_ACCURATE, "accurate.vw"),
        "train: tweetsent": train(TRAIN),
        "classify: VW fast": lambda: peers.run_vw(
            setup, "-t", "-i", work / "fast.vw", "-d", vw_tweets, "-p", out
        ),
        "classify: tweetsent": classify("-m", model),
        "classify: tweetsent, one thread": classify("-m", model, "--threads=1"),
        "classify: built-in": classify(),
        "classify: built-in, one thread": classify("--threads=1"),
        "classify: tweetsent, CSV": classify("-m", model, table),
        "TweetEval: scikit-learn": lambda: peers.run_apart(
            setup, "scikit-learn", setup.corpus("tweeteval.train")
        ),
        "TweetEval: tweetsent": train("tweeteval.train"),
        "one tweet: fastText": start(["fasttext", "predict-prob", fasttext_model, "-"], 3),
        "one tweet: built-in": start([program, "classify"], 51),
    }


def accuracies(setup: Setup, fasttext_model: Path) -> dict[str, float]:
    truth = [label for label, _ in setup.rows(TEST)]

    def share_right(labels: list[str]) -> float:
        return statistics.mean(a == b for a, b in zip(labels, truth, strict=True))

    model = setup.work / f"{TRAIN}.model"
    return {
        "train: VW fast": share_right(peers.vw_labels(setup, setup.work / "fast.vw", TEST)),
        "train: VW accurate": share_right(peers.vw_labels(setup, setup.work / "accurate.vw", TEST)),
        "train: fastText": share_right(peers.fasttext_labels(setup, fasttext_model, TEST)),
        "train: tweetsent": setup.report("validate", "-m", model, setup.corpus(TEST))["accuracy"],
    }


def print_ratios(setup: Setup, costs: dict[str, Cost]) -> None:
    pairs = [(job, "classify: VW fast") for job in costs if job.startswith("classify:")][1:-1]
    pairs += [
        ("train: tweetsent", "train: VW accurate"),
        ("TweetEval: tweetsent", "TweetEval: scikit-learn"),
        ("one tweet: built-in", "one tweet: fastText"),
    ]
    rows = [[job, peer, f"{costs[peer].seconds / costs[job].seconds:.1f}×"] for job, peer in pairs]
    table_rate = csv_file(setup).stat().st_size / costs["classify: tweetsent, CSV"].seconds
    line_rate = setup.all_tweets().stat().st_size / costs["classify: tweetsent"].seconds
    rows.append(
        ["classify: CSV, in bytes a second", "plain lines", f"{table_rate / line_rate:.2f}×"]
    )
    print_table(["Job", "Against", "Times as fast"], rows)


def main() -> None:
    setup, _ = parse_setup(argparse.ArgumentParser(description=__doc__))
    fasttext_cost, fasttext_model = peers.train_fasttext(
        setup, TRAIN, "-dim 10 -wordNgrams 2 -epoch 5"
    )
    costs = median_costs(timed_jobs(setup, fasttext_model), setup.rounds)
    costs = {"train: fastText": fasttext_cost, **costs}
    scores = {job: f"{100 * share:.2f}" for job, share in accuracies(setup, fasttext_model).items()}
    print_table(
        ["Job", "Seconds", "Peak MB", "Accuracy"],
        (
            [job, f"{cost.seconds:.3g}", f"{cost.megabytes:.0f}", scores.get(job, "")]
            for job, cost in costs.items()
        ),
    )
    print_ratios(setup, costs)
    models = {"tweetsent": setup.work / f"{TRAIN}.model", "fastText": fasttext_model}
    print_table(
        ["Sentiment140 model", "MB"],
        ([name, f"{path.stat().st_size / 1e6:.1f}"] for name, path in models.items()),
    )


if __name__ == "__main__":
    main()
