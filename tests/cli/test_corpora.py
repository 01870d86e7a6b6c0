"""How train and validate read labelled tweets."""

import json

import pytest
from program import run

WORDS = ["awful", "lovely", "plain"]


def rows(*labels, count=20):
    """The first label goes with the first of WORDS, and so on."""
    return "".join(
        f"{label}\t{word} day {n}\n"
        for n in range(count)
        for label, word in zip(labels, WORDS, strict=False)
    )


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, content):
    with open(name, "w", encoding="utf-8") as file:
        file.write(content)
    return name


def learned(*arguments, stdin="", count=2):
    """The class that the trained model gives to each of WORDS."""
    run("train", *arguments, "-o", "model", stdin=stdin)
    return run("classify", "-m", "model", stdin="\n".join(WORDS[:count])).stdout.split()[::2]


def validated(content, *arguments):
    return json.loads(
        run("validate", "-m", "model", "--json", "-", *arguments, stdin=content).stdout
    )["validation"]


USUAL = ["negative", "positive", "neutral"]


@pytest.mark.parametrize(
    ("labels", "arguments", "expected"),
    [
        ((" NEG ", "Positive.", "neu"), [], USUAL),
        ((0, 1), [], USUAL[:2]),
        (("0.0", "4.000e+00"), [], USUAL[:2]),
        ((0, 4, 2), [], USUAL),
        (("\u22121", "+1", 0), [], USUAL),
        ((0, 1, 2), [], ["0", "1", "2"]),
        ((0, 1, 2), ["--labels", "2=Up"], ["0", "1", "up"]),
        ((0, 2, 1), ["--labels", "0=neg, 1=neutral,2=positive"], USUAL),
        ((0, 1), ["--labels", "0=positive,1=negative"], ["positive", "negative"]),
        (("Ärger", "JOY", "calm"), ["--labels", "Calm=joy"], ["ärger", "joy", "joy"]),
        ((0, 4, 2), ["--labels", "2=drop"], USUAL[:2]),
    ],
)
def test_labels_get_their_names(labels, arguments, expected):
    assert learned("-", *arguments, stdin=rows(*labels), count=len(expected)) == expected


def test_every_kind_of_corpus_teaches_the_same():
    pairs = [line.split("\t") for line in rows(0, 1).splitlines()]
    texts = [text + "\n" for _, text in pairs]
    corpora = [
        [save("a.txt", "".join(f"__label__{label} {text}\n" for label, text in pairs))],
        [
            save(
                "a.json", json.dumps([{"label": int(label), "text": text} for label, text in pairs])
            )
        ],
        [save("a.csv", "Tweet;Polarity\n" + "".join(f"{text};{label}\n" for label, text in pairs))],
        [save("texts", "".join(texts) + "\n"), "--label-file", save("labels", "0\r\n1\r\n" * 20)],
        [
            "--class",
            "Neg=" + save("n", "".join(texts[::2])),
            "--class",
            "pos=" + save("p", "".join(texts[1::2])),
        ],
        [
            save("b.tsv", rows(0)),
            save("c.tsv", "".join("1\t" + text for text in texts[1::2])),
        ],
    ]
    for arguments in corpora:
        assert learned(*arguments) == USUAL[:2]
        assert (
            json.loads(run("validate", "-m", "model", "--json", *arguments).stdout)["validation"][
                "rows"
            ]
            == 40
        )


BIG = rows("negative", "positive", count=100)


@pytest.mark.parametrize(
    ("content", "arguments", "cause"),
    [
        ("", [], "a.csv: is empty"),
        ("label,text\n", [], "a.csv: is empty"),
        ("label,text\n,a\n", [], "a.csv: no row has a label"),
        (BIG + "postive\tfine\n", [], "a.csv:201: the label 'postive' is on only 1 of 201 rows"),
        (
            BIG + 'positive\t"open\n' + BIG,
            [],
            "a.csv:201: a quote is never closed; mend it, or give --skip-bad-rows",
        ),
        (BIG + "x" * 200 + "\tfine\n", [], "a.csv:201: the label is longer than 127 bytes"),
        ("".join(f"{n}\tsome text\n" for n in range(99)), [], "a.csv:65: '64' makes more than 64"),
        ("1.5\tfine\n1,234\tgood\n", ["--scores"], "a.csv:2: the score '1,234' is not a number"),
        (BIG, ["missing.tsv"], "missing.tsv: cannot read: No such file"),
        (BIG, ["."], ".: is a folder"),
        (BIG, ["--labels", "neg=,pos="], "--labels drops every row"),
        (
            BIG,
            ["--validation", "other.tsv"],
            "other.tsv:1: the label 'joy' is not among the classes",
        ),
        (BIG, ["--label-file", "few"], "a.csv:2: few has ended before this tweet"),
        (BIG, ["--label-file", "many"], "many:201: a.csv has ended before this label"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else None,
)
def test_a_refusal_names_the_cause_and_spares_the_old_model(tmp_path, content, arguments, cause):
    save("other.tsv", "joy\tfine\n"), save("few", "0\n"), save("many", "0\n1\n" * 101)
    done = run("train", save("a.csv", content), *arguments, "-o", save("model", "old"), status=1)
    assert cause in done.stderr
    assert (tmp_path / "model").read_text() == "old"


@pytest.mark.parametrize(
    "arguments",
    [
        [],
        ["--class", "good.txt"],
        ["-", "--labels", "0"],
        ["-", "--labels", "0=a,0=b"],
        ["-", "-", "--label-file", "labels"],
    ],
)
def test_wrong_calls(arguments):
    assert run("train", *arguments, status=2).stderr


def test_a_rare_label_is_kept_when_named():
    assert learned("-", "--labels", "mixed=mixed", stdin=BIG + "mixed\tso so\n") == USUAL[:2]


def test_a_rare_label_in_a_small_corpus_gets_a_warning():
    done = run("train", "-", "--split", 0, stdin=rows("neg", "pos") + "psitive\tfine\n")
    assert "stdin:41: the label 'psitive' is on only 1 of 41 rows" in done.stderr


def test_skipped_rows_are_counted():
    content = BIG + "positive\t \n\tno label\nNaN\tnone either\nspam\tbuy\nlost\n"
    done = run(
        "train",
        "-",
        "--skip-bad-rows",
        "--labels",
        "spam=drop",
        "--split",
        0,
        "--json",
        stdin=content,
    )
    assert json.loads(done.stdout)["train"]["rows"] == 200
    for said in [
        "1 row without text",
        "2 rows without a label",
        "1 row that --labels drops",
        "stdin:205: 1 field",
    ]:
        assert said in done.stderr


def test_scores_may_have_a_decimal_comma():
    reports = [
        json.loads(run("train", "--scores", "--json", "-", stdin=rows(*scores)).stdout)["train"]
        for scores in [("-1.5", "0.125"), ("\u22121,5", "0,125")]
    ]
    assert reports[0] == reports[1]


def test_validate_reads_labels_as_the_model_would():
    learned("-", stdin=rows("negative", "positive"))
    for labels in [(0,), (0, 4), (-1, 1), ("NEG",)]:
        assert validated(rows(*labels))["accuracy"] == 1
    assert validated(rows(0, 4, 2), "--binary")["rows"] == 40
    done = run("validate", "-m", "model", "-", stdin=rows(0, 4, 2), status=1)
    assert (
        "stdin:3: the label '2' is not among the classes of the model (negative, positive)"
        in done.stderr
    )

    learned("-", stdin=rows(0, 1, 2))
    assert validated(rows(0, 1))["accuracy"] == 1
    assert "--labels" in run("validate", "-", stdin=rows(0, 2), status=1).stderr


def test_a_validation_file_may_spell_labels_its_own_way():
    done = run("train", "-", "--validation", save("v.tsv", rows(0, 4)), "--json", stdin=BIG)
    assert json.loads(done.stdout)["validation"]["accuracy"] == 1


def test_threads_report_the_first_bad_row():
    content = (f"1\t{'a' * 200}\n" * 11_000 + "lost\n") * 3
    for count in [1, 4]:
        assert (
            "stdin:11001: " in run("train", "-", "--threads", count, stdin=content, status=1).stderr
        )


@pytest.mark.parametrize("second", [[], ["--validation"]])
def test_files_that_disagree_on_zero_are_refused(tmp_path, second):
    for name, labels in [("three.tsv", [-1, 0, 1]), ("two.tsv", [0, 1])]:
        rows = (f"{label}\ttweet {label} number {n}\n" for n in range(9) for label in labels)
        (tmp_path / name).write_text("".join(rows))
    call = ["train", tmp_path / "three.tsv", *second, tmp_path / "two.tsv", "--json"]
    assert "two.tsv: 0 looks negative" in run(*call, status=1).stderr
    told = json.loads(run(*call, "--labels", "0=neutral").stdout)
    assert told["classes"] == ["negative", "neutral", "positive"]
