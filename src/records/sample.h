/* The first rows of a table, split into cells so that its layout can be worked out. */
#ifndef TS_RECORDS_SAMPLE_H
#define TS_RECORDS_SAMPLE_H

#include "records/cells.h"

typedef struct {
    ts_frame frame; /* `lines` counts from the start of the sample */
    size_t first_cell, width, filled;
} ts_sample_row;

typedef struct {
    ts_dialect dialect;           /* with the header's width, or else the usual one */
    TS_ARRAY(ts_sample_row) rows; /* without empty and broken ones */
    TS_ARRAY(ts_text) cells;
    size_t usual_width;
    size_t first_data_row; /* the header is the row before it, unless this is 0 */
    ts_arena arena;
} ts_sample;

/* Free it whatever the result. False when memory runs out. */
bool ts_sample_split(ts_sample *sample, ts_dialect dialect, ts_unread input);
void ts_sample_free(ts_sample *sample);

/* Empty past the row's end. */
ts_text ts_sample_cell(const ts_sample *sample, size_t row, size_t column);
/* Whether a later row, other than a copy of this one, has the same value in the column. */
bool ts_sample_recurs(const ts_sample *sample, size_t row, size_t column);

bool ts_is_number(ts_text cell);
/* A number or a sentiment: what a header would not hold. */
bool ts_is_value(ts_text cell);

#endif
