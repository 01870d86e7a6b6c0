"""Each package trains and classifies with its sources gone. Git packages the last commit."""

import os
import shutil
import sys
import zipfile

import pytest
from program import ROOT, SAMPLE
from shell import BUILD, NOTICES, VERSION, call, check_trains_and_classifies, make

# These builds check what is packed, not how fast it runs.
QUICK = {"CFLAGS": "-O0"}
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
USE_THE_PACKAGE = """
import sys, tweetsent
labels, texts = zip(*(line.split("\\t") for line in open(sys.argv[1], encoding="utf-8")))
print(*tweetsent.Classifier().fit(texts, labels).predict(["love it"]), tweetsent.classify("awful"))
"""


def check_pip_installs(source, folder):
    site = folder / "site"
    call(*PIP, "install", "--no-build-isolation", "--no-index", "--target", site, source, **QUICK)
    # -S hides the system's packages, NumPy among them.
    output = call(sys.executable, "-S", "-c", USE_THE_PACKAGE, SAMPLE, cwd=folder, PYTHONPATH=site)
    assert output == "positive negative\n"


@pytest.mark.parametrize("origin", ["clone", "tarball"])
def test_make_install(origin, tmp_path):
    sources = tmp_path / f"tweetsent-{VERSION}"
    if origin == "clone":
        call("git", "clone", "--depth=1", ROOT.as_uri(), sources)
    else:
        make("dist")
        call("tar", "xf", BUILD / f"{sources.name}.tar.gz", cwd=tmp_path)
    arguments = (f"-j{os.cpu_count()}", f"PREFIX={tmp_path}/usr", "LDCONFIG=true", "PYTHON=false")
    call("make", "install", *arguments, cwd=sources, **QUICK)
    shutil.rmtree(sources)
    check_trains_and_classifies(tmp_path / "usr/bin/tweetsent", tmp_path)


def test_deb(tmp_path):
    make("deb")
    (package,) = BUILD.glob(f"tweetsent_{VERSION}_*.deb")
    assert "libpcre2-8-0" in call("dpkg-deb", "--field", package, "Depends")
    call("dpkg-deb", "--extract", package, tmp_path)
    check_trains_and_classifies(tmp_path / "usr/bin/tweetsent", tmp_path)
    copyright_file = (tmp_path / "usr/share/doc/tweetsent/copyright").read_text()
    assert all((ROOT / name).read_text() in copyright_file for name in NOTICES)


def test_wheel_built_from_the_sdist(tmp_path):
    call(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, **QUICK)
    (wheel,) = tmp_path.glob(f"tweetsent-{VERSION}-*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {os.path.basename(name) for name in archive.namelist()} >= NOTICES | {"py.typed"}
    check_pip_installs(wheel, tmp_path)


def test_pip_install_from_git(tmp_path):
    check_pip_installs(f"git+{ROOT.as_uri()}", tmp_path)
