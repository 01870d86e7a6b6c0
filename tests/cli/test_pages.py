"""HTML pages, and users' text staying text in every output."""

import json
import re
from html.parser import HTMLParser

import pytest
from program import SAMPLE, run
from reporting import COURSE, csv_rows, noisy_rows, run_json, scored_rows, write_corpus

MARKUP = "<script>alert('x')</script>\"&"
CONTROLS = "\x1b[2J\x07\x9b\x7f\u202e"
UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e]")


class Page(HTMLParser):
    """Checks that a page is well nested and can neither run nor fetch anything."""

    def __init__(self, path):
        super().__init__()
        self.open, self.elements, self.headings, self.text = [], [], [], ""
        source = path.read_text(encoding="utf-8")
        self.feed(source)
        assert self.open == []
        assert not UNSAFE.search(source)
        assert not re.search(r"\bnan\b|\binf\b|url\(|@import", source)

    def handle_starttag(self, tag, attrs):
        assert tag not in ("script", "link", "img", "iframe", "a")
        assert not [name for name, _ in attrs if name in ("src", "href") or name.startswith("on")]
        self.elements.append(dict(attrs))
        if tag != "meta":
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.text += data
        if self.open[-1:] == ["h2"]:
            self.headings.append(data)

    def of_class(self, name):
        return [element for element in self.elements if name in element.get("class", "").split()]


def page_of(folder, *arguments):
    run(*arguments, "--html", folder / "page.html")
    return Page(folder / "page.html")


def test_training_page(tmp_path):
    page = page_of(tmp_path, "train", SAMPLE)
    assert page.headings == [
        *["Accuracy", "Baseline", "Macro-F1", "AUC", "Results", "Confusion matrix"],
        *["Loss during training", "Error against corpus size", "Calibration"],
        *["Strongest words and phrases", "Worst errors"],
    ]
    assert f"{run_json('train', SAMPLE)['validation']['accuracy']:.1%}" in page.text


@pytest.mark.parametrize("options", [[], ["--degree", "3"], ["--threshold", "0.8"]])
def test_decision_line_parts_the_tweets_as_the_model_does(options, tmp_path):
    corpus = write_corpus(tmp_path / "c.tsv", noisy_rows(1, 200))
    arguments = ["train", corpus, "--features", "frequency", "--split", "0", *options]
    page = page_of(tmp_path, *arguments)
    strokes = re.findall(r"M([\d.]+) ([\d.]+)L([\d.]+) ([\d.]+)", page.of_class("boundary")[0]["d"])
    specks = page.of_class("speck")
    positions = [(float(speck["cx"][:-1]), float(speck["cy"][:-1])) for speck in specks]

    def crossings(start, end):
        def side(a, b, c):
            return (b[0] - a[0]) * (c[1] - a[1]) > (b[1] - a[1]) * (c[0] - a[0])

        ends = [((float(a), float(b)), (float(c), float(d))) for a, b, c, d in strokes]
        return sum(
            side(start, end, p) != side(start, end, q) and side(p, q, start) != side(p, q, end)
            for p, q in ends
        )

    one_side = sum(crossings((50.123, 49.789), position) % 2 for position in positions)
    confusion = run_json(*arguments)["train"]["confusion"]
    predicted = [sum(column) for column in zip(*confusion, strict=True)]
    assert len(specks) == 200
    assert min(abs(one_side - count) for count in predicted) <= 3


@pytest.mark.parametrize(
    ("rows", "options", "heading"),
    [
        (noisy_rows(1, 200), ["--config", COURSE], "The model"),
        (noisy_rows(1, 200), ["--solver", "adagrad", "--folds", "3"], "Cross-validation"),
        (noisy_rows(1, 200), ["--features=frequency", "--degree=auto"], "Choice of degree"),
        (noisy_rows(1, 200, ["negative", "neutral", "positive"]), [], "Calibration error"),
        (scored_rows(1, 200), ["--scores", "--features=frequency", "--folds=3"], "J_test"),
        ([("negative", "."), ("positive", ".")], ["--split=0"], "Training accuracy"),
    ],
)
def test_pages_of_other_models(rows, options, heading, tmp_path):
    corpus = write_corpus(tmp_path / "c.tsv", rows)
    assert heading in page_of(tmp_path, "train", corpus, *options).headings


@pytest.mark.parametrize("scores", [False, True])
def test_summary_pages(scores, tmp_path):
    model = "builtin"
    if scores:
        model = tmp_path / "scores.model"
        run("train", write_corpus(tmp_path / "c.tsv", scored_rows(1, 99)), "--scores", "-o", model)
    rows = [f"{1424777752 + 999 * n},u{n % 40},{t}\n" for n, (_, t) in enumerate(noisy_rows(1, 99))]
    table = tmp_path / "tweets.csv"
    table.write_text("date,user,text\n" + "".join(rows))
    trend = page_of(tmp_path, "summarize", table, "-m", model, "--by", "hour")
    assert len(trend.of_class("line")) == len(trend.of_class("band")) == (1 if scores else 3)
    assert "2015-02-24 11:00" in trend.text
    assert "2015-02" in page_of(tmp_path, "summarize", table, "-m", model, "--by", "month").text
    assert "u39" in page_of(tmp_path, "summarize", table, "-m", model, "--by", "user").text


@pytest.fixture
def hostile(tmp_path):
    """Markup, controls and formulas in a file's name, its labels and its tweets."""
    labels = {"negative": "=1+1" + MARKUP, "positive": "\x1b[2jb"}
    rows = [(labels[label], f"=SUM(A1) {MARKUP}{CONTROLS} {t}") for label, t in noisy_rows(1, 99)]
    path = tmp_path / "@<i>\x1b[2J.jsonl"
    path.write_text("".join(json.dumps({"label": a, "text": b}) + "\n" for a, b in rows))
    return path


def test_hostile_text_in_a_model_report(hostile, tmp_path):
    model, page, errors = (tmp_path / name for name in ("m.model", "m.html", "m.csv"))
    arguments = ["train", hostile, "--features=frequency", "-o", model]
    outputs = [run(*arguments, "--html", page, "--errors", errors), run(*arguments, "--json")]
    for command in (["inspect"], ["explain", MARKUP + CONTROLS], ["validate", hostile]):
        outputs += [run(*command, "-m", model), run(*command, "-m", model, "--json")]
    assert not any(UNSAFE.search(done.stdout + done.stderr) for done in outputs)
    assert f"=SUM(A1) {MARKUP}" in Page(page).text
    assert not UNSAFE.search(errors.read_text(encoding="utf-8"))
    for row in csv_rows(errors.read_text(encoding="utf-8")):
        assert row["text"].startswith(f"'=SUM(A1) {MARKUP}")
        assert not any(cell.startswith(("=", "@")) for cell in row.values())


def test_hostile_text_in_a_summary(hostile, tmp_path):
    done = run("summarize", hostile, "--by", "text", "--html", tmp_path / "s.html")
    assert not UNSAFE.search(done.stdout + done.stderr)
    assert all(row["text"].startswith("'=SUM(A1) ") for row in csv_rows(done.stdout))
    assert MARKUP in Page(tmp_path / "s.html").text


def test_json_keeps_the_text_exactly():
    text = f"{MARKUP}{CONTROLS}\\\n\t\u2028😍"
    assert run_json("explain", text)["text"] == text


def test_bytes_that_are_not_utf8_are_replaced():
    assert run_json("explain", "caf\udce9")["text"] == "caf\ufffd"
    assert "caf\ufffd\ufffd[2J: " in run("inspect", "caf\udce9\x1b[2J", status=1).stderr


def test_a_long_tweet_is_cut_between_characters(tmp_path):
    corpus = write_corpus(tmp_path / "c.tsv", [("negative", "I love it " + "😍" * 999)] * 3)
    assert "😍…" in page_of(tmp_path, "validate", corpus).text
