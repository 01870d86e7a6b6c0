/* A table that is filled once and written for a terminal or as HTML. The first row is the header,
 * and every cell is escaped on the way out. */
#ifndef TS_REPORT_TABLE_H
#define TS_REPORT_TABLE_H

#include "report/document.h"
#include "report/tone.h"

typedef struct {
    size_t start, length;
    const tone *colour; /* or NULL */
    double shade;       /* on a page, how much of that colour fills the cell, from 0 to 1 */
} table_cell;

typedef struct {
    uint64_t word_columns; /* bits of the left-aligned columns; the first always is */
    size_t columns;
    TS_ARRAY(table_cell) cells;
    document text;
} table;

void add_cell(table *grid, ts_text text);
void add_strings(table *grid, const char *const *strings, size_t count);
#define ADD_CELLS(grid, ...)                                                                       \
    add_strings(grid, (const char *[]){__VA_ARGS__},                                               \
                sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *))
void colour_last_cell(table *grid, const tone *colour, double shade);
/* The header sets the number of columns; a shorter row is filled with empty cells. */
void end_row(table *grid);

/* Each frees the table. */
void put_text_table(document *out, table *grid, bool coloured);
void put_html_table(document *out, table *grid);

#endif
