"""classify and tokenize: every format in, the same rows out."""

import csv
import gzip
import io
import json
import re

import pytest
from program import run

TEXTS = ["I love it, truly", 'an "awful" day', "N/A", "café at 5; see you 😀", "not good"]
ANSWER = re.compile(r"(negative|neutral|positive)\t(0\.\d{4}|1\.0000)")


def answers(texts):
    return [
        line.split("\t") for line in run("classify", stdin="\n".join(texts)).stdout.splitlines()
    ]


def table(rows, delimiter=","):
    out = io.StringIO()
    csv.writer(out, delimiter=delimiter).writerows(rows)
    return out.getvalue()


def saved(folder, name, content):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def from_lines(output):
    return [line.split("\t")[-2:] for line in output.splitlines() if "predicted_label" not in line]


def from_csv(output, delimiter=","):
    return [row[-2:] for row in csv.reader(io.StringIO(output), delimiter=delimiter)][1:]


def from_json(output):
    records = map(json.loads, output.splitlines())
    return [[row["predicted_label"], f"{row['predicted_probability']:.4f}"] for row in records]


OBJECTS = [{"id": number, "text": text} for number, text in enumerate(TEXTS)]
ROWS = [("id", "text"), *enumerate(TEXTS)]
FORMATS = {
    "a.txt": ("\n".join(TEXTS), from_lines),
    "fasttext.txt": ("".join(f"__label__1 {text}\n" for text in TEXTS), from_lines),
    "a.tsv": ("".join(f"{first}\t{text}\n" for first, text in ROWS), from_lines),
    "a.CSV": (table(ROWS), from_csv),
    "semicolons.csv": ("\ufeff" + table(ROWS, ";"), lambda output: from_csv(output, ";")),
    "a.jsonl": ("\n".join(map(json.dumps, OBJECTS)), from_json),
    "lines.json": ("\n".join(map(json.dumps, OBJECTS)), from_json),
    "array.json": (json.dumps(OBJECTS, indent=2, ensure_ascii=False), from_json),
    "strings.json": (json.dumps(TEXTS), from_json),
    "page.json": (json.dumps({"data": OBJECTS, "includes": {"tweets": OBJECTS}}), from_json),
    "tweets.js": (
        "window.YTD.tweets.part0 = " + json.dumps([{"tweet": row} for row in OBJECTS], indent=2),
        from_json,
    ),
}


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_predictions(tmp_path, name):
    content, predictions = FORMATS[name]
    output = run("classify", saved(tmp_path, name, content)).stdout
    assert predictions(output) == answers(TEXTS)
    zipped = saved(tmp_path, name + ".gz", gzip.compress(content.encode()))
    assert run("classify", zipped).stdout == output
    wide = saved(tmp_path, name, content.encode("utf-16"))
    assert run("classify", "--encoding", "utf-16", wide).stdout == output
    assert run("tokenize", zipped).stdout == run("tokenize", stdin="\n".join(TEXTS)).stdout


@pytest.mark.parametrize(
    "line",
    [
        b"a \0 byte",
        b"bad \xff\xc3 bytes",
        b"</s> __label__x | fine",
        b"__label__x first",
        b'id,"text',
        *(piece.encode() * 50_000 for piece in ["a", ".", "😀", "\u0301"]),
    ],
    ids=lambda line: repr(line[:12]),
)
def test_odd_text_keeps_rows_aligned(line):
    lines = run("classify", stdin=line + b"\r\n\n  \nI love it").stdout.split("\n")
    assert ANSWER.fullmatch(lines[0])
    assert lines[1:] == ["", "", "\t".join(answers(["I love it"])[0]), ""]


def test_cells_come_back_as_they_came(tmp_path):
    rows = [
        "id , text,note",
        '1380242611781386245123, N/A ,"a ""b"""',
        '007,"two\nlines", =1',
        "3,,",
    ]
    done = run("classify", saved(tmp_path, "a.csv", "Export\n\n" + "\r\n".join(rows)))
    added = [
        "predicted_label,predicted_probability",
        *map(",".join, answers(["N/A", "two lines"])),
        ",",
    ]
    assert done.stdout == "".join(f"{row},{more}\n" for row, more in zip(rows, added, strict=True))
    assert "text in column 2 'text'" in done.stderr


def test_json_comes_back_as_it_came():
    kept = '{"id": 123456789012345678901234567890, "x": 1.10e2, "text": "ok \\ud83d"'
    lines = run(
        "classify",
        "--format",
        "jsonl",
        stdin=f'{{"data":[{kept}}}]}}\n{{"kind": "like"}}\n{{"text":""}}',
    ).stdout.splitlines()
    assert lines[0].startswith(kept.replace("d83d", "fffd") + ',"predicted_label":"')
    assert lines[1:] == [
        '{"kind": "like"}',
        '{"text":"","predicted_label":null,"predicted_probability":null}',
    ]


@pytest.mark.parametrize(("name", "content"), [("csv", "text\nfine\n"), ("json", '{"text":"a"}')])
def test_classifying_again_keeps_the_first_predictions(name, content):
    for _ in range(3):
        content = run("classify", "--format", name, stdin=content).stdout
    assert re.findall(r"predicted_label\w*", content) == [
        f"predicted_label{n}" for n in ["", "_2", "_3"]
    ]


def test_probabilities_agree_in_every_format():
    line = run("classify", "--probabilities", stdin="so happy").stdout.split()
    expected = {name: float(value) for name, value in (pair.split("=") for pair in line[2:])}
    assert sum(expected.values()) == pytest.approx(1, abs=2e-4)
    assert expected[line[0]] == float(line[1])
    record = run("classify", "--probabilities", "--format", "json", stdin='["so happy"]').stdout
    assert json.loads(record)["predicted_probabilities"] == expected
    rows = run("classify", "--probabilities", "--format", "csv", stdin="text\nso happy").stdout
    row = next(csv.DictReader(io.StringIO(rows)))
    assert {name: float(row[f"probability_{name}"]) for name in expected} == expected


def test_binary_and_min_confidence():
    assert not run("classify", "--binary", stdin="at noon").stdout.startswith("neutral")
    assert run("classify", "--min-confidence", "0.999", stdin="hm").stdout.startswith("uncertain\t")


def test_a_model_of_scores_gives_the_number_alone(tmp_path):
    rows = "".join(f"3\tgood {n}\n-3\tbad {n}\n" for n in range(30))
    run("train", "--scores", "-", "-o", tmp_path / "m", stdin=rows)
    arguments = ["classify", "-m", tmp_path / "m"]
    score = run(*arguments, stdin="bad").stdout.strip()
    assert float(score) < 0
    assert (
        run(*arguments, "--format", "csv", stdin="text\nbad").stdout
        == f"text,predicted_score\nbad,{score}\n"
    )
    assert json.loads(run(*arguments, "--format", "json", stdin='["bad"]').stdout)[
        "predicted_score"
    ] == float(score)
    assert "no probabilities" in run(*arguments, "--probabilities", status=2).stderr


def test_several_files_make_one_table(tmp_path):
    first, empty = saved(tmp_path, "a.csv", "id,text\n1,good\n"), saved(tmp_path, "b.csv", "")
    output = run("classify", empty, first, saved(tmp_path, "c.csv", '"ID","Text"\n2,bad\n')).stdout
    assert [line.split(",")[0] for line in output.splitlines()] == ["id", "1", "2"]
    other = saved(tmp_path, "d.csv", "text,id\nbad,2\n")
    assert "classify them separately" in run("classify", first, other, status=1).stderr
    assert run("classify", first, tmp_path / "missing.csv", status=1).stdout == ""


@pytest.mark.parametrize(
    ("name", "content", "problem"),
    [
        ("a.csv", 'id,text\n1,"open\n2,good\n', "a.csv:2: a quote is never closed"),
        ("a.csv", "id,text\n1,a,b\n2,good\n", "a.csv:2: 3 fields where the table has 2"),
        ("a.jsonl", '\n{"text": "cut\n{"text": "good"}\n', "a.jsonl:2: the JSON record is cut off"),
        pytest.param(
            "a.json",
            f'{{"a":"{"a" * 99_000}","b":\n{{"text":"good"}}',
            "a.json:1: the JSON record is cut off",
            id="long",
        ),
    ],
)
def test_a_bad_record_is_named_and_the_rest_answered(tmp_path, name, content, problem):
    done = run("classify", saved(tmp_path, name, content), "-o", tmp_path / "out", status=1)
    assert problem in done.stderr
    assert (tmp_path / "out").read_text().count("good") == 1


def test_undecodable_bytes_get_one_message():
    done = run("classify", "--format", "csv", stdin=b"text\nfine\ncaf\xe9 was shut\n\xe9\n")
    assert "caf\ufffd was shut," in done.stdout
    assert (
        re.findall(r"stdin:3: 2 bytes .*--encoding", done.stderr)
        and done.stderr.count("U+FFFD") == 1
    )


@pytest.mark.parametrize(
    ("content", "hint"),
    [
        ("good\n".encode("utf-16"), "--encoding utf-16"),
        ("good\n".encode("utf-16-be"), "--encoding utf-16be"),
        ("это очень хороший день\n".encode("cp1251") * 9, "--encoding"),
        (bytes(range(256)) * 4, "--encoding"),
        (gzip.compress(b"good\n" * 99)[:-6], "cut off"),
        (gzip.compress(b"good\n")[:-8] + bytes(8), "damaged"),
    ],
    ids=range(6),
)
def test_what_is_not_text_is_refused(content, hint):
    assert hint in run("classify", stdin=content, status=1).stderr


def test_joined_gzip_files_are_read_to_the_end():
    joined = gzip.compress(b"good\n") + gzip.compress(b"bad\n") + bytes(9)
    assert run("classify", stdin=joined).stdout == run("classify", stdin="good\nbad").stdout


def test_json_without_text_names_the_option():
    assert "--text" in run("classify", "--format", "json", stdin='{"words":"a"}').stderr
    assert "'wrds'" in run("classify", "--text", "wrds", stdin='{"words":"a"}', status=1).stderr


@pytest.mark.parametrize("name", ["lines", "csv", "jsonl"])
def test_thread_count_changes_nothing(name):
    rows = [
        f'{{"text": "row {n} is {["good", "bad"][n % 2]} {"o" * (n % 90)}"}}' for n in range(12_000)
    ]
    content = table([("id", "text"), *enumerate(rows)]) if name == "csv" else "\n".join(rows)
    outputs = {
        run("classify", "--format", name, "--threads", count, stdin=content).stdout
        for count in [1, 2, 8]
    }
    assert len(outputs) == 1
    assert outputs.pop().count("\n") == len(rows) + (name == "csv")
