"""`make deps` against stand-ins for apt, sudo and dpkg, and plain `make` without a package."""

import os
import re
import shutil

import pytest
from shell import call


class System:
    def __init__(self, folder):
        self.folder, self.log = folder, folder / "log"
        self.log.touch()
        self.command("apt-get", f'echo "apt-get $*" >>{self.log}')
        self.command("sudo", f'echo sudo >>{self.log}; exec "$@"')
        self.set_up(user=0)

    def command(self, name, script):
        (self.folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.folder / name).chmod(0o755)

    def set_up(self, user, missing="nothing"):
        self.command("id", f"echo {user}")
        self.command(
            "dpkg-query", f"case $4 in {missing}) echo config-files;; *) echo installed;; esac"
        )

    def make(self, *arguments, **options):
        path = f"{self.folder}:{os.environ['PATH']}"
        return call("make", "-s", f"BUILD={self.folder}/build", *arguments, PATH=path, **options)

    def calls(self):
        return self.log.read_text().splitlines()


@pytest.fixture
def system(tmp_path):
    return System(tmp_path)


def test_nothing_missing_needs_no_apt(system):
    system.make("deps")
    assert system.calls() == []


@pytest.mark.parametrize(("user", "sudo"), [(0, []), (1000, ["sudo"])])
def test_installs_only_what_is_missing(system, user, sudo):
    system.set_up(user, missing="check|libinih-dev")
    system.make("deps")
    install = "apt-get install -qq --no-install-recommends check libinih-dev"
    assert system.calls() == [*sudo, "apt-get update -qq", *sudo, install]


def test_without_sudo_says_what_root_should_run(system):
    system.set_up(user=1000, missing="check")
    (system.folder / "sudo").unlink()
    (system.folder / "grep").symlink_to(shutil.which("grep"))
    error = call("mk/apt-install.sh", "gcc", "check", PATH=system.folder, succeeds=False)
    assert "as root, run: apt-get install check" in error


def test_parallel_build_waits_for_deps(system):
    system.set_up(user=0, missing="gcc")
    system.command("apt-get", f"sleep 0.2; echo apt-get >>{system.log}; exit 100")
    system.command("compiler", f"echo compiler >>{system.log}")
    system.make("-j8", "-k", "CC=compiler", "deps", "demo", "test", succeeds=False)
    assert system.calls() == ["apt-get", "apt-get"]


def test_every_goal_waits_for_deps(system):
    """Named last, `deps` still comes first only where it is a prerequisite, as -j needs."""
    rules = system.make("--print-data-base", "--dry-run", "deps")
    goals = set(re.search(r"^\.PHONY: (.*)", rules, re.MULTILINE)[1].split())
    assert {"demo", "lint", "test-sanitized"} < goals
    for goal in goals - {"clean", "uninstall"}:
        commands = system.make("--dry-run", "MAKE=true", "DATA=folder", goal, "deps")
        assert commands.startswith("mk/apt-install.sh"), goal


def test_plain_make_names_missing_packages_and_installs_nothing(system):
    system.command("compiler", "! grep -qE '<(lbfgs|ini)[.]h>'")
    error = system.make("CC=compiler", succeeds=False)
    assert "sudo apt-get install libinih-dev liblbfgs-dev\n" in error
    assert system.calls() == []


def test_a_missing_compiler_is_not_blamed_on_the_libraries(system):
    assert "apt-get install gcc\n" in system.make("CC=no-such-compiler", succeeds=False)


def test_packages_are_looked_for_once(system):
    found = f"{system.folder}/build/found/PROGRAM"
    system.make(found)
    system.make("CC=no-such-compiler", found)
