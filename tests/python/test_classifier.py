"""Models and answers equal the program's, in the caller's own label type."""

import json
import locale
import pickle

import numpy
import pandas
import pytest
from program import SAMPLE, in_locale, run
from tweetsent import Classifier, Regressor


def program_answers(texts, *options):
    lines = run("classify", *options, stdin="\n".join(texts)).stdout.splitlines()
    return [line.split("\t") for line in lines]


@pytest.mark.parametrize(
    ("settings", "options"),
    [
        ({}, ["--split", 0]),
        ({"split": 0.2, "features": "frequency"}, ["--features", "frequency"]),
        ({"balanced": True, "penalty": 0.5}, ["--split", 0, "--balanced", "--penalty", 0.5]),
        ({"base": "builtin"}, ["--split", 0, "--base", "builtin"]),
    ],
)
def test_model_files_equal_the_programs(texts, labels, tmp_path, settings, options):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    Classifier(**settings).fit(texts, labels, corpus=SAMPLE.name).save(ours)
    run("train", SAMPLE.name, *options, "-o", theirs, cwd=SAMPLE.parent)
    assert ours.read_bytes() == theirs.read_bytes()


def test_validation_equals_the_programs(texts, labels):
    expected = json.loads(run("train", SAMPLE, "--json").stdout)["validation"]["accuracy"]
    assert Classifier(split=0.2).fit(texts, labels).validation_score_ == pytest.approx(expected)


@pytest.mark.parametrize(
    ("settings", "options"),
    [
        ({}, []),
        ({"min_confidence": 0.8}, ["--min-confidence", 0.8]),
        ({"binary": True, "threshold": 0.9}, ["--binary", "--threshold", 0.9]),
    ],
)
def test_answers_equal_the_programs(builtin, texts, settings, options):
    builtin.predict(texts)  # leaves a classifier with other options behind
    labels, probabilities = builtin.set_params(**settings).predict_with_probability(texts)
    expected = program_answers(texts, *options)
    assert list(labels) == [label for label, _ in expected]
    assert probabilities == pytest.approx([float(value) for _, value in expected], abs=1e-4)


@pytest.mark.parametrize(
    ("no", "yes", "settings", "kind"),
    [
        (0, 1, {}, "i"),
        (2, 10, {}, "i"),  # as text, 10 comes first
        (1, -1, {"positive": -1}, "i"),
        (False, True, {"positive": True}, "b"),
        (0.0, 1.0, {}, "f"),
        ("Bad", "Good", {}, "O"),
        ("triste", "alegría", {"positive": "alegría"}, "O"),
    ],
)
def test_labels_keep_their_type_and_columns_their_order(two_classes, no, yes, settings, kind):
    texts, positive = two_classes
    model = Classifier(**settings).fit(texts, numpy.where(positive, yes, no))
    for copy in (model, pickle.loads(pickle.dumps(model))):
        assert copy.classes_.tolist() == sorted([no, yes])
        predicted = copy.predict(["love it", "awful, hate it"])
        assert (predicted.tolist(), predicted.dtype.kind) == ([yes, no], kind)
        assert copy.predict(["love it", None]).tolist() == [yes, None]
        assert (copy.classes_[copy.predict_proba(texts).argmax(1)] == copy.predict(texts)).all()


def test_loading_gives_text_labels_unless_told(two_classes, tmp_path):
    texts, positive = two_classes
    labels, path = list(map(int, positive)), tmp_path / "model"
    model = Classifier(threshold=0.7, features="frequency").fit(texts, labels)
    model.save(path)

    loaded = Classifier.load(path)
    assert loaded.classes_.tolist() == ["0", "1"]
    assert (loaded.threshold, loaded.features) == (0.7, "frequency")
    assert loaded.score(texts, labels) == model.score(texts, labels)
    assert (Classifier.load(path, classes=[1, 0]).predict(texts) == model.predict(texts)).all()
    with pytest.raises(ValueError, match="classes are"):
        Classifier.load(path, classes=[0, 4])
    with pytest.raises(ValueError, match=r"use Classifier\.load"):
        Regressor.load(path)


def test_rows_without_text_or_label_are_left_out(fitted, texts, labels):
    more_texts = pandas.Series([None, " ", "no label", "none here", *texts])
    more_labels = pandas.Series(["positive", "other", pandas.NA, "", *labels], dtype="string")
    assert pickle.dumps(Classifier().fit(more_texts, more_labels)._model) == pickle.dumps(
        fitted._model
    )
    assert fitted.score(more_texts, more_labels) == fitted.score(texts, labels)


def test_score_is_accuracy(builtin):
    texts = ["love it", "love this", "so happy", "hate it", "awful"]
    assert builtin.score(texts, ["positive"] * 4 + ["negative"]) == 0.8


@pytest.mark.parametrize("features", ["ngram", "frequency"])
def test_pushes_add_up_to_the_score(two_classes, features):
    model = Classifier(features=features, sums="raw").fit(*two_classes)
    why = model.explain("I do not love this")
    assert [token.text for token in why.tokens if token.negated][:1] == ["love"]
    pushes = sum(token.pushes[True] for token in why.tokens)
    assert why.bias[True] + pushes == pytest.approx(why.scores[True], abs=1e-5)
    h = 1 / (1 + numpy.exp(-why.scores[True]))
    assert model.predict_proba(["I do not love this"])[0, 1] == pytest.approx(h, abs=1e-5)
    assert why.label == (h >= 0.5)
    if features == "frequency":
        assert why.x["True"] == sum(token.counts["True"] for token in why.tokens)


def test_three_classes_have_a_push_each(builtin):
    (token,) = builtin.explain("wonderful").tokens
    assert max(token.pushes, key=token.pushes.get) == "positive"
    assert builtin.explain("").label is None


def test_regressor_equals_the_program(two_classes, tmp_path):
    texts, positive = two_classes
    scores = [2.5 if good else -1.5 for good in positive]
    model, path = Regressor().fit(texts, scores), tmp_path / "model"
    model.save(path)
    expected = [float(number) for (number,) in program_answers(texts, "-m", path)]
    assert Regressor.load(path).predict(texts) == pytest.approx(expected, abs=1e-4)
    assert model.explain(texts[0]).value == pytest.approx(expected[0], abs=1e-4)
    assert numpy.isnan(model.predict([None])).all()


def test_a_decimal_comma_in_the_callers_locale_changes_nothing(
    texts, labels, tmp_path, monkeypatch
):
    def saved(name):
        Classifier(penalty=0.5, threshold=0.25).fit(texts, labels).save(tmp_path / name)
        return (tmp_path / name).read_bytes(), list(Classifier.load(tmp_path / name).predict(texts))

    at_home, earlier = saved("plain.model"), locale.setlocale(locale.LC_ALL)
    monkeypatch.setenv("LOCPATH", in_locale("de_DE", tmp_path)["LOCPATH"])
    locale.setlocale(locale.LC_ALL, "de_DE")
    try:
        assert locale.str(0.5) == "0,5"
        assert saved("german.model") == at_home
    finally:
        monkeypatch.undo()
        locale.setlocale(locale.LC_ALL, earlier)
