#include "records/table.h"

#include "records/header.h"
#include "records/names.h"
#include "support/error.h"

#include <stdio.h>

/* Excel's way of naming the separator: a first line such as sep=; */
static bool take_separator_line(ts_unread *input, ts_frame *preamble, char *separator) {
    ts_frame line;
    if (!ts_frame_line(*input, &line) || line.raw.length != strlen("sep=;") ||
        !ts_starts_with(line.raw, "sep=") || !strpbrk((char[]){line.raw.data[4], '\0'}, ",;\t|"))
        return false;
    *separator = line.raw.data[4];
    *preamble = line;
    input->next = line.next;
    return true;
}

/* R and some spreadsheets quote even TSV, and then the first row shows it. */
static bool is_quoted_throughout(ts_unread input) {
    ts_frame line;
    ts_frame_line(input, &line);
    return ts_starts_with(line.raw, "\"") && memmem(line.raw.data, line.raw.length, "\"\t\"", 3) &&
           line.raw.data[line.raw.length - 1] == '"';
}

static bool keep_header(ts_table *table, const ts_sample *sample, ts_layout *layout,
                        ts_arena *arena, ts_frame *preamble, ts_bytes *choice) {
    size_t row = sample->first_data_row - 1;
    ts_frame frame = sample->rows.at[row].frame;
    frame.lines += preamble->lines;
    *preamble = frame;
    for (size_t column = 0; column < table->dialect.width; column++) {
        ts_text name = ts_sample_cell(sample, row, column);
        layout->earlier_predictions =
            TS_MAX(layout->earlier_predictions, ts_prediction_round(name));
        if (name.length)
            table->named_width = column + 1;
    }
    table->header = frame.raw;
    return ts_arena_keep(arena, &table->header) &&
           (!row || ts_bytes_format(choice, "%sskipped what is above the header on line %zu",
                                    choice->count ? "; " : "", frame.lines));
}

static bool adopt(ts_table *table, const ts_sample *sample, const ts_reader_options *options,
                  ts_layout *layout, ts_arena *arena, ts_frame *preamble, ts_error *error) {
    *table = (ts_table){.dialect = sample->dialect,
                        .columns = {0, TS_NO_COLUMN},
                        .named_width = sample->dialect.width,
                        .usual_width = sample->usual_width};
    layout->separator = sample->dialect.separator;
    if (!sample->rows.count)
        return true;
    layout->width = sample->dialect.width;
    if (sample->dialect.width > TS_MAX_COLUMNS)
        return ts_fail(error, TS_ERROR_LIMIT, "%s: has more than %d columns; check --format",
                       layout->name, TS_MAX_COLUMNS);

    ts_bytes choice = {0};
    bool ok = ts_choose_columns(sample, options, layout->name, &table->columns, &choice, error);
    if (ok && sample->first_data_row)
        ok = keep_header(table, sample, layout, arena, preamble, &choice) || ts_fail_memory(error);
    ts_text words = {choice.at, choice.count};
    if (ok && words.length && (ok = ts_arena_keep(arena, &words) || ts_fail_memory(error)))
        layout->choice = words.data;
    free(choice.at);
    layout->header = table->header;
    return ok;
}

bool ts_table_open(ts_table *table, ts_unread input, const ts_reader_options *options,
                   ts_layout *layout, ts_arena *arena, ts_frame *preamble, ts_error *error) {
    *preamble = (ts_frame){.next = input.next};
    bool csv = layout->format == TS_FORMAT_CSV;
    char only[2] = "\t";
    bool known = take_separator_line(&input, preamble, only) || !csv;
    ts_sample sample;
    bool ok = (ts_find_header(&sample, input, known ? only : ",;\t|",
                              csv || is_quoted_throughout(input), options) ||
               ts_fail_memory(error)) &&
              adopt(table, &sample, options, layout, arena, preamble, error);
    ts_sample_free(&sample);
    return ok;
}

static bool is_empty_row(ts_dialect dialect, ts_text row) {
    /* In a table of one column, "" is how a row without text is written. */
    bool quotes_count = !dialect.quoting || dialect.width == 1;
    while (row.data) {
        ts_text cell = ts_trim(ts_take_cell(dialect, &row));
        if (cell.length && (quotes_count || !ts_text_is(cell, "\"\"")))
            return false;
    }
    return true;
}

static bool name_wrong_width(const ts_table *table, ts_record *record, size_t width,
                             ts_arena *arena) {
    enum { ROOM = 128 };
    char *problem = ts_arena_take(arena, ROOM);
    bool maybe_quoted = !table->dialect.quoting &&
                        ts_find(record->raw.data, record->raw.data + record->raw.length, '"');
    if (problem)
        snprintf(problem, ROOM, "%zu field%s where the table has %zu%s", width,
                 width == 1 ? "" : "s", table->dialect.width,
                 maybe_quoted ? " (--format csv reads quoted cells)" : "");
    record->problem = problem;
    return problem;
}

/* Spare separators at the end are harmless if most rows have them, or if they follow the text.
 * Otherwise they may come from a separator inside the text, and the cells have shifted. */
static bool drop_spare_separators(const ts_table *table, ts_record *record, ts_text spare,
                                  size_t width) {
    if (!is_empty_row(table->dialect, spare) ||
        (width != table->usual_width && table->columns.text != table->dialect.width - 1))
        return false;
    record->raw.length -= spare.length + 1;
    return true;
}

bool ts_table_parse(const ts_table *table, ts_record *record, ts_arena *arena) {
    ts_dialect dialect = table->dialect;
    ts_text rest = record->raw, spare = {0}, text = {rest.data, 0}, tag = text;
    size_t width = 0;
    do {
        if (width == dialect.width)
            spare = rest;
        ts_text cell = ts_take_cell(dialect, &rest);
        if (width == table->columns.text)
            text = cell;
        if (width == table->columns.tag)
            tag = cell;
        width++;
    } while (rest.data);
    text = ts_unquote(dialect, arena, text);
    tag = tag.length ? ts_unquote(dialect, arena, tag) : tag;
    if (!text.data || !tag.data)
        return false;

    if ((!text.length && is_empty_row(dialect, record->raw)) ||
        (dialect.width > 1 && ts_same_bytes(record->raw, table->header))) {
        record->raw.data = NULL;
        return true;
    }
    if (width < table->named_width ||
        (spare.data && !drop_spare_separators(table, record, spare, width)))
        return name_wrong_width(table, record, width, arena);
    record->text = text;
    record->tag = tag;
    record->missing_cells = width < dialect.width ? (unsigned)(dialect.width - width) : 0;
    return true;
}
