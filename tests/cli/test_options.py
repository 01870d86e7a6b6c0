"""The command line, --help and config files."""

import re

import pytest
from program import ROOT, SAMPLE, run
from reporting import run_json

COMMANDS = ["train", "validate", "classify", "tokenize", "explain", "inspect", "summarize"]


def options_in_help(command):
    text = run(command, "--help").stdout
    return set(re.findall(r"^  (?:-\w,|   ) --(?:\[no-\])?([\w-]+)", text, re.MULTILINE))


@pytest.mark.parametrize("arguments", [["--help"], ["-h"], ["help"]])
def test_overview_lists_every_command(arguments):
    text = run(*arguments).stdout
    assert all(f"\n  {command} " in text for command in COMMANDS)


def test_no_arguments_is_a_wrong_call_with_usage_on_stderr():
    done = run(status=2)
    assert done.stdout == ""
    assert done.stderr == run("--help").stdout


@pytest.mark.parametrize("arguments", [["--version"], ["train", "--version"]])
def test_version(arguments):
    assert re.fullmatch(r"tweetsent \d+\.\d+\.\d+\n", run(*arguments).stdout)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_fits_a_terminal(command):
    text = run(command, "--help").stdout
    assert text == run("help", command).stdout
    assert text.startswith(f"Usage: tweetsent {command} ")
    assert max(map(len, text.splitlines())) <= 80


def test_help_lists_only_what_a_command_takes():
    assert {"split", "negation", "config", "threads"} <= options_in_help("train")
    assert options_in_help("inspect") == {"model", "top", "json", "help", "version"}


@pytest.mark.parametrize("page", ["commands.md", "tweetsent.1.scd"])
def test_the_manual_names_every_option(page):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    documented = set(re.findall(r"--(?:\[no-\])?([a-z][a-z-]*)", text))
    assert set().union(*map(options_in_help, COMMANDS)) - documented == set()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["trian"], '"trian" is not a command'),
        (["help", "trian"], '"trian" is not a command'),
        (["train"], "no corpus"),
        (["validate"], "no corpus"),
        (["train", SAMPLE, "--splat"], "unknown option --splat"),
        (["train", SAMPLE, "-x"], "unknown option -x"),
        (["train", SAMPLE, "--split"], "--split needs a value"),
        (["train", SAMPLE, "-o"], "--output needs a value"),
        (["train", SAMPLE, "-o", ""], "--output is empty"),
        (["train", SAMPLE, "-o", "-"], "name a file"),
        (["train", SAMPLE, "--json=1"], "--json takes no value"),
        (["train", SAMPLE, "--split", "2"], "split"),
        (["train", SAMPLE, "--features", "magic"], "frequency"),
        (["train", SAMPLE, "--split", "0", "--errors", "e.csv"], "--split 0 leaves none"),
        (["train", SAMPLE, "-m", "builtin"], "train does not take --model"),
        (["classify", "--split", "0.3"], "classify does not take --split"),
        (["classify", "--no-negation"], "classify does not take --negation"),
        (["classify", "--min-confidence", "70"], "from 0 to 1"),
        (["classify", "--min-confidence", "nan"], "from 0 to 1"),
        (["classify", "--threads", "many"], "threads"),
        (["inspect", "--top", "1.5"], "whole number"),
        (["inspect", "a", "b"], "one model"),
        (["explain", "-_- meh"], "put -- before"),
        (["summarize", "--by", "user", "--date", "2"], "--by hour, day, week or month"),
    ],
)
def test_wrong_calls(arguments, complaint, tmp_path):
    done = run(*arguments, status=2, cwd=tmp_path)
    assert done.stdout == ""
    assert done.stderr.startswith("tweetsent: ")
    assert complaint in done.stderr


def test_two_dashes_end_the_options():
    assert run("explain", "--", "-_- meh").stdout.startswith("-_- meh\n")


def test_builtin_names_the_default_model():
    assert run("explain", "-m", "builtin", "fine").stdout == run("explain", "fine").stdout


def settings_from(folder, content, *arguments):
    config, model = folder / "my.ini", folder / "my.model"
    config.write_bytes(content.encode())
    run("train", SAMPLE, "-o", model, *arguments, "--config", config)
    return run_json("inspect", model)["settings"]


@pytest.mark.parametrize(
    "content",
    [
        "features = frequency\nstop-words = true\nsplit = 0.3\n",
        "\ufefffeatures=frequency\r\nstop-words=true\r\nsplit=0.3",
        "\ufeff# " + "long " * 99 + "\rfeatures: frequency\rstop-words: on\rsplit: 0.3\r",
        "[model]\n  features = \"frequency\"\n\tstop-words = 'True'\n\n[data]\n  split = 0.3\n",
        'Features = "frequency" # why\nSTOP_WORDS = yes ; why\n--split = 0.3  # why\n',
        "features\u00a0=\u00a0Frequency\nstop-words = TRUE\nsplit = .30\n",
        "split = 0.1\nfeatures = frequency\nstop-words = 1\nsplit = 0.3\n",
    ],
)
def test_config_as_people_save_it(content, tmp_path):
    settings = settings_from(tmp_path, content)
    assert (settings["features"], settings["split"]) == ("frequency", 0.3)
    assert settings["stop-words"] is True


def test_the_command_line_wins_over_the_config(tmp_path):
    content = "features = frequency\nsplit = 0.3\nbalanced = true\nnegation = false\n"
    settings = settings_from(tmp_path, content, "--split=0.4", "--no-balanced", "--negation")
    chosen = [settings[name] for name in ("features", "split", "balanced", "negation")]
    assert chosen == ["frequency", 0.4, False, True]


def test_config_takes_the_programs_own_options(tmp_path):
    (tmp_path / "my.ini").write_text("json = true\noutput = my#1.model\nfeatures = frequency\n")
    assert run("train", SAMPLE, "--config", "my.ini", cwd=tmp_path).stdout.startswith("{")
    assert (tmp_path / "my#1.model").exists()
    done = run("train", SAMPLE, "--config", "my.ini", "--no-json", cwd=tmp_path)
    assert done.stdout.startswith("Accuracy")


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"seed = 1\nsplat = 0.3\n", 'my.ini:2: unknown key "splat"'),
        (b"by = day\n", 'my.ini:1: unknown key "by"'),
        (b"config = my.ini\n", 'my.ini:1: unknown key "config"'),
        (b"\r\n\r\nsplit = 0,3\r\n", "my.ini:3: "),
        (b"balanced = maybe\n", "my.ini:1: balanced takes true or false"),
        (b"balanced\nsplat = 1\n", "my.ini:1: not a setting"),
        (b'features = "ngram\n', "my.ini:1: the value of features has no closing quote"),
        (b"labels = " + b"a=b," * 80, "my.ini:1: the line is longer than"),
        ("split = 0.3\n".encode("utf-16"), "my.ini: not UTF-8"),
        (b"\n" * 2**20, "my.ini: too large"),
    ],
    ids=range(10),
)
def test_config_mistakes_name_their_line(content, complaint, tmp_path):
    (tmp_path / "my.ini").write_bytes(content)
    assert complaint in run("train", SAMPLE, "--config", "my.ini", status=2, cwd=tmp_path).stderr


@pytest.mark.parametrize("name", ["missing.ini", "."])
def test_unreadable_config(name, tmp_path):
    done = run("train", SAMPLE, "--config", name, status=1, cwd=tmp_path)
    assert f"{name}: cannot read" in done.stderr


def test_default_ini_holds_the_defaults(tmp_path):
    run("train", SAMPLE, "-o", tmp_path / "plain")
    run("train", SAMPLE, "-o", tmp_path / "configured", "--config", ROOT / "config/default.ini")
    assert (tmp_path / "plain").read_bytes() == (tmp_path / "configured").read_bytes()
