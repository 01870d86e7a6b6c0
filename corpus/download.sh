#!/bin/sh
# Usage: download.sh FOLDER [nltk] [tweeteval] [sentiment140]
# Fetches public corpora, all by default, into FOLDER/NAME/, ready for `tweetsent train`.
# A corpus appears whole or not at all, and one that is there already is left alone.
set -eu
export LC_ALL=C

: "${NLTK_URL:=https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/twitter_samples.zip}"
: "${TWEETEVAL_URL:=https://raw.githubusercontent.com/cardiffnlp/tweeteval/main/datasets/sentiment}"
: "${SENTIMENT140_URL:=https://cs.stanford.edu/people/alecmgo/trainingandtestdata.zip}"

fail() {
    echo "download.sh: $1" >&2
    exit "${2:-1}"
}

# fetch URL FILE
fetch() {
    curl --fail --location --no-progress-meter --retry 2 --connect-timeout 30 \
        --speed-limit 1 --speed-time 60 --output "$2" "$1" || fail "cannot download $1"
}

# fetch_zip URL MEMBER...
fetch_zip() {
    url=$1
    shift
    fetch "$url" archive.zip
    unzip -qj archive.zip "$@" || fail "$url is not the expected zip file"
}

# The usual split: the last fifth of each class is the test set.
prepare_nltk() {
    fetch_zip "$NLTK_URL" '*/positive_tweets.json' '*/negative_tweets.json'
    for label in positive negative; do
        awk -v label="$label" -v rows="$(grep -c . "${label}_tweets.json")" '
            sub(/^[{]/, "{\"label\": \"" label "\", ") {
                print >>(++row <= rows * 0.8 ? "ready/train.jsonl" : "ready/test.jsonl")
            }' "${label}_tweets.json"
    done
}

prepare_tweeteval() {
    for part in train val test; do
        fetch "$TWEETEVAL_URL/${part}_text.txt" texts
        fetch "$TWEETEVAL_URL/${part}_labels.txt" labels
        if grep -qvx '[012]' labels || [ "$(grep -c '' texts)" != "$(grep -c '' labels)" ]; then
            fail "$TWEETEVAL_URL does not have one label for each $part text"
        fi
        sed 's/0/negative/; s/1/neutral/; s/2/positive/' labels >names
        tr '\t' ' ' <texts | paste names - >"ready/$part.tsv"
    done
}

prepare_sentiment140() {
    train=training.1600000.processed.noemoticon.csv test=testdata.manual.2009.06.14.csv
    fetch_zip "$SENTIMENT140_URL" "$train" "$test"
    iconv -f ISO-8859-1 -t UTF-8 "$train" >ready/train.csv
    iconv -f ISO-8859-1 -t UTF-8 "$test" >ready/test.csv
}

[ $# -ge 1 ] || fail "usage: download.sh FOLDER [nltk] [tweeteval] [sentiment140]" 2
folder=$1
shift
[ $# -ge 1 ] || set -- nltk tweeteval sentiment140
for name; do
    command -v "prepare_$name" >/dev/null ||
        fail "no corpus is called $name; choose nltk, tweeteval or sentiment140" 2
done

mkdir -p "$folder"
work=$(mktemp -d "$folder/.partial.XXXXXX")
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM

failed=
for name; do
    if [ ! -d "$folder/$name" ]; then
        echo "Downloading $name"
        mkdir -p "$work/$name/ready"
        # One dead address must not cost the other corpora. An `if` would switch -e off inside.
        set +e
        (
            set -e
            cd "$work/$name"
            "prepare_$name"
        )
        status=$?
        set -e
        if [ $status != 0 ]; then
            failed="$failed $name"
            continue
        fi
        mv "$work/$name/ready" "$folder/$name"
    fi
    echo "Ready: tweetsent train $(echo "$folder/$name"/train.*) -o $name.model"
done
[ -z "$failed" ] || fail "failed:$failed; corpus/README.md says how to give another address"
