#include "records/header.h"

#include "records/names.h"

enum {
    MAX_TITLE_ROWS = 20,
    MAX_FULL_TITLE_ROWS = 4, /* as full as the header, such as "Exported,Monday" */
    ENOUGH_ROWS = 10         /* to tell that a column's values repeat */
};

size_t ts_column_number(const char *option) {
    return option && !option[strspn(option, "0123456789")] ? strtoul(option, NULL, 10) : 0;
}

static bool is_named_by(ts_text cell, const char *option) {
    return option && !ts_column_number(option) && ts_same_name(cell, option);
}

static int best_name_rank(const ts_sample *sample, size_t row, const ts_reader_options *options) {
    int best = 0;
    for (size_t column = 0; column < sample->rows.at[row].width; column++) {
        ts_text cell = ts_sample_cell(sample, row, column);
        if (is_named_by(cell, options->text) || is_named_by(cell, options->tag))
            return TS_RANK_EXACT;
        if (!ts_is_name(cell))
            continue;
        int text = ts_name_rank(cell, TS_TAG_NONE), label = ts_name_rank(cell, TS_TAG_LABEL);
        best = TS_MAX(best, label > TS_RANK_EXACT ? label : text);
    }
    return best;
}

static bool has_value(const ts_sample *sample, size_t row) {
    for (size_t column = 0; column < sample->rows.at[row].width; column++)
        if (ts_is_value(ts_sample_cell(sample, row, column)))
            return true;
    return false;
}

/* A row with a label in it is a tweet, even if the tweet is "text". */
static bool is_data(const ts_sample *sample, size_t row) {
    size_t width = sample->rows.at[row].width, below = TS_MIN(row + 1, sample->rows.count - 1);
    for (size_t column = 0; width > 1 && column < width; column++) {
        ts_text cell = ts_sample_cell(sample, row, column);
        if (ts_sentiment_name(cell) && ts_sentiment_name(ts_sample_cell(sample, below, column)))
            return true;
        if (ts_name_rank(cell, TS_TAG_NONE) < TS_RANK_EXACT &&
            ts_sample_recurs(sample, row, column))
            return true;
    }
    return false;
}

static size_t count_rows_of_width(const ts_sample *sample, size_t width) {
    size_t count = 0;
    for (size_t row = 0; row < sample->rows.count; row++)
        count += sample->rows.at[row].width == width;
    return count;
}

/* How much a row looks like a header that has a usual name in it; 0 if it cannot be one. */
static int header_merit(const ts_sample *sample, size_t row, const ts_reader_options *options) {
    const ts_sample_row *candidate = &sample->rows.at[row];
    int rank = best_name_rank(sample, row, options);
    bool exact = rank >= TS_RANK_EXACT, several = candidate->filled > 1;
    bool usual = candidate->width == sample->usual_width;
    if (!rank || (has_value(sample, row) && (row || !exact)))
        return 0;
    bool is_title = memchr(candidate->frame.raw.data, ' ', candidate->frame.raw.length) && !exact;
    if (!several &&
        (is_title || (!usual && sample->rows.count > 2 &&
                      count_rows_of_width(sample, sample->usual_width) == sample->rows.count - 1)))
        return 0;

    size_t full_rows_above = 0;
    for (size_t above = 0; above < row; above++)
        full_rows_above += sample->rows.at[above].filled >= candidate->filled;
    if (full_rows_above > (!exact ? 0 : several ? MAX_FULL_TITLE_ROWS : 1))
        return 0;
    return 1 + exact + 2 * usual + 4 * several;
}

/* Whether the cells below this one are all values, or repeat, while it does neither. */
static bool heads_its_column(const ts_sample *sample, size_t row, size_t column) {
    size_t below = sample->rows.count - row - 1, values = 0, repeats = 0;
    for (size_t other = row + 1; other < sample->rows.count; other++) {
        values += ts_is_value(ts_sample_cell(sample, other, column));
        repeats += ts_sample_recurs(sample, other, column);
    }
    return below && (values == below || (below >= ENOUGH_ROWS && repeats * 3 >= below * 2));
}

static bool is_unfamiliar_header(const ts_sample *sample, size_t row) {
    bool heads = false;
    for (size_t column = 0; column < sample->rows.at[row].width; column++) {
        /* In label<TAB>text, a rare label beside a short tweet is more likely than such a header.
         */
        ts_text cell = ts_sample_cell(sample, row, column);
        if (!ts_is_name(cell) || (sample->usual_width == 2 && memchr(cell.data, ' ', cell.length)))
            return false;
        heads = heads || heads_its_column(sample, row, column);
    }
    return heads && !has_value(sample, row);
}

static size_t find_first_data_row(const ts_sample *sample, const ts_reader_options *options) {
    size_t found = 0, row = 0;
    for (int best = 0; row < TS_MIN(sample->rows.count, MAX_TITLE_ROWS) && !is_data(sample, row);
         row++) {
        int merit = header_merit(sample, row, options);
        if (merit > best) {
            best = merit;
            found = row + 1;
        }
    }
    size_t first_full = 0;
    while (first_full < row && (sample->rows.at[first_full].filled < 2 ||
                                sample->rows.at[first_full].width != sample->usual_width))
        first_full++;
    return !found && first_full < row && is_unfamiliar_header(sample, first_full) ? first_full + 1
                                                                                  : found;
}

/* The right separator gives a header of several names, rows of one width, and whole values. */
static size_t separator_merit(const ts_sample *sample) {
    size_t width = sample->dialect.width, merit = count_rows_of_width(sample, width);
    if (width == 1)
        return sample->first_data_row ? merit - 1 : 0;
    for (size_t row = 0; row < sample->rows.count; row++)
        merit += has_value(sample, row);
    return merit + (sample->first_data_row ? 2 * sample->rows.count : 0);
}

bool ts_find_header(ts_sample *sample, ts_unread input, const char *separators, bool quoting,
                    const ts_reader_options *options) {
    *sample = (ts_sample){0};
    for (const char *separator = separators; *separator; separator++) {
        ts_sample trial;
        if (!ts_sample_split(&trial, (ts_dialect){*separator, quoting, 0}, input)) {
            ts_sample_free(&trial);
            return false;
        }
        trial.first_data_row = find_first_data_row(&trial, options);
        if (trial.first_data_row)
            trial.dialect.width = trial.rows.at[trial.first_data_row - 1].width;
        if (separator == separators || separator_merit(&trial) > separator_merit(sample)) {
            ts_sample_free(sample);
            *sample = trial;
        } else {
            ts_sample_free(&trial);
        }
    }
    return true;
}
