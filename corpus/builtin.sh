#!/bin/sh
# Usage: builtin.sh PROGRAM DATA MODEL
# Trains the built-in model from the corpora in the folder DATA; see docs/builtin-model.md.
set -eu
program=$1 data=$2 model=$3
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export LC_ALL=C

(cd "$data" && sha256sum --quiet --check "$here/builtin.sha256")

# Usage: add NAME FILE... Leaves out the texts that the tests ask the model about. Gives each row
# handles of its own, as strangers' handles will be: some corpora spell them all @user.
add() {
    name=$1
    shift
    awk -F '\t' -v name="$name" 'NR == FNR { tested[tolower($2)]; next }
        !(tolower($2) in tested) { gsub(/@[A-Za-z0-9_]+/, "@" substr(name, 1, 2) NR); print }' \
        "$here/../tests/cases/builtin.tsv" "$@" >"$work/$name.tsv"
}

add tweeteval "$data/tweeteval.train.tsv" "$data/tweeteval.val.tsv"
add tse "$data/tse.train.tsv"
add financial "$data/financial.train.tsv"

awk -F '\t' '{ print ($1 >= 0.5 ? "positive" : $1 <= -0.5 ? "negative" : "neutral") "\t" $2 }' \
    "$data/intensity.train.tsv" | add intensity -

# Few rows, but the only ones on emoji and on complaints to companies, so each counts three times.
add once "$here"/written/*.tsv
cat "$work/once.tsv" "$work/once.tsv" "$work/once.tsv" >"$work/written-by-a-model.tsv"
rm "$work/once.tsv"

"$program" train "$work"/*.tsv --balanced --split 0 --table-bits 19 -o "$model"
