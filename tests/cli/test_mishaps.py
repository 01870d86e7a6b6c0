"""Bad corpora, damaged models and failed writes: a clear error, and nothing lost."""

import os
import random
import resource
import signal
import subprocess
import time

import pytest
from program import PROGRAM, SAMPLE, in_locale, run
from reporting import noisy_rows, run_json, write_corpus

OLD = b"the old file"


@pytest.fixture(scope="module")
def model_bytes(tmp_path_factory):
    model = tmp_path_factory.mktemp("mishaps") / "good.model"
    run("train", SAMPLE, "--features", "frequency", "-o", model)
    return model.read_bytes()


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "old.model"
    path.write_bytes(OLD)
    return path


def sample_rows():
    return [line.split("\t") for line in SAMPLE.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("".join(f"positive\tgood day {n}\n" for n in range(50)), "class"),
        ("positive\tgood day\nnegative\tbad day\n", "too few"),
    ],
    ids=["empty", "one class", "too small to split"],
)
def test_refused_corpus_leaves_the_old_model(content, cause, old, tmp_path):
    (tmp_path / "corpus.tsv").write_text(content)
    done = run("train", "corpus.tsv", "-o", old, status=1, cwd=tmp_path)
    assert done.stderr.splitlines()[-1].startswith("tweetsent: corpus.tsv")
    assert cause in done.stderr
    assert (done.stdout, old.read_bytes()) == ("", OLD)
    assert sorted(os.listdir(tmp_path)) == ["corpus.tsv", "old.model"]


@pytest.mark.parametrize(("count", "start"), [(2, "0.tsv and 1.tsv: "), (3, "0.tsv and 2 more")])
def test_a_refusal_names_several_files(count, start, tmp_path):
    names = [f"{n}.tsv" for n in range(count)]
    for name in names:
        write_corpus(tmp_path / name, noisy_rows(1, 20, ["positive"]))
    assert f"tweetsent: {start}" in run("train", *names, status=1, cwd=tmp_path).stderr


@pytest.mark.parametrize("solver", ["lbfgs", "adagrad"])
def test_sorted_corpus_scores_like_a_shuffled_one(solver, tmp_path):
    rows, test = noisy_rows(1, 2000), write_corpus(tmp_path / "test.tsv", noisy_rows(2, 1000))
    accuracies = []
    for order in (rows, sorted(rows)):
        corpus = write_corpus(tmp_path / "corpus.tsv", order)
        report = run_json("train", corpus, "--validation", test, "--solver", solver)
        accuracies.append(report["validation"]["accuracy"])
    assert accuracies[1] == pytest.approx(accuracies[0], abs=0.025)
    assert accuracies[1] > report["validation"]["baseline"] + 0.1


@pytest.mark.parametrize("features", ["ngram", "frequency"])
def test_duplicates_under_random_labels_score_near_chance(features, tmp_path):
    draw = random.Random(3)
    rows = [(draw.choice(["negative", "positive"]), text) for _, text in sample_rows()] * 3
    report = run_json("train", write_corpus(tmp_path / "c.tsv", rows), "--features", features)
    assert 0.35 < report["validation"]["accuracy"] < 0.65
    assert report["duplicate_rows"] >= 1200
    assert report["overlapping_rows"] == 0


def refusal_of(content, folder):
    (folder / "bad.model").write_bytes(content)
    done = run("classify", "-m", "bad.model", stdin="fine\n", status=1, cwd=folder)
    assert done.stdout == ""
    assert done.stderr.startswith("tweetsent: bad.model: ")
    return done.stderr


def test_truncated_model(model_bytes, tmp_path):
    size = len(model_bytes)
    for length in [0, 1, 7, 8, 11, 12, 31, 64, *range(65, size, size // 20), size - 1]:
        refusal_of(model_bytes[:length], tmp_path)


def test_flipped_bit_in_a_model(model_bytes, tmp_path):
    size = len(model_bytes)
    for place in [*range(32), *range(32, size, size // 30), size - 1]:
        damaged = bytearray(model_bytes)
        damaged[place] ^= 1 << place % 8
        refusal_of(damaged, tmp_path)


def test_foreign_file_as_a_model(tmp_path):
    assert "not a tweetsent model" in refusal_of(SAMPLE.read_bytes(), tmp_path)


def test_newer_model(model_bytes, tmp_path):
    newer = model_bytes[:8] + (77).to_bytes(4, "little") + model_bytes[12:]
    assert "77" in refusal_of(newer, tmp_path)


@pytest.mark.parametrize("command", ["validate", "explain", "inspect", "summarize"])
@pytest.mark.parametrize("model", ["missing.model", "."])
def test_unreadable_model(command, model, tmp_path):
    operands = [] if command == "inspect" else [SAMPLE]
    done = run(command, "-m", model, *operands, status=1, cwd=tmp_path)
    assert done.stderr.startswith(f"tweetsent: {model}: ")


def test_replacing_a_model_does_not_disturb_classify(model_bytes, tmp_path):
    model = tmp_path / "live.model"
    model.write_bytes(model_bytes)
    texts = "".join(f"{text}\n" for _, text in sample_rows()[:50])
    expected = run("classify", "-m", model, stdin=texts).stdout
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([PROGRAM, "classify", "-m", model], **pipes) as live:
        live.stdin.write("hello\n")
        live.stdin.flush()
        live.stdout.readline()
        run("train", write_corpus(tmp_path / "other.tsv", noisy_rows(1, 50)), "-o", model)
        assert live.communicate(texts)[0] == expected
    assert live.returncode == 0
    assert run("classify", "-m", model, stdin=texts).stdout != expected


@pytest.mark.parametrize("option", ["-o", "--html", "--errors"])
def test_file_size_limit_leaves_the_old_file(option, old, tmp_path, monkeypatch):
    # The limit would also cut short the counters of a coverage build.
    monkeypatch.setenv("GCOV_PREFIX", str(tmp_path.parent / "counters"))

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    done = run("train", SAMPLE, "--features=frequency", option, old, status=1, preexec_fn=limit)
    assert f"{old}: cannot write: File too large" in done.stderr
    assert old.read_bytes() == OLD
    assert os.listdir(tmp_path) == [old.name]


@pytest.mark.parametrize("option", ["-o", "--html", "--errors"])
def test_full_device(option, old):
    done = run("train", SAMPLE, "--features=frequency", "-o", old, option, "/dev/full", status=1)
    assert "/dev/full: cannot write: No space left" in done.stderr
    assert old.read_bytes() == OLD


PRINTING = [
    ["--help"],
    ["train", SAMPLE, "--features=frequency"],
    ["validate", SAMPLE],
    ["explain", "fine"],
    ["inspect"],
    ["summarize", SAMPLE],
]


def run_into(stdout, arguments, **options):
    command = [PROGRAM, *arguments]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, check=False, **options)


@pytest.mark.parametrize("arguments", PRINTING)
def test_full_stdout_fails(arguments):
    with open("/dev/full", "wb") as full:
        done = run_into(full, arguments)
    assert done.returncode == 1
    assert b"stdout: cannot write" in done.stderr


def test_closed_stdout_fails():
    assert run_into(None, ["inspect"], preexec_fn=lambda: os.close(1)).returncode == 1


@pytest.mark.parametrize("arguments", PRINTING)
def test_closed_pipe_ends_quietly(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    done = run_into(writing, arguments, restore_signals=False)  # SIGPIPE stays ignored
    os.close(writing)
    assert done.returncode == -signal.SIGPIPE
    assert b"cannot write" not in done.stderr


def is_saving(process, folder):
    """Whether it has written to a file in the folder that it still holds open."""
    links = f"/proc/{process.pid}/fd"
    try:
        paths = [f"{links}/{number}" for number in os.listdir(links)]
        return any(os.readlink(p).startswith(f"{folder}/") and os.stat(p).st_size for p in paths)
    except OSError:
        return False


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_signal_during_a_save_leaves_a_whole_file(stop, old, tmp_path):
    command = [
        PROGRAM,
        "train",
        SAMPLE,
        "--base=builtin",
        "--penalty=1",
        "--iterations=2",
        "-o",
        old,
    ]

    def allow_interrupts():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    for _ in range(5):  # the save is short, and may end before the signal arrives
        old.write_bytes(OLD)
        quiet = {"stdout": subprocess.DEVNULL, "preexec_fn": allow_interrupts}
        with subprocess.Popen(command, **quiet) as process:
            while process.poll() is None and not is_saving(process, tmp_path):
                time.sleep(0.0001)
            process.send_signal(stop)
        if old.read_bytes() == OLD:
            assert process.returncode == -stop
            return
        run("inspect", old)
    pytest.skip("every save was over before the signal arrived")


@pytest.mark.parametrize("option", ["-o", "--html", "--errors"])
def test_unwritable_output_is_refused_before_reading(option, tmp_path):
    done = run("train", "missing.tsv", option, "no/folder", status=1, cwd=tmp_path)
    assert "no/folder: cannot write" in done.stderr


@pytest.mark.parametrize(
    "arguments",
    [
        ["train", "in.tsv", "-o", "in.tsv"],
        ["train", "in.tsv", "--html", "./in.tsv"],
        ["train", "in.tsv", "--errors", "link.tsv"],
        ["train", SAMPLE, "--validation", "in.tsv", "--errors", "in.tsv"],
        ["train", "--class", "positive=in.tsv", "-o", "in.tsv"],
        ["train", SAMPLE, "--base", "in.tsv", "-o", "in.tsv"],
        ["train", SAMPLE, "-o", "new", "--html", "./new"],
        ["validate", SAMPLE, "-m", "in.tsv", "--html", "in.tsv"],
        ["summarize", "in.tsv", "-o", "in.tsv"],
    ],
)
def test_an_output_never_overwrites_an_input_or_another_output(arguments, tmp_path):
    (tmp_path / "in.tsv").write_bytes(OLD)
    (tmp_path / "link.tsv").symlink_to("in.tsv")
    assert "choose another name" in run(*arguments, status=2, cwd=tmp_path).stderr
    assert (tmp_path / "in.tsv").read_bytes() == OLD
    assert not (tmp_path / "new").exists()


def test_stdout_may_not_append_to_an_input(old):
    with old.open("ab") as stdout:
        assert run_into(stdout, ["summarize", old]).returncode == 2
    assert old.read_bytes() == OLD


def everything_written(folder, features, threads, **environment):
    corpus = write_corpus(folder / "corpus.tsv", sample_rows()[:200] + noisy_rows(1, 200))
    model, page, errors = (folder / name for name in ("m.model", "m.html", "m.csv"))
    common = ["--json", "--threads", threads, "--html", page]
    outputs = []
    for arguments in (
        ["train", corpus, "--features", features, "-o", model, "--errors", errors],
        ["validate", corpus, "-m", model, "--errors", errors],
    ):
        printed = run(*arguments, *common, env={**os.environ, **environment}).stdout
        outputs += [printed, model.read_bytes(), page.read_bytes(), errors.read_bytes()]
    return outputs


@pytest.mark.parametrize("features", ["ngram", "frequency"])
def test_same_bytes_on_any_threads_locale_and_zone(features, tmp_path):
    first = everything_written(tmp_path, features, 1, LC_ALL="C", TZ="UTC")
    for threads, name, zone in [(2, "de_DE", "XXX-13"), (8, "tr_TR", "YYY+9")]:
        abroad = in_locale(name, tmp_path)
        assert everything_written(tmp_path, features, threads, TZ=zone, **abroad) == first


def test_adagrad_visits_every_row_when_it_shuffles_in_runs(tmp_path):
    """Runs start at 100,000 rows; the last is cut short. Each row has a word of its own."""
    rows = [(["negative", "positive"][n % 2], f"w{n} w{n}") for n in range(100_001)]
    options = ["--solver=adagrad", "--iterations=1", "--ngrams=1", "--no-subwords", "--split=0"]
    report = run_json("train", write_corpus(tmp_path / "large.tsv", rows), *options)
    assert (report["train"]["rows"], report["train"]["error"]) == (len(rows), 0)


def test_adagrad_learns_the_same_on_one_thread_and_two(tmp_path):
    """It takes some 23,000 rows for its two lanes to get a thread each."""
    corpus = write_corpus(tmp_path / "large.tsv", noisy_rows(1, 30_000))
    for threads in (1, 2):
        options = ["--solver=adagrad", "--iterations=2", "--split=0", "--threads", threads]
        run("train", corpus, *options, "-o", tmp_path / f"{threads}.model")
    assert (tmp_path / "1.model").read_bytes() == (tmp_path / "2.model").read_bytes()
