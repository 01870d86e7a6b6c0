"""What goes in, what comes out in its place, and what is refused."""

import math
import subprocess
import sys
from pathlib import Path

import numpy
import pandas
import pytest
import tweetsent
from tweetsent import Classifier, NotFittedError

TEXTS = ["love it 😍", "awful, hate it"]
LABELS = ["positive", "negative"]


@pytest.mark.parametrize(
    "column",
    [
        list,
        tuple,
        iter,
        numpy.array,
        lambda texts: numpy.array(texts, dtype=object).reshape(-1, 1),
        lambda texts: list(numpy.array(texts)),
        lambda texts: [text.encode() for text in texts],
        lambda texts: pandas.Series(texts, index=[7, 3]),
        lambda texts: pandas.Series(texts, dtype="string"),
        lambda texts: pandas.Series(texts, dtype="category"),
        lambda texts: pandas.DataFrame({"text": texts}),
    ],
)
def test_every_kind_of_column(column, builtin):
    assert tweetsent.classify(column(TEXTS)) == LABELS
    assert list(builtin.predict(column(TEXTS))) == LABELS


@pytest.mark.parametrize(
    "gap", [None, math.nan, numpy.float32("nan"), pandas.NA, pandas.NaT, "", " \t"], ids=repr
)
def test_a_gap_keeps_its_place(gap, builtin):
    texts = ["é " + TEXTS[0], gap, "ü " + TEXTS[1]]
    assert tweetsent.classify(texts) == [LABELS[0], None, LABELS[1]]
    assert list(builtin.predict(texts)) == [LABELS[0], None, LABELS[1]]
    assert numpy.isnan(builtin.predict_proba(texts)).tolist() == [[g] * 3 for g in (0, 1, 0)]


def test_no_texts(builtin):
    assert tweetsent.classify([]) == []
    assert builtin.predict([]).shape == (0,)
    assert builtin.predict_proba([]).shape == (0, 3)


def test_a_lone_string_is_one_text_or_an_error(builtin):
    assert tweetsent.classify("love it") == "positive"
    for method in (builtin.predict, builtin.predict_proba):
        with pytest.raises(TypeError, match="not str"):
            method("love it")
    with pytest.raises(TypeError, match="not str"):
        Classifier().fit("ab", ["x", "y"])


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("café ☕ 😍", "café ☕ 😍".encode()),
        ("so sad \ud83d", "so sad \ufffd"),
        ("\ude0d\ud83d good", "\ufffd\ufffd good"),
        ("wow \ud83d\ude0d", "wow 😍"),
        ("bad\0day", b"bad\0day"),
    ],
    ids=ascii,
)
def test_strings_reach_the_library_as_utf8(text, same, builtin):
    assert builtin.explain(text) == builtin.explain(same)


def test_the_callers_strings_do_not_grow():
    text = "très bien " + str(id(sys))
    size, references = sys.getsizeof(text), sys.getrefcount(text)
    tweetsent.classify([text])
    assert (sys.getsizeof(text), sys.getrefcount(text)) == (size, references)


@pytest.mark.parametrize(
    "texts",
    [[*TEXTS, None] * 50_000, ["😍" + " " * 900_000, "hate it" + " " * 900_000] * 6],
    ids=["rows", "bytes"],
)
def test_answers_stay_in_place_across_batches(texts, builtin):
    period = texts.index(texts[0], 1)
    expected = numpy.tile(builtin.predict_proba(texts[:period]), (len(texts) // period, 1))
    numpy.testing.assert_array_equal(builtin.predict_proba(texts), expected)


@pytest.mark.parametrize(
    ("texts", "error", "message"),
    [
        (["fine", 7], TypeError, "text 1 is of type int"),
        (["fine"] * 70_000 + [["nested"]], TypeError, "text 70000 is of type list"),
        ([numpy.zeros(2)], TypeError, "text 0 is of type numpy.ndarray"),
        (None, TypeError, "not NoneType"),
        ({"text": "fine"}, TypeError, "not dict"),
        (pandas.DataFrame({"a": ["x"], "b": ["y"]}), ValueError, "one column"),
        (["ok", "a" * (2**20 + 1)], ValueError, "text 1 is longer than"),
        (["é" * 2**20], ValueError, "text 0 is longer than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_wrong_texts(texts, error, message):
    with pytest.raises(error, match=message):
        tweetsent.classify(texts)


@pytest.mark.parametrize(
    ("settings", "labels", "error", "message"),
    [
        ({}, ["a", "b"], ValueError, "100 texts but 2 labels"),
        ({}, ["a"] * 100, ValueError, "class"),
        ({}, ["a", 1] * 50, TypeError, "of one type"),
        ({}, range(100), ValueError, "100 different labels"),
        ({"penality": 1}, [0, 1] * 50, ValueError, "no setting is called penality"),
        ({"penalty": -3}, [0, 1] * 50, ValueError, "penalty"),
        ({"features": "bag"}, [0, 1] * 50, ValueError, "features"),
        ({"base": "absent.model"}, [0, 1] * 50, FileNotFoundError, "absent.model"),
    ],
)
def test_wrong_training(texts, settings, labels, error, message):
    with pytest.raises(error, match=message):
        Classifier(**settings).fit(texts[:100], labels)


def test_a_failed_fit_keeps_the_old_model(fitted):
    with pytest.raises(ValueError, match="rows"):
        fitted.fit([], [])
    assert list(fitted.predict(TEXTS)) == LABELS


def test_unfitted():
    assert not hasattr(Classifier(), "classes_")
    with pytest.raises(NotFittedError):
        Classifier().predict(TEXTS)


def test_wrong_files(fitted, tmp_path):
    with pytest.raises(FileNotFoundError, match="absent"):
        Classifier.load(tmp_path / "absent")
    with pytest.raises(FileNotFoundError):
        fitted.save(tmp_path / "no folder" / "model")
    with pytest.raises(ValueError, match="model"):
        Classifier.load(__file__)


def test_without_numpy_results_are_lists():
    script = f"""
import tweetsent
model = tweetsent.Classifier().fit({TEXTS * 9}, [10, 2] * 9)
assert model.classes_ == [2, 10]
assert model.predict({TEXTS} + [None]) == [10, 2, None]
(low, high), _ = model.predict_proba({TEXTS})
assert low < high
"""
    site = Path(tweetsent.__file__).parents[1]
    # -S hides the system's packages.
    subprocess.run([sys.executable, "-S", "-c", script], cwd=site, check=True)
