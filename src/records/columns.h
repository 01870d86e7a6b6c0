/* Choosing a table's text and tag columns, by name or by what they hold. */
#ifndef TS_RECORDS_COLUMNS_H
#define TS_RECORDS_COLUMNS_H

#include "records/reader.h"
#include "records/sample.h"

#define TS_NO_COLUMN SIZE_MAX

typedef struct {
    size_t text, tag;
} ts_columns;

/* Appends to `choice`, in words, what it chose by itself. `name` is the file's, for errors. */
bool ts_choose_columns(const ts_sample *sample, const ts_reader_options *options, const char *name,
                       ts_columns *columns, ts_bytes *choice, ts_error *error);

#endif
