#include "reading.h"
#include "suite.h"
#include "support/text.h"

#define LABELLED(name)                                                                             \
    { .format = (name), .tag_kind = TS_TAG_LABEL }
#define TEXTS(name)                                                                                \
    { .format = (name) }
#define UNCLOSED "!a quote is never closed\n"
#define CUT_OFF "!the JSON record is cut off\n"

typedef struct {
    ts_reader_options options;
    const char *input, *expected; /* of an error, the start */
} reading_case;

// clang-format off
static const reading_case cases[] = {
    /* Lines */
    {TEXTS(NULL), "", ""},
    {TEXTS(NULL), "\xef\xbb\xbfone\r\n\nN/A", "1:|one\n2:|\n3:|N/A\n"},
    {TEXTS(NULL), "{\"text\":\"a\"}\nb,c\td\n", "1:|{\"text\":\"a\"}\n2:|b,c\td\n"},
    {TEXTS(NULL), "one\rtwo\r", "1:|one\n2:|two\n"},
    {TEXTS(NULL), "one\rline\n", "1:|one\rline\n"},
    {TEXTS(NULL), "caf\xe9 was shut\n", "1:|caf\xef\xbf\xbd was shut\n"},
    {{.encoding = "windows-1252"}, "caf\xe9 \x81\n", "1:|caf\xc3\xa9 \xef\xbf\xbd\n"},
    {{.encoding = "klingon"}, "a\n", "errorunknown --encoding"},
    {TEXTS("xml"), "a\n", "errorunknown --format"},
    {LABELLED("lines"), "a\n", "error: lines of text have no label column"},
    {TEXTS(NULL), "PK\3\4", "error: is a zip archive or an xlsx workbook"},
    {TEXTS(NULL), "PAR1\x15", "error: is a Parquet file"},
    {TEXTS(NULL), "\x28\xb5\x2f\xfd", "error: is compressed with zstd"},

    /* fastText */
    {LABELLED(NULL), "__label__a nice __label__b\n__label__b\tbad\nnone\n",
     "1:a|nice __label__b\n2:b|bad\n3:|none\n"},
    {LABELLED(NULL), "__label__a __label__b both\n", "1:!the line has more than one label\n"},
    {TEXTS(NULL), "__label__a __label__b both\n", "1:b|both\n"},

    /* TSV */
    {LABELLED("tsv"), "0\t\"so bad\n1\tgreat\n0\tnever\" again", "1:0|\"so bad\n2:1|great\n3:0|never\" again\n"},
    {LABELLED(NULL), "positive\ttext\nnegative\tgood tweet\n", "1:positive|text\n2:negative|good tweet\n"},
    {LABELLED(NULL), "joy\tnice tweet\nanger\tno\njoy\tyes\n", "1:joy|nice tweet\n2:anger|no\n3:joy|yes\n"},
    {LABELLED(NULL), "postive\tgood day\nnegative\tbad\n", "1:postive|good day\n2:negative|bad\n"},
    {LABELLED(NULL), "what a day\t1\nnot at all\t0\n", "1:1|what a day\n2:0|not at all\n"},
    {LABELLED("tsv"), "1\ta\n0\tb\t\n1\tc\td\nlost\n0\te\n",
     "1:1|a\n2:0|b\n3:!3 fields where the table has 2\n4:!1 field where the table has 2\n5:0|e\n"},
    {LABELLED("tsv"), "\"label\"\t\"text\"\n\"1\"\t\"a \"\"b\"\"\"\n", "2:1|a \"b\"\n"},
    {LABELLED("tsv"), "901\tneutral\tin the town\n902\tpositive\tso good\n", "1:neutral|in the town\n2:positive|so good\n"},
    {LABELLED("tsv"), "1\t\"a \"\"b\"\"\"\n0\t\"c\"\n1\t\"d\" or \"e\"\n", "1:1|a \"b\"\n2:0|\"c\"\n3:1|\"d\" or \"e\"\n"},

    /* CSV cells */
    {TEXTS("csv"), "\"id\";\"text\"\n\"1\";\"late\nagain\"", "2:|late\nagain\n"},
    {TEXTS("csv"), "id,text\r\n1, \"a, \"\"b\"\"\" \r\n2,\"c\r\n\r\nd\"\r\n3,5\" tall\r\n",
     "2:|a, \"b\"\n3:|c\r\n\r\nd\n6:|5\" tall\n"},
    {TEXTS("csv"), "text,id\n\"he said \"hi\" to me, twice\",1\n\"Hi\" she said,2\n",
     "2:|he said \"hi\" to me, twice\n3:|\"Hi\" she said\n"},
    {TEXTS("csv"), "id,text\r1,a\r2,\"b\nc\"\r", "2:|a\n3:|b\nc\n"},
    {TEXTS("csv"), "sep=|\nid|text\n1|a,b\n", "3:|a,b\n"},
    {TEXTS("csv"), "text\nwell, yes\n\"\"\n\nno\n", "2:|well, yes\n3:|\n5:|no\n"},
    {TEXTS("csv"), "id,text\n1,\n,\n\"\",\"\"\nid,text\n2,b\n", "2:|\n6:|b\n"},
    {TEXTS("csv"), "text,id,\na,1\nb,2,\n", "2:|a\n3:|b\n"},
    {TEXTS("csv"), "text,id\na,1,\nb,2,\n", "2:|a\n3:|b\n"},
    {TEXTS("csv"), "id,text,note\n1,well, yes,\n2,b,\n", "2:!4 fields where the table has 3\n3:|b\n"},

    /* Unclosed quotes */
    {TEXTS("csv"), "id,text\n1,\"open\n2,b\n3,c", "2:" UNCLOSED "3:|b\n4:|c\n"},
    {TEXTS("csv"), "id,text\n1,\"open\n2,b\n3,\"c, d\"\n", "2:" UNCLOSED "3:|b\n4:|c, d\n"},
    {TEXTS("csv"), "\"id\",\"text\"\n\"1\",\"open\n\"2\",\"b\"\n", "2:" UNCLOSED "3:|b\n"},
    {TEXTS("csv"), "id,text\n1,\"open\n2,\",b\"\n", "2:" UNCLOSED "3:|,b\n"},
    {TEXTS("csv"), "id,text\n1,\"a\nb\",x\n2,c\n", "2:!3 fields where the table has 2\n4:|c\n"},
    {TEXTS("csv"), "id,text\n1,a\n2,\"open", "2:|a\n3:" UNCLOSED},

    /* Columns */
    {LABELLED("csv"), "Airline tweets\n\nExported,Monday\n ID , TweetText , airline_sentiment \n1, a , pos \n", "5:pos|a\n"},
    {LABELLED("csv"), "Tweets,,\n,,\nid,text,label\n1,a,0\n", "4:0|a\n"},
    {LABELLED("csv"), "label_text,label,selected_text,TEXT\nsad,0,b,a b\n", "2:0|a b\n"},
    {LABELLED("csv"), "context,is_retweet,TWEETCONTENT,predicted_label,my_label\nx y,no,a,p,q\n", "2:q|a\n"},
    {LABELLED("csv"), "frase;etiqueta\nmuy bien;1\nmuy mal;0\n", "2:1|muy bien\n3:0|muy mal\n"},
    {LABELLED("csv"), "\"0\",\"1\",\"Mon May 11 03:17:40 UTC 2009\",\"NO_QUERY\",\"ann\",\"late for work\"\n"
                      "\"0\",\"2\",\"Mon May 11 03:18:03 UTC 2009\",\"NO_QUERY\",\"bo\",\"rain yet again\"\n",
     "1:0|late for work\n2:0|rain yet again\n"},
    {{.format = "csv", .tag_kind = TS_TAG_DATE}, "2024-01-02,7,good day\n", "1:2024-01-02|good day\n"},
    {{.format = "csv", .tag_kind = TS_TAG_SCORE}, "id,sentiment,score,text\n1,pos,0.5,a\n", "2:0.5|a\n"},
    {{.format = "csv", .text = "B c", .tag = "1", .tag_kind = TS_TAG_GROUP}, "a,b_c\nx,y\n", "2:x|y\n"},
    {TEXTS("csv"), "left_text,right_text\na b,c d\n",
     "error: cannot tell which column holds the text; the columns are 1 'left_text', 2 'right_text'"},
    {LABELLED("csv"), "text,label,sentiment\na,0,pos\n", "error: cannot tell which column holds the label"},
    {LABELLED("csv"), "id,text,likes\n1,a,0\n2,b,0\n", "error: cannot tell which column holds the label"},
    {{.format = "csv", .text = "body"}, "id,text\n1,a\n", "error: --text 'body' names no single column"},
    {{.format = "csv", .text = "1", .tag = "1", .tag_kind = TS_TAG_LABEL}, "a,b\n", "error: --text and --label name the same"},
    {LABELLED(NULL), "just a tweet\nand another\n", "error: has only one column"},

    /* JSON layouts */
    {TEXTS("jsonl"), "{\"text\":\"cut off \\ud83d\"}", "1:|cut off \xef\xbf\xbd\n"},
    {TEXTS("jsonl"), "{\"text\":\"\\ud83d\\ude00 \\\\ud83d\"}", "1:|\xf0\x9f\x98\x80 \\ud83d\n"},
    {TEXTS("json"), "{\"text\":\"a\"}\n\n{\"text\":\n{\"text\":\"c\"}\n", "1:|a\n3:" CUT_OFF "4:|c\n"},
    {TEXTS("json"), "{\"text\":\n{\"text\":\"b\"}\n", "1:" CUT_OFF "2:|b\n"},
    {TEXTS("json"), "[{\"text\":\"a]\"},\"b\",7]\n[]", "1:|a]\n1:|b\n1:!the record is not a JSON object\n"},
    {TEXTS("json"), "{\n  \"text\": \"a\"\n}\n{\n  \"text\": \"b\n{\n  \"text\": \"c\"\n}", "1:|a\n4:" CUT_OFF "6:|c\n"},
    {TEXTS("json"), "[\n{\"text\":\"a\",\n{\"text\":\"b\"}\n]", "2:" CUT_OFF "3:|b\n"},
    {TEXTS("json"), "{\n\"data\": [\n{\n\"text\": \"a\"\n},\n{\n\"text\": \"b\"\n}\n]\n}", "1:|a\n1:|b\n"},
    {TEXTS("json"), "[{\"text\":\"a\"},\n", "1:|a\n2:!the JSON array is cut off\n"},
    {TEXTS("json"), "[{\"text\":\"a\"},{\"te", "1:|a\n1:" CUT_OFF},
    {TEXTS("json"), "window.YTD.tweets.part0 = [\n {\"tweet\": {\"full_text\": \"a\"}}\n];", "2:|a\n"},
    {TEXTS("jsonl"), "{\"text\":\"a\"},\n[{\"text\":\"b\"}]\n{text}\n", "1:|a\n2:|b\n3:!invalid JSON (quoted object property name expected)\n"},

    /* JSON fields */
    {TEXTS("jsonl"), "{\"text\":\"a...\",\"extended_tweet\":{\"full_text\":\"a b\"}}\n"
                     "{\"data\":{\"text\":\"c\",\"note_tweet\":{\"text\":\"c d\"}}}\n"
                     "{\"text\":\"RT @x: e...\",\"retweeted_status\":{\"full_text\":\"e f\"}}\n"
                     "{\"text\":\"RT @x: g\",\"retweeted_status\":{\"text\":\"g\"}}\n"
                     "{\"commit\":{\"record\":{\"text\":\"h\"}}}\n{\"commit\":{\"record\":{\"text\":\"\"}}}\n{\"text\":null}\n{\"Body\":\"i\"}\n",
     "1:|a b\n2:|c d\n3:|e f\n4:|RT @x: g\n5:|h\n6:|~\n7:|\n8:|i\n"},
    {TEXTS("jsonl"), "{\"includes\":{\"tweets\":[{\"id\":\"9\",\"text\":\"a b\"}]},\"data\":[{\"text\":\"RT @x: a...\","
                     "\"referenced_tweets\":[{\"type\":\"retweeted\",\"id\":\"9\"}]},{\"text\":\"c\","
                     "\"referenced_tweets\":[{\"type\":\"quoted\",\"id\":\"9\"}]}]}", "1:|a b\n1:|c\n"},
    {LABELLED(NULL), "{\"Text\":\"a\",\"Label\":1.50}\n{\"text\":\"b\",\"label\":NaN}\n", "1:1.50|a\n2:|b\n"},
    {{.text = "$.a[1].b", .tag = "x.y", .tag_kind = TS_TAG_LABEL}, "{\"a\":[0,{\"b\":\"c\"}],\"x.y\":true}", "1:true|c\n"},
    {TEXTS("json"), "{\"message\":\"ok\",\"data\":{\"text\":\"a\"}}\n{\"message\":\"ok\",\"data\":[{\"body\":\"b\"}]}", "1:|a\n2:|b\n"},
    {{.text = "data[].words"}, "{\"data\":[{\"words\":\"a\"}]}", "1:|a\n"},
    {LABELLED(NULL), "{\"text\":\"a\",\"label\":1,\"sentiment\":0}",
     "1:!both 'label' and 'sentiment' could hold the label (choose with --label)\n"},
};
// clang-format on

START_TEST(reads_as_expected) {
    char *got = read_all(ts_text_of(cases[_i].input), cases[_i].options);
    size_t length = strlen(cases[_i].expected);
    if (strncmp(cases[_i].expected, "error", strlen("error")) == 0 && strlen(got) > length)
        got[length] = '\0';
    ck_assert_str_eq(got, cases[_i].expected);
    free(got);
}

void add_tests(TCase *tests) {
    add_table_test(tests, reads_as_expected, cases);
}
