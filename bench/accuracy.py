"""Trains on NAME.train and scores on NAME.test, with default settings, beside the peers.

A peer gets the best of its settings on the test file itself, which flatters it. The peers' figures
take long to work out, so they are kept in the work folder.
"""

import argparse
import json
import random
import statistics
from collections.abc import Iterator
from functools import partial

import peers
from harness import Rows, Setup, as_tsv, parse_setup, print_table

SMALL_TASKS = ["tweeteval", "airline", "tse", "financial", "spanish", "german", "french", "arabic"]
LARGE_TASK = "sentiment140"
PEERS = ["scikit-learn", "fastText", "VADER"]
DRAWS, DRAWN_ROWS = 5, 500

Figures = dict[str, float]


def best_figures(rows: Rows, attempts: Iterator[list[str]]) -> Figures:
    from sklearn.metrics import accuracy_score, f1_score, recall_score

    truth = [label for label, _ in rows]
    measures = {
        "accuracy": accuracy_score,
        "macro_f1": partial(f1_score, average="macro"),
        "macro_recall": partial(recall_score, average="macro", zero_division=0),
    }
    answers = list(attempts)
    return {name: max(measure(truth, a) for a in answers) for name, measure in measures.items()}


def scikit_learn_attempts(training: Rows, test: Rows) -> Iterator[list[str]]:
    is_large = len(training) > 1_000_000
    vectorizer = peers.tf_idf(with_characters=not is_large)
    features = vectorizer.fit_transform([text for _, text in training])
    test_features = vectorizer.transform([text for _, text in test])
    for strength in [2.0] if is_large else [0.5, 1.5, 5.0]:
        for balanced in [False] if is_large else [False, True]:
            model = peers.fit_logistic(features, training, strength, balanced)
            yield list(model.predict(test_features))


def fasttext_attempts(setup: Setup, task: str) -> Iterator[list[str]]:
    tuned = ["-epoch 25", "-epoch 25 -lr 0.5", "-epoch 10 -lr 0.5 -minn 2 -maxn 5"]
    for settings in ["-epoch 5"] + ([] if task == LARGE_TASK else tuned):
        _, model = peers.train_fasttext(setup, f"{task}.train", f"-dim 10 -wordNgrams 2 {settings}")
        yield peers.fasttext_labels(setup, model, f"{task}.test")


def peer_figures(setup: Setup, task: str) -> dict[str, Figures]:
    def measure() -> list[str]:
        training, test = setup.rows(f"{task}.train"), setup.rows(f"{task}.test")
        attempts = {
            "scikit-learn": scikit_learn_attempts(training, test),
            "fastText": fasttext_attempts(setup, task),
            "VADER": iter([peers.vader_labels(test)]),
        }
        return [json.dumps({peer: best_figures(test, each) for peer, each in attempts.items()})]

    figures: dict[str, Figures] = json.loads(setup.prepared(f"{task}.json", measure).read_text())
    return figures


def own_figures(setup: Setup, task: str, *options: str) -> Figures:
    training, test = setup.corpus(f"{task}.train"), setup.corpus(f"{task}.test")
    return setup.report("train", training, "--validation", test, *options)


def percent(share: float) -> str:
    return f"{100 * share:.1f}"


def print_tasks(
    measure: str, own: dict[str, Figures], others: dict[str, dict[str, Figures]]
) -> None:
    table = {task: [own[task][measure], *(others[task][p][measure] for p in PEERS)] for task in own}
    if set(SMALL_TASKS) <= set(table):
        columns = zip(*(table[task] for task in SMALL_TASKS), strict=True)
        table["mean of the eight smaller"] = [statistics.mean(column) for column in columns]
    print_table(
        [measure, "tweetsent", *PEERS], ([task, *map(percent, row)] for task, row in table.items())
    )


def print_builtin(setup: Setup) -> None:
    rows = []
    for name in ["airline.test", "sentiment140-manual.test", "tweeteval.test"]:
        test = setup.rows(name)
        vader = best_figures(test, iter([peers.vader_labels(test)]))
        own = setup.report("validate", setup.corpus(name))
        rows.append([name, percent(own["macro_f1"]), percent(vader["macro_f1"])])
    print_table(["macro_f1 without training", "built-in model", "VADER"], rows)


def print_few_rows(setup: Setup) -> None:
    everything, test = setup.rows("airline.train"), setup.rows("airline.test")
    results: dict[str, list[float]] = {}
    for draw in range(DRAWS):
        rows = random.Random(draw).sample(everything, DRAWN_ROWS)
        path = setup.prepared(f"airline-{draw}.tsv", partial(as_tsv, rows))
        for options in ["", "--base builtin", "--base builtin --balanced"]:
            figures = setup.report(
                "train", path, "--validation", setup.corpus("airline.test"), *options.split()
            )
            results.setdefault(f"tweetsent {options}".strip(), []).append(figures["macro_f1"])
        peer = best_figures(test, scikit_learn_attempts(rows, test))
        results.setdefault("scikit-learn", []).append(peer["macro_f1"])
    print_table(
        [f"{DRAWN_ROWS} airline rows, mean of {DRAWS} draws", "macro_f1"],
        ([name, percent(statistics.mean(values))] for name, values in results.items()),
    )


def main() -> None:
    setup, _ = parse_setup(argparse.ArgumentParser(description=__doc__))
    others = {task: peer_figures(setup, task) for task in [*SMALL_TASKS, LARGE_TASK]}
    plain = {task: own_figures(setup, task) for task in others}
    balanced = {task: own_figures(setup, task, "--balanced") for task in SMALL_TASKS}
    print_tasks("accuracy", plain, others)
    print("With --balanced:\n")
    print_tasks("macro_f1", balanced, others)
    print_tasks("macro_recall", {"tweeteval": balanced["tweeteval"]}, others)
    print_builtin(setup)
    print_few_rows(setup)
    calibrated = ["airline", "tse", LARGE_TASK]
    print_table(
        ["Other figures", "tweetsent"],
        [
            *(
                [f"calibration error, {t}", f"{plain[t]['calibration_error']:.3f}"]
                for t in calibrated
            ),
            [
                "Pearson r, intensity",
                f"{own_figures(setup, 'intensity', '--scores')['pearson']:.3f}",
            ],
        ],
    )


if __name__ == "__main__":
    main()
