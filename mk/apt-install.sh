#!/bin/sh
# Usage: apt-install.sh PACKAGE...
# Installs those that are missing. With none missing it needs neither root nor a network.
set -eu

fail() {
    echo "$1" >&2
    exit 1
}

command -v apt-get >/dev/null ||
    fail "make deps needs apt; install your system's equivalents of: $*"

missing=
for package; do
    dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null |
        grep -qx installed || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

sudo=
if [ "$(id -u)" != 0 ]; then
    sudo=$(command -v sudo) || fail "sudo is not installed; as root, run: apt-get install$missing"
fi

echo "Installing:$missing"
# One unreachable third-party source fails the update, though the packages may still be had.
$sudo apt-get update -qq || echo "apt-get update failed; trying the lists that are there" >&2
# shellcheck disable=SC2086 # one word a package
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends $missing
