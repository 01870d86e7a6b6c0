#!/bin/sh
# Usage: require.sh THING=PACKAGE...
# Fails, naming the Debian packages to install, unless each thing exists.
set -eu

# shellcheck disable=SC2086 # CC and CPPFLAGS may hold several words
exists() {
    case $1 in
    *.h) printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" | $CC $CPPFLAGS -E - ;;
    /*) [ -e "$1" ] ;;
    py:*) "$PYTHON" -c "import ${1#py:}" ;;
    *) command -v "$1" ;;
    esac >/dev/null 2>&1
}

# Without a compiler every header would look missing.
exists "${CC%% *}" || set -- "${CC%% *}=gcc"

packages=
for need; do
    thing=${need%=*} package=${need##*=}
    if ! exists "$thing"; then
        echo "missing: ${thing#py:} (package $package)" >&2
        packages="$packages $package"
    fi
done
if [ -n "$packages" ]; then
    echo "On Debian or Ubuntu put deps before your make goal, or: sudo apt-get install$packages" >&2
    exit 1
fi
