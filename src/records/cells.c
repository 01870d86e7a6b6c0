#include "records/cells.h"

#include "records/reader.h"

/* In one row. It bounds how often a line is scanned again after unclosed quotes. */
enum { MAX_SPANNING_CELLS = 64 };

typedef enum {
    QUOTE_CLOSED,
    QUOTE_OPEN,  /* the cell goes on in the next line */
    QUOTE_STRAY, /* a quote inside it is not doubled, but the cell ends all the same */
    QUOTE_BROKEN
} quote_state;

static const char *skip_spaces(const char *at, const char *end) {
    while (at < end && *at == ' ')
        at++;
    return at;
}

/* After a stray quote, the cell ends at the first separator outside a pair of quotes. */
static quote_state pass_stray_quotes(const char **at, const char *end, char separator) {
    bool inside = false;
    for (; *at < end && (inside || **at != separator); ++*at)
        inside ^= **at == '"';
    return inside && end[-1] != '"' ? QUOTE_BROKEN : QUOTE_STRAY;
}

/* Moves `at` from inside a quoted cell to the separator after it, or to `end`. */
static quote_state pass_quoted(const char **at, const char *end, char separator) {
    for (const char *quote; (quote = ts_find(*at, end, '"'));) {
        if (quote + 1 < end && quote[1] == '"') {
            *at = quote + 2;
            continue;
        }
        *at = skip_spaces(quote + 1, end);
        return *at == end || **at == separator ? QUOTE_CLOSED
                                               : pass_stray_quotes(at, end, separator);
    }
    *at = end;
    return QUOTE_OPEN;
}

/* Goes from quote to quote, since only those that start a cell matter. */
static quote_state pass_cells(const char *start, const char *end, char separator) {
    quote_state state = QUOTE_CLOSED;
    for (const char *at = start, *quote; at < end && (quote = ts_find(at, end, '"'));) {
        at = quote + 1;
        while (quote > start && quote[-1] == ' ')
            quote--;
        if (quote == start || quote[-1] == separator)
            state = pass_quoted(&at, end, separator);
    }
    return state;
}

const char *ts_quoted_cell_end(const char *start, const char *end, char separator) {
    const char *at = skip_spaces(start, end);
    if (at == end || *at++ != '"')
        return ts_find(start, end, separator);
    pass_quoted(&at, end, separator);
    return at < end ? at : NULL;
}

static bool has_full_width(ts_dialect dialect, ts_text row) {
    size_t count = 0;
    for (; row.data; count++)
        ts_take_cell(dialect, &row);
    return count == dialect.width;
}

/* Extends `row`, which ends inside a quoted cell, over the lines that complete it. */
static bool extend_row(ts_dialect dialect, ts_unread input, ts_frame *row, bool *closed) {
    const char *cell_start = row->next;
    size_t spanning_cells = 1;
    for (ts_frame line; !*closed; row->next = line.next, row->lines += line.lines) {
        input.next = row->next;
        bool whole = ts_frame_line(input, &line);
        if (line.next - cell_start > TS_MAX_QUOTED_BYTES)
            return true;
        if (!whole || input.next == input.end)
            return whole;

        const char *at = line.raw.data, *end = at + line.raw.length;
        quote_state state = pass_quoted(&at, end, dialect.separator);
        if (state == QUOTE_OPEN)
            continue;
        /* A stray quote in a later line is most likely the opening quote of another row. */
        if (state != QUOTE_CLOSED ||
            (state = pass_cells(at, end, dialect.separator)) == QUOTE_BROKEN)
            return true;
        if (state == QUOTE_OPEN && ++spanning_cells > MAX_SPANNING_CELLS)
            return true;
        cell_start = line.next;
        *closed = state != QUOTE_OPEN;
        row->raw = ts_text_between(row->raw.data, end);
    }
    return true;
}

/* Whether a quote that seems to close belongs to another row. */
static bool swallows_a_row(ts_dialect dialect, ts_text row, ts_unread after_first_line) {
    ts_frame second_line;
    ts_frame_line(after_first_line, &second_line);
    bool paired = true;
    for (size_t i = 0; i < second_line.raw.length; i++)
        paired ^= second_line.raw.data[i] == '"';
    return paired && has_full_width(dialect, second_line.raw) && !has_full_width(dialect, row);
}

bool ts_frame_row(ts_dialect dialect, ts_unread input, ts_frame *frame) {
    if (!ts_frame_line(input, frame))
        return false;
    if (!dialect.quoting)
        return true;
    quote_state state =
        pass_cells(frame->raw.data, frame->raw.data + frame->raw.length, dialect.separator);
    if (state == QUOTE_CLOSED || state == QUOTE_STRAY)
        return true;

    ts_frame row = *frame;
    bool closed = false;
    input.next = frame->next;
    if (state == QUOTE_OPEN && !extend_row(dialect, input, &row, &closed))
        return false;
    if (closed && !swallows_a_row(dialect, row.raw, input))
        *frame = row;
    else
        frame->problem = "a quote is never closed";
    return true;
}

static size_t space_length(ts_text text, bool at_end) {
    if (!text.length)
        return 0;
    unsigned char edge = (unsigned char)text.data[at_end ? text.length - 1 : 0];
    if (edge < 0x80)
        return edge == ' ' || (edge >= '\t' && edge <= '\r');
    return text.length > 1 && memcmp(text.data + (at_end ? text.length - 2 : 0), "\xc2\xa0", 2) == 0
               ? 2
               : 0;
}

ts_text ts_trim_padded(ts_text text) {
    for (size_t length; (length = space_length(text, false));)
        text = (ts_text){text.data + length, text.length - length};
    for (size_t length; (length = space_length(text, true));)
        text.length -= length;
    return text;
}

/* pandas and spreadsheets quote a TSV cell that has quotes in it, and double those. */
static bool has_doubled_quotes(ts_text cell) {
    const char *at = cell.data + 1, *end = cell.data + cell.length;
    return cell.length > 2 && ts_find(at, end - 1, '"') &&
           pass_quoted(&at, end, '\t') == QUOTE_CLOSED;
}

ts_text ts_remove_quotes(ts_dialect dialect, ts_arena *arena, ts_text cell) {
    if (cell.data[cell.length - 1] != '"' || !(dialect.quoting || has_doubled_quotes(cell)))
        return cell;
    cell = ts_trim((ts_text){cell.data + 1, cell.length - 2});
    if (!memchr(cell.data, '"', cell.length))
        return cell;

    char *plain = ts_arena_take(arena, cell.length), *next = plain;
    if (!plain)
        return (ts_text){0};
    for (size_t i = 0; i < cell.length; i++) {
        *next++ = cell.data[i];
        i += cell.data[i] == '"' && i + 1 < cell.length && cell.data[i + 1] == '"';
    }
    return ts_text_between(plain, next);
}
