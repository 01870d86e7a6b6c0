#!/bin/sh
# Usage: deb.sh FOLDER VERSION MAINTAINER
# Packs the installed tree FOLDER/debian/tweetsent into FOLDER/tweetsent_VERSION_ARCH.deb.
set -eu
umask 022
cd "$1"
version=$2 maintainer=$3 root=debian/tweetsent
docs=$root/usr/share/doc/tweetsent

cat >debian/control <<END
Source: tweetsent
Section: text
Priority: optional
Maintainer: $maintainer

Package: tweetsent
Architecture: any
Depends: \${shlibs:Depends}
Description: tweet sentiment by logistic regression
 Trains, validates and runs sentiment classifiers on tweets, and comes with an
 English model. Holds the program, the C library and its header.
END
cat >debian/changelog <<END
tweetsent ($version) unstable; urgency=medium

  * Release $version.

 -- $maintainer  $(date -R -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}")
END

set -- "$root/usr/bin/tweetsent" "$root"/usr/lib/*/"libtweetsent.so.$version"
strip --strip-unneeded "$@"
strip --strip-debug "$root"/usr/lib/*/libtweetsent.a
gzip -9n "$root/usr/share/man/man1/tweetsent.1"
gzip -9n <debian/changelog >"$docs/changelog.gz"
cat "$docs/LICENSE" "$docs"/NOTICE* >"$docs/copyright"

mkdir "$root/DEBIAN"
echo "activate-noawait ldconfig" >"$root/DEBIAN/triggers"
echo "libtweetsent ${version%.*} tweetsent (>= $version)" >"$root/DEBIAN/shlibs"
dpkg-shlibdeps "$@"
dpkg-gencontrol -P"$root"
dpkg-deb --root-owner-group --build "$root" .
