#!/bin/sh
# Usage: seed.sh NAME FOLDER. Gives the fuzzer NAME a few well-formed inputs to start from.
set -eu
mkdir -p "$2"
case $1 in
model)
    find tests/models -name '*.model' -size -64k -exec cp {} "$2" \;
    ;;
tokenizer)
    head -n 200 corpus/written/emoji-and-slang.tsv | split -l 1 - "$2/"
    ;;
records) # The first byte picks the format.
    printf '\002label\ttext\npositive\t"fine\n' >"$2/tsv"
    printf '\103id,text,label\r\n1,"a, ""b""\nc",0\r\n2,d,4\r\n' >"$2/csv"
    printf '\005{"data":[{"text":"a\\ud83d","id":1}],"includes":{}}\n{"tweet":{"full_text":"b"}}' >"$2/json"
    printf '\005window.YTD.tweet.part0 = [{"retweeted_status":{"text":"a"},"text":"RT…"}]' >"$2/archive"
    printf '\007__label__pos fine\n' >"$2/fasttext"
    ;;
esac
