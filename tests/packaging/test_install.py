"""What `make install` leaves, used from outside the source tree."""

import os
import shlex

import pytest
from shell import (
    NOTICES,
    VERSION,
    call,
    check_trains_and_classifies,
    docs_example,
    files_under,
    make,
)

STRICT = ["-Wall", "-Wextra", "-pedantic", "-Werror"]
CC, CXX = shlex.split(os.environ.get("CC", "cc")), shlex.split(os.environ.get("CXX", "c++"))


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed") / "my prefix"
    make("install", f"PREFIX={folder}")
    return folder


def pkg_config(prefix, *arguments):
    path = prefix / "lib/pkgconfig"
    return shlex.split(call("pkg-config", *arguments, "tweetsent", PKG_CONFIG_PATH=path))


def test_the_program_works_anywhere(prefix, tmp_path):
    program, shared = prefix / "bin/tweetsent", prefix / "share/tweetsent"
    check_trains_and_classifies(program, tmp_path)
    call(program, "train", shared / "sample.tsv", "--config", shared / "course.ini", cwd=tmp_path)


@pytest.mark.parametrize("static", [False, True])
def test_the_example_in_the_docs_prints_what_they_say(prefix, tmp_path, static):
    (tmp_path / "example.c").write_text(docs_example("c-library.md", "c"))
    flags = pkg_config(prefix, "--cflags", "--libs", *["--static"] * static)
    if static:
        flags[flags.index("-ltweetsent")] = "-l:libtweetsent.a"
    call(*CC, "-std=c11", *STRICT, "example.c", *flags, "-o", "example", cwd=tmp_path)
    output = call("./example", cwd=tmp_path, LD_LIBRARY_PATH="" if static else prefix / "lib")
    assert output == docs_example("c-library.md", "text")


def test_the_header_serves_cpp(prefix, tmp_path):
    source = "#include <tweetsent.h>\n#include <cstdio>\nint main() { std::puts(ts_version()); }"
    (tmp_path / "main.cpp").write_text(source)
    flags = pkg_config(prefix, "--cflags", "--libs")
    call(*CXX, "-std=c++11", *STRICT, "main.cpp", *flags, cwd=tmp_path)
    assert call("./a.out", cwd=tmp_path, LD_LIBRARY_PATH=prefix / "lib") == f"{VERSION}\n"


def exported(library, *options):
    symbols = call("nm", "--defined-only", "--extern-only", "--portability", *options, library)
    return {line.split()[0] for line in symbols.splitlines() if not line.endswith(":")}


def test_the_shared_library_exports_exactly_the_header(prefix):
    lines = (prefix / "include/tweetsent.h").read_text().splitlines()
    declared = {
        line.split("(")[0].split()[-1].lstrip("*") for line in lines if line.startswith("TS_API")
    }
    assert exported(prefix / "lib/libtweetsent.so", "--dynamic") == declared


def test_the_static_library_defines_only_ts_names(prefix):
    names = exported(prefix / "lib/libtweetsent.a")
    assert "ts_classify" in names
    assert [name for name in names if not name.startswith("ts_")] == []


def test_the_manual_version_and_notices_are_there(prefix):
    assert (
        '.TH "tweetsent" "1"'.lower() in (prefix / "share/man/man1/tweetsent.1").read_text().lower()
    )
    assert pkg_config(prefix, "--modversion") == [VERSION]
    assert files_under(prefix / "share/doc/tweetsent") >= NOTICES


def test_destdir_stages_and_uninstall_removes_only_its_own(tmp_path):
    places = (f"DESTDIR={tmp_path}", "PREFIX=/opt/ts")
    make("install", *places)
    assert all(path.startswith("opt/ts/") for path in files_under(tmp_path))
    assert str(tmp_path) not in (tmp_path / "opt/ts/lib/pkgconfig/tweetsent.pc").read_text()

    (tmp_path / "opt/ts/share/tweetsent/mine.ini").touch()
    make("uninstall", *places)
    assert files_under(tmp_path) == {"opt/ts/share/tweetsent/mine.ini"}
