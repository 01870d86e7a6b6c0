"""classify on slow, closed, full and endless streams, and at the limits."""

import contextlib
import json
import os
import resource
import select
import signal
import subprocess
import zlib
from pathlib import Path

import pytest
from program import PROGRAM, run

MIB = 1 << 20
unsanitized = pytest.mark.skipif(
    "TWEETSENT_SANITIZED" in os.environ, reason="the sanitizers need memory of their own"
)


def start(*arguments, **options):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    return subprocess.Popen([PROGRAM, "classify", *arguments], bufsize=0, **(pipes | options))


def limit(kind, size):
    return lambda: resource.setrlimit(kind, (size, size))


def next_line(process):
    assert select.select([process.stdout], [], [], 30)[0], "no answer"
    return process.stdout.readline()


@pytest.mark.parametrize(
    ("name", "first", "row"),
    [
        ("lines", b"", b"good\n"),
        ("jsonl", b"", b'{"text":"good"}\n'),
        ("json", b"[\n", b'{"text":"good"},\n'),
        ("tsv", b"", b"7\tgood day\n"),
        ("csv", b"id,text\n", b'7,"good"\n'),
    ],
)
def test_a_slow_pipe_is_answered_at_once(name, first, row):
    with start("--format", name) as process:
        process.stdin.write(first)
        if name == "csv":
            assert b"predicted_label" in next_line(process)
        for _ in range(3):
            process.stdin.write(row)
            assert b"positive" in next_line(process)


def test_a_slow_gzip_pipe_is_answered_at_once():
    packer = zlib.compressobj(wbits=31)
    with start() as process:
        for _ in range(3):
            process.stdin.write(packer.compress(b"good\n") + packer.flush(zlib.Z_SYNC_FLUSH))
            assert b"positive" in next_line(process)


@pytest.mark.parametrize("sigpipe_ends_it", [True, False])
def test_a_closed_pipe_ends_quietly(sigpipe_ends_it):
    with start(restore_signals=sigpipe_ends_it) as process:
        process.stdout.close()
        process.stdin.write(b"good\n")
        assert process.wait(30) in (1, -signal.SIGPIPE)
        assert process.stderr.read() == b""


def test_a_full_device_is_an_error_while_stdin_stays_open():
    with Path("/dev/full").open("wb") as full, start(stdout=full) as process:
        process.stdin.write(b"good\n")
        assert process.wait(30) == 1
        assert b"No space left" in process.stderr.read()


def test_output_is_replaced_whole_or_not_at_all(tmp_path):
    output = tmp_path / "out.txt"
    output.write_text("old")
    run(
        "classify",
        "-o",
        output,
        stdin="good\n" * 999,
        status=1,
        preexec_fn=limit(resource.RLIMIT_FSIZE, 4096),
    )
    assert "overwrite" in run("classify", output, "-o", output, status=2).stderr
    with start("-o", output) as process:
        process.stdin.write(b"good\n" * 300_000)
        process.kill()
    assert output.read_text() == "old"
    run("classify", "-o", output, stdin="good")
    assert output.read_text().startswith("positive")
    assert list(tmp_path.iterdir()) == [output]


def test_a_text_past_the_limit_gets_a_blank_line():
    done = run("classify", stdin="a " * (MIB // 2) + "\n" + "a" * (MIB + 1) + "\ngood\n", status=1)
    assert [bool(line) for line in done.stdout.splitlines()] == [True, False, True]
    assert "stdin:2: the text is longer than 1 MiB" in done.stderr


@pytest.mark.parametrize(
    ("name", "bad", "problem"),
    [
        ("jsonl", '{"a":' * 100_000, "nested more than 128 deep"),
        ("jsonl", json.dumps({"a": [0] * 2_000_001}), "more than 2,000,000 values"),
        ("csv", 'id,text\n1,"open\n' + f"2,{'a' * 999}\n" * 2200 + '3,shut"', "never closed"),
    ],
    ids=["depth", "values", "quote"],
)
def test_a_record_past_a_limit_spares_the_next(name, bad, problem):
    good = "4,good" if name == "csv" else '{"text":"good"}'
    done = run("classify", "--format", name, stdin=f"{bad}\n{good}\n", status=1)
    assert problem in done.stderr
    assert "positive" in done.stdout.splitlines()[-1]


def test_too_many_columns_are_refused():
    done = run("classify", "--format", "csv", stdin="text" + ",a" * 20_000, status=1)
    assert "more than 16384 columns" in done.stderr


@unsanitized
@pytest.mark.parametrize(("name", "first"), [("lines", b""), ("csv", b'text\n"'), ("json", b'[{"')])
def test_an_endless_record_is_refused(name, first):
    with start(
        "--format", name, "--threads", "2", preexec_fn=limit(resource.RLIMIT_AS, 300 * MIB)
    ) as process:
        with contextlib.suppress(BrokenPipeError):
            process.stdin.write(first)
            while True:
                process.stdin.write(b"a" * MIB)
        assert process.wait(30) == 1
        assert b"longer than 64 MiB" in process.stderr.read()


@unsanitized
@pytest.mark.parametrize(
    ("name", "first", "row"), [("lines", b"", b"%b\n"), ("json", b"[", b'{"text":"%b"},')]
)
def test_memory_does_not_grow_with_the_input(name, first, row):
    batch, peaks = row % (b"such a good day " * 9) * 25_000, []
    with start("--format", name, stdout=subprocess.DEVNULL) as process:
        process.stdin.write(first)
        for _ in range(10):
            process.stdin.write(batch)
            status = Path(f"/proc/{process.pid}/status").read_text()
            peaks.append(int(status.split("VmHWM:")[1].split()[0]) * 1024)
    assert peaks[-1] - peaks[1] < 2 * len(batch)
