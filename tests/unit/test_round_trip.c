/* Seeded properties of writing and reading records. */
#include "reading.h"
#include "records/utf8.h"
#include "records/writer.h"
#include "suite.h"
#include "support/random.h"
#include "support/text.h"

#include <utf8proc.h>

enum { ROWS = 6000 }; /* several blocks */

static const struct {
    const char *format, *start, *before_text, *after_text, *end, *forbidden;
    char separator;
} layouts[] = {
    {"csv", "label,text\n", "1,", "\n", "", "", ','},
    {"csv", "id;Text;Label\r\n", "7;", ";1\r\n", "", "", ';'},
    {"tsv", "", "1\t", "\n", "", "\t\n\r", 0},
    {"fasttext", "", "__label__1 ", "\n", "", "\n\r", 0},
    {"jsonl", "", "{\"label\":1,\"text\":", "}\n", "", "", 0},
    {"json", "[", "{\"label\":1,\n \"text\":", "},", "]", "", 0},
};

static void make_text(ts_bytes *text, uint64_t *seed, const char *forbidden) {
    static const char *const pieces[] = {"good", " ",  ",",    ";",  "\"",      "\"\"",
                                         "\t",   "\n", "\r\n", "\\", "{",       "}]",
                                         "é",    "😀",  "N/A",  "|",  "\\ud83d", "__label__"};
    text->count = 0;
    bool ok = TS_PUSH(*text, ts_random_below(seed, 4) ? 'a' : '"');
    for (size_t left = ts_random_below(seed, 40); left; left--) {
        const char *piece = pieces[ts_random_below(seed, TS_COUNT_OF(pieces))];
        ok = ok && (strpbrk(piece, forbidden) || ts_bytes_format(text, "%s", piece));
    }
    /* In TSV, a text that is a well-formed quoted cell is read as one. */
    bool quote_last = !ts_random_below(seed, 4) && !(strchr(forbidden, '\t') && text->at[0] == '"');
    if (!ok || !ts_bytes_format(text, "%c", quote_last ? '"' : 'z'))
        ck_abort_msg("out of memory");
}

static bool write_text(ts_bytes *file, ts_text text, size_t layout) {
    if (layouts[layout].separator)
        return ts_write_cell(file, text, layouts[layout].separator);
    return layouts[layout].format[0] == 'j' ? ts_write_json_string(file, text)
                                            : ts_bytes_append(file, text.data, text.length);
}

START_TEST(records_survive_a_round_trip) {
    uint64_t seed = (uint64_t)_i;
    ts_bytes file = {0}, expected = {0}, text = {0};
    bool ok = ts_bytes_format(&file, "%s", layouts[_i].start);
    for (size_t row = 0, line = 1, counted = 0; ok && row < ROWS; row++) {
        for (; counted < file.count; counted++)
            line += file.at[counted] == '\n';
        make_text(&text, &seed, layouts[_i].forbidden);
        ok = ts_bytes_format(&file, "%s", layouts[_i].before_text) &&
             write_text(&file, (ts_text){text.at, text.count}, (size_t)_i) &&
             ts_bytes_format(&file, "%s", layouts[_i].after_text) &&
             ts_bytes_format(&expected, "%zu:1|%s\n", line, text.at);
    }
    ck_assert(ok && ts_bytes_format(&file, "%s", layouts[_i].end));

    char *got =
        read_all((ts_text){file.at, file.count},
                 (ts_reader_options){.format = layouts[_i].format, .tag_kind = TS_TAG_LABEL});
    ck_assert(ts_text_is((ts_text){expected.at, expected.count}, got));
    free(got);
    free(file.at);
    free(expected.at);
    free(text.at);
}

static bool utf8proc_accepts(const uint8_t *bytes, size_t length) {
    int32_t code;
    for (ptrdiff_t step, at = 0; at < (ptrdiff_t)length; at += step)
        if ((step = utf8proc_iterate(bytes + at, (ptrdiff_t)length - at, &code)) < 0)
            return false;
    return true;
}

START_TEST(the_utf8_check_agrees_with_utf8proc) {
    static const uint8_t edges[] = {0x7f, 0x80, 0x8f, 0x90, 0x9f, 0xa0, 0xbf, 0xc0, 0xc1,
                                    0xc2, 0xdf, 0xe0, 0xe1, 0xed, 0xef, 0xf0, 0xf4, 0xf5};
    uint64_t seed = 1;
    size_t disagreements = 0, valid = 0;
    for (int trial = 0; trial < 300000; trial++) {
        uint8_t bytes[200];
        memset(bytes, 'a', sizeof bytes);
        size_t at = ts_random_below(&seed, 190), count = 1 + ts_random_below(&seed, 4);
        for (size_t i = 0; i < count; i++)
            bytes[at + i] = edges[ts_random_below(&seed, TS_COUNT_OF(edges))];
        size_t length = trial % 2 ? sizeof bytes : at + count;
        valid += utf8proc_accepts(bytes, length);
        disagreements +=
            ts_utf8_is_valid((ts_text){(char *)bytes, length}) != utf8proc_accepts(bytes, length);
    }
    ck_assert_uint_eq(disagreements, 0);
    ck_assert_uint_gt(valid, 5000);
}

static const struct {
    double value;
    const char *written;
} decimals[] = {{0, "0.0000"},        {1, "1.0000"},          {0.99996, "1.0000"},
                {0.12344, "0.1234"},  {-0.00001, "0.0000"},   {-3.25, "-3.2500"},
                {9.99999, "10.0000"}, {-1234.5, "-1234.5000"}};

START_TEST(numbers_get_four_decimals) {
    ts_bytes out = {0};
    ck_assert(ts_write_decimal(&out, decimals[_i].value) && TS_PUSH(out, '\0'));
    ck_assert_str_eq(out.at, decimals[_i].written);
    free(out.at);
}

static const char *const cells[][2] = {
    {"", ""},          {"-1", "-1"},          {"=1+1", "'=1+1"},
    {"@ann", "'@ann"}, {"-1+cmd", "'-1+cmd"}, {"+a,\"b", "\"'+a,\"\"b\""}};

START_TEST(cells_are_never_formulas) {
    ts_bytes out = {0};
    ck_assert(ts_write_cell(&out, ts_text_of(cells[_i][0]), ',') && TS_PUSH(out, '\0'));
    ck_assert_str_eq(out.at, cells[_i][1]);
    free(out.at);
}

void add_tests(TCase *tests) {
    add_table_test(tests, records_survive_a_round_trip, layouts);
    tcase_add_test(tests, the_utf8_check_agrees_with_utf8proc);
    add_table_test(tests, numbers_get_four_decimals, decimals);
    add_table_test(tests, cells_are_never_formulas, cells);
}
