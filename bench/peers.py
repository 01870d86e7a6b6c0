"""The tools that tweetsent is compared with.

Run as a script, it runs Vowpal Wabbit or one scikit-learn fit in a process of its own, and prints
the seconds that the work alone took.
"""

import random
import re
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from harness import Cost, Rows, Setup, cost_of, lines_of

VW_FAST = "--loss_function logistic -b 22 --ngram 2"
VW_ACCURATE = "--loss_function logistic -b 24 --ngram 3 --adaptive --invariant -l 0.1"


def normalise(text: str) -> str:
    """Lower case with punctuation spaced out, and without Vowpal Wabbit's | and :."""
    spaced = re.sub(r"([^\w\s'@#])", r" \1 ", text.lower())
    return " ".join(spaced.replace("|", "¦").replace(":", "∶").split())


def peer_file(setup: Setup, name: str, style: str) -> Path:
    """A corpus normalised for "vw" or "fasttext", and shuffled if it is for training."""

    def lines() -> Iterator[str]:
        rows = setup.rows(name)
        if name.endswith(".train"):
            random.Random(1).shuffle(rows)
        for label, text in rows:
            vw_label = "1 |" if label == "positive" else "-1 |"
            yield f"{vw_label if style == 'vw' else '__label__' + label} {normalise(text)}"

    return setup.prepared(f"{name}.{style}", lines)


def run_apart(setup: Setup, *arguments: str | Path) -> Cost:
    output = setup.work / "seconds.txt"
    whole = cost_of([sys.executable, __file__, *arguments], stdout=output)
    return Cost(float(output.read_text()), whole.megabytes)


def run_vw(setup: Setup, settings: str, *arguments: str | Path) -> Cost:
    return run_apart(setup, "vw", "--quiet", *settings.split(), *arguments)


def vw_labels(setup: Setup, model: Path, name: str) -> list[str]:
    scores = setup.work / "vw-scores.txt"
    run_vw(setup, "-t", "-i", model, "-d", peer_file(setup, name, "vw"), "-p", scores)
    return ["positive" if float(s) >= 0 else "negative" for s in lines_of(scores.read_bytes())]


def train_fasttext(setup: Setup, name: str, settings: str) -> tuple[Cost, Path]:
    model = setup.work / "fasttext"
    files: list[str | Path] = ["-input", peer_file(setup, name, "fasttext"), "-output", model]
    cost = cost_of(["fasttext", "supervised", "-thread", "2", *files, *settings.split()])
    return cost, model.with_suffix(".bin")


def fasttext_labels(setup: Setup, model: Path, name: str) -> list[str]:
    output = setup.work / "fasttext-labels.txt"
    cost_of(["fasttext", "predict", model, peer_file(setup, name, "fasttext")], stdout=output)
    return [line.removeprefix("__label__") for line in lines_of(output.read_bytes())]


def vader_labels(rows: Rows) -> list[str]:
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    analyzer = SentimentIntensityAnalyzer()
    scores = (analyzer.polarity_scores(text)["compound"] for _, text in rows)
    return ["positive" if s >= 0.05 else "negative" if s <= -0.05 else "neutral" for s in scores]


def tf_idf(with_characters: bool) -> Any:
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.pipeline import make_union

    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, token_pattern=r"\w+|[^\w\s]")
    characters = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    return make_union(words, characters) if with_characters else words


def fit_logistic(features: Any, rows: Rows, strength: float, balanced: bool = False) -> Any:
    from sklearn.linear_model import LogisticRegression

    model = LogisticRegression(
        C=strength, class_weight="balanced" if balanced else None, max_iter=300
    )
    return model.fit(features, [label for label, _ in rows])


def main(peer: str, *arguments: str) -> None:
    if peer == "vw":
        from vowpalwabbit import Workspace

        start = time.perf_counter()
        Workspace(arg_list=list(arguments)).finish()
    else:
        cells = (line.partition("\t") for line in lines_of(Path(arguments[0]).read_bytes()))
        rows = [(label, text) for label, _, text in cells]
        vectorizer = tf_idf(with_characters=True)
        start = time.perf_counter()
        fit_logistic(vectorizer.fit_transform([text for _, text in rows]), rows, strength=1.5)
    print(time.perf_counter() - start)


if __name__ == "__main__":
    main(*sys.argv[1:])
