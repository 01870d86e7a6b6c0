/* Finding a table's separator and its header, if it has one. */
#ifndef TS_RECORDS_HEADER_H
#define TS_RECORDS_HEADER_H

#include "records/reader.h"
#include "records/sample.h"

/* Splits the input with the separator that suits it best. Free the sample whatever the result.
 * False when memory runs out. */
bool ts_find_header(ts_sample *sample, ts_unread input, const char *separators, bool quoting,
                    const ts_reader_options *options);

/* The 1-based number that an option gives in place of a name; else 0. */
size_t ts_column_number(const char *option);

#endif
