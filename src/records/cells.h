/* Splitting CSV and TSV into rows and cells.
 *
 * libcsv does not fit: it copies each byte through a state machine (320 to 420 MB/s) that would
 * run on one thread, gives no offsets for passing a row through as it came, and cannot step back
 * to the line after an unclosed quote. */
#ifndef TS_RECORDS_CELLS_H
#define TS_RECORDS_CELLS_H

#include "records/arena.h"
#include "records/frame.h"

typedef struct {
    char separator;
    bool quoting; /* false in TSV, where a tweet may start with a quote */
    size_t width; /* cells in a row; 0 while unknown */
} ts_dialect;

/* A row with an unclosed quote is its first line only, so that it swallows no other. */
bool ts_frame_row(ts_dialect dialect, ts_unread input, ts_frame *frame);

/* The rare halves of the three functions below, which run for every cell. */
const char *ts_quoted_cell_end(const char *start, const char *end, char separator);
ts_text ts_trim_padded(ts_text text);
ts_text ts_remove_quotes(ts_dialect dialect, ts_arena *arena, ts_text cell);

/* Takes a cell, as it was written, off the front of a row. After the last, `rest->data` is NULL. */
static inline ts_text ts_take_cell(ts_dialect dialect, ts_text *rest) {
    const char *start = rest->data, *end = start + rest->length, *separator;
    if (start < end && *start == dialect.separator)
        separator = start;
    else if (start < end && dialect.quoting && (*start == '"' || *start == ' '))
        separator = ts_quoted_cell_end(start, end, dialect.separator);
    else
        separator = ts_find(start, end, dialect.separator);
    *rest = separator ? ts_text_between(separator + 1, end) : (ts_text){0};
    return ts_text_between(start, separator ? separator : end);
}

/* Without white space, no-break spaces included, at either end. */
static inline ts_text ts_trim(ts_text text) {
    bool bare = text.length && (signed char)text.data[0] > ' ' &&
                (signed char)text.data[text.length - 1] > ' ';
    return bare ? text : ts_trim_padded(text);
}

/* Without its padding and quotes. `data` is NULL when memory runs out. */
static inline ts_text ts_unquote(ts_dialect dialect, ts_arena *arena, ts_text cell) {
    cell = ts_trim(cell);
    return cell.length < 2 || cell.data[0] != '"' ? cell : ts_remove_quotes(dialect, arena, cell);
}

#endif
