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

/* Takes a cell, as it was written, off the front of a row. After the last, `rest->data` is NULL. */
ts_text ts_take_cell(ts_dialect dialect, ts_text *rest);
/* Removes a cell's padding and quotes. False when memory runs out. */
bool ts_unquote(ts_dialect dialect, ts_arena *arena, ts_text *cell);

/* Without white space, no-break spaces included, at either end. */
ts_text ts_trim(ts_text text);

#endif
