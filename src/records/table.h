/* Reading CSV and TSV. */
#ifndef TS_RECORDS_TABLE_H
#define TS_RECORDS_TABLE_H

#include "records/columns.h"

typedef struct {
    ts_dialect dialect;
    ts_columns columns;
    size_t named_width; /* without unnamed columns at the end of the header */
    size_t usual_width;
    ts_text header; /* as it came, before any mending */
} ts_table;

/* Works out the table from the start of the input, and fills in `layout`, whose name and format
 * are set; its width stays 0 if there is no whole row. `preamble` then covers the header and what
 * is above it. */
bool ts_table_open(ts_table *table, ts_unread input, const ts_reader_options *options,
                   ts_layout *layout, ts_arena *arena, ts_frame *preamble, ts_error *error);

/* Finds a record's text and tag. Sets its `raw.data` to NULL if it is an empty row or the header
 * once more. False when memory runs out. */
bool ts_table_parse(const ts_table *table, ts_record *record, ts_arena *arena);

#endif
