"""corpus/download.sh against a loopback server that holds small files of the upstream shapes."""

import json
import threading
import zipfile
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from program import run
from shell import call, files_under

THINGS = ["tea", "bus", "film", "rain", "song", "café", "book", "game", "walk", "soup"]
WORDS = {"positive": "lovely", "negative": "dreadful", "neutral": "scheduled"}


def texts(label):
    return [f"{WORDS[label]} {thing} and {other}" for thing in THINGS for other in THINGS[:3]]


def write_upstream(folder):
    with zipfile.ZipFile(folder / "nltk.zip", "w") as archive:
        for label in ("positive", "negative"):
            lines = (json.dumps({"text": text, "user": {"id": 1}}) + "\n" for text in texts(label))
            archive.writestr(f"twitter_samples/{label}_tweets.json", "".join(lines))
    order = ("negative", "neutral", "positive")
    for part in ("train", "val", "test"):
        rows = [(number, text) for number, label in enumerate(order) for text in texts(label)]
        (folder / f"{part}_text.txt").write_bytes("".join(f'"{t}\t! \n' for _, t in rows).encode())
        (folder / f"{part}_labels.txt").write_text("".join(f"{number}\n" for number, _ in rows))
    table = "".join(
        f'"{number}","{7000 + row}","Mon May 11 03:17:40 UTC 2009","NO_QUERY","u{row}","{text}"\n'
        for number, label in ((0, "negative"), (4, "positive"))
        for row, text in enumerate(texts(label))
    )
    with zipfile.ZipFile(folder / "sentiment140.zip", "w") as archive:
        for name in ("training.1600000.processed.noemoticon", "testdata.manual.2009.06.14"):
            archive.writestr(f"{name}.csv", table.encode("latin-1"))


@pytest.fixture
def upstream(tmp_path):
    folder = tmp_path / "upstream"
    folder.mkdir()
    write_upstream(folder)
    return folder


@pytest.fixture
def downloads(tmp_path):
    return tmp_path / "my downloads"


@pytest.fixture
def download(upstream, downloads):
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=upstream))
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    address = f"http://127.0.0.1:{server.server_port}"
    yield partial(
        call,
        "corpus/download.sh",
        downloads,
        NLTK_URL=f"{address}/nltk.zip",
        TWEETEVAL_URL=address,
        SENTIMENT140_URL=f"{address}/sentiment140.zip",
        no_proxy="127.0.0.1",
    )
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize(
    ("name", "extension", "rows"),
    [
        ("nltk", "jsonl", (48, 12)),
        ("tweeteval", "tsv", (90, 90)),
        ("sentiment140", "csv", (60, 60)),
    ],
)
def test_each_corpus_is_ready_to_train_on(download, downloads, name, extension, rows):
    train, test = (downloads / name / f"{part}.{extension}" for part in ("train", "test"))
    assert f"tweetsent train {train}" in download(name)
    assert [path.name for path in downloads.iterdir()] == [name]

    model = downloads / "model"
    report = json.loads(run("train", train, "--validation", test, "--json", "-o", model).stdout)
    assert (report["train"]["rows"], report["validation"]["rows"]) == rows
    answers = run("classify", "-m", model, stdin="lovely tea\ndreadful tea\n").stdout
    assert answers.split()[::2] == ["positive", "negative"]


def test_sentiment140_becomes_utf8(download, downloads):
    download("sentiment140")
    assert "café" in (downloads / "sentiment140/train.csv").read_text(encoding="utf-8")


def test_a_second_run_fetches_nothing(download, upstream):
    assert download().count("Downloading") == 3
    for path in upstream.iterdir():
        path.unlink()
    assert download().count("Ready") == 3


@pytest.mark.parametrize(
    ("name", "file", "content", "message"),
    [
        ("nltk", "nltk.zip", None, "cannot download"),
        ("nltk", "nltk.zip", "<html>sign in</html>", "is not the expected zip file"),
        ("tweeteval", "test_labels.txt", "0\n1\n", "one label for each test text"),
        ("tweeteval", "val_labels.txt", "<p>\n" * 90, "one label for each val text"),
    ],
)
def test_a_failure_leaves_no_part_and_spares_the_others(
    download, upstream, downloads, name, file, content, message
):
    (upstream / file).unlink()
    if content:
        (upstream / file).write_text(content)
    assert message in download(succeeds=False)
    folders = {path.split("/")[0] for path in files_under(downloads)}
    assert folders == {"nltk", "tweeteval", "sentiment140"} - {name}


def test_an_unknown_name_is_refused_before_any_download(download, downloads):
    assert "no corpus is called imdb" in download("nltk", "imdb", succeeds=False)
    assert not downloads.exists()
