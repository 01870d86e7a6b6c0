"""explain and inspect."""

import json
import math

import pytest
from program import SAMPLE, run
from reporting import COURSE, WORDS, noisy_rows, on_terminal, run_json, scored_rows, write_corpus

WEATHER = [
    ("positive", "sunny sunny lovely"),
    ("positive", "lovely sunny but cold"),
    ("negative", "cold cold rain"),
    ("negative", "sunny yet cold"),
]


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    folder = tmp_path_factory.mktemp("explain")
    two, three = noisy_rows(1, 200), noisy_rows(1, 200, list(WORDS))
    recipes = {
        "course": (WEATHER, ["--config", COURSE, "--split=0", "--learning-rate=0.001"]),
        "two": (two, []),
        "three sums": (three, ["--features=frequency", "--sums=log"]),
        "curved": (two, ["--features=frequency", "--degree=2"]),
        "scores": (scored_rows(1, 200), ["--scores"]),
    }
    for name, (rows, options) in recipes.items():
        run("train", write_corpus(folder / "corpus.tsv", rows), *options, "-o", folder / name)
    return {"builtin": "builtin", **{name: folder / name for name in recipes}}


def lines_of(*arguments):
    return [line.split() for line in run(*arguments).stdout.splitlines()]


def test_course_counts_each_repeat_again(models):
    assert run_json("explain", "-m", models["course"], "lovely")["x"] == [1, 2, 0]
    assert run_json("explain", "-m", models["course"], "lovely lovely lovely")["x"] == [1, 6, 0]


def test_course_shows_every_step(models):
    arguments = ["explain", "-m", models["course"], "sunny but cold"]
    starts = [line[:3] for line in lines_of(*arguments)]
    assert ["sunni", "3", "1"] in starts
    assert ["cold", "1", "3"] in starts

    steps = run_json(*arguments)
    score = sum(x * theta for x, theta in zip([1, 4, 4], steps["theta"], strict=True))
    assert steps["h"] == pytest.approx(1 / (1 + math.exp(-score)))
    assert (
        "x = [1, 4, 4]\nθ = [{:.6g}, {:.6g}, {:.6g}]\n".format(*steps["theta"])
        + f"x·θ = {score:.6g}\nh = sigmoid({score:.6g}) = {steps['h']:.6g}\n"
    ) in run(*arguments).stdout


@pytest.mark.parametrize("name", ["builtin", "two", "three sums", "scores"])
def test_pushes_and_bias_add_up_to_what_classify_says(name, models):
    text = "glow zest, not murk :)"
    why = run_json("explain", "-m", models[name], text)
    parts = [why["bias"], *(token["pushes"] for token in why["tokens"])]
    assert [sum(column) for column in zip(*parts, strict=True)] == pytest.approx(
        why["scores"], abs=1e-5
    )

    answer = run("classify", "-m", models[name], stdin=text).stdout.split()
    assert float(answer[-1]) == pytest.approx(why.get("probability", why.get("score")), abs=6e-5)
    lines = lines_of("explain", "-m", models[name], text)
    assert lines[1] == ["→", why.get("label", "score"), answer[-1]]
    assert ["(score)", *(f"{score:+.4f}" for score in why["scores"])] in lines
    tokens = run("tokenize", "-m", models[name], stdin=text).stdout.split()
    assert [line[0] for line in lines[4 : 4 + len(tokens)]] == tokens


def test_a_curved_model_has_counts_but_no_pushes(models):
    why = run_json("explain", "-m", models["curved"], "glow")
    assert set(why["tokens"][0]) == {"text", "negated", "counts"}
    assert len(why["x"]) == len(why["theta"]) == 6
    assert "standardised" in run("explain", "-m", models["curved"], "glow").stdout


def test_explain_reads_lines_from_stdin():
    texts = ["love it", "", "hate it"]
    assert run("explain", stdin="\n".join(texts)).stdout == run("explain", *texts).stdout
    lines = run("explain", "--json", stdin="\n".join(texts)).stdout.splitlines()
    assert [json.loads(line)["label"] for line in lines] == ["positive", None, "negative"]


def test_explain_decides_as_classify_does(models):
    assert run_json("explain", "-m", models["two"], "murk", "--threshold=0")["label"] == "positive"
    assert run_json("explain", "a bus", "--min-confidence=1")["label"] == "uncertain"


def test_colour_on_a_terminal_unless_refused():
    arguments = ["explain", "lovely but awful"]
    coloured = on_terminal(*arguments, NO_COLOR="")
    assert "\x1b[32mlovely\x1b[0m" in coloured
    assert "\x1b[31mawful\x1b[0m" in coloured
    plain = run(*arguments).stdout.replace("\n", "\r\n")
    assert on_terminal(*arguments, NO_COLOR="1") == on_terminal(*arguments, TERM="dumb") == plain


def test_inspect_shows_what_training_reported(tmp_path):
    model = tmp_path / "my.model"
    report = run_json("train", SAMPLE, "--config", COURSE, "-o", model)
    found, text = run_json("inspect", model), run("inspect", "-m", model).stdout
    assert found["theta"] == report["theta"]
    assert found["validation_accuracy"] == report["validation"]["accuracy"]
    assert (found["corpora"], found["classes"]) == (["sample.tsv"], ["negative", "positive"])
    assert f"accuracy {found['validation_accuracy']:.1%} on {found['validation_rows']} rows" in text
    assert "  stem = english\n" in text
    assert "θ = [" in text
    assert str(SAMPLE.parent).encode() not in model.read_bytes()


@pytest.mark.parametrize(
    ("name", "sides"),
    [
        ("three sums", {label: label for label in WORDS}),
        ("two", {"negative": "negative", "positive": "positive"}),
        ("scores", {"low": "negative", "high": "positive"}),
    ],
)
def test_inspect_lists_the_strongest_words(name, sides, models):
    strongest = run_json("inspect", models[name], "--top", "2")["strongest"]
    assert list(strongest) == list(sides)
    for side, features in strongest.items():
        assert len(features) == 2
        assert set(features[0]["text"].split()) & set(WORDS[sides[side]])
    first_row = " ".join(f"{top['text']} {top['weight']:+.4f}" for top, _ in strongest.values())
    assert lines_of("inspect", models[name], "--top", "2")[-2] == first_row.split()


def test_inspect_takes_the_built_in_model_by_default():
    assert ["Classes", "negative,", "neutral,", "positive"] in lines_of("inspect")
