"""The report of train and validate."""

import statistics

import pytest
from program import ROOT, SAMPLE, run
from reference_figures import SCORES, THREE_CLASSES, TWO_CLASSES
from reporting import (
    COURSE,
    WORDS,
    csv_rows,
    noisy_rows,
    on_terminal,
    run_json,
    scored_rows,
    write_corpus,
)

PLAIN = ["--features", "frequency", "--penalty", "0", "--solver", "lbfgs"]


def training(folder, rows, validation_rows):
    corpus = write_corpus(folder / "train.tsv", rows)
    return ["train", corpus, "--validation", write_corpus(folder / "test.tsv", validation_rows)]


def assert_holds(found, expected):
    """Every expected figure is there; the solvers stop a little apart."""
    if isinstance(expected, dict):
        for key, value in expected.items():
            assert_holds(found[key], value)
    elif isinstance(expected, list):
        for pair in zip(found, expected, strict=True):
            assert_holds(*pair)
    else:
        assert found == pytest.approx(expected, abs=3e-4)


@pytest.mark.parametrize(
    ("make_rows", "options", "expected"),
    [
        (noisy_rows, [], TWO_CLASSES),
        (lambda seed, count: noisy_rows(seed, count, list(WORDS)), [], THREE_CLASSES),
        (scored_rows, ["--scores"], SCORES),
    ],
    ids=["two classes", "three classes", "scores"],
)
def test_figures_agree_with_scikit_learn(make_rows, options, expected, tmp_path):
    arguments = training(tmp_path, make_rows(1, 300), make_rows(2, 200))
    model = tmp_path / "my.model"
    assert_holds(run_json(*arguments, *PLAIN, *options, "-o", model), expected)
    validated = run_json("validate", "-m", model, tmp_path / "test.tsv")
    assert_holds(validated["validation"], expected["validation"])
    assert "train" not in validated


def words_of(text):
    return [" ".join(line.split()) for line in text.splitlines()]


def test_text_report_shows_the_figures(tmp_path):
    arguments = [*training(tmp_path, noisy_rows(1, 300), noisy_rows(2, 200)), *PLAIN]
    report, lines = run_json(*arguments), words_of(run(*arguments).stdout)
    train, held = report["train"], report["validation"]
    low, high = held["accuracy_interval"]
    assert lines[:2] == [
        f"Accuracy {held['accuracy']:.1%} on 200 validation rows "
        f"(95% interval {low:.1%} to {high:.1%})",
        f"Baseline {held['baseline']:.1%} by always answering the majority class",
    ]
    assert {
        "training 300 {loss:.4f} {error:.1%}".format(**train),
        "validation 200 {loss:.4f} {error:.1%}".format(**held),
        "positive {rows} {precision:.1%} {recall:.1%} {f1:.1%}".format(
            **held["classes"]["positive"]
        ),
        "macro average {macro_precision:.1%} {macro_recall:.1%} {macro_f1:.1%}".format(**held),
        "negative {} {}".format(*held["confusion"][0]),
        "AUC {auc:.4f}".format(**held),
        "θ = [{:.6g}, {:.6g}, {:.6g}]".format(*report["theta"]),
        'h(x) is the probability of "positive", which is predicted when h ≥ 0.5 (the threshold)',
    } <= set(lines)


def test_text_report_of_scores(tmp_path):
    arguments = [*training(tmp_path, scored_rows(1, 300), scored_rows(2, 200)), *PLAIN, "--scores"]
    held, lines = run_json(*arguments)["validation"], words_of(run(*arguments).stdout)
    assert lines[0] == "Pearson r {pearson:.4f} on 200 validation rows".format(**held)
    assert "validation (J_test) 200 {loss:.4f} {pearson:.4f}".format(**held) in lines


def test_train_says_when_it_saves_nothing(tmp_path):
    assert "not saved" in run("train", SAMPLE, *PLAIN).stderr
    assert "not saved" not in run("train", SAMPLE, *PLAIN, "-o", tmp_path / "m").stderr


def test_no_split_reports_the_training_rows_and_says_so():
    text = run("train", SAMPLE, *PLAIN, "--split", "0").stdout
    assert "training rows (95% interval" in text
    assert "No rows were held out" in text
    validation = run_json("train", SAMPLE, *PLAIN, "--split", "0")["validation"]
    assert (validation["rows"], validation["accuracy"]) == (0, None)


@pytest.mark.parametrize(("options", "name"), [([], "spam"), (["--positive", "HAM"], "ham")])
def test_report_says_which_class_h_stands_for(options, name, tmp_path):
    rows = [("Ham" if label == "positive" else "Spam", text) for label, text in noisy_rows(1, 99)]
    arguments = ["train", write_corpus(tmp_path / "c.tsv", rows), *PLAIN, *options]
    assert f'h(x) is the probability of "{name}"' in run(*arguments).stdout
    assert run_json(*arguments)["positive_class"] == name


def test_validate_takes_the_models_threshold_unless_told(tmp_path):
    model = tmp_path / "m"
    run("train", SAMPLE, *PLAIN, "--threshold", "0.7", "-o", model)
    assert run_json("validate", "-m", model, SAMPLE)["threshold"] == 0.7
    lenient = run_json("validate", "-m", model, SAMPLE, "--threshold", "0")
    assert lenient["validation"]["classes"]["positive"]["recall"] == 1


def test_a_smiley_that_gives_the_label_away(tmp_path):
    faces = {"positive": ":)", "negative": ":("}
    rows = [(label, f"{text} {faces[label]}") for label, text in noisy_rows(1, 400)]
    arguments = ["train", write_corpus(tmp_path / "c.tsv", rows), "--config", COURSE]
    assert "the label away" in run(*arguments).stdout
    report = run_json(*arguments)
    assert report["giveaways"]
    assert set(report["giveaways"]) <= {":)", ":("}
    assert report["giveaway_accuracy"] == 1


def test_findings_appear_only_when_they_apply(tmp_path):
    rows = [(label, f"{text} u{n}x") for n, (label, text) in enumerate(noisy_rows(1, 400))]
    options = ["--features", "frequency", "--no-handles"]
    clean = run(*training(tmp_path, rows[:300], rows[300:]), *options).stdout
    assert not any(word in clean for word in ("Duplicates", "Overlap", "Warning", "Overfitting"))

    copies = [*rows[:3], ("positive" if rows[3][0] == "negative" else "negative", rows[3][1])]
    repeated = run(*training(tmp_path, rows[:300] + copies, rows[300:]), *options).stdout
    assert "Duplicates: 4 rows with the text of an earlier row, 1 with a conflicting" in repeated
    leaked = run(*training(tmp_path, rows[:300], rows[298:]), *options).stdout
    assert "Overlap: 2 validation texts are also in the training rows" in leaked


def test_overfitting_is_named(tmp_path):
    texts = [line.split("\t")[1] for line in SAMPLE.read_text(encoding="utf-8").splitlines()]
    rows = [(label, text) for (label, _), text in zip(noisy_rows(1, 600), texts, strict=False)]
    assert "Overfitting: " in run("train", write_corpus(tmp_path / "c.tsv", rows), *PLAIN).stdout


def test_three_class_model_on_two_classes(tmp_path):
    assert "neutral was left out" in run("validate", SAMPLE).stdout
    rows = [("positive", "lovely"), ("negative", "awful"), ("neutral", "a bus")]
    arguments = ["validate", write_corpus(tmp_path / "c.tsv", rows), "--binary"]
    assert "Skipped 1 neutral row." in run(*arguments).stdout
    report = run_json(*arguments)
    assert (report["validation"]["rows"], report["skipped"]["neutral"]) == (2, 1)


def test_training_validates_on_two_classes_as_validate_does(tmp_path):
    corpus, model = ROOT / "corpus/written/opinions.tsv", tmp_path / "model"
    arguments = ["train", corpus, "--validation", SAMPLE, "-o", model, "--folds=2"]
    text = run(*arguments, "--html", tmp_path / "page.html").stdout
    assert "neutral was left out, in the training figures too" in text
    report = run_json(*arguments)
    assert report["validation"] == run_json("validate", "-m", model, SAMPLE)["validation"]
    own_rows = run_json("validate", "-m", model, corpus, "--binary")["validation"]
    assert report["train"]["confusion"] == own_rows["confusion"]
    assert run("classify", "-m", model, "--probabilities", stdin="a bus").stdout.count("=") == 3


def test_report_names_the_corpora_of_the_base(tmp_path):
    base = tmp_path / "base.model"
    run("train", write_corpus(tmp_path / "first.tsv", noisy_rows(1, 99)), "-o", base)
    arguments = ["train", write_corpus(tmp_path / "second.tsv", noisy_rows(2, 99)), "--base", base]
    assert "The base model learned from first.tsv;" in run(*arguments).stdout
    report = run_json(*arguments)
    assert (report["corpora"], report["base_corpora"]) == (["second.tsv"], ["first.tsv"])


def test_folds_have_a_mean_and_a_spread():
    arguments = ["train", SAMPLE, *PLAIN, "--folds", "4"]
    folds = run_json(*arguments)["cross_validation"]
    accuracies = [fold["accuracy"] for fold in folds["folds"]]
    expected = {"mean": statistics.mean(accuracies), "deviation": statistics.stdev(accuracies)}
    assert len(accuracies) == 4
    assert folds["accuracy"] == pytest.approx(expected)
    assert any(
        line.startswith(f"mean {expected['mean']:.1%}") for line in words_of(run(*arguments).stdout)
    )


def test_automatic_degree_prints_its_table(tmp_path):
    corpus = write_corpus(tmp_path / "c.tsv", noisy_rows(1, 200))
    arguments = ["train", corpus, "--features=frequency", "--degree=auto", "--iterations=50"]
    report = run_json(*arguments)
    (chosen,) = [line for line in words_of(run(*arguments).stdout) if line.endswith("chosen")]
    trial = report["degrees"][report["degree"] - 1]
    assert chosen == "{degree} {training_loss:.4f} {loss:.4f} {error:.1%} chosen".format(**trial)


@pytest.mark.parametrize(("name", "separator"), [("errors.csv", ","), ("errors.tsv", "\t")])
def test_errors_lists_each_mistake_most_confident_first(name, separator, tmp_path):
    rows, model = noisy_rows(2, 200), tmp_path / "m"
    arguments = training(tmp_path, noisy_rows(1, 300), rows)
    run(*arguments, *PLAIN, "-o", model, "--errors", tmp_path / name)
    listed = csv_rows((tmp_path / name).read_text(), delimiter=separator)

    answers = run("classify", "-m", model, stdin="\n".join(text for _, text in rows)).stdout
    expected = [
        [label, *answer.split("\t"), str(tmp_path / "test.tsv"), str(index + 1), text]
        for index, ((label, text), answer) in enumerate(
            zip(rows, answers.splitlines(), strict=True)
        )
        if not answer.startswith(label)
    ]
    assert sorted(list(row.values()) for row in listed) == sorted(expected)
    confidences = [float(row["confidence"]) for row in listed]
    assert confidences == sorted(confidences, reverse=True)


def test_progress_shows_on_a_terminal_only(tmp_path):
    arguments = ["train", SAMPLE, *PLAIN, "-o", tmp_path / "m"]
    shown = on_terminal(*arguments, stream="stderr")
    assert "\rread 600 rows" in shown
    assert shown.endswith("\r\x1b[K")
    assert "\r" not in run(*arguments).stderr
