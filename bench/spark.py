"""Times Spark against one machine at several sizes, and prints a Markdown table.

    make all python-package
    PYTHONPATH=build/python:tests/spark python3 bench/spark.py CORPUS.tsv

Both sides read a file and write a file, on the same two cores. Spark is timed warm; its start is
given apart. Sizes beyond the corpus are filled with new tweets, made of halves of its own.
"""

import argparse
import random
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import pandas
from cluster import start_cluster
from pyspark.ml import Pipeline
from pyspark.ml.classification import LogisticRegression
from pyspark.ml.feature import HashingTF, StringIndexer, Tokenizer
from tweetsent import Classifier
from tweetsent.spark import classify

Rows = list[tuple[str, str]]


def read_rows(corpus: Path, count: int) -> Rows:
    lines = (line.partition("\t") for line in corpus.read_text("utf-8").split("\n") if line)
    rows = [(label, text) for label, _, text in lines]
    chance = random.Random(1)
    chance.shuffle(rows)
    real = len(rows)
    while len(rows) < count:
        (label, first), (_, second) = rows[chance.randrange(real)], rows[chance.randrange(real)]
        head, tail = first.split(), second.split()
        rows.append((label, " ".join(head[: (len(head) + 1) // 2] + tail[len(tail) // 2 :])))
    return rows


def write_inputs(rows: Rows, folder: Path) -> None:
    with (
        (folder / "corpus.tsv").open("w", encoding="utf-8") as corpus,
        (folder / "texts.txt").open("w", encoding="utf-8") as texts,
    ):
        corpus.writelines(f"{label}\t{text}\n" for label, text in rows)
        texts.writelines(f"{text}\n" for _, text in rows)
    table = pandas.DataFrame(rows, columns=["sentiment", "text"])
    # Spark gives a whole row group to one task.
    table.to_parquet(folder / "corpus.parquet", row_group_size=50_000)


def seconds(job: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return median(times)


def run_program(program: Path, folder: Path, *arguments: str) -> None:
    with (folder / "output.txt").open("w") as output:
        subprocess.run([program, *arguments], cwd=folder, stdout=output, check=True)


def score_on_spark(spark: Any, folder: Path) -> None:
    frame = spark.read.parquet(str(folder / "corpus.parquet"))
    scored = classify(frame, "text", Classifier.load(folder / "model"))
    answers = scored.select("predicted_label", "predicted_probability")
    answers.write.parquet(str(folder / "scored"), mode="overwrite")


def train_on_spark(spark: Any, folder: Path) -> None:
    """MLlib at its cheapest: hashed words without n-grams, and 20 iterations."""
    stages = [
        StringIndexer(inputCol="sentiment", outputCol="label"),
        Tokenizer(inputCol="text", outputCol="words"),
        HashingTF(inputCol="words", outputCol="features"),
        LogisticRegression(maxIter=20, regParam=0.01),
    ]
    Pipeline(stages=stages).fit(spark.read.parquet(str(folder / "corpus.parquet")))


def measure(spark: Any, program: Path, folder: Path, repeats: int) -> list[float]:
    run = partial(run_program, program, folder)
    jobs = [
        partial(run, "train", "corpus.tsv", "--split", "0", "-o", "model"),
        partial(train_on_spark, spark, folder),
        partial(run, "classify", "-m", "model", "texts.txt"),
        partial(score_on_spark, spark, folder),
    ]
    return [seconds(job, repeats) for job in jobs]


def main() -> None:
    parser = argparse.ArgumentParser(description="Times Spark against one machine.")
    parser.add_argument("corpus", type=Path, help="label<TAB>text")
    parser.add_argument("--program", type=Path, default=Path("build/tweetsent"))
    parser.add_argument("--sizes", type=int, nargs="+", default=[10**4, 10**5, 10**6, 4 * 10**6])
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    program, rows = options.program.resolve(), read_rows(options.corpus, max(options.sizes))

    with tempfile.TemporaryDirectory() as name:
        folder, start = Path(name), time.perf_counter()
        with start_cluster(folder) as spark:
            spark.range(2).count()
            print(f"Spark took {time.perf_counter() - start:.1f} s to start.\n")
            write_inputs(rows[:10_000], folder)
            measure(spark, program, folder, repeats=1)  # warms the JVMs and Python workers

            print("| Tweets | Train: program | Train: MLlib | Score: program | Score: Spark |")
            print("|---:|---:|---:|---:|---:|")
            for size in options.sizes:
                write_inputs(rows[:size], folder)
                times = measure(spark, program, folder, options.repeats)
                print(f"| {size:,} |", *(f"{t:.2f} s |" for t in times), flush=True)


if __name__ == "__main__":
    main()
