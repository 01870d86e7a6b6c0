"""Shares by time and by column."""

import datetime
import json
import os

import pytest
from program import run
from reporting import csv_rows, noisy_rows, run_json, scored_rows, write_corpus

TEXTS = ["love it, thank you", "awful, never again", "the bus leaves at nine"]


def dated(folder, dates):
    path = folder / "tweets.tsv"
    rows = (f"{date}\t{TEXTS[n % 3]}\n" for n, date in enumerate(dates))
    path.write_text("date\ttext\n" + "".join(rows), encoding="utf-8")
    return path


def counts(*arguments, **options):
    groups = run_json("summarize", *arguments, **options)["groups"]
    return [(group["group"], group["count"]) for group in groups]


@pytest.mark.parametrize(
    ("date", "hour"),
    [
        ("2015-02-24", "2015-02-24 00:00"),
        ("2015-02-24T11:35:52.123Z", "2015-02-24 11:00"),
        ("2015-02-24T11:35:52+05:45", "2015-02-24 05:00"),
        ("2015-02-24 23:35:52 -0800", "2015-02-25 07:00"),
        ("2015-02-24 00:35:52+01", "2015-02-23 23:00"),
        ("2015-02-24 11:35 UTC", "2015-02-24 11:00"),
        ("2015/2/4 9:05 pm", "2015-02-04 21:00"),
        ("20150224T113552Z", "2015-02-24 11:00"),
        ("2016-12-31T23:59:60Z", "2016-12-31 23:00"),
        ("1969-12-31 23:59:59", "1969-12-31 23:00"),
        ("Tue Feb 24 11:35:52 +0000 2015", "2015-02-24 11:00"),
        ("Mon Apr 06 22:19:45 PDT 2009", "2009-04-07 05:00"),
        ("Tue, 24 Feb 2015 11:35:52 GMT", "2015-02-24 11:00"),
        ("February 29th, 2016 12:05\u202fAM", "2016-02-29 00:00"),
        ("24-Sep-2015", "2015-09-24 00:00"),
        ("1424777752", "2015-02-24 11:00"),
        ("1424777752.5", "2015-02-24 11:00"),
        ("1424777752123", "2015-02-24 11:00"),
        ("1424777752123456", "2015-02-24 11:00"),
    ],
)
def test_date_forms(date, hour, tmp_path):
    elsewhere = {**os.environ, "TZ": "XXX-13"}
    assert counts(dated(tmp_path, [date]), "--by", "hour", env=elsewhere) == [(hour, 1)]


@pytest.mark.parametrize(
    ("date", "pattern", "hour"),
    [
        ("1/7/15 15:02", "%m/%d/%y %H:%M", "2015-01-07 15:00"),
        ("1/7/15 15:02", "%d/%m/%y", "2015-07-01 15:00"),
        ("24.02.2015 11h +0200", "%d.%m.%Y %Hh %z", "2015-02-24 09:00"),
        ("1424777752", "%s", "2015-02-24 11:00"),
    ],
)
def test_date_format(date, pattern, hour, tmp_path):
    arguments = [dated(tmp_path, [date]), "--by", "hour", "--date-format", pattern]
    assert counts(*arguments, env={**os.environ, "TZ": "XXX-13"}) == [(hour, 1)]


@pytest.mark.parametrize(
    ("date", "options", "complaint"),
    [
        ("1/7/15 15:02", [], "ambiguous; give it with --date-format"),
        ("24.02.2015", ["--skip-bad-rows"], "ambiguous; give it with --date-format"),
        ("2015-02-29", [], "cannot read"),
        ("2015-13-01", [], "cannot read"),
        ("2015-02-24 25:00", [], "cannot read"),
        ("2015-02-24 11:35 IST", [], "cannot read"),
        ("42059.48", [], "cannot read"),
        ("570306133677760513", [], "cannot read"),
        ("1/7/2015", ["--date-format", "%m/%d/%y"], "does not fit"),
        ("1/7/15", ["--date-format", "%m/%d/%Y"], "does not fit"),
        ("2/30/15", ["--date-format", "%m/%d/%y"], "does not fit"),
    ],
)
def test_unreadable_date_names_its_line(date, options, complaint, tmp_path):
    done = run("summarize", dated(tmp_path, ["", date]), "--by", "day", *options, status=1)
    assert "tweets.tsv:3: " in done.stderr
    assert complaint in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize(
    ("by", "label"),
    [
        ("day", str),
        ("week", lambda day: str(day - datetime.timedelta(day.weekday()))),
        ("month", lambda day: str(day)[:7]),
    ],
)
def test_periods_agree_with_the_calendar(by, label, tmp_path):
    days = [datetime.date(1960, 1, 1) + datetime.timedelta(n) for n in range(52000, 0, -11)]
    expected = {}
    for day in reversed(days):
        expected[label(day)] = expected.get(label(day), 0) + 1
    assert counts(dated(tmp_path, days), "--by", by) == list(expected.items())


def test_shares_are_mean_probabilities(tmp_path):
    answers = run("explain", "--json", *TEXTS).stdout.splitlines()
    probabilities = [json.loads(line)["probabilities"] for line in answers]
    result = run_json("summarize", stdin="\n".join(TEXTS))
    assert result["classes"] == ["negative", "neutral", "positive"]
    shares = [share["share"] for share in result["groups"][0]["shares"].values()]
    assert shares == pytest.approx([sum(column) / 3 for column in zip(*probabilities, strict=True)])


def test_interval_is_wilsons():
    (group,) = run_json("summarize", stdin="\n".join(TEXTS * 10))["groups"]
    for share in group["shares"].values():
        for bound in (share["low"], share["high"]):  # each is 1.96 standard errors from the share
            error = (bound * (1 - bound) / 30) ** 0.5
            assert abs(share["share"] - bound) / error == pytest.approx(1.96, abs=1e-3)


def test_csv_holds_what_json_holds(tmp_path):
    arguments = ["summarize", dated(tmp_path, ["2015-02-24"] * 5), "--date", "date", "--binary"]
    (row,) = csv_rows(run(*arguments).stdout)
    expected = {"day": "2015-02-24", "count": "5"}
    for name, share in run_json(*arguments)["groups"][0]["shares"].items():
        for ending, key in (("", "share"), ("_low", "low"), ("_high", "high")):
            expected[name + ending] = f"{share[key]:.4f}"
    assert row == expected
    assert float(row["negative"]) + float(row["positive"]) == pytest.approx(1, abs=2e-4)
    run(*arguments, "-o", tmp_path / "out.csv")
    assert csv_rows((tmp_path / "out.csv").read_text()) == [row]


def test_groups_by_a_column_or_path(tmp_path):
    table = tmp_path / "tweets.csv"
    table.write_text("Airline,text\nUnited,bad\n Delta ,good\n,fine\nDelta,nice\nDe,ok\n")
    assert counts(table, "--by", "airline") == [("", 1), ("De", 1), ("Delta", 2), ("United", 1)]
    lines = tmp_path / "tweets.jsonl"
    lines.write_text('{"text": "good", "user": {"name": "ann"}}\n' * 2)
    assert counts(lines, "--by", "user.name") == [("ann", 2)]


def test_skipped_rows_are_counted(tmp_path):
    path = tmp_path / "tweets.csv"
    path.write_text("date,text\n2015-02-24,good\n,bad\n2015-02-24,\nsoon,bad\n2015-02-24,a,b\n")
    arguments = ["summarize", path, "--by", "day", "--skip-bad-rows"]
    assert run_json(*arguments)["skipped"] == {"without_text": 1, "without_date": 1, "bad": 2}
    assert "skipped 1 row without a date" in run(*arguments).stderr


def test_nothing_to_summarize_is_an_error():
    assert "stdin: no tweets" in run("summarize", stdin="\n", status=1).stderr


@pytest.mark.parametrize(("rows", "quantile"), [(3, 4.302653), (12, 2.200985), (60, 2.000995)])
def test_scores_get_a_mean_with_students_interval(rows, quantile, tmp_path):
    model = tmp_path / "scores.model"
    run("train", write_corpus(tmp_path / "c.tsv", scored_rows(1, 100)), "--scores", "-o", model)
    texts = "\n".join(text for _, text in noisy_rows(2, rows))
    scores = [float(line) for line in run("classify", "-m", model, stdin=texts).stdout.split()]
    mean = sum(scores) / rows
    margin = quantile * (sum((score - mean) ** 2 for score in scores) / (rows - 1) / rows) ** 0.5
    found = run_json("summarize", "-m", model, stdin=texts)["groups"][0]["score"]
    expected = {"mean": mean, "low": mean - margin, "high": mean + margin}
    assert found == pytest.approx(expected, abs=5e-4)
    assert run("summarize", "-m", model, stdin="glow\n").stdout.endswith(",,\n")


def test_same_sums_on_any_number_of_threads(tmp_path):
    path = dated(tmp_path, [1424777752 + 9 * n for n in range(70000)])
    results = {
        run("summarize", path, "--by", "day", "--json", "--threads", threads).stdout
        for threads in (1, 2, 8)
    }
    assert len(results) == 1
