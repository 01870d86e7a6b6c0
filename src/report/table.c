#include "report/table.h"

#include "support/text.h"

/* A longer cell sticks out, so that one long token does not widen every row. */
enum { MAX_COLUMN_WIDTH = 48 };

void add_cell(table *grid, ts_text text) {
    size_t start = grid->text.bytes.count;
    put_plain(&grid->text, text);
    if (!TS_PUSH(grid->cells,
                 (table_cell){.start = start, .length = grid->text.bytes.count - start}))
        grid->text.failed = true;
}

void add_strings(table *grid, const char *const *strings, size_t count) {
    for (size_t i = 0; i < count; i++)
        add_cell(grid, ts_text_of(strings[i]));
}

void colour_last_cell(table *grid, const tone *colour, double shade) {
    if (!grid->cells.count)
        return;
    grid->cells.at[grid->cells.count - 1].colour = colour;
    grid->cells.at[grid->cells.count - 1].shade = shade;
}

void end_row(table *grid) {
    if (!grid->columns)
        grid->columns = TS_MAX(grid->cells.count, 1);
    while (!grid->text.failed && grid->cells.count % grid->columns)
        ADD_CELLS(grid, "");
}

static ts_text cell_text(const table *grid, size_t cell) {
    return (ts_text){document_text(&grid->text).data + grid->cells.at[cell].start,
                     grid->cells.at[cell].length};
}

static bool holds_words(const table *grid, size_t column) {
    return column == 0 || (column < 64 && (grid->word_columns >> column & 1));
}

static void release(table *grid, document *out) {
    document_release(&grid->text, out);
    free(grid->cells.at);
    *grid = (table){0};
}

static void put_text_row(document *out, const table *grid, size_t first, const size_t *widths,
                         bool coloured) {
    size_t gap = 0; /* spaces wait for a cell to follow, so that no line ends in them */
    for (size_t column = 0; column < grid->columns; column++) {
        ts_text text = cell_text(grid, first + column);
        size_t padding = widths[column] - TS_MIN(widths[column], text_width(text));
        size_t before = holds_words(grid, column) ? 0 : padding;
        const tone *colour = coloured ? grid->cells.at[first + column].colour : NULL;
        gap += before;
        if (text.length) {
            put(out, "%*s", (int)gap, "");
            if (colour)
                put(out, "\033[%sm", colour->ansi_code);
            put(out, "%.*s%s", (int)text.length, text.data, colour ? "\033[0m" : "");
            gap = 0;
        }
        gap += padding - before + 2;
    }
    put(out, "\n");
}

void put_text_table(document *out, table *grid, bool coloured) {
    size_t *widths = TS_NEW(size_t, grid->columns);
    grid->text.failed |= !widths;
    if (widths && !grid->text.failed) {
        for (size_t cell = 0; cell < grid->cells.count; cell++) {
            size_t *width = &widths[cell % grid->columns],
                   needed = text_width(cell_text(grid, cell));
            *width = TS_MAX(*width, TS_MIN(needed, (size_t)MAX_COLUMN_WIDTH));
        }
        for (size_t first = 0; first < grid->cells.count; first += grid->columns)
            put_text_row(out, grid, first, widths, coloured);
    }
    free(widths);
    release(grid, out);
}

static void put_html_cell(document *out, const table *grid, size_t index) {
    const table_cell *cell = &grid->cells.at[index];
    const char *tag = index < grid->columns ? "th" : "td";
    put(out, "<%s class=\"%s", tag, holds_words(grid, index % grid->columns) ? "words" : "figure");
    if (cell->colour && cell->shade > 0)
        put(out, " shaded %s\" style=\"--shade:%.0f%%", cell->colour->css_class, 55 * cell->shade);
    else if (cell->colour)
        put(out, " keyed %s", cell->colour->css_class);
    put(out, "\">");
    put_html(out, cell_text(grid, index));
    put(out, "</%s>", tag);
}

void put_html_table(document *out, table *grid) {
    put(out, "<div class=\"scroll\"><table>\n");
    for (size_t first = 0; !grid->text.failed && first < grid->cells.count;
         first += grid->columns) {
        put(out, "<tr>");
        for (size_t column = 0; column < grid->columns; column++)
            put_html_cell(out, grid, first + column);
        put(out, "</tr>\n");
    }
    put(out, "</table></div>\n");
    release(grid, out);
}
