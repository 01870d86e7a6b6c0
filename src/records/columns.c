#include "records/columns.h"

#include "records/header.h"
#include "records/names.h"
#include "support/error.h"

#include <ctype.h>

enum {
    SHOWN_BYTES = 32,   /* of a cell in a message */
    LISTED_BYTES = 600, /* of all columns in a message */
    MAX_DATE_BYTES = 35,
    MAX_DATE_LETTERS = 10, /* "Mon May 11 03:17:40 UTC 2009" */
    MAX_SCORE_BYTES = 24,
    ENOUGH_ROWS = 10
};

/* Counts over the sample's cells in one column. */
typedef struct {
    size_t filled, numbers, fractions, codes, sentiments, dates, repeats, letters, spaces;
} profile;

static bool is_label_code(ts_text cell) {
    int code;
    return ts_whole_number(cell, &code) && code >= -1 && code <= 4 && code != 3;
}

static void add_cell(profile *counts, ts_text cell) {
    size_t letters = 0, spaces = 0, joints = 0;
    for (size_t i = 0; i < cell.length; i++) {
        unsigned char byte = (unsigned char)cell.data[i];
        letters += byte >= 0x80 || isalpha(byte);
        spaces += byte == ' ';
        joints += i >= 2 && isdigit(byte) && strchr("-/:.", cell.data[i - 1]) &&
                  isdigit((unsigned char)cell.data[i - 2]);
    }
    bool date = joints >= 2 && letters <= MAX_DATE_LETTERS && cell.length <= MAX_DATE_BYTES;
    bool number = !date && ts_is_number(cell);
    counts->filled += cell.length > 0;
    counts->dates += date;
    counts->numbers += number;
    counts->fractions += number && joints && cell.length <= MAX_SCORE_BYTES;
    counts->codes += is_label_code(cell);
    counts->sentiments += ts_sentiment_name(cell) != NULL;
    counts->letters += letters;
    counts->spaces += spaces;
}

static profile profile_of(const ts_sample *sample, size_t column) {
    profile counts = {0};
    for (size_t row = sample->first_data_row; row < sample->rows.count; row++) {
        add_cell(&counts, ts_sample_cell(sample, row, column));
        counts.repeats += ts_sample_recurs(sample, row, column);
    }
    return counts;
}

static bool mostly(size_t count, profile counts) {
    return 2 * count > counts.filled;
}

static size_t text_merit(profile counts) {
    return mostly(counts.numbers + counts.sentiments + counts.dates, counts)
               ? 0
               : counts.letters + 8 * counts.spaces;
}

static size_t tag_merit(const ts_sample *sample, size_t column, ts_tag_kind kind) {
    profile counts = profile_of(sample, column);
    bool headed = sample->first_data_row, only_other = sample->dialect.width == 2;
    if (kind == TS_TAG_DATE)
        return mostly(counts.dates, counts);
    if (kind == TS_TAG_SCORE)
        return only_other || (!headed && mostly(counts.fractions + counts.codes, counts));
    if (mostly(counts.sentiments, counts))
        return 4;
    /* Under a header, small numbers may as well be counts of likes. */
    if (headed)
        return only_other && mostly(counts.codes + 2 * counts.repeats, counts);
    if (counts.filled && 10 * counts.codes >= 9 * counts.filled)
        return 2 + (column == 0 && counts.repeats);
    return only_other || (counts.filled >= ENOUGH_ROWS && mostly(counts.repeats, counts) &&
                          !mostly(counts.dates, counts) && counts.spaces <= counts.filled);
}

/* Keeps the best column, and the merit of the next best. */
typedef struct {
    size_t column, merit, runner_up;
} contest;

static void enter(contest *best, size_t column, size_t merit) {
    if (merit > best->merit)
        *best = (contest){column, merit, best->merit};
    else
        best->runner_up = TS_MAX(best->runner_up, merit);
}

static size_t winner(contest best) {
    return best.merit > best.runner_up ? best.column : TS_NO_COLUMN;
}

static ts_text heading(const ts_sample *sample, size_t column) {
    return ts_sample_cell(sample, sample->first_data_row ? sample->first_data_row - 1 : 0, column);
}

static contest by_usual_name(const ts_sample *sample, ts_tag_kind kind, size_t taken) {
    contest best = {0};
    for (size_t column = 0; sample->first_data_row && column < sample->dialect.width; column++) {
        int rank = column == taken ? 0 : ts_name_rank(heading(sample, column), kind);
        if (!rank)
            continue;
        /* "quoted_tweet" may hold an id, and "label_text" a label. */
        profile counts = profile_of(sample, column);
        bool fits = kind == TS_TAG_SCORE ? mostly(counts.numbers, counts)
                                         : kind != TS_TAG_NONE || text_merit(counts);
        if (fits || rank >= TS_RANK_EXACT)
            enter(&best, column, (size_t)rank + (fits ? 2 * TS_RANK_EXACT : 0));
    }
    return best;
}

static size_t text_by_values(const ts_sample *sample, size_t taken) {
    size_t width = sample->dialect.width;
    if (width == 1 + (taken != TS_NO_COLUMN))
        return taken == 0;
    contest best = {0};
    for (size_t column = 0; column < width; column++)
        if (column != taken)
            enter(&best, column, text_merit(profile_of(sample, column)));
    /* Two columns are a label and a text, unless the first clearly holds the sentences. */
    profile first = profile_of(sample, 0), second = profile_of(sample, 1);
    if (width == 2 && !sample->first_data_row && first.spaces <= first.filled &&
        (!text_merit(first) || text_merit(second)))
        return 1;
    return best.merit >= 2 * best.runner_up ? winner(best) : TS_NO_COLUMN;
}

static size_t tag_by_values(const ts_sample *sample, ts_tag_kind kind, size_t taken) {
    contest best = {0};
    for (size_t column = 0; column < sample->dialect.width; column++)
        if (column != taken)
            enter(&best, column, tag_merit(sample, column, kind));
    return winner(best);
}

static size_t guess_column(const ts_sample *sample, ts_tag_kind kind, size_t taken) {
    contest named = by_usual_name(sample, kind, taken);
    if (named.merit)
        return winner(named);
    return kind == TS_TAG_NONE ? text_by_values(sample, taken) : tag_by_values(sample, kind, taken);
}

static size_t given_column(const ts_sample *sample, const char *option) {
    size_t number = ts_column_number(option);
    if (number && number <= sample->dialect.width)
        return number - 1;
    contest best = {0};
    for (size_t column = 0; sample->first_data_row && column < sample->dialect.width; column++)
        enter(&best, column,
              (size_t)ts_same_name(heading(sample, column), option) +
                  ts_text_is(heading(sample, column), option));
    return winner(best);
}

static bool show_column(ts_bytes *out, const ts_sample *sample, size_t column) {
    ts_text cell = heading(sample, column);
    size_t length = TS_MIN(cell.length, SHOWN_BYTES);
    while (length && length < cell.length && (cell.data[length] & 0xc0) == 0x80)
        length--;
    return ts_bytes_format(out, "%zu '%.*s%s'", column + 1, (int)length, cell.data,
                           length < cell.length ? "..." : "");
}

static bool refuse(const ts_sample *sample, const char *name, ts_tag_kind kind, const char *option,
                   ts_error *error) {
    ts_bytes list = {0};
    bool ok = true;
    for (size_t column = 0; ok && column < sample->dialect.width && list.count < LISTED_BYTES;
         column++)
        ok = ts_bytes_format(&list, "%s", column ? ", " : "") && show_column(&list, sample, column);
    const char *listed = sample->first_data_row ? "the columns are" : "the first row has";
    if (!ok)
        ts_fail_memory(error);
    else if (option)
        ts_fail(error, TS_ERROR_DATA, "%s: %s '%s' names no single column; %s %s", name,
                ts_tag_option(kind), option, listed, list.at);
    else if (sample->dialect.width == 1)
        ts_fail(error, TS_ERROR_DATA, "%s: has only one column, so no %s; %s", name,
                ts_tag_noun(kind),
                kind == TS_TAG_DATE
                    ? "give a table or JSON with dates, and --date"
                    : "write label<TAB>text, or give --format csv for other separators, or give "
                      "the labels with --class NAME=FILE or --label-file");
    else
        ts_fail(error, TS_ERROR_DATA,
                "%s: cannot tell which column holds the %s; %s %s; choose with --text and %s", name,
                ts_tag_noun(kind), listed, list.at,
                kind == TS_TAG_NONE ? "(for a corpus) --label" : ts_tag_option(kind));
    free(list.at);
    return false;
}

static bool describe(ts_bytes *choice, const ts_sample *sample, ts_tag_kind kind, size_t column) {
    if (!ts_bytes_format(choice, "%s%s in column ", choice->count ? ", " : "", ts_tag_noun(kind)))
        return false;
    return sample->first_data_row ? show_column(choice, sample, column)
                                  : ts_bytes_format(choice, "%zu", column + 1);
}

bool ts_choose_columns(const ts_sample *sample, const ts_reader_options *options, const char *name,
                       ts_columns *columns, ts_bytes *choice, ts_error *error) {
    ts_tag_kind kind = options->tag_kind;
    columns->tag = options->tag ? given_column(sample, options->tag) : TS_NO_COLUMN;
    if (options->tag && columns->tag == TS_NO_COLUMN)
        return refuse(sample, name, kind, options->tag, error);
    size_t taken = kind == TS_TAG_GROUP ? TS_NO_COLUMN : columns->tag;
    columns->text = options->text ? given_column(sample, options->text)
                                  : guess_column(sample, TS_TAG_NONE, taken);
    if (columns->text == TS_NO_COLUMN)
        return refuse(sample, name, TS_TAG_NONE, options->text, error);
    if (columns->text == taken)
        return ts_fail(error, TS_ERROR_ARGUMENT, "%s: --text and %s name the same column", name,
                       ts_tag_option(kind));

    bool guess_tag = kind != TS_TAG_NONE && !options->tag;
    if (guess_tag && (columns->tag = guess_column(sample, kind, columns->text)) == TS_NO_COLUMN)
        return refuse(sample, name, kind, NULL, error);
    /* Nobody needs telling that label<TAB>text was read as such. */
    if (!sample->first_data_row && sample->dialect.width <= 2 &&
        columns->text == sample->dialect.width - 1)
        return true;
    return ((options->text || describe(choice, sample, TS_TAG_NONE, columns->text)) &&
            (!guess_tag || describe(choice, sample, kind, columns->tag))) ||
           ts_fail_memory(error);
}
